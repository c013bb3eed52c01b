"""Runs on which a step of the sweep always fails."""

import asyncio

import pytest

from bot.model.errors import DatabaseError
from bot.runs.jobs import archiving, stalled_runs
from bot.runs.jobs.failed_work import RETRY_BROKEN_AFTER
from bot.runs.play import reminders
from bot.runs.schedule.durations import DAY, HOUR
from bot.runs.weekly import close_week
from bot.store import page_archives, tables
from bot.store.queries import runs, turns
from bot.store.queries.weekly import weeks

STEPS = [
    (close_week, "release_run", "SWEEP_BATCH"),
    (reminders, "remind_if_due", "SWEEP_BATCH"),
    (archiving, "archive_run", "MAX_PER_SWEEP"),
    (stalled_runs, "review", "SWEEP_BATCH"),
]


@pytest.fixture
async def run_ids(server):
    """Two runs that are due in every step. Each step finds the first of them first."""
    started = []
    for channel in (server.channel, server.new_channel()):
        await server.ana.at(channel).command("trail start", tempo="campaign")
        started.append(await server.run(channel))
    async with server.world.bot.services.database.transaction() as db:
        for due_at, run in enumerate(started, start=1):
            await runs.update(db, run, stall=run.stall._replace(review_at=due_at))
            await db.execute(tables.runs.update().filter_by(id=run.id).values(held_until=due_at))
            await turns.update(db, await turns.get(db, run.id, 1), remind_at=due_at)
            await page_archives.enqueue(db, run.id, due_at)
    return [run.id for run in started]


async def still_due(server):
    async with server.world.bot.services.database.read() as db:
        now = server.world.now()
        return [
            await weeks.runs_past_embargo(db, now, 9),
            [run_id for run_id, _ in await turns.due_for_reminder(db, now, 9)],
            await page_archives.due(db, now, 9),
            await runs.due_for_review(db, now, 9, None),
        ]


def sabotage(monkeypatch, step, run_id, error):
    """Make a step take one run in a sweep and fail on this one. Return the list of failed tries."""
    module, name, batch = step
    handle, tries = getattr(module, name), []

    async def failing(services, handled_id, *arguments, **options):
        if handled_id == run_id:
            tries.append(services.now())
            raise error
        await handle(services, handled_id, *arguments, **options)

    monkeypatch.setattr(module, name, failing)
    monkeypatch.setattr(module, batch, 1)
    return tries


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step[1])
async def test_a_bug_in_one_run_holds_up_no_other_and_is_retried_slowly(
    server, run_ids, errors, monkeypatch, step
):
    with monkeypatch.context() as patches:
        tries = sabotage(patches, step, run_ids[0], ValueError())
        for _ in range(4):
            await server.wait(1)
    assert await still_due(server) == [run_ids[:1] if each is step else [] for each in STEPS]
    assert len(tries) == 1
    assert [error["run"] for error in errors()] == run_ids[:1]

    await server.wait(RETRY_BROKEN_AFTER)
    assert not any(await still_due(server))


async def test_a_run_that_the_database_refuses_holds_up_no_other_and_is_reported(
    server, run_ids, errors, monkeypatch
):
    tries = sabotage(monkeypatch, STEPS[0], run_ids[0], DatabaseError("It is malformed."))
    for _ in range(20):
        await server.wait(1)
    assert await still_due(server) == [run_ids[:1], [], [], []]
    assert [at - tries[0] for at in tries] == [0, 1, 3, 7, 13]
    assert {error["cause"] for error in errors()} == {"It is malformed."}


async def test_a_run_at_which_two_sweeps_are_cut_off_is_put_off(server, run_ids, monkeypatch):
    sabotage(monkeypatch, STEPS[0], run_ids[0], asyncio.CancelledError())
    for _ in range(2):
        with pytest.raises(asyncio.CancelledError):
            await server.world.bot.sweep()
    await server.wait(1)
    assert await still_due(server) == [run_ids[:1], [], [], []]


async def test_a_run_that_cannot_even_be_marked_as_broken_holds_up_no_other(
    server, errors, monkeypatch
):
    async def get(db, run_id):
        if run_id == unreadable.id:
            raise ValueError
        return await real_get(db, run_id)

    await server.start(tempo="campaign")
    await server.wait(HOUR)
    other, unreadable, real_get = server.new_channel(), await server.run(), runs.get
    await server.ben.at(other).command("trail start", tempo="campaign")
    monkeypatch.setattr(runs, "get", get)
    for seconds in (DAY, 1, 1):
        await server.wait(seconds)
    assert len(server.posts(other)) == 2
    assert [error["run"] for error in errors()] == [unreadable.id] * 3, "close, remind, move"

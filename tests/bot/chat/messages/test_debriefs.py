import json
import re
from dataclasses import replace
from functools import partial

import pytest

from bot.art import draw_chances
from bot.runs.games import replay_jobs
from bot.runs.results.debriefs import queue
from bot.runs.results.debriefs.job import FINDINGS
from bot.runs.results.debriefs.reports import store_debrief
from bot.store import tables
from bot.store.queries import outbox
from engine.debrief.findings import Fall, TurningPoint
from tests.bot.chat.short_runs import ERRAND, erase, pick, play, work
from tests.bot.store.rows import rows_in
from tests.engine.debrief.test_debrief import COIN, SHORT
from tests.games import edited, one_card, option, put, quiet

FURTHER = put("journey/overlays/balanced.json victory_miles", 300)
THREE_GAMBLES = edited(quiet, *SHORT, FURTHER, one_card(COIN, option("walk")))


@pytest.fixture
def pack():
    return ERRAND


async def gamble(server):
    """Ana and Ben outvote Kai, who would rather walk."""
    crew = (server.ana, server.ben, server.kai)
    await server.start(min_open="1s")
    await play(server, *crew, turns=2)
    await server.ana.command("trail save undo")  # The bot's turn numbers now run ahead.
    await play(server, *crew, turns=1)
    turn = server.latest()
    for player, wanted in zip(crew, ("leap", "leap", "walk"), strict=True):
        await player.click(turn, pick(turn, wanted))
    await server.wait(1)
    return await play(server, *crew)


async def test_the_debrief_follows_the_summary_once_and_credits_without_blaming(server, location):
    summary = await gamble(server)
    cut_off = queue.DebriefQueue(server.world.bot.services)
    await cut_off.poll()
    process = cut_off.jobs[0].worker.process
    cut_off.stop()
    assert process.poll() is not None
    await server.world.restart()

    assert await work(server)
    assert not await work(server)
    before, debrief = server.posts()[-2:]
    assert before == summary
    assert "“Leap” cost about 40 points, against “Walk”. Kai voted for “Walk”." in debrief.text
    assert not {"Ana", "Ben"} & set(debrief.text.split())
    assert "The chance of winning" in str(debrief.pictures)

    rollers = [p for p in (server.ana, server.ben) if "the odds promised" in await stats(p)]
    assert rollers
    export = (await rollers[0].command("trail me privacy", action="export")).private[0].file
    assert json.loads(export)["luck_and_titles"]
    await erase(rollers[0])
    assert str(rollers[0].id) not in str(await rows_in(location))
    assert "No runs yet" in await stats(rollers[0])


async def stats(player):
    return (await player.command("trail me stats")).text


async def test_a_debrief_whose_reply_was_lost_is_not_posted_again_and_can_be_text(server):
    channel = server.new_channel(attach_files=False)
    await server.ana.at(channel).command("trail start", tempo="live", min_open="0")
    await play(server, server.ana.at(channel), wanting="plunge")
    await work(server)
    debrief = server.latest(channel)
    assert "“Plunge” cost about 80 points" in debrief.text
    assert not debrief.pictures

    # As a kill between Discord's answer and the commit would leave it.
    run = await server.run(channel)
    async with server.world.bot.services.database.transaction() as db:
        await outbox.enqueue(db, run, run.turn, "debrief", server.world.now())
        await db.execute(tables.outbox.update().values(attempts=1))
    await server.wait(1)
    assert server.latest(channel) == debrief


@pytest.mark.parametrize(
    ("job", "tries"),
    [(int, queue.MAX_FAILURES), (partial(replay_jobs.read_import, b""), 1)],
    ids=["crash", "refusal"],
)
async def test_a_worker_that_fails_is_given_up_on(server, monkeypatch, job, tries):
    monkeypatch.setattr(queue, "debrief_save", job)
    await server.start()
    summary = await play(server, server.ana, wanting="plunge")
    for attempt in range(5):
        assert await work(server) == (attempt < tries)
        await server.wait(queue.RETRY_AFTER)
    assert server.latest() == summary


async def test_an_erased_solo_run_is_not_debriefed(server):
    sol = server.loner()
    await sol.command("trail start")
    await play(server, sol, wanting="plunge")
    assert "1 played · 1 finished · 0 won" in await stats(sol)
    assert "Endings found (1): " in await stats(sol)
    await erase(sol)
    assert not await work(server)


@pytest.mark.parametrize("pack", [THREE_GAMBLES], ids=["three gambles"])
async def test_best_calls_goes_to_the_one_who_kept_backing_the_clearly_best_option(server):
    await server.start(min_open="1s")
    while (turn := server.latest()).options:
        reckless = server.ana if (await server.run()).turn == 3 else server.ben
        for player in (server.ana, server.ben, server.kai):
            await player.click(turn, pick(turn, "leap" if player is reckless else "walk"))
        await server.wait(1)
    await work(server)
    assert re.search(r"Best calls\W+Kai", server.latest().text)


OLD_FINDINGS = {
    "won": False,
    "last_day": 9,
    "decisions": [
        {"turn": 1, "day": 0, "chosen": "a", "chance": 0.5, "options": {}, "roll_luck": None}
    ],
    "turning_points": [
        {"turn": 1, "day": 0, "kind": "luck", "points": -50, "error": 1, "better": None, "text": ""}
    ],
    "luck_decided": True,
    "verdict": "Luck decided this run.",
}


def test_findings_that_were_stored_without_stretches_or_falls_load_and_are_drawn():
    found = FINDINGS.validate_json(json.dumps(OLD_FINDINGS))
    assert (found.falls, found.turning_points[0].last_turn) == ((), None)
    assert draw_chances(found, "day").startswith(b"\x89PNG")


async def test_a_stretch_and_a_fall_are_posted(server):
    await server.start(tempo="live", min_open="0")
    await play(server, server.ana, wanting="plunge")
    stretch = TurningPoint(1, 2, "stretch", -20, 1, None, "Holding Heated cost.", 1, 9)
    found = replace(
        FINDINGS.validate_json(json.dumps(OLD_FINDINGS)),
        turning_points=(stretch,),
        falls=(Fall(1, 0, 1, 9, -30, "The chance fell."),),
    )
    run = await server.run()
    await store_debrief(server.world.bot.services, run.id, FINDINGS.dump_json(found).decode())
    await server.wait(1)
    debrief = server.latest()
    assert "Holding Heated cost." in debrief.text
    assert "The chance fell." in debrief.text
    assert "day 2 to day 9" in str(debrief.pictures)

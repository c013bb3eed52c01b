"""Retrying messages that could not be delivered. Retries are slower after Discord refuses one."""

from bot.model.outbox import OutboxItem
from bot.runs.context.services import Services
from bot.runs.jobs.failed_work import RETRY_BROKEN_AFTER
from bot.runs.schedule.durations import HOUR, MINUTE, WEEK
from bot.runs.turns.turn_view import view_of_message
from bot.store.queries import outbox, runs, turns

FIRST_RETRY, MAX_RETRY = 2, 5 * MINUTE
FIRST_RETRY_IF_REFUSED, MAX_RETRY_IF_REFUSED = MINUTE, 6 * HOUR
GIVE_UP_AFTER_THE_END = WEEK
MAX_ATTEMPTS_TO_EDIT = MAX_ATTEMPTS_IF_BROKEN = 3


async def repost_deleted(services: Services, item: OutboxItem) -> None:
    """Post a deleted message again if it showed the open turn or a solo run's summary."""
    async with services.database.transaction(item.run_id) as db:
        now = services.now()
        view = await view_of_message(services, db, item.run_id, item.turn)
        turn = view.turn
        if view.is_open or (view.run.solo and view.page.summary):
            await turns.update(db, turn, message_id=None, reposts=turn.reposts + 1)
            await outbox.enqueue(db, view.run, turn.number, "post", now)
        await outbox.finish(db, item, now)


async def retry_later(services: Services, item: OutboxItem, refusal: str | None = None) -> None:
    """Schedule a retry, with exponential backoff.

    `refusal` says why the channel does not accept messages, or is None after a temporary failure.
    """
    async with services.database.transaction(item.run_id) as db:
        now = services.now()
        run = await runs.get(db, item.run_id)
        assert run
        if run.end and now - run.end.at > GIVE_UP_AFTER_THE_END:
            await outbox.finish(db, item, now)
            return
        first_delay, max_delay = FIRST_RETRY, MAX_RETRY
        if refusal and item.channel_id == run.channel_id:
            first_delay, max_delay = FIRST_RETRY_IF_REFUSED, MAX_RETRY_IF_REFUSED
            stall = run.stall._replace(review_at=run.stall.review_at or now)
            await runs.update(db, run, unreachable=refusal, stall=stall)
        await outbox.release(
            db, item, now + min(first_delay << min(item.attempts - 1, 20), max_delay)
        )


async def retry_or_drop(services: Services, item: OutboxItem) -> None:
    """Handle a refusal of what a run can do without: retry an edit a few times, and drop others.

    The run is not marked as unreachable, because its next post will detect a lasting problem. A
    refused edit stays in the outbox for a while, so that later votes' edits share its delay.
    """
    async with services.database.transaction(item.run_id) as db:
        again_at = services.now() + FIRST_RETRY_IF_REFUSED
        if item.kind == "edit" and item.attempts < MAX_ATTEMPTS_TO_EDIT:
            await outbox.release(db, item, again_at)
        else:
            await outbox.drop(db, item)


async def record_bug(services: Services, item: OutboxItem) -> None:
    """Handle an item whose delivery failed because of a bug in the bot.

    A failing item blocks its channel's later messages, so only an open run's posts are retried
    without limit. Other items are dropped after a few attempts, or at once if the run was ended.
    """
    async with services.database.transaction(item.run_id) as db:
        run = await runs.get(db, item.run_id)
        if run and run.status == "open" and item.kind == "post":
            await runs.update(db, run, broken=True)
        elif item.attempts >= MAX_ATTEMPTS_IF_BROKEN or not run or run.status == "ended":
            await outbox.drop(db, item)
            return
        await outbox.release(db, item, services.now() + RETRY_BROKEN_AFTER)

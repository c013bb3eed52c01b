"""Moving a long turn to the bottom of its channel, once, if other messages have buried it."""

from bot.model.outbox import OutboxItem
from bot.runs.context.services import Services
from bot.store.queries import outbox, runs, turns

MESSAGES_THAT_BURY = 25
SWEEP_BATCH = 20
"""Each check costs a request, and closing turns matters more."""


async def check_if_due(services: Services, run_id: str, number: int) -> None:
    """Have the outbox count the messages that follow a turn."""
    async with services.database.transaction(run_id) as db:
        run, turn = await runs.get(db, run_id), await turns.get(db, run_id, number)
        if run and turn.move_at and turn.move_at <= services.now():
            await turns.update(db, turn, move_at=None)
            await outbox.enqueue(db, run, number, "buried", services.now())


async def move(services: Services, item: OutboxItem) -> None:
    """Have the turn posted again. Its old message is deleted once the new one is there."""
    async with services.database.transaction(item.run_id) as db:
        run, turn = await runs.get(db, item.run_id), await turns.get(db, item.run_id, item.turn)
        if run and (run.status, run.turn) == ("open", turn.number) and not turn.moved:
            await turns.update(
                db,
                turn,
                moved=True,
                buried_id=turn.message_id,
                message_id=None,
                reposts=turn.reposts + 1,
            )
            await outbox.enqueue(db, run, turn.number, "post", services.now())

"""Reminders: one ping a turn, to those who asked for it and have not voted."""

from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.seats import admit
from bot.runs.refusals import RefusalError
from bot.runs.schedule.deadlines import has_reminders
from bot.runs.turns.turn_clock import set_clock
from bot.store.queries import outbox, reminders, runs, turns
from engine.language.messages import _, ngettext

MAX_REMINDED = 100
"""Discord lets one message ping this many people by name."""
SWEEP_BATCH = 200


async def set_reminder(
    services: Services, request: Request, wanted: bool | None, run_id: str | None = None
) -> bool:
    """Turn the sender's reminders on or off, and return whether they are on.

    If `wanted` is None, they are toggled.
    """
    async with services.once(request, run_id) as db:
        run = await open_run(db, request, run_id)
        subscribers = await reminders.subscribers(db, run.id)
        if not (request.player_id not in subscribers if wanted is None else wanted):
            await reminders.remove(db, run.id, request.player_id)
            return False
        if not has_reminders(run):
            raise RefusalError(_("Reminders are for runs whose turns last 10 minutes or more."))
        await admit(db, run, request)
        if len({*subscribers, request.player_id}) > MAX_REMINDED:
            raise RefusalError(
                ngettext(
                    "A run reminds {count} person at most, and this one does.",
                    "A run reminds {count} people at most, and this one does.",
                    MAX_REMINDED,
                )
            )
        await reminders.add(db, run.id, request.player_id)
        if not subscribers:
            await set_clock(db, run, await turns.get(db, run.id, run.turn), services.now())
        return True


async def remind_if_due(services: Services, run_id: str, number: int) -> None:
    async with services.database.transaction(run_id) as db:
        run, turn = await runs.get(db, run_id), await turns.get(db, run_id, number)
        if run and turn.remind_at and turn.remind_at <= services.now():
            anyone_to_remind = bool(await reminders.subscribers_yet_to_vote(db, run_id, number))
            await turns.update(db, turn, remind_at=None, reminded=anyone_to_remind)
            if anyone_to_remind:
                await outbox.enqueue(db, run, number, "reminder", services.now())

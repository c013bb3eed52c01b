"""Who may play the weekly challenge, and what is refused until its week has closed."""

from bot.model.run import Run
from bot.runs.refusals import RefusalError
from bot.store.db.transaction import Transaction
from bot.store.queries.weekly import weeks
from engine.language.messages import _

_CLOSING_TIME = "Monday at 00:00 UTC"


class AttemptSpentError(RefusalError):
    def __init__(self) -> None:
        super().__init__(
            "You have had your attempt at this week's challenge. The next opens on "
            f"{_CLOSING_TIME}, and /trail start is always open."
        )


class WeeklyRunError(RefusalError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"This is the weekly challenge, so {what} until the week closes, on {_CLOSING_TIME}."
        )


def require_not_weekly(run: Run, what: str) -> None:
    """Refuse if the run is in the weekly challenge. `what` is a clause for the message."""
    if run.is_weekly:
        raise WeeklyRunError(what)


async def require_unused_attempt(db: Transaction, week: int, player_id: int) -> None:
    if await weeks.has_attempted(db, week, player_id):
        raise AttemptSpentError


async def admit(db: Transaction, run: Run, player_id: int, is_in_crew: bool) -> None:
    """Refuse somebody who may not take part in a weekly run.

    Joining the lobby does not use up a person's attempt. Their first vote after Go does.
    """
    week = run.ranking.week
    assert week is not None
    if run.in_lobby:
        await require_unused_attempt(db, week, player_id)
    elif not run.solo and not is_in_crew:
        raise RefusalError(
            _(
                "This is the weekly challenge, and its crew was fixed at Go. To play it yourself, "
                "use /trail weekly in another channel or a DM."
            )
        )
    elif not await weeks.claim_attempt(db, week, player_id, run.id):
        raise AttemptSpentError

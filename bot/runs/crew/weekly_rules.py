"""Who may play the weekly challenge, and what is refused until its week has closed."""

from bot.model.run import Run
from bot.runs.refusals import RefusalError
from bot.store.db.transaction import Transaction
from bot.store.queries.weekly import weeks
from engine.language.messages import N_, _

NO_SAVE = N_(
    "This is the weekly challenge, so its save is held until the week closes, "
    "on Monday at 00:00 UTC."
)
NO_GOING_BACK = N_(
    "This is the weekly challenge, so it cannot go back until the week closes, "
    "on Monday at 00:00 UTC."
)
NO_BOTS = N_(
    "This is the weekly challenge, so no bot can be seated until the week closes, "
    "on Monday at 00:00 UTC."
)
NO_EMPTY_TURNS = N_(
    "This is the weekly challenge, so no turn closes without a vote until the week closes, "
    "on Monday at 00:00 UTC."
)


class AttemptSpentError(RefusalError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "You have had your attempt at this week's challenge. The next opens on "
                "Monday at 00:00 UTC, and /trail start is always open."
            )
        )


def require_not_weekly(run: Run, refusal: str) -> None:
    """Refuse if the run is in the weekly challenge, with one of this module's messages."""
    if run.is_weekly:
        raise RefusalError(_(refusal))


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

"""Verifying a weekly run's score by replaying its decisions, and putting it on the leaderboard."""

import structlog

from bot.model.run import Run
from bot.model.turn import Turn
from bot.model.week import week_closes_at
from bot.runs.context.services import Services
from bot.runs.weekly.challenge import game_of, open_week
from bot.store.db.transaction import Transaction
from bot.store.queries import runs, turns
from bot.store.queries.weekly import weekly_entries
from engine.errors import IllegalIntentError
from engine.language.messages import N_
from engine.rules.mechanics.score import score
from engine.rules.play import replay
from engine.rules.view import view

# Translators: This follows "Unranked, because".
UNRANKED_TOO_LATE = N_("its week closed before its ending")
# Translators: This follows "Unranked, because".
UNRANKED_UNVERIFIED = N_("it does not replay on the week's seed")

log = structlog.get_logger()


async def verify_and_list(services: Services, db: Transaction, run: Run, last: Turn) -> None:
    """List the score of a weekly run that has just finished, or else mark the run as unranked.

    The replay is part of the transaction that closes the last turn, so no crash can leave a score
    unlisted. It plays a bundled pack without narration, which takes about 5 ms.
    """
    week = run.ranking.week
    assert week is not None
    if services.now() >= week_closes_at(week):
        await runs.update(db, run, ranking=run.ranking._replace(unranked_because=UNRANKED_TOO_LATE))
    elif (verified_score := await _replayed_score(services, db, week, last)) is None:
        log.warning("a weekly run does not replay, and is not listed", run=run.id)
        await runs.update(
            db, run, ranking=run.ranking._replace(unranked_because=UNRANKED_UNVERIFIED)
        )
    else:
        await weekly_entries.set_score(db, run.id, verified_score)


async def _replayed_score(
    services: Services, db: Transaction, week_number: int, last: Turn
) -> int | None:
    """Replay the run on the week's seed and return its score, or None if it ends differently."""
    week = await open_week(services, db, week_number)
    game, intents = await game_of(services, db, week), await turns.intents_of(db, last.run_id)
    try:
        final_state = replay(game, week.seed, intents)
    except IllegalIntentError:
        return None
    return (
        score(view(final_state))
        if final_state.ending and final_state.digest() == last.digest
        else None
    )

"""Recording a finished run's result, in the transaction that closes its last turn."""

from bot.model.part import PlayedPart
from bot.model.results import Result
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.context.services import Services
from bot.runs.games.pages import ARCHIVE_AFTER, page_of
from bot.runs.games.translations import to_english
from bot.runs.results import markers
from bot.runs.weekly import scoring
from bot.store import page_archives
from bot.store.db.transaction import Transaction
from bot.store.queries import debriefs, parts, results
from engine.pack.game import Game
from engine.story.page import Page


async def record_result(
    services: Services, db: Transaction, run: Run, game: Game, last: Turn
) -> None:
    now, summary = services.now(), page_of(last).summary
    assert summary, "a finished run has a summary"
    await _record_parts(db, run, page_of(last))
    await parts.mark_fulfilled(db, run.id, summary.ambitions)
    ending = to_english(game, summary.title)
    await results.add(db, Result(run.id, ending, summary.won, summary.score))
    await page_archives.enqueue(db, run.id, now + ARCHIVE_AFTER)
    await debriefs.enqueue(db, run.id, run.ranking.embargo_until or now)
    await markers.add_if_lost(db, run, game, summary, now)
    if run.is_weekly:
        await scoring.verify_and_list(services, db, run, last)


async def _record_parts(db: Transaction, run: Run, last: Page) -> None:
    """Store who played whom. A loss that was later undone is forgotten."""
    gone = [each.id for each in last.party if each.condition == "gone"]
    await parts.forget_played_except(db, run.id, gone)
    played = [
        PlayedPart(player_id, character.id, character.name, character.id in gone)
        for player_id, part in (await parts.of_voters(db, run.id)).items()
        if (character := last.member(part.character))
    ]
    await parts.add_played(db, run.id, played)

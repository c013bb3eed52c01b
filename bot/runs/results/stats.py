"""`/trail me stats`: one person's statistics, across all servers and their solo runs."""

from collections import Counter
from dataclasses import dataclass

from bot.model.results import Title
from bot.runs.context.services import Request, Services
from bot.runs.games.translations import from_english
from bot.store.queries import debriefs, parts, results
from engine.language.locales import current_locale


@dataclass(frozen=True, slots=True)
class Stats:
    runs: int
    finished: int
    won: int
    best_score: int | None
    """The best score, or None if no run has scored, as in games that keep no score."""
    endings: Counter[str]
    rolls: int
    luck: float
    titles: Counter[Title]
    characters: Counter[str]
    """How often the person has played each character, by name, in runs that have finished."""
    characters_lost: Counter[str]
    ambitions: int
    ambitions_fulfilled: int


async def stats_of(services: Services, request: Request) -> Stats:
    async with services.database.snapshot() as db:
        played = await results.of_player(db, request.player_id)
        awards = await debriefs.awards_of_player(db, request.player_id)
        all_parts = await parts.played_by(db, request.player_id)
        all_ambitions = await parts.ambitions_of(db, request.player_id)
    own_parts = [part for run_id, part in all_parts if played.get(run_id)]
    ambitions = [fulfilled for run_id, fulfilled in all_ambitions.items() if played.get(run_id)]
    awards = [award for award in awards if award.run_id in played]
    finished = [result for result in played.values() if result]
    packs, language = services.games.installed.values(), current_locale().language
    return Stats(
        runs=len(played),
        finished=len(finished),
        won=sum(result.won for result in finished),
        best_score=max((result.score for result in finished), default=0) or None,
        endings=Counter(from_english(packs, language, result.ending) for result in finished),
        rolls=sum(award.rolls for award in awards),
        luck=sum(award.luck for award in awards),
        titles=Counter(title for award in awards for title in award.titles),
        characters=Counter(part.character_name for part in own_parts),
        characters_lost=Counter(part.character_name for part in own_parts if part.lost),
        ambitions=len(ambitions),
        ambitions_fulfilled=sum(ambitions),
    )

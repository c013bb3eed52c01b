"""What the bot adds to a finished run's summary: the share code, the crew and the epitaphs."""

import random
from dataclasses import dataclass

from bot.model.run import Run
from bot.store.db.transaction import Transaction
from bot.store.queries import markers, votes
from engine.pack.game import Game
from engine.rules.share_codes import share_code

EPITAPHS_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Credits:
    share_code: str | None
    """The share code, or None while the weekly challenge keeps the seed secret."""
    crew: list[tuple[str, int]]
    """Each voter's name and number of votes."""
    epitaphs: dict[str, int]
    has_route: bool


async def credits_of(db: Transaction, run: Run, game: Game) -> Credits:
    code = None if run.ranking.embargo_until else share_code(game, run.setup.seed)
    crew, epitaphs = await votes.by_player(db, run.id), await epitaphs_of(db, run, game)
    return Credits(code, crew, epitaphs, has_route=game.content.route is not None)


async def epitaphs_of(db: Transaction, run: Run, game: Game) -> dict[str, int]:
    """Return the epitaphs offered for the run's marker, if it has one, with their vote counts."""
    if run.solo or not await markers.exists_for(db, run.id):
        return {}
    offered = list(dict.fromkeys(game.content.epitaphs))
    # This avoids `shuffle`, because only `random()` is the same in every version of Python.
    rng = random.Random(run.id)
    offered.sort(key=lambda _: rng.random())
    counts = await markers.count_epitaph_votes(db, run.id)
    return {
        text: counts.get(number, 0)
        for number, text in enumerate(offered[:EPITAPHS_OFFERED], start=1)
    }

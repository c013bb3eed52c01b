"""What a crew's standing orders will spend on the rest of its way."""

from typing import Final

from engine.pack.game import Game
from engine.rules.model.memoize import memoize_per_game

CACHED_GAMES: Final = 64


@memoize_per_game(CACHED_GAMES)
def cost_of_a_breakdown(game: Game) -> float:
    """Return the money that the standing orders pay for a breakdown on average, with no spares."""
    weights, total, cost = game.journey.part_weights, 0.0, 0.0
    for part in game.content.parts:
        ordered = [option for option in part.options if option.id in part.standing_order]
        prices = [option.cost.get(game.money or "", 0) for option in ordered]
        total += weights.get(part.id, 0)
        cost += weights.get(part.id, 0) * max(prices, default=0)
    return cost / total if total else 0.0

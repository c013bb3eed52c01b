"""The chance of beating the boss."""

from collections.abc import Mapping

from engine.pack.game import Game


def win_chance(game: Game, held: Mapping[str, float], odds: float) -> float | None:
    """Return the chance of beating the boss, or None if the pack has no boss.

    `odds` is what the crew's choices have added.
    """
    boss = game.boss
    if boss is None:
        return None
    chance = boss.base + odds
    for name, weight in boss.weights.items():
        chance += weight * held[name]
    if game.bias:
        chance = chance * game.bias.times + game.bias.plus
    return min(max(chance, boss.min), boss.max)

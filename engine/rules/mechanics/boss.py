"""The chance of beating the boss."""

from collections.abc import Mapping

from engine.pack.game import Game


def win_chance(game: Game, held: Mapping[str, float], odds: float, aboard: int) -> float | None:
    """Return the chance of beating the boss, or None if the pack has no boss.

    `odds` is what the crew's choices have added, and `aboard` is the size of the party.
    """
    boss = game.boss
    if boss is None:
        return None
    chance = boss.base + odds
    if aboard:
        chance += boss.per_character * aboard
    for name, weight in boss.weights.items():
        chance += weight * held[name]
    if game.bias:
        chance = chance * game.bias.times + game.bias.plus
    return min(max(chance, boss.min), boss.max)

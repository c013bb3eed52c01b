"""What holding an item adds to the options that the crew will have in the boss's rounds."""

from math import fsum
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.scenes import Option, Scene
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.model.dice import attempt
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Position

CACHED_GAMES: Final = 64


def has_conditional_rounds(game: Game) -> bool:
    return bool(_odds_by_round(game))


@memoize_per_game(CACHED_GAMES)
def usual_odds_of_rounds(game: Game) -> float:
    """Return what the rounds add to the odds on average, if their options have conditions."""
    return fsum([fsum([odds for odds, _ in each]) / len(each) for each in _odds_by_round(game)])


def odds_opened_by(position: Position, item: str, played: int = 0) -> float:
    """Return the most odds that the item adds to the best option of any round after `played`."""
    with_it, without = position.supposing(None), position.supposing(None)
    with_it.stock[item], without.stock[item] = 1, 0
    gain = 0.0
    for options in _odds_by_round(position.game)[played:]:
        gain = max(gain, _best_odds(with_it, options) - _best_odds(without, options))
    return gain


def _best_odds(position: Position, options: list[tuple[float, Option]]) -> float:
    for odds, option in options:
        is_paid = all(position.stock[name] >= amount for name, amount in option.cost.items())
        if is_paid and condition_holds(position, option.when):
            return odds
    return 0.0


@memoize_per_game(CACHED_GAMES)
def _odds_by_round(game: Game) -> list[list[tuple[float, Option]]]:
    """Return each round's options with their usual odds, best first, if any has a condition."""
    rounds: tuple[Scene, ...] = game.boss.rounds if game.boss else ()
    if not any(option.when for scene in rounds for option in scene.options):
        return []
    return [
        sorted([(_usual_odds(game, each), each) for each in scene.options], key=lambda x: -x[0])
        for scene in rounds
    ]


def _usual_odds(game: Game, option: Option) -> float:
    if option.check is None or option.failure is None:
        return option.outcome.odds
    chance = attempt(game.content.dice, option.check, ()).chance
    return chance * option.outcome.odds + (1 - chance) * option.failure.odds

"""The value of the notes that a pack's winning endings ask for, or rule out."""

from collections.abc import Iterator
from math import log
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.conditions import Condition
from engine.pack.schema.scenes import Effect
from engine.rules.model.memoize import memoize_per_game
from engine.rules.view import View

CACHED_GAMES: Final = 64
CHANCE_OF_ANOTHER_TRY: Final = 0.2
"""A crew that passes up a note that every win needs is taken to have this chance of it later."""


def value_for_the_ending(view: View, effect: Effect) -> float:
    """Return the value of the notes that the effect gives and removes."""
    values, value = _note_values(view.game), 0.0
    if effect.note and effect.note not in view.notes:
        value += values.get(effect.note, 0.0)
    if effect.clear_note in view.notes:
        value -= values.get(effect.clear_note, 0.0)
    return value


@memoize_per_game(CACHED_GAMES)
def _note_values(game: Game) -> dict[str, float]:
    """Return each note's value, which grows with the share of the winning endings that need it."""
    wins = [ending for ending in game.content.endings if ending.won]
    shares: dict[str, float] = {}
    for ending in wins:
        for note, share in _demands(ending.when, 1 / len(wins)) if ending.when else ():
            shares[note] = shares.get(note, 0.0) + share
    return {note: _value_of_share(share) for note, share in shares.items()}


def _value_of_share(share: float) -> float:
    value = -log(1 - min(abs(share), 1) * (1 - CHANCE_OF_ANOTHER_TRY))
    return value if share > 0 else -value


def _demands(when: Condition, share: float) -> Iterator[tuple[str, float]]:
    """Yield the notes in a condition, with a negative share for those that it rules out."""
    if when.note:
        yield when.note, share
    if when.no_note:
        yield when.no_note, -share
    for each in when.all_:
        yield from _demands(each, share)
    for each in when.any_:
        yield from _demands(each, share / len(when.any_))
    if when.not_:
        yield from _demands(when.not_, -share)

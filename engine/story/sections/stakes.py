"""This module says whether an option can end the run, and how.

Where the ending depends on the answer to the mystery, it looks at every answer that the pack
allows, so that neither the text nor a mark shows what the clues imply.
"""

from collections.abc import Iterable, Iterator

from engine.language.messages import _
from engine.pack.game import Game
from engine.rules.model.prompts import Choice, Outcome
from engine.story.formatting import DEADLY, WINS, joined, percent


def possible_results(game: Game, outcomes: Iterable[Outcome]) -> set[bool]:
    """Return a set that holds True if the outcomes can win the run, and False if they can lose."""
    return {won for outcome in outcomes for won in _results(game, outcome)}


def outcomes_to_tell(choice: Choice) -> list[Outcome]:
    """Return the outcomes that may happen. An accusation has them all, whatever the clues imply."""
    return [outcome for outcome in choice.outcomes if outcome.chance or choice.suspect]


def ending_text(game: Game, outcome: Outcome, chance: float | None = None) -> str:
    """Say how an outcome ends the run, with the chance of that outcome if one is given."""
    results, odds = possible_results(game, [outcome]), None if chance is None else percent(chance)
    if outcome.effect and outcome.effect.sealed:
        return joined((odds, _("ends the run, won 🏁 or lost ☠")), " ")
    if len(results) > 1:
        return joined((odds, _("ends the run, and could go either way (🏁 or ☠)")), " ")
    if results == {True}:
        return joined((WINS, odds, _("wins the run")), " ")
    text = _("ends the run, because time runs out") if outcome.out_of_time else _("ends the run")
    return joined((DEADLY, odds, text), " ")


def _results(game: Game, outcome: Outcome) -> Iterator[bool]:
    if outcome.effect and outcome.effect.sealed:
        yield from (True, False)
    elif outcome.secret_endings:
        yield from (game.endings[name].won for name in outcome.secret_endings.values())
    elif outcome.ending:
        yield game.endings[outcome.ending].won

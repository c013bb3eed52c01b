"""Choosing the sentences that fit a position, and filling in the names of its people.

Nothing here affects the rules, so a variant can never change a cost, a chance or a clock.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from engine.language.messages import NP_
from engine.language.placeholders import fill
from engine.pack.schema.text import (
    PLACE,
    PRONOUNS,
    SUSPECT_NAMES,
    VERB_FORMS,
    WHO,
    Lines,
    Paragraph,
    Variant,
)
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.model.memoize import GameCache
from engine.rules.model.position import Position

CACHED_LINES: Final = 8192
_unvarying: Final[GameCache[tuple[str, ...]]] = GameCache(CACHED_LINES)

UNKNOWN_PERSON: Final = NP_("default", "somebody")

_PEOPLE: Final = tuple([each.strip("{}") for each in (WHO, *SUSPECT_NAMES)])
_PRONOUNS: Final = {
    "she": ("she", "her", "her", "She", "Her"),
    "he": ("he", "him", "his", "He", "His"),
    "they": ("they", "them", "their", "They", "Their"),
}


def fitting(position: Position, lines: Lines) -> tuple[str, ...]:
    """Return the sentences whose `when` holds or, if there are none, those without a `when`."""
    sentences = _unvarying.get(position.game, lines)
    if sentences is not None:
        return sentences
    chosen = [line for line in lines if line.when and condition_holds(position, line.when)]
    chosen = chosen or [line for line in lines if not line.when]
    sentences = tuple([with_names(position, line.text) for line in chosen])
    if not any(line.when or "{" in line.text.replace(PLACE, "") for line in lines):
        _unvarying.put(position.game, lines, sentences)
    return sentences


def all_that_hold(position: Position, lines: Iterable[Variant | Paragraph]) -> tuple[str, ...]:
    """Return, in order, every sentence that has no `when` or whose `when` holds."""
    holding = [line for line in lines if condition_holds(position, line.when)]
    return tuple([with_names(position, line.text) for line in holding])


def with_names(position: Position, text: str) -> str:
    """Fill in every placeholder that stands for a person, and pick the verb forms that agree."""
    if "{" not in text:
        return text
    who, case = position.party.who, position.case
    culprit, liar = position.solution or (case.known_culprit, None)
    somebody = position.game.translation.supplied(UNKNOWN_PERSON)
    names = [each.label if each else somebody for each in (who, culprit, liar, case.accused)]
    return _filled(text, names, who.pronoun if who else "they")


def without_names(text: str) -> str:
    """Fill in the placeholders for people outside any run, where each is just somebody."""
    return _filled(text, [UNKNOWN_PERSON] * (1 + len(SUSPECT_NAMES)), "they")


def _filled(text: str, names: Sequence[str], pronoun: str) -> str:
    if "|" in text:
        text = fill(text, dict(zip(_PEOPLE, names, strict=True)))
        text = VERB_FORMS.sub(r"\2" if pronoun == "they" else r"\1", text)
    words = (*names, *_PRONOUNS[pronoun])
    for placeholder, word in zip((WHO, *SUSPECT_NAMES, *PRONOUNS), words, strict=True):
        text = text.replace(placeholder, word)
    return text

"""Finds fields that do nothing, because the pack lacks the part that would read them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.pack.diagnostics.introspection import fields_of
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import Model, walk_models
from engine.pack.schema.characters import PartyRules
from engine.pack.schema.content import Content, Encounters, Opening
from engine.pack.schema.endings import Score
from engine.pack.schema.influences import Modifiers, Note
from engine.pack.schema.journey import Journey
from engine.pack.schema.meters import Stock
from engine.pack.schema.route import Place, Region
from engine.pack.schema.scenes import Effect


class _Need(NamedTuple):
    """These fields of a model are read only if the pack passes the test."""

    model: type[Model]
    fields: str
    lacking: str
    is_met: Callable[[Content], object]


def _has_traits(content: Content) -> bool:
    mystery = content.mystery
    return bool(mystery and (mystery.deal or any(each.traits for each in mystery.suspects)))


def _has_a_hub(content: Content) -> bool:
    return bool(content.refuge) or any(each.hub for each in (*content.scenes, *content.cards))


def _has_heights_on_a_map(content: Content) -> bool:
    return bool(content.route and content.route.links and content.route.feet_a_mile)


def _limits_cargo(content: Content) -> bool:
    return any(
        each is not None for each in (content.capacity, *(p.capacity for p in content.personas))
    )


_VEHICLE, _ROUTE = '"roles.vehicle"', '"route"'
_NEEDS = (
    _Need(Effect, "odds", '"boss"', lambda c: c.boss),
    _Need(Place, "odds", '"boss"', lambda c: c.boss),
    _Need(Place, "shelter", 'map with "feet_a_mile"', _has_heights_on_a_map),
    _Need(Effect, "clue testimony", '"mystery" whose suspects have traits', _has_traits),
    _Need(Effect, "finish", 'ending with a "when"', lambda c: any(e.when for e in c.endings)),
    _Need(Effect, "sets_out", 'hub or "refuge" to leave', _has_a_hub),
    _Need(Effect, "finding", '"mystery"', lambda c: c.mystery),
    _Need(Note, "proves", '"mystery"', lambda c: c.mystery),
    _Need(Modifiers, "wear breakdown", _VEHICLE, lambda c: c.roles.vehicle),
    _Need(Modifiers, "miles", _ROUTE, lambda c: c.route),
    _Need(Modifiers, "appetite", '"roles.food"', lambda c: c.roles.food),
    _Need(Modifiers, "prices", '"roles.money"', lambda c: c.roles.money),
    _Need(Modifiers, "degrees", '"cold"', lambda c: c.cold),
    _Need(Modifiers, "capacity", '"capacity" of its own', _limits_cargo),
    _Need(Stock, "price", '"store"', lambda c: c.store),
    _Need(Score, "per_mile", _ROUTE, lambda c: c.route),
    _Need(Score, "per_day_to_spare", '"calendar"', lambda c: c.calendar),
    _Need(Opening, "title text", 'choice of "personas"', lambda c: c.personas),
    _Need(Encounters, "chance", '"cards"', lambda c: c.cards),
    _Need(PartyRules, "size max hurt epilogue", '"characters"', lambda c: c.characters),
    _Need(Content, "terrain", _ROUTE, lambda c: c.route),
    _Need(Content, "skies", '"weather"', lambda c: c.weather),
    _Need(Content, "decrees", '"orders"', lambda c: c.orders),
    _Need(Journey, "victory_miles travel", _ROUTE, lambda c: c.route),
    _Need(Journey, "wear", _VEHICLE, lambda c: c.roles.vehicle),
    _Need(Journey, "breakdown", '"parts"', lambda c: c.parts),
    _Need(Journey, "crossing", '"route.crossings"', lambda c: c.route and c.route.crossings),
)

# Format 1 once required these fields, so its packs have them whether they use them or not.
_ONCE_REQUIRED = (Journey, Content, Encounters, Stock)


def unread_fields(content: Content, within: Content | Journey) -> Iterator[DocumentProblem]:
    """Yield each field of the content, or of a journey, that nothing in this pack reads."""
    unmet = []
    for need in _NEEDS:
        with suppress(InvalidPartError):
            if not (need.is_met(content) or (content.format == 1 and need.model in _ONCE_REQUIRED)):
                unmet.append(need)
    for address, part in walk_models(within):
        for need in (need for need in unmet if isinstance(part, need.model)):
            for field in (field for field in need.fields.split() if _is_set(part, field)):
                cause = f"This does nothing, because the pack has no {need.lacking}."
                yield DocumentProblem((*address, field), f"{cause} Add that, or remove this.")
        with suppress(InvalidPartError):
            for field, cause in _at_odds_with_their_neighbours(content, part):
                yield DocumentProblem((*address, field), cause)


def deck_is_drawn_from(content: Content) -> Iterator[DocumentProblem]:
    first = next((index for index, card in enumerate(content.cards) if card.weight), None)
    if first is not None and not content.encounters.chance:
        cause = (
            'No card is ever drawn, because "encounters.chance" is 0. Add "encounters": '
            '{"chance": 0.3} to the pack, or give "weight": 0 to cards that only follow others.'
        )
        yield DocumentProblem(("cards", first), cause)


def _at_odds_with_their_neighbours(content: Content, part: Model) -> Iterator[tuple[str, str]]:
    if isinstance(part, Region) and part.mile and content.route and content.route.links:
        yield "mile", 'A map does not read this. Remove it, and give a link the "region".'
    elif isinstance(part, Place) and part.once and not part.scene:
        yield "once", 'This does nothing without a "scene". Add one, or remove this.'
    elif isinstance(part, Place) and part.odds and not part.id:
        yield "odds", 'This does nothing at a place without an "id". Add one, or remove this.'
    elif isinstance(part, Note) and part.proves and not part.proves.is_secret:
        example = '{"not": {"culprit": "ID"}}'
        yield "proves", f"It says nothing of the culprit or the liar. Write, say, {example}."
    elif isinstance(part, Effect):
        for field in ("goto", "follow_up") if part.ending or part.finish else ():
            if getattr(part, field):
                yield field, "This does nothing, because the effect ends the run. Remove one."
        if _is_set(part, "fate") and not (part.hurt or part.remove):
            yield "fate", 'This does nothing without "remove" or "hurt". Add one, or remove this.'


def _is_set(part: Any, key: str) -> bool:
    """Return whether a field has a valid value that is neither its default nor empty."""
    with suppress(InvalidPartError):
        value, default = getattr(part, key), fields_of(type(part))[key].default
        return bool(value != default and (value or default == 1))
    return False

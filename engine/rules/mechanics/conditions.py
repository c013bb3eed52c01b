"""Testing a condition. Cards, options, links, lines, endings and ambitions all use this."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Final

from engine.pack.schema.base import ANYONE, SINGLED_OUT
from engine.pack.schema.conditions import CULPRIT, LIAR, Condition
from engine.rules.mechanics.stock import level
from engine.rules.model.position import Position

Test = Callable[[Position, Any], bool]


def condition_holds(position: Position, when: Condition | None) -> bool:
    """Return whether the condition holds. No condition at all always does."""
    return when is None or fields_hold(position, when.given)


def fields_hold(position: Position, given: tuple[tuple[str, Any], ...]) -> bool:
    """Return whether all of these fields of a condition hold."""
    # A generator would double the time that this takes.
    for key, value in given:  # noqa: SIM110
        if not TESTS[key](position, value):
            return False
    return True


def ids_meant(position: Position, tag: str) -> Collection[str]:
    """Return the ids of the characters and suspects that a tag stands for."""
    party, solution = position.party, position.solution
    if tag == SINGLED_OUT:
        return (party.who.id,) if party.who else ()
    if tag == CULPRIT:
        return (solution.culprit.id,) if solution else ()
    if tag == LIAR:
        return (solution.liar.id,) if solution and solution.liar else ()
    ids = [tag, *[each.id for each in party.members if tag in each.tags]]
    return [*ids, *[each.id for each in position.case.suspects]] if tag == ANYONE else ids


def _means_one_of(position: Position, tag: str, ids: Iterable[str]) -> bool:
    meant = ids_meant(position, tag)
    return any(name in meant for name in ids)


def _is_among(part: Any, ids: tuple[str, ...]) -> bool:
    return part is not None and part.id in ids


def _has_at_least(position: Position, bounds: Mapping[str, int]) -> bool:
    for name in bounds:  # noqa: SIM110
        if level(position, name) < bounds[name]:
            return False
    return True


def _has_at_most(position: Position, bounds: Mapping[str, int]) -> bool:
    for name in bounds:  # noqa: SIM110
        if level(position, name) > bounds[name]:
            return False
    return True


def _is_in_bands(position: Position, bands: Mapping[str, str]) -> bool:
    return all(_is_among(position.bands.get(meter), (band,)) for meter, band in bands.items())


def _is_on_link(position: Position, ids: tuple[str, ...]) -> bool:
    """Test the link that the crew is on or, at a place, the link that it came by."""
    index = position.next_milepost - (position.at_junction or position.arrived)
    ways = position.road.ways
    return 0 <= index < len(ways) and ways[index].link.id in ids


def _has_fate(position: Position, fate: str) -> bool:
    party = position.party
    return party.who is not None and party.fate_of(party.who) == fate


def _is_accused(position: Position, tag: str) -> bool:
    accused = position.case.accused
    return accused is not None and accused.id in ids_meant(position, tag)


TESTS: Final[dict[str, Test]] = {
    "all": lambda at, each: all(condition_holds(at, when) for when in each),
    "any": lambda at, each: any(condition_holds(at, when) for when in each),
    "not": lambda at, when: not condition_holds(at, when),
    "note": lambda at, note: note in at.notes,
    "no_note": lambda at, note: note not in at.notes,
    "at_least": _has_at_least,
    "at_most": _has_at_most,
    "band": _is_in_bands,
    "families": lambda at, ids: at.game.family in ids,
    "personas": lambda at, ids: _is_among(at.persona, ids),
    "situations": lambda at, ids: _is_among(at.situation, ids),
    "acts": lambda at, ids: _is_among(at.plot.act, ids),
    "from_day": lambda at, day: at.day >= day,
    "until_day": lambda at, day: at.day <= day,
    "seasons": lambda at, ids: _is_among(at.season, ids),
    "weather": lambda at, ids: _is_among(at.weather, ids),
    "regions": lambda at, ids: _is_among(at.region, ids),
    "places": lambda at, ids: bool(at.plot.places) and at.plot.places[-1] in ids,
    "visited": lambda at, place: place in at.plot.places,
    "links": _is_on_link,
    "from_mile": lambda at, mile: at.miles >= mile * at.game.scale,
    "until_mile": lambda at, mile: at.miles <= mile * at.game.scale,
    "at_refuge": lambda at, wanted: at.at_refuge == wanted,
    "aboard": lambda at, tag: _means_one_of(at, tag, [each.id for each in at.party.aboard]),
    "hurt": lambda at, tag: _means_one_of(at, tag, [each.id for each in at.party.hurt]),
    "gone": lambda at, tag: _means_one_of(at, tag, at.party.fates),
    "fate": _has_fate,
    "party": lambda at, least: len(at.party.aboard) >= least,
    "culprit": lambda at, tag: _means_one_of(at, tag, ids_meant(at, CULPRIT)),
    "liar": lambda at, tag: _means_one_of(at, tag, ids_meant(at, LIAR)),
    "accused": _is_accused,
    "clue": lambda at, trait: trait in at.case.clues,
    "clues": lambda at, least: len(at.case.clues) >= least,
    "endings": lambda at, ids: _is_among(at.ending, ids),
    "won": lambda at, wanted: at.ending is not None and at.ending.won == wanted,
}
"""This holds the test for each field of `Condition`, by the field's JSON key."""

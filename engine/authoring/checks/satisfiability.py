"""Decides whether a condition can ever hold, through its `all`, `any` and `not`.

A condition is read as limits on variables, such as the day or whether a note is held. The answer
errs towards "it can", so a condition that is said never to hold truly never does.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from copy import copy
from math import ceil, floor
from typing import Any

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.pack.schema.base import walk_models
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content
from engine.pack.schema.endings import BUILT_IN_ENDINGS

MAX_CASES, MAX_VARIABLES = 8, 32
"""Past this many alternatives, or variables in one of them, further limits are ignored."""

Fact = tuple[str, str]
"""A fact is a kind and an id, such as a note that a run can get or a place that it can reach."""
_Values = frozenset[Any] | range
_Case = dict[Fact, _Values]
_Limit = tuple[Fact, _Values]

CLUE, ACCUSED = ("mystery", "clue"), ("mystery", "accused")
_ANY_NUMBER = range(10**9)
_YES, _NO, _EITHER = frozenset([True]), frozenset([False]), frozenset([True, False])
_FACT_KINDS = {
    **dict.fromkeys(("note", "no_note"), "note"),
    **dict.fromkeys(("places", "visited"), "place"),
    "acts": "act",
    "links": "link",
}


def facts_named(when: Condition) -> Iterator[Fact]:
    """Yield each fact whose coming about could change whether the condition can hold."""
    yield from (CLUE, ACCUSED)
    for _, part in walk_models(when):
        for key, value in part.given if isinstance(part, Condition) else ():
            if key in _FACT_KINDS:
                names = value if isinstance(value, tuple) else (value,)
                yield from ((_FACT_KINDS[key], name) for name in names)
            elif key in ("at_least", "at_most"):
                yield from (("stock", name) for name in value)


class _EveryFact:
    def __contains__(self, fact: object) -> bool:
        return True


class Solver:
    """Tests conditions against a pack, given the facts that some run can bring about."""

    def __init__(self, content: Content, facts: Container[object]) -> None:
        self._content, self._facts = content, facts
        route, mystery = content.route, content.mystery
        lists: dict[str, Any] = {
            "note": content.notes,
            "acts": content.acts,
            "personas": content.personas,
            "situations": content.situations,
            "seasons": content.seasons,
            "weather": content.weather,
            "endings": (*content.endings, *BUILT_IN_ENDINGS),
            "regions": route.regions if route else (),
            "places": route.all_places if route else (),
            "links": route.links if route else (),
            "suspects": (mystery.suspects or content.characters) if mystery else (),
        }
        self._ids = {key: frozenset(each.id for each in parts) for key, parts in lists.items()}
        self._stock = {stock.id: stock for stock in (*content.meters, *content.items)}
        self._meters = {meter.id: meter for meter in content.meters}

    def supposing_every_fact(self) -> "Solver":
        """Return a solver for which every note, place and item can be had."""
        solver = copy(self)
        solver._facts = _EveryFact()
        return solver

    def can_hold(self, when: Condition | None, has_ended: bool = True) -> bool:
        """Return whether the condition can hold. Pass False if it is tested only during play."""
        playing: _Case = {("endings", ""): frozenset([None]), ("won", ""): frozenset([None])}
        with suppress(InvalidPartError):
            cases = self._narrow([{} if has_ended else playing], when, True) if when else [{}]
            return any(map(self._has_its_weather, cases))
        return True

    def _narrow(self, cases: list[_Case], part: Condition | _Limit, holds: bool) -> list[_Case]:
        """Return what is left of the cases if the part holds or, with False, if it does not."""
        if not isinstance(part, Condition):
            return [new for case in cases for new in self._limited(case, *part, holds)]
        groups: list[tuple[list[Condition | _Limit], bool]] = []
        for key, value in part.given:
            if key in ("any", "not"):
                groups.append((list(value) if key == "any" else [value], key == "any"))
            else:
                members = value if key == "all" else self._limits(key, value)
                groups += [([member], True) for member in members]
        # A group holds when one of its members is as wanted, and the condition when all groups do.
        if holds:
            for group, wanted in groups:
                cases = cases and self._one_of(cases, group, wanted)
            return cases
        failing: list[_Case] = []
        for group, wanted in groups:
            left = cases
            for member in group:
                left = left and self._narrow(left, member, not wanted)
            if len(failing := failing + left) > MAX_CASES:
                return cases
        return failing

    def _one_of(
        self, cases: list[_Case], group: list[Condition | _Limit], holds: bool
    ) -> list[_Case]:
        found: list[_Case] = []
        for member in group:
            if len(found := found + self._narrow(cases, member, holds)) > MAX_CASES:
                return cases
        return found

    def _limited(self, case: _Case, variable: Fact, values: _Values, holds: bool) -> list[_Case]:
        possible = case.get(variable) or self._possible(variable, values)
        left: list[_Values]
        if isinstance(possible, range) and isinstance(values, range):
            low, high = max(possible.start, values.start), min(possible.stop, values.stop)
            below = range(possible.start, min(possible.stop, values.start))
            above = range(max(possible.start, values.stop), possible.stop)
            left = [range(low, high)] if holds else [below, above] if values else [possible]
        else:
            assert isinstance(possible, frozenset)
            left = [possible.intersection(values) if holds else possible.difference(values)]
        if len(case) >= MAX_VARIABLES:
            return [case] if any(left) else []
        return [case | {variable: each} for each in left if each]

    def _limits(self, key: str, value: Any) -> list[_Limit]:
        """Return the limits that a field sets. A field that is not understood may hold or not."""
        if key in ("at_least", "at_most"):
            return [(("stock", name), _bound(n, key == "at_least")) for name, n in value.items()]
        if key == "band":
            return [self._band(name, band) for name, band in value.items()]
        if key.startswith(("from_", "until_")):
            side, unit = key.split("_")
            # Miles are counted in hundredths, so that every range is one of whole numbers.
            scaled = value * 100 if unit == "mile" else value
            return [((unit, ""), _bound(scaled, side == "from"))]
        if key in ("party", "clues"):
            return [((key, ""), _bound(value, True))]
        if key in ("won", "at_refuge"):
            return [((key, ""), frozenset([value]))]
        if key in ("note", "no_note"):
            return [(("note", value), _YES if key == "note" else _NO)]
        if key in ("culprit", "liar", "accused") and value in self._ids["suspects"]:
            return [((key, ""), frozenset([value]))]
        if key in self._ids and self._ids[key].issuperset(value):
            return [((key, ""), frozenset(value))]
        return [((key, str(value)), _YES)]

    def _band(self, meter: str, name: str) -> _Limit:
        low = 0
        for band in self._meters[meter].bands if meter in self._meters else ():
            if band.id == name:
                return ("stock", meter), range(low, band.up_to + 1)
            low = band.up_to + 1
        # A band of another meter never holds. One that no meter has is reported as an unknown name.
        is_known = any(band.id == name for each in self._meters.values() for band in each.bands)
        return (("stock", meter), range(0)) if is_known else (("band", name), _YES)

    def _possible(self, variable: Fact, asked: _Values) -> _Values:
        """Return the values that a variable can take in some run."""
        (kind, name), content = variable, self._content
        if isinstance(asked, range):
            return self._possible_numbers(kind, name)
        if name:
            return _EITHER if self._may_be_true(kind, name) else _NO
        if kind == "at_refuge":
            return _EITHER if content.refuge else _NO
        if kind in ("culprit", "liar", "accused"):
            suspects = self._ids["suspects"] if self._may_be_true(kind, name) else frozenset()
            return suspects if suspects and kind == "culprit" else suspects | {None}
        if kind == "won":
            return frozenset([None, False, *(ending.won for ending in content.endings)])
        ids = self._ids[kind]
        if fact := _FACT_KINDS.get(kind):
            ids = frozenset(each for each in ids if (fact, each) in self._facts)
        # None stands for a run that has none of the ids, as before its first day.
        return ids | {None}

    def _may_be_true(self, kind: str, name: str) -> bool:
        content, facts = self._content, self._facts
        if kind in ("note", "visited"):
            declared = self._ids["note" if kind == "note" else "places"]
            return (_FACT_KINDS[kind], name) in facts or name not in declared
        if kind in ("clue", "accused"):
            return (CLUE if kind == "clue" else ACCUSED) in facts
        if kind in ("culprit", "liar"):
            return bool(content.mystery and (kind == "culprit" or content.mystery.liars))
        return kind not in ("aboard", "hurt", "gone", "fate") or bool(content.characters)

    def _possible_numbers(self, kind: str, name: str) -> range:
        content = self._content
        most: int | None = None
        if kind == "stock" and (stock := self._stock.get(name)):
            can_rise = name in self._meters or ("stock", name) in self._facts
            most = stock.max if can_rise else stock.start
        elif kind == "day" and content.calendar:
            # A crew that arrives on the last day may play one day more.
            most = content.calendar.last_day + bool(content.route)
        elif kind == "party":
            most = min(content.party.max or content.party.size, len(content.characters))
        elif (kind == "mile" and not content.route) or (
            kind == "clues" and CLUE not in self._facts
        ):
            most = 0
        elif kind == "clues" and (mystery := content.mystery):
            most = max([mystery.deal, *(len(each.traits) for each in mystery.suspects)])
        return _ANY_NUMBER if most is None else range(most + 1)

    def _has_its_weather(self, case: _Case) -> bool:
        """Return whether some region and season of the case can have some weather of it."""
        content, skies = self._content, case.get(("weather", ""))
        if not isinstance(skies, frozenset) or None in skies:
            return True

        def allowed(key: str, parts: Any) -> list[dict[str, float]]:
            ids = case.get((key, ""))
            return [each.weather for each in parts if ids is None or each.id in ids] or [{}]

        regions = allowed("regions", content.route.regions if content.route else ())
        seasons = allowed("seasons", content.seasons)
        return any(
            any(not usual or usual.get(sky) for usual in regions)
            and any(factors.get(sky, 1) for factors in seasons)
            for sky in skies
        )


def _bound(limit: float, is_lower: bool) -> range:
    return range(floor(limit), _ANY_NUMBER.stop) if is_lower else range(ceil(limit) + 1)

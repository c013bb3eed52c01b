"""Rules that one optional part of a pack needs another, as breakdowns need a vehicle."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any

from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.content import Content
from engine.pack.schema.journey import Journey
from engine.pack.source.map_rules import why_it_cannot_be_scaled

# A pack that has the first field needs the second.
_CONTENT_NEEDS = (
    ("boss", "route"),
    ("refuge", "route"),
    ("refuge", "open_road"),
    ("camps", "open_road"),
    ("paces", "route"),
    ("diets", "roles.food"),
    ("no_food", "roles.food"),
    ("parts", "roles.vehicle"),
    ("endgames", "roles.vehicle"),
    ("roles.vehicle", "route"),
    ("orders", "decrees"),
    ("route.towns", "store.leave"),
    ("store.standing_order", "roles.food"),
    ("mystery.mile", "route"),
    ("party.fall", "characters"),
)
_JOURNEY_NEEDS = (
    ("parts", "breakdown"),
    ("route.crossings", "crossing"),
)


def _field(model: Any, dotted: str) -> Any:
    return reduce(lambda parent, name: parent and getattr(parent, name), dotted.split("."), model)


def _has_what_it_needs(field: str, needed: str, content: Content) -> Iterator[DocumentProblem]:
    if _field(content, field) and not _field(content, needed):
        cause = f'This needs "{needed}". Add that, or remove this.'
        yield DocumentProblem(tuple(field.split(".")), cause)


def _routine_towns_have_an_order(content: Content) -> Iterator[DocumentProblem]:
    for index, town in enumerate(content.route.towns if content.route else ()):
        if town.routine and not _field(content, "store.standing_order"):
            cause = 'This needs "store.standing_order". Add that, or remove this.'
            yield DocumentProblem(("route", "towns", index, "routine"), cause)


def journey_fits_content(journey: Journey, content: Content) -> Iterator[DocumentProblem]:
    """Yield each field that a journey lacks although the content needs it, or cannot use."""
    for field, needed in _JOURNEY_NEEDS:
        if _field(content, field) and not _field(journey, needed):
            yield DocumentProblem((needed,), f'This field is missing, and "{field}" needs it.')
    scaled = content.route if journey.victory_miles else None
    if scaled and scaled.links and (cause := why_it_cannot_be_scaled(scaled)):
        advice = "Remove this field to keep the links' own lengths."
        yield DocumentProblem(("victory_miles",), f"{cause} {advice}")


CONTENT_DEPENDENCY_RULES: tuple[Callable[[Content], Iterator[DocumentProblem]], ...] = (
    *(partial(_has_what_it_needs, *pair) for pair in _CONTENT_NEEDS),
    _routine_towns_have_an_order,
)

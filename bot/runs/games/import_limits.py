"""The limits on a pack that arrives in a save, and is not installed here.

Such a pack is later played on the event loop, so the limits bound the work of one turn. The engine
bounds the rest: a turn makes at most `MAX_UNASKED_MOVES` moves without a vote, and a run ends after
`MAX_STEPS` moves or on its last day, which it has even without a calendar.
"""

from collections.abc import Iterator
from typing import Any

from engine.errors import SaveError
from engine.language.messages import NPN_, _, npgettext
from engine.pack.game import Game
from engine.pack.roads.graph import MapGraph
from engine.pack.schema.base import walk_models
from engine.pack.schema.conditions import Condition

MAX_PACK_BYTES = 1_000_000
MAX_CALENDAR_DAYS = 400
MAX_CARDS = 400
MAX_SCENES = 400
MAX_LIST_LENGTH = 200
MAX_LINKS = 100
MAX_LINKS_IN_A_ROW = 4
MAX_TESTS = 2000
MAX_LINK_TESTS = 200
MAX_SECRET_TESTS = 60

_BYTES = NPN_("pack limit", "{count} byte", "{count} bytes")
_DAYS = NPN_("pack limit", "{count} day", "{count} days")
_CARDS = NPN_("pack limit", "{count} card", "{count} cards")
_SCENES = NPN_("pack limit", "{count} scene", "{count} scenes")
_ENTRIES = NPN_("pack limit", "{count} entry in one list", "{count} entries in one list")
_TESTS = NPN_("pack limit", "{count} test in its conditions", "{count} tests in its conditions")
_LINKS = NPN_("pack limit", "{count} link", "{count} links")
_LINK_TESTS = NPN_(
    "pack limit",
    "{count} test in the conditions of links",
    "{count} tests in the conditions of links",
)
_LINKS_IN_A_ROW = NPN_(
    "pack limit", "{count} link in a row without a stop", "{count} links in a row without a stop"
)
_SECRET_TESTS = NPN_(
    "pack limit",
    "{count} test in its endings and proofs",
    "{count} tests in its endings and proofs",
)


def require_small_pack(game: Game) -> None:
    """Raise `SaveError` with the first limit that the game's pack exceeds, if any."""
    for what, amount, limit in _measures(game):
        if amount > limit:
            raise SaveError(
                _(
                    "That save's pack has {amount}, and one that is not installed here may have "
                    "{limit}. Whoever hosts the bot can install it.",
                    amount=npgettext("pack limit", *what, amount),
                    limit=limit,
                )
            )


def _measures(game: Game) -> Iterator[tuple[tuple[str, str], int, int]]:
    """Yield what is counted, its amount and its limit. The quickest to count come first."""
    pack, content = game.pack, game.content
    yield _BYTES, len(pack.source), MAX_PACK_BYTES
    yield _DAYS, game.last_day, MAX_CALENDAR_DAYS
    yield _CARDS, len(content.cards), MAX_CARDS
    yield _SCENES, len(content.scenes), MAX_SCENES
    yield _ENTRIES, max(_container_lengths(pack.files())), MAX_LIST_LENGTH
    yield _TESTS, _count_tests(content), MAX_TESTS
    if graph := game.graph:
        yield _LINKS, len(graph.route.links), MAX_LINKS
        # Every way out of a fork is planned again with every link's condition.
        link_conditions = tuple(link.when for link in graph.conditional)
        yield _LINK_TESTS, _count_tests(link_conditions), MAX_LINK_TESTS
        # A run may circle such a map, and its road grows by this many links in a day.
        if graph.miles is None:
            yield _LINKS_IN_A_ROW, _most_links_in_a_row(graph), MAX_LINKS_IN_A_ROW
    if content.mystery:
        # These are tested once for each possible answer to the mystery, for each option.
        conditions = (*(e.when for e in content.endings), *(note.proves for note in content.notes))
        yield _SECRET_TESTS, _count_tests(conditions), MAX_SECRET_TESTS


def _container_lengths(value: Any) -> Iterator[int]:
    """Yield the length of every list and mapping in a JSON value, at any depth."""
    if isinstance(value, dict | list):
        yield len(value)
        for child in value.values() if isinstance(value, dict) else value:
            yield from _container_lengths(child)


def _count_tests(part: object) -> int:
    """Count the conditions in a part of a pack, with one test for each value that they name."""
    conditions = (each for _address, each in walk_models(part) if isinstance(each, Condition))
    values = (value for condition in conditions for _name, value in condition.given)
    return sum(len(value) if isinstance(value, tuple | dict) else 1 for value in values)


def _most_links_in_a_row(graph: MapGraph) -> int:
    """Return the most links that can be travelled without reaching a place where travel halts."""
    most = 0
    for ways in graph.ways_out.values():
        for way in ways:
            place, passed = way.to, set[str]()
            while not (graph.is_junction(place) or place.id in passed):
                passed.add(place.id)
                place = graph.ways_out[place.id][0].to
            most = max(most, len(passed) + 1)
    return most

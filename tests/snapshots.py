"""Turning a state, a view or a part of one into plain values that tests can compare."""

from collections.abc import Mapping, Sequence
from copy import copy

from engine.pack.game import Game
from engine.pack.roads.graph import Way
from engine.pack.roads.road import Road
from engine.pack.schema.base import Model
from engine.rules.model.rate_table import RateTable
from engine.rules.model.rng import Streams

STREAMS = [
    "travel",
    "breakdown",
    "crossing",
    "encounter",
    "weather",
    "orders",
    "dice",
    "boss",
    "setup",
    "party",
]


def snapshot(value):
    """Return a deep copy of everything public in the value, which compares by content.

    The game and the parts of its pack never change, so they are kept as they are.
    """
    if isinstance(value, str | int | float | range | frozenset | Model | Way | Game | None):
        return value
    if isinstance(value, Road):
        return value.distance, value.ways
    if isinstance(value, RateTable):
        return value.influences
    if isinstance(value, Streams):
        return [getattr(streams, tag).random() for streams in [copy(value)] for tag in STREAMS]
    if isinstance(value, Mapping):
        return [(snapshot(key), snapshot(each)) for key, each in value.items()]
    if isinstance(value, Sequence):
        return [snapshot(each) for each in value]
    attributes = ((name, getattr(value, name)) for name in _public_names(value))
    return {name: snapshot(each) for name, each in attributes if not callable(each)}


def _public_names(value):
    return [name for name in dir(value) if not name.startswith("_") and name != "last_rounding"]

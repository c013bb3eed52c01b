"""Random streams, one for each system, which are the same on every platform and Python."""

import hmac
import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, fields
from itertools import accumulate
from typing import Final, Generic, Self, TypeVar

T = TypeVar("T")

SEED_BYTES: Final = 8
SEED_LIMIT = 1 << 8 * SEED_BYTES


def stream_seed(seed: int, tag: str) -> int:
    """Derive an independent seed from a run's seed and a tag."""
    mac = hmac.digest(seed.to_bytes(SEED_BYTES, "little"), tag.encode(), "sha256")
    return int.from_bytes(mac[:SEED_BYTES], "little")


def stream(seed: int, tag: str) -> random.Random:
    """Return the generator for a tag.

    Call only its `random()` method, which is the only one that Python keeps stable across versions.
    """
    return random.Random(stream_seed(seed, tag))


@dataclass(slots=True)
class Streams:
    """A run's random streams. Each field's name is its tag, so renaming one changes every run."""

    travel: random.Random
    breakdown: random.Random
    crossing: random.Random
    encounter: random.Random
    weather: random.Random
    orders: random.Random
    dice: random.Random
    boss: random.Random
    setup: random.Random
    party: random.Random

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        return cls(*[stream(seed, tag) for tag in _TAGS])

    def __copy__(self) -> Self:
        return type(self)(*[copy(getattr(self, tag)) for tag in _TAGS])


_TAGS: Final = [field.name for field in fields(Streams)]


def stable_sum(weights: Sequence[float]) -> float:
    """Add floats from left to right. The built-in `sum` rounds differently from Python 3.12 on."""
    result = 0.0
    for weight in weights:
        result += weight
    return result


def pick_uniform(items: Sequence[T], draw: float) -> T:
    """Return the item that a random number in [0, 1) selects, when all are equally likely."""
    return items[int(draw * len(items))]


class WeightedTable(Generic[T]):
    """Items to pick from by weight. A table is false if no item has a positive weight."""

    def __init__(self, weighted: Iterable[tuple[T, float]]) -> None:
        self._steps: list[tuple[T, float]] = []
        """This holds each item with the total of the weights up to and including its own."""
        self._total = 0.0
        for item, weight in weighted:
            if weight > 0:
                self._total += weight
                self._steps.append((item, self._total))

    def __bool__(self) -> bool:
        return bool(self._steps)

    def chances(self) -> list[tuple[T, float]]:
        """Return each item with its probability."""
        starts = [0.0, *[top for _, top in self._steps]]
        spans = zip(self._steps, starts, strict=False)
        return [(item, (top - start) / self._total) for (item, top), start in spans]

    def pick(self, draw: float) -> T:
        """Return the item that a random number in [0, 1) selects."""
        reach = draw * self._total
        for item, top in self._steps:
            if reach < top:
                return item
        return self._steps[-1][0]


def pick_weighted(weights: dict[T, float], draw: float) -> T:
    """Return the same as a `WeightedTable` would, for positive weights that are used only once."""
    cumulative = list(accumulate(weights.values()))
    return list(weights)[bisect_right(cumulative, draw * cumulative[-1], 0, len(weights) - 1)]

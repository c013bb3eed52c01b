"""This module picks among a pack's sentences, so that a run repeats as few as it can."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from zlib import crc32

from engine.rules.model.rng import stream_seed

SentencePool = Sequence[str] | None
"""A pool holds alternative sentences for the same occasion."""


@dataclass(slots=True)
class LinePicker:
    """A picker's choices depend only on the run's seed and on the sentences used so far."""

    salt: int
    used: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, seed: int) -> "LinePicker":
        return cls(stream_seed(seed, "narration"))

    def copy(self) -> "LinePicker":
        return LinePicker(self.salt, set(self.used))

    def peek(self, *pools: SentencePool) -> str | None:
        """Return the sentence that `pick` would return, without marking it as used."""
        for pool in pools:
            if unused := [line for line in pool or () if line not in self.used]:
                return unused[crc32(f"{self.salt} {len(self.used)}".encode()) % len(unused)]
        return None

    def peek_or_repeat(self, pool: Sequence[str]) -> str | None:
        """Return what `peek` would or, if every sentence has been used, the pool's first."""
        return self.peek(pool) or next(iter(pool), None)

    def pick(self, *pools: SentencePool) -> str | None:
        """Return an unused sentence from the first pool that has one, and mark it as used.

        The result is None if every sentence has been used. The caller then gives only the facts.
        """
        if line := self.peek(*pools):
            self.used.add(line)
        return line

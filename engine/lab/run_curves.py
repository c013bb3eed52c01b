"""This module collects what the lab's report plots: where runs end, and the meters on the way.

Progress is counted in equal segments of the route, or in turns if the route has no fixed length.
"""

from collections import Counter
from dataclasses import dataclass, field

from engine.lab.trials import Step, SweepRow
from engine.pack.game import Game

ROUTE_SEGMENTS = 20


@dataclass(slots=True)
class RunCurves:
    """This counts failures and sums meter levels for each segment."""

    failures: Counter[tuple[str, int]] = field(default_factory=Counter)
    _totals: Counter[tuple[str, int]] = field(default_factory=Counter)
    _sample_counts: Counter[int] = field(default_factory=Counter)

    def add(self, played: list[Step], row: SweepRow) -> None:
        game = played[0].view.game
        for turn, step in enumerate(played):
            if step.view.day or (step.view.has_begun and not game.distance):
                segment = _segment_at(game, step.view.miles, turn)
                self._sample_counts[segment] += 1
                self._totals.update(
                    {(name, segment): step.view.levels[name] for name in game.meters}
                )
        if row.failure_family:
            self.failures[row.failure_family, _segment_at(game, row.miles, len(played) - 1)] += 1

    def merge(self, other: "RunCurves") -> None:
        self.failures.update(other.failures)
        self._totals.update(other._totals)
        self._sample_counts.update(other._sample_counts)

    def means(self, meter: str) -> dict[int, float]:
        """Return a meter's mean level in each segment, over the prompts that were shown there."""
        return {
            segment: self._totals[meter, segment] / count
            for segment, count in sorted(self._sample_counts.items())
        }


def _segment_at(game: Game, miles: float, turn: int) -> int:
    if not game.distance:
        return turn
    return min(int(miles / game.distance * ROUTE_SEGMENTS), ROUTE_SEGMENTS - 1)

"""A road's elevation. By Naismith's rule a climb costs time, and a descent saves none."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise


class ElevationProfile:
    """Converts between miles of road and effort, which is the level miles that take as long."""

    def __init__(self, heights: Sequence[tuple[float, float]], feet_a_mile: float) -> None:
        """Build the profile from two or more pairs of a mile and its height in feet."""
        self._miles = [mile for mile, _ in heights]
        self._feet = [feet for _, feet in heights]
        self._climbed = [0.0, *accumulate(max(0, b - a) for a, b in pairwise(self._feet))]
        self._efforts = [
            mile + feet / feet_a_mile for mile, feet in zip(self._miles, self._climbed, strict=True)
        ]

    def effort_to(self, mile: float) -> float:
        return interpolate(mile, self._miles, self._efforts)

    def mile_after(self, effort: float) -> float:
        return interpolate(effort, self._efforts, self._miles)

    def feet_at(self, mile: float) -> float:
        return interpolate(mile, self._miles, self._feet)

    def climb(self, start: float, end: float) -> float:
        before, after = (interpolate(mile, self._miles, self._climbed) for mile in (start, end))
        return after - before


def interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """Interpolate linearly, extending the first or the last segment beyond the points."""
    at = bisect_right(xs, x, 1, len(xs) - 1)
    return ys[at - 1] + (x - xs[at - 1]) * (ys[at] - ys[at - 1]) / (xs[at] - xs[at - 1])

"""Value curves with diminishing returns. Their arithmetic is the same on every platform."""

from math import sqrt

Hinge = tuple[float, float, float]


def hinge(threshold: float, width: float, steepness: float) -> Hinge:
    """Return a cost of `steepness` for each unit below `threshold`, smoothed over about `width`."""
    return threshold, width * width, steepness


class Curve:
    """A straight line with the given slope, less the cost of each hinge."""

    def __init__(self, slope: float, hinges: list[Hinge] | None = None) -> None:
        self.slope = slope
        self.hinges = hinges or []
        self._start, self._sign, self._value_at_start = 0.0, 1.0, 0.0
        self._known: dict[float, float] = {}

    def start_at(self, amount: float, sign: float) -> None:
        """Put the crew on the curve. A gain moves it in the direction of `sign`."""
        self._start, self._sign, self._value_at_start = amount, sign, self.value(amount)

    def of_change(self, by: float, after: float) -> float:
        """Return the value of gaining `by`, on top of an earlier gain of `after`."""
        if after:
            start = self._start + after * self._sign
            return self.value(start + by * self._sign) - self.value(start)
        value = self._known.get(by)
        if value is None:
            value = self.value(self._start + by * self._sign) - self._value_at_start
            self._known[by] = value
        return value

    def value(self, amount: float) -> float:
        value = self.slope * amount
        for threshold, width_squared, steepness in self.hinges:
            short = threshold - amount
            value -= steepness * (short + sqrt(short * short + width_squared)) * 0.5
        return value

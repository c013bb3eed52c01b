"""The line that a debrief plots, and the steps of it on which each turning point is marked."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.debrief.findings import TurningPoint

LARGE_FALL = 0.2
"""A fall of this share of a win, or of the best score, must have a marker or a sentence."""


class Step(NamedTuple):
    """A straight piece of the line. Its ends are counted in turns, and the first turn is at 0."""

    start: float
    end: float
    before: float
    after: float

    @property
    def turn(self) -> int:
        """The number of the turn whose choice and days the step shows."""
        return int(self.start) + 1

    @property
    def change(self) -> float:
        return self.after - self.before


def plot_line(chances: Sequence[float], points: Sequence[TurningPoint], scale: int) -> list[Step]:
    """Return the line through each turn's chance and the run's result, which ends `chances`.

    A turn with a mistake has two steps: down by what the choice cost, and then on to wherever the
    dice took it. So a gamble that came off shows as a dip. `scale` is the points in a chance of 1.
    """
    mistakes = {point.turn: point for point in points if point.kind == "decision"}
    line = []
    for index, (before, after) in enumerate(pairwise(chances)):
        if mistake := mistakes.get(index + 1):
            chosen = max(before + mistake.points / scale, 0)
            line.append(Step(index, index + 0.5, before, chosen))
            line.append(Step(index + 0.5, index + 1, chosen, after))
        else:
            line.append(Step(index, index + 1, before, after))
    return line


def marked_steps(line: Sequence[Step], point: TurningPoint) -> list[Step]:
    """Return the steps that a turning point accounts for.

    A stretch accounts only for gentle falls, because a sudden one has a cause of its own.
    """
    own = [step for step in line if point.turn <= step.turn <= (point.last_turn or point.turn)]
    if point.kind == "stretch":
        return [step for step in own if -LARGE_FALL < step.change < 0]
    return own[:1] if point.kind == "decision" else own[-1:]

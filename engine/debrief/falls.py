"""Finding the large falls of the plotted line that no turning point accounts for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.debrief import wording
from engine.debrief.decision_samples import DecisionSamples
from engine.debrief.findings import Fall, TurningPoint
from engine.debrief.plot_line import LARGE_FALL, Step, marked_steps

SHARE_OF_A_FALL = 0.75
"""The turns or the cause that a sentence names must account for this share of the fall."""


def unmarked_falls(
    line: Sequence[Step],
    turns: Sequence[DecisionSamples],
    named: Sequence[TurningPoint],
    unnamed: Sequence[TurningPoint],
    scale: int,
) -> Iterator[Fall]:
    """Yield the falls in order. `unnamed` holds what was confirmed, but found no room."""
    marked = {step for point in named for step in marked_steps(line, point)}
    for is_marked, section in groupby(line, key=marked.__contains__):
        for steps in () if is_marked else _large_falls(list(section)):
            first, last = turns[steps[0].turn - 1], turns[steps[-1].turn - 1]
            points = round(-_depth(steps) * scale)
            text = _known_cause(line, steps, unnamed) or wording.fall_text(first, last, points)
            yield Fall(first.turn, first.state.day, last.turn, last.last_day, points, text)


def _large_falls(steps: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """Yield the deepest fall of these steps and those on each side of it, until none is large."""
    spans = [(start, end) for end in range(len(steps) + 1) for start in range(end)]
    depths = {(start, end): steps[start].before - steps[end - 1].after for start, end in spans}
    deepest = max(depths.values(), default=0)
    if deepest >= LARGE_FALL:
        enough = max(LARGE_FALL, SHARE_OF_A_FALL * deepest)
        start, end = min(
            (span for span in spans if depths[span] >= enough),
            key=lambda span: (span[1] - span[0], -depths[span]),
        )
        yield from _large_falls(steps[:start])
        yield steps[start:end]
        yield from _large_falls(steps[end:])


def _known_cause(
    line: Sequence[Step], steps: Sequence[Step], unnamed: Sequence[TurningPoint]
) -> str | None:
    """Return the sentence of a confirmed loss at one turn that makes up most of the fall."""
    for point in unnamed:
        if point.points < 0 and point.kind != "stretch":
            [step] = marked_steps(line, point)
            if step in steps and -step.change >= SHARE_OF_A_FALL * _depth(steps):
                return point.text
    return None


def _depth(steps: Sequence[Step]) -> float:
    return steps[0].before - steps[-1].after

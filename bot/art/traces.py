"""This module plots each meter over a run, side by side, with its name and its last value."""

from collections.abc import Sequence

from bot.art.colours import CREAM, GREEN, NAVY, RED, mix
from bot.art.pen import WIDTH, Pen, clamp_fraction
from bot.art.text import HEAVY, MEDIUM, fit
from engine.language.numbers import MINUS, number
from engine.story.picture_specs import Trace

HEIGHT = 140
_MAX_TRACES = 5
_MARGIN, _GUTTER = 24, 14
_TOP, _BOTTOM = 46, 124


def draw_traces(pen: Pen, traces: Sequence[Trace]) -> None:
    shown = traces[:_MAX_TRACES]
    column_width = (WIDTH - 2 * _MARGIN + _GUTTER) / len(shown)
    for column, trace in enumerate(shown):
        _draw_trace(pen.at(_MARGIN + column * column_width, 0), trace, column_width - _GUTTER)


def _draw_trace(pen: Pen, trace: Trace, width: float) -> None:
    colour = RED if trace.high_is_bad else GREEN
    pen.write((0, 25), fit(trace.label, width + 6, weight=MEDIUM), NAVY)
    last = fit(number(trace.last).replace("-", MINUS), 70, 30, HEAVY)
    pen.box((0, _TOP, width, _BOTTOM), mix(CREAM, NAVY, 0.07), 4)
    plot_width = width - last.width - 12
    name = f"A point of {trace.label!r}"
    curve = [
        (
            2 + clamp_fraction(day, name) * (plot_width - 2),
            _BOTTOM - 3 - clamp_fraction(level, name) * (_BOTTOM - _TOP - 6),
        )
        for day, level in trace.points
    ]
    y: float = _BOTTOM
    if curve:
        x, y = curve[-1]
        pen.shape([(curve[0][0], _BOTTOM), *curve, (x, _BOTTOM)], mix(CREAM, colour, 0.3))
        pen.line(curve, colour, 3)
        pen.disc((x, y), 4.5, colour)
    pen.write((width - 4, min(max(y, _TOP + 16), _BOTTOM - 16)), last, colour, "r")

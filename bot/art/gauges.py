"""This module draws the band under the strip's scene: a gauge for each meter, and the party.

Every state has a shape as well as a colour, so that it reads without colour vision.
"""

import math
from collections.abc import Sequence

from bot.art.colours import CREAM, GOLD, NAVY, RED, TEAL, WHITE, mix
from bot.art.pen import WIDTH, Pen, clamp_fraction, polar
from bot.art.text import HEAVY, MEDIUM, fit
from engine.language.messages import pgettext
from engine.language.numbers import number
from engine.story.picture_specs import Gauge, Passenger

_COLUMNS, _MAX_PASSENGERS = 4, 6
_ROW_HEIGHT, _PARTY_HEIGHT, _PADDING, _MARGIN = 66, 44, 4, 12
_TRACK, _FAINT = mix(NAVY, CREAM, 0.22), mix(NAVY, CREAM, 0.6)
_BAR, _ALARM = mix(TEAL, WHITE, 0.35), mix(NAVY, RED, 0.7)
_CHANGE_WIDTH, _ICON_WIDTH = 62, 28
_LONG_LABEL = 11


def band_height(gauges: Sequence[Gauge], party: Sequence[Passenger]) -> int:
    rows = math.ceil(len(gauges) / _COLUMNS)
    return rows * _ROW_HEIGHT + bool(rows) * 2 * _PADDING + bool(party) * _PARTY_HEIGHT


def draw_band(pen: Pen, gauges: Sequence[Gauge], party: Sequence[Passenger]) -> None:
    height = band_height(gauges, party)
    pen.box((0, 0, WIDTH, height), NAVY)
    widths = _column_widths(gauges) if gauges else []
    for index, gauge in enumerate(gauges):
        row, column = divmod(index, len(widths))
        cell = pen.at(sum(widths[:column]), _PADDING + row * _ROW_HEIGHT)
        _draw_gauge(cell, gauge, widths[column])
    if party:
        _draw_party(pen.at(0, height - _PARTY_HEIGHT), party)


def _column_widths(gauges: Sequence[Gauge]) -> list[float]:
    """Share the width among the columns, with a little more for one that has a long label."""
    columns = max(2, math.ceil(len(gauges) / math.ceil(len(gauges) / _COLUMNS)))
    has_long_label = [
        any(len(gauge.label + gauge.value) > _LONG_LABEL for gauge in gauges[column::columns])
        for column in range(columns)
    ]
    shares = [1.2 if is_long else 1 for is_long in has_long_label]
    return [WIDTH * share / sum(shares) for share in shares]


def _draw_gauge(pen: Pen, gauge: Gauge, width: float) -> None:
    left, right = _MARGIN, width - _MARGIN
    if gauge.danger:
        pen.box((3, 1, width - 3, _ROW_HEIGHT - 1), _ALARM, 7)
    value = fit(gauge.value, width / 2, 28, HEAVY)
    pen.write((right, 20), value, WHITE, "r")
    pen.write((left, 20), fit(gauge.label, right - left - value.width - 5, weight=MEDIUM), CREAM)
    if gauge.danger:
        _draw_warning(pen.at(left + 12, 48))
        left += _ICON_WIDTH + 2
    if gauge.fraction is not None:
        _draw_bar(pen, gauge, gauge.fraction, left, right - _CHANGE_WIDTH)
    if gauge.change:
        colour = GOLD if (gauge.change > 0) == gauge.high_is_bad else _BAR
        change = fit(number(abs(gauge.change)), width / 2)
        pen.write((right, 48), change, colour, "r")
        x, tip = right - change.width - 11, -8 if gauge.change > 0 else 8
        pen.shape([(x - 8, 48 - tip), (x + 8, 48 - tip), (x, 48 + tip)], colour)


def _draw_bar(pen: Pen, gauge: Gauge, fraction: float, left: float, right: float) -> None:
    """Draw a meter's bar, with a skull at the end that would lose the run."""
    if gauge.fatal and gauge.high_is_bad:
        _draw_skull(pen.at(right - 12, 48))
        right -= _ICON_WIDTH
    elif gauge.fatal:
        _draw_skull(pen.at(left + 12, 48))
        left += _ICON_WIDTH
    pen.box((left, 41, right, 55), NAVY if gauge.danger else _TRACK)
    if fraction > 0:
        filled = left + (right - left) * clamp_fraction(fraction, "A gauge")
        pen.box((left, 41, filled, 55), GOLD if gauge.danger or gauge.high_is_bad else _BAR)


def _draw_skull(pen: Pen) -> None:
    pen.disc((0, -3), 12, CREAM)
    pen.box((-7, 4, 7, 13), CREAM)
    for side in (-1, 1):
        pen.disc((5 * side, -2), 3.8, NAVY)
        pen.box((2.5 * side - 1, 8, 2.5 * side + 1, 13), NAVY)


def _draw_warning(pen: Pen) -> None:
    pen.shape([(-13, 11), (13, 11), (0, -13)], GOLD)
    pen.box((-1.5, -5, 1.5, 3.5), NAVY)
    pen.disc((0, 7), 1.8, NAVY)


def _draw_party(pen: Pen, party: Sequence[Passenger]) -> None:
    """Name everybody who is aboard, and as many of those who are gone as there is room for."""
    shown = sorted(party, key=lambda each: each.condition == "gone")[:_MAX_PASSENGERS]
    pen.box((0, 0, WIDTH, _PARTY_HEIGHT), mix(NAVY, CREAM, 0.12))
    width = WIDTH / max(len(shown), _COLUMNS)
    for index, passenger in enumerate(shown):
        _draw_passenger(pen.at(index * width + _MARGIN, _PARTY_HEIGHT / 2), passenger, width)


def _draw_passenger(pen: Pen, passenger: Passenger, width: float) -> None:
    is_hurt, is_gone = passenger.condition == "hurt", passenger.condition == "gone"
    room = width - _MARGIN - _ICON_WIDTH * (is_hurt + passenger.has_knack)
    name = fit(passenger.name, room)
    pen.write((0, 0), name, _FAINT if is_gone else CREAM)
    x = name.width + 4
    if is_gone:
        pen.box((-3, -1, x, 2), CREAM)
    if passenger.has_knack:
        sparkle = [polar((x + 12, 0), 4 if n % 2 else 12, 45 * n) for n in range(8)]
        pen.shape(sparkle, GOLD)
        x += _ICON_WIDTH
    if is_hurt:
        pen.box((x + 1, -11, x + 23, 11), WHITE, 4)
        pen.box((x + 9, -8, x + 15, 8), RED)
        pen.box((x + 4, -3, x + 20, 3), RED)
        x += _ICON_WIDTH
    if not (is_hurt or is_gone):
        return
    # Translators: This follows the name of a character whose gender is unknown.
    condition = pgettext("picture", "hurt") if is_hurt else pgettext("picture", "gone")
    word = fit(condition, WIDTH, weight=MEDIUM)
    if x + 4 + word.width <= width - _MARGIN:
        pen.write((x + 4, 0), word, _FAINT if is_gone else CREAM)

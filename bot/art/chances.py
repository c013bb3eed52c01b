"""This module plots a run's chance of winning, or its expected score, with the turning points."""

from collections.abc import Sequence

from bot.art.colours import BLUE, CREAM, GOLD, GREEN, NAVY, ORANGE, PURPLE, RED, TEAL, WHITE, mix
from bot.art.pen import WIDTH, Pen, Point, clamp_fraction
from bot.art.text import HEAVY, MEDIUM, Text, capitalised, fit, in_a_drawable_language
from engine.debrief.findings import Debrief, TurningPoint
from engine.debrief.plot_line import Step, marked_steps, plot_line
from engine.language.messages import NP_, _, pgettext
from engine.language.numbers import percentage

_HEIGHT, _HEADING_HEIGHT = 400, 56
_LEFT, _RIGHT, _TOP, _BOTTOM = 92, 716, 96, 346
_RESULT_GAP, _MOST_RESULT_WIDTH = 18, 130
_MARGIN, _BADGE_RADIUS = 24, 21
_KIND_COLOURS = {"decision": ORANGE, "luck": BLUE, "stretch": PURPLE}
_LEGEND = (
    ("luck", NP_("picture", "Luck"), 100),
    ("decision", NP_("picture", "Decision"), 160),
    # Translators: A stretch is some turns for which a pace or a diet was held.
    ("stretch", NP_("picture", "Stretch"), 150),
)
"""From the right, this has each kind of turning point, its name, and the least room it takes."""
_BAR_HEIGHT = 10


@in_a_drawable_language()
def draw_chances(debrief: Debrief, day_word: str, score: int | None = None) -> bytes:
    """Draw the plot. `score` is the run's own, at which a plot of the expected score ends."""
    pen = Pen.blank(_HEIGHT, CREAM)
    days = [*(decision.day for decision in debrief.decisions), debrief.last_day]
    best_score = debrief.best_score
    last = float(debrief.won) if best_score is None else (score or 0) / (best_score or 1)
    chances = [*(decision.chance for decision in debrief.decisions), last]
    result = _result(debrief, score)
    right = min(_RIGHT, WIDTH - 8 - result.width - _RESULT_GAP)
    # Turns are spaced evenly, because several can fall on one day.
    step = (right - _LEFT) / max(len(days) - 1, 1)
    points = debrief.turning_points
    line = plot_line(chances, points, best_score or 100)
    curve = [_ends(line[0], step)[0], *(_ends(each, step)[1] for each in line)]
    stretches = [point for point in points if point.kind == "stretch"]
    title = _("Chance of winning") if best_score is None else _("Expected score")
    _draw_heading(pen, title, bool(stretches))
    pen.shape([(_LEFT, _BOTTOM), *curve, (curve[-1][0], _BOTTOM)], mix(CREAM, TEAL, 0.3))
    _draw_spans(pen, stretches, step)
    _draw_levels(pen, right, best_score)
    _draw_moments(pen, days, step, day_word)
    pen.line(curve, NAVY, 5)
    colour = GREEN if debrief.won else RED
    pen.disc(curve[-1], 9, colour)
    pen.write((right + _RESULT_GAP, curve[-1][1]), result, colour)
    _draw_badges(pen, line, points, step, right)
    return pen.png()


def _result(debrief: Debrief, score: int | None) -> Text:
    """Return what is written at the end of the line."""
    verdict = pgettext("picture", "Won") if debrief.won else pgettext("picture", "Lost")
    words = verdict if debrief.best_score is None else _short(score or 0)
    return fit(words, _MOST_RESULT_WIDTH, 28, HEAVY)


def _chance_y(chance: float) -> float:
    return _BOTTOM - clamp_fraction(chance, "A chance") * (_BOTTOM - _TOP)


def _ends(piece: Step, step: float) -> tuple[Point, Point]:
    return (
        (_LEFT + step * piece.start, _chance_y(piece.before)),
        (_LEFT + step * piece.end, _chance_y(piece.after)),
    )


def _short(score: float) -> str:
    """Format a score in at most five characters or so, to fit beside the plot."""
    if score >= 1e6:
        return pgettext("picture", "{millions}M", millions=str(round(score / 1e6)))
    if score >= 1e4:
        return pgettext("picture", "{thousands}k", thousands=str(round(score / 1e3)))
    return str(round(score))


def _draw_heading(pen: Pen, title: str, has_stretch: bool) -> None:
    pen.box((0, 0, WIDTH, _HEADING_HEIGHT), NAVY)
    left: float = WIDTH
    for kind, english, room in _LEGEND if has_stretch else _LEGEND[:-1]:
        name = fit(pgettext("picture", english), 120, weight=MEDIUM)
        left -= max(room, name.width + 50)
        pen.disc((left, _HEADING_HEIGHT / 2), 13, WHITE)
        pen.disc((left, _HEADING_HEIGHT / 2), 11, _KIND_COLOURS[kind])
        pen.write((left + 22, _HEADING_HEIGHT / 2), name, CREAM)
    pen.write((_MARGIN, _HEADING_HEIGHT / 2), fit(title, left - 2 * _MARGIN, 32, HEAVY), GOLD)


def _draw_spans(pen: Pen, stretches: Sequence[TurningPoint], step: float) -> None:
    """Shade the turns of each stretch, under a bar of its own, since stretches can overlap."""
    for row, point in enumerate(stretches):
        left = _LEFT + step * (point.turn - 1)
        right = _LEFT + step * (point.last_turn or point.turn)
        top = _TOP - (row + 1) * (_BAR_HEIGHT + 3)
        pen.box((left, top, right, _BOTTOM), PURPLE, opacity=0.1)
        pen.box((left, top, right, top + _BAR_HEIGHT), PURPLE)


def _draw_levels(pen: Pen, right: float, best_score: int | None) -> None:
    for chance in (0, 0.5, 1):
        y = _chance_y(chance)
        pen.box((_LEFT, y - 1, right, y + 1), NAVY, opacity=0.2)
        level = percentage(100 * chance) if best_score is None else _short(chance * best_score)
        pen.write((_LEFT - 14, y), fit(level, _LEFT - 16, weight=MEDIUM), NAVY, "r")


def _draw_moments(pen: Pen, days: Sequence[int], step: float, day_word: str) -> None:
    last = len(days) - 1
    for turn in {round(last * part / 3) for part in range(4)}:
        if not turn:
            label = pgettext("picture", "Start")
        elif days[last]:
            label = capitalised(_("{day_word} {number}", day_word=day_word, number=days[turn]))
        else:  # In a story that takes no days, the turns are counted instead.
            label = _("Turn {number}", number=turn + 1)
        pen.write((_LEFT + step * turn, _BOTTOM + 32), fit(label, 150, weight=MEDIUM), NAVY, "m")


def _draw_badges(
    pen: Pen, line: Sequence[Step], points: Sequence[TurningPoint], step: float, right: float
) -> None:
    """Draw a numbered badge for each turning point, and colour the steps that it accounts for.

    A stretch's badge points at its first fall. Badges that would overlap are placed side by side.
    """
    # A decision or a roll within a stretch is drawn over it.
    for point in sorted(points, key=lambda point: point.kind != "stretch"):
        for piece in marked_steps(line, point):
            pen.line(_ends(piece, step), _KIND_COLOURS[point.kind], 8)
    anchors = [_ends(_first_step(line, point), step)[0] for point in points]
    spacing, min_x = 2 * _BADGE_RADIUS + 6, float(_LEFT + _BADGE_RADIUS)
    in_order = sorted(range(len(points)), key=lambda index: anchors[index][0])
    for place, index in enumerate(in_order, start=1):
        point, (x, y) = points[index], anchors[index]
        max_x = right - _BADGE_RADIUS - spacing * (len(points) - place)
        centre = min(max(x, min_x), max_x), y - 44 if y > _TOP + 34 else y + 44
        min_x = centre[0] + spacing
        pen.line([(x, y), centre], _KIND_COLOURS[point.kind], 3)
        pen.disc(centre, _BADGE_RADIUS + 3, CREAM)
        pen.disc(centre, _BADGE_RADIUS, _KIND_COLOURS[point.kind])
        pen.write(centre, Text(str(index + 1), 30, HEAVY), WHITE, "m")


def _first_step(line: Sequence[Step], point: TurningPoint) -> Step:
    """Return the first step that the point accounts for, or that of its turn if it has none."""
    return (marked_steps(line, point) or [each for each in line if each.turn == point.turn])[0]

"""This module plots a run's chance of winning, or its expected score, with the turning points."""

from collections.abc import Sequence

from bot.art.colours import BLUE, CREAM, GOLD, GREEN, NAVY, ORANGE, PURPLE, RED, TEAL, WHITE, mix
from bot.art.pen import WIDTH, Pen, Point, clamp_fraction
from bot.art.text import HEAVY, MEDIUM, Text, fit
from engine.debrief.findings import Debrief, TurningPoint
from engine.debrief.plot_line import Step, marked_steps, plot_line

_HEIGHT, _HEADING_HEIGHT = 400, 56
_LEFT, _RIGHT, _TOP, _BOTTOM = 92, 716, 96, 346
_MARGIN, _BADGE_RADIUS = 24, 21
_KIND_COLOURS = {"decision": ORANGE, "luck": BLUE, "stretch": PURPLE}
_LEGEND = ((390, "stretch"), (540, "decision"), (700, "luck"))
_BAR_HEIGHT = 10


def draw_chances(debrief: Debrief, day_word: str, score: int | None = None) -> bytes:
    """Draw the plot. `score` is the run's own, at which a plot of the expected score ends."""
    pen = Pen.blank(_HEIGHT, CREAM)
    days = [*(decision.day for decision in debrief.decisions), debrief.last_day]
    best_score = debrief.best_score
    last = float(debrief.won) if best_score is None else (score or 0) / (best_score or 1)
    chances = [*(decision.chance for decision in debrief.decisions), last]
    # Turns are spaced evenly, because several can fall on one day.
    step = (_RIGHT - _LEFT) / max(len(days) - 1, 1)
    points = debrief.turning_points
    line = plot_line(chances, points, best_score or 100)
    curve = [_ends(line[0], step)[0], *(_ends(each, step)[1] for each in line)]
    stretches = [point for point in points if point.kind == "stretch"]
    title = "Chance of winning" if best_score is None else "Expected score"
    _draw_heading(pen, title, bool(stretches))
    pen.shape([(_LEFT, _BOTTOM), *curve, (curve[-1][0], _BOTTOM)], mix(CREAM, TEAL, 0.3))
    _draw_spans(pen, stretches, step)
    _draw_axes(pen, days, step, day_word, best_score)
    pen.line(curve, NAVY, 5)
    colour = GREEN if debrief.won else RED
    pen.disc(curve[-1], 9, colour)
    verdict = "Won" if debrief.won else "Lost"
    result = fit(verdict if best_score is None else _short(score or 0), 64, 28, HEAVY)
    pen.write((_RIGHT + 18, curve[-1][1]), result, colour)
    _draw_badges(pen, line, points, step)
    return pen.png()


def _chance_y(chance: float) -> float:
    return _BOTTOM - clamp_fraction(chance, "A chance") * (_BOTTOM - _TOP)


def _ends(piece: Step, step: float) -> tuple[Point, Point]:
    return (
        (_LEFT + step * piece.start, _chance_y(piece.before)),
        (_LEFT + step * piece.end, _chance_y(piece.after)),
    )


def _short(score: float) -> str:
    """Format a score in at most five characters or so, to fit beside the plot."""
    size, suffix = (1e6, "M") if score >= 1e6 else (1e3, "k") if score >= 1e4 else (1, "")
    return f"{round(score / size)}{suffix}"


def _draw_heading(pen: Pen, title: str, has_stretch: bool) -> None:
    pen.box((0, 0, WIDTH, _HEADING_HEIGHT), NAVY)
    pen.write((_MARGIN, _HEADING_HEIGHT / 2), Text(title, 32, HEAVY), GOLD)
    for left, kind in _LEGEND if has_stretch else _LEGEND[1:]:
        pen.disc((left, _HEADING_HEIGHT / 2), 13, WHITE)
        pen.disc((left, _HEADING_HEIGHT / 2), 11, _KIND_COLOURS[kind])
        pen.write((left + 22, _HEADING_HEIGHT / 2), Text(kind.capitalize(), weight=MEDIUM), CREAM)


def _draw_spans(pen: Pen, stretches: Sequence[TurningPoint], step: float) -> None:
    """Shade the turns of each stretch, under a bar of its own, since stretches can overlap."""
    for row, point in enumerate(stretches):
        left = _LEFT + step * (point.turn - 1)
        right = _LEFT + step * (point.last_turn or point.turn)
        top = _TOP - (row + 1) * (_BAR_HEIGHT + 3)
        pen.box((left, top, right, _BOTTOM), PURPLE, opacity=0.1)
        pen.box((left, top, right, top + _BAR_HEIGHT), PURPLE)


def _draw_axes(
    pen: Pen, days: Sequence[int], step: float, day_word: str, best_score: int | None
) -> None:
    for chance in (0, 0.5, 1):
        y = _chance_y(chance)
        pen.box((_LEFT, y - 1, _RIGHT, y + 1), NAVY, opacity=0.2)
        level = f"{chance:.0%}" if best_score is None else _short(chance * best_score)
        pen.write((_LEFT - 14, y), Text(level, weight=MEDIUM), NAVY, "r")
    last = len(days) - 1
    for turn in {round(last * part / 3) for part in range(4)}:
        # In a story that takes no days, the turns are counted instead.
        moment = f"{day_word.capitalize()} {days[turn]}" if days[last] else f"Turn {turn + 1}"
        label = moment if turn else "Start"
        pen.write((_LEFT + step * turn, _BOTTOM + 32), fit(label, 150, weight=MEDIUM), NAVY, "m")


def _draw_badges(
    pen: Pen, line: Sequence[Step], points: Sequence[TurningPoint], step: float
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
        max_x = _RIGHT - _BADGE_RADIUS - spacing * (len(points) - place)
        centre = min(max(x, min_x), max_x), y - 44 if y > _TOP + 34 else y + 44
        min_x = centre[0] + spacing
        pen.line([(x, y), centre], _KIND_COLOURS[point.kind], 3)
        pen.disc(centre, _BADGE_RADIUS + 3, CREAM)
        pen.disc(centre, _BADGE_RADIUS, _KIND_COLOURS[point.kind])
        pen.write(centre, Text(str(index + 1), 30, HEAVY), WHITE, "m")


def _first_step(line: Sequence[Step], point: TurningPoint) -> Step:
    """Return the first step that the point accounts for, or that of its turn if it has none."""
    return (marked_steps(line, point) or [each for each in line if each.turn == point.turn])[0]

"""Which picture goes with which message."""

from collections.abc import Callable
from functools import partial

from bot import art
from bot.chat.messages.curtain_call import fate_of
from bot.chat.ui.attachments import Picture
from bot.runs.results.debriefs.reports import Report
from bot.runs.turns.turn_view import TurnView
from engine.debrief.findings import TurningPoint
from engine.language.locales import current_locale, using
from engine.story.picture_specs import RouteMap


def picture_of(view: TurnView) -> Picture | None:
    page, filename = view.page, f"{view.run.id}-{view.turn.number}.png"
    with using(view.run.locale):
        if page.summary is None:
            strip = page.strip
            return _picture(filename, strip.alt, partial(art.draw_strip, strip)) if strip else None
        if (poster := page.summary.poster) is None:
            return None
        names = [name for name, _votes in view.credits.crew] if view.credits else []
        players = view.credits.players if view.credits and not view.run.solo else {}
        cast = [art.Role(each.name, fate_of(each), players.get(each.id, ())) for each in page.party]
        return _picture(filename, poster.alt, partial(art.draw_poster, poster, names, cast))


def picture_of_map(route: RouteMap | None) -> Picture | None:
    return _picture("map.png", route.alt, partial(art.draw_map, route)) if route else None


def picture_of_debrief(report: Report) -> Picture:
    found = report.found
    best = found.best_score
    chances = [decision.chance for decision in found.decisions]
    first, lowest, highest, last = (
        f"{chance:.0%}" if best is None else f"{round(chance * best):,}"
        for chance in (chances[0], min(chances), max(chances), chances[-1])
    )
    marked = ", ".join(
        _days_of(point, report.day_word) if found.last_day else f"turn {point.turn}"
        for point in found.turning_points
    )
    alt = (
        f"The {'chance of winning' if best is None else 'expected score'}, turn by turn. It began "
        f"at {first}, ranged from {lowest} to {highest}, and was {last} on the last turn. "
        f"The run was {'won' if found.won else 'lost'}. Turning points: {marked or 'none'}."
    )
    draw = partial(art.draw_chances, found, report.day_word, report.score)
    return _picture("debrief.png", alt, draw)


def _picture(filename: str, alt: str, draw: Callable[[], bytes]) -> Picture:
    """Return a picture that keeps the current locale, which the thread that draws it lacks."""
    locale = current_locale()

    def draw_in_locale() -> bytes:
        with using(locale):
            return draw()

    return Picture(filename, alt, draw_in_locale)


def _days_of(point: TurningPoint, day_word: str) -> str:
    until = f" to {day_word} {point.last_day}" if point.last_day else ""
    return f"{day_word} {point.day}{until}"

"""Which picture goes with which message."""

from collections.abc import Callable, Sequence
from functools import partial

from bot import art
from bot.chat.messages.curtain_call import fate_of
from bot.chat.ui.attachments import Picture
from bot.runs.results.debriefs.reports import Report
from bot.runs.turns.turn_view import TurnView
from engine.debrief.findings import TurningPoint
from engine.language.locales import current_locale, using
from engine.language.messages import _
from engine.language.numbers import percentage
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
    points = ", ".join(
        _days_of(point, report.day_word) if found.last_day else _("turn {turn}", turn=point.turn)
        for point in found.turning_points
    )
    sentences = (
        _("The chance of winning, turn by turn.")
        if found.best_score is None
        else _("The expected score, turn by turn."),
        _describe_range([decision.chance for decision in found.decisions], found.best_score),
        _("The run was won.") if found.won else _("The run was lost."),
        _("Turning points: {points}.", points=points) if points else _("Turning points: none."),
    )
    alt = " ".join(sentences)
    draw = partial(art.draw_chances, found, report.day_word, report.score)
    return _picture("debrief.png", alt, draw)


def _picture(filename: str, alt: str, draw: Callable[[], bytes]) -> Picture:
    """Return a picture that keeps the current locale, which the thread that draws it lacks."""
    locale = current_locale()

    def draw_in_locale() -> bytes:
        with using(locale):
            return draw()

    return Picture(filename, alt, draw_in_locale)


def _describe_range(chances: Sequence[float], best_score: float | None) -> str:
    first, lowest, highest, last = (
        percentage(round(100 * chance)) if best_score is None else round(chance * best_score)
        for chance in (chances[0], min(chances), max(chances), chances[-1])
    )
    return _(
        "It began at {first}, ranged from {lowest} to {highest}, and was {last} on the last turn.",
        first=first,
        lowest=lowest,
        highest=highest,
        last=last,
    )


def _days_of(point: TurningPoint, day: str) -> str:
    if point.last_day:
        # Translators: {day} is the game's own word for a day.
        return _("{day} {first} to {day} {last}", day=day, first=point.day, last=point.last_day)
    return _("{day} {number}", day=day, number=point.day)

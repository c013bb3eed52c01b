"""Day records as lines: an eventful day on its own, quiet ones together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from engine.pack.game import Game
from engine.rules.events import DayRecord, Ended, Event, Lapsed, Met
from engine.story import phrases
from engine.story.happenings import sentence
from engine.story.page import Line
from engine.story.phrases import joined

Deal = Callable[[tuple[str, ...]], str]


def story_lines(game: Game, events: Sequence[Event], mile: float, deal: Deal) -> Iterator[Line]:
    """`deal` picks a sentence from one of the pack's lists."""
    for is_day, run in groupby(events, key=lambda event: isinstance(event, DayRecord)):
        if is_day:
            yield from _day_lines(game, [day for day in run if isinstance(day, DayRecord)], deal)
        elif text := joined((sentence(game, event, mile) for event in run), " "):
            yield Line("", text)


def journal_line(game: Game, day: DayRecord) -> Line:
    met = [event.card.title for event in day.events if isinstance(event, Met)]
    doing = day.activity.label if day.activity else day.terrain.label
    told = _happenings(game, day)
    return Line(_lead(game, [day]), joined((day.weather.label, doing.lower(), told, *met)))


def _day_lines(game: Game, days: list[DayRecord], deal: Deal) -> Iterator[Line]:
    for (eventful, _), run in groupby(days, key=_stretch):
        together = list(run)
        scenery = None if eventful else _scenery(game, together, deal)
        text = joined((scenery, *(_happenings(game, day) for day in together)), " ")
        yield Line(joined((_lead(game, together), *_conditions(game, together))), text)


def _stretch(day: DayRecord) -> tuple[int | None, str | None]:
    """Days for which this is the same share a line."""
    eventful = any(not isinstance(event, Met | Lapsed | Ended) for event in day.events)
    return day.number if eventful else None, day.activity.id if day.activity else None


def _happenings(game: Game, day: DayRecord) -> str:
    told = [text for event in day.events if (text := sentence(game, event, day.odometer))]
    return _in_a_row(told)


def _in_a_row(sentences: list[str]) -> str:
    """A sentence that ends in its effects has no full stop, and needs one before the next."""
    stopped = [text if text[-1] in ".!?”" else f"{text}." for text in sentences[:-1]]
    return " ".join([*stopped, *sentences[-1:]])


def _lead(game: Game, days: list[DayRecord]) -> str:
    first, last, words = days[0], days[-1], game.content.words
    span = f"{words.day.capitalize()} {first.number}"
    if first is not last:
        span = f"{words.days.capitalize()} {first.number}–{last.number}"
    # The difference of rounded readings, so that the lines add up to the odometer.
    return f"{span} · {round(last.odometer) - round(first.odometer - first.miles)} mi"


def _conditions(game: Game, days: list[DayRecord]) -> Iterator[str]:
    if activity := days[0].activity:
        yield activity.label
    for label, count in Counter(day.weather.label for day in days if day.weather.lines).items():
        share = "" if len(days) == count else f"{phrases.days(game, count)} of "
        yield share + label.lower()


def _scenery(game: Game, days: list[DayRecord], deal: Deal) -> str:
    last = days[-1]
    weathers = [day.weather.lines for day in days if day.weather.lines]
    if last.activity:
        lines = last.activity.lines
    elif len(weathers) * 3 >= len(days):
        lines = weathers[-1]
    else:
        lines = last.region.lines
    return phrases.placed(game, deal(lines), last.odometer)

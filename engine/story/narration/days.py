"""This module turns day records into story lines, in full and in brief."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from engine.language import units
from engine.language.messages import _, ngettext
from engine.language.numbers import number
from engine.pack.schema.influences import Weather
from engine.pack.schema.scenes import Scene
from engine.pack.schema.text import mid_sentence
from engine.rules.choices.pricing import PASSING_TIME
from engine.rules.mechanics.stock import displayed_level
from engine.rules.mechanics.wording import fitting
from engine.rules.model.events import (
    BandChanged,
    DayRecord,
    Ended,
    Event,
    Lapsed,
    Marked,
    Met,
    Reached,
    Resolved,
)
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.narration.event_sentences import is_announced, sentence
from engine.story.narration.line_picker import LinePicker, SentencePool
from engine.story.narration.previous_run_lines import PreviousRunLines
from engine.story.narration.recaps import order_in_brief
from engine.story.page import Line
from engine.story.sections import party
from engine.story.sections.outcomes import follow_up_text
from engine.story.word_budget import count_words

MIN_CLIMB_FEET = 20
"""A smaller climb than this is not mentioned."""
_SENTENCE_ENDS = ".!?…”»“。！？」"  # noqa: RUF001
MAX_FULL_LINES = 2
"""A turn with more day lines than this merges them further, and describes less scenery."""


@dataclass(slots=True)
class Story:
    """A turn's story, told in full and in brief."""

    lines: list[Line] = field(default_factory=list)
    brief: list[Line] = field(default_factory=list)
    """The facts that are not routine, with the days on one line."""
    description: str | None = None
    """The last sentence of description that `brief` leaves out."""

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.brief.append(line)

    def within(self, words: int) -> tuple[Line, ...]:
        """Return the longest brief telling that has so many words, or nothing if all of it fits.

        The facts are never cut, so the result can still be longer.
        """
        if count_words(*self.lines) <= words:
            return ()
        has_room = self.description and count_words(*self.brief, self.description) <= words
        return (*self.brief, Line("", self.description or "")) if has_room else tuple(self.brief)


@dataclass(frozen=True, slots=True)
class StoryWriter:
    """This writes the story of one turn's events."""

    view: View
    picker: LinePicker
    previous_runs: PreviousRunLines
    story: Story

    def write(self, events: Sequence[Event], mile: float) -> None:
        """Add the events in order. Those outside any day are taken to happen at `mile`."""
        days_in_brief = _days_in_brief(self.view, events)
        for is_day, consecutive in groupby(events, key=lambda event: isinstance(event, DayRecord)):
            if not is_day:
                self._write_events(list(consecutive), mile)
                continue
            if days_in_brief and days_in_brief not in self.story.brief:
                self.story.brief.append(days_in_brief)
            self._write_days([day for day in consecutive if isinstance(day, DayRecord)])

    def _write_events(self, events: list[Event], mile: float) -> None:
        told = [(event, sentence(self.view, event, mile, self.picker.pick)) for event in events]
        if text := _join_sentences([text for _event, text in told]):
            self.story.lines.append(Line("", text))
        shorter = [_in_brief(self.view, e, text) for e, text in told if not _is_routine(e)]
        if text := _join_sentences(shorter):
            self.story.brief.append(Line("", text))

    def _write_days(self, days: list[DayRecord]) -> None:
        view, groups = self.view, _group_days(days)
        quiet = [group for group in groups if not _is_eventful(group[-1])]
        described = quiet if len(groups) <= MAX_FULL_LINES else quiet[-1:]
        for group in groups:
            texts = [self._description(group, group in described)]
            for day in group:
                texts += (sentence(view, e, day.odometer, self.picker.pick) for e in day.events)
            lead = joined((_heading(view, group), *_conditions(group)))
            self.story.lines.append(_line(view, group, lead, _join_sentences(texts)))

    def _description(self, days: list[DayRecord], wants_scenery: bool) -> str | None:
        view, first, last = self.view, days[0], days[-1]
        start = first.odometer - first.miles
        if remembered := self.previous_runs.passing(view, self.picker, start, last.odometer):
            self.story.brief.append(Line("", remembered))
            return remembered
        if not wants_scenery:
            return None
        picked = self.picker.pick(*_scenery_pools(view, days))
        scenery = formatting.fill_place(view, picked, last.odometer)
        self.story.description = scenery or self.story.description
        return scenery


def _line(view: View, days: list[DayRecord], lead: str, text: str) -> Line:
    return Line(lead, text) if text else Line("", _alone(view, days, lead))


def _days_in_brief(view: View, events: Sequence[Event]) -> Line | None:
    """Return the facts of all the turn's days as one line, or None if no day passed.

    A place is named only if the crew is still there.
    """
    days = [day for day in events if isinstance(day, DayRecord)]
    # Hunger is not routine, and neither is the shopping that ends it.
    happened = (event for day in days for event in day.events)
    went_hungry = any(isinstance(each, Marked) and each.what == "out_of_food" for each in happened)
    facts = [
        _in_brief(view, event, sentence(view, event, day.odometer, lambda _pool: None))
        for day in days
        for event in day.events
        if not _is_routine(event) or (went_hungry and isinstance(event, Resolved))
    ]
    if not days:
        return None
    stops = [each.stop for each in days[-1].events if isinstance(each, Reached)]
    is_there = stops and is_announced(view, stops[-1])
    arrival = _("reaching {place}", place=stops[-1].name) if is_there else None
    return _line(view, days, joined((_heading(view, days), arrival), ", "), _join_sentences(facts))


def _is_routine(event: Event) -> bool:
    """Return whether the rest of the turn, or the sheet, shows all that came of an event."""
    is_shopping = isinstance(event, Resolved) and event.by_order and event.prompt.kind == "town"
    return is_shopping or isinstance(event, Lapsed | BandChanged | Reached)


def _in_brief(view: View, event: Event, text: str | None) -> str | None:
    """Return the shortest form of an event's sentence."""
    if text and isinstance(event, Marked) and event.what == "out_of_food":
        # A warning gives the effects for as long as they last.
        return text.partition(" → ")[0] + "."
    if not (text and isinstance(event, Resolved)):
        return text
    if event.by_order:
        return order_in_brief(view, event)
    source = event.prompt.source
    title = f"{event.prompt.title}: " if isinstance(source, Scene) and source.is_only_told else ""
    return text.removeprefix(title).removesuffix(f" → {follow_up_text()}")


def _group_days(days: list[DayRecord]) -> list[list[DayRecord]]:
    """Split the days into groups that each get one line.

    While there are too many groups, quiet days are merged with the group that follows them, if it
    has the same activity.
    """
    similar_days = groupby(days, key=lambda day: (_is_eventful(day) and day.number, day.activity))
    groups = [list(group) for _key, group in similar_days]
    for index in range(len(groups) - 2, -1, -1):
        quiet, following = groups[index : index + 2]
        too_many = len(groups) > MAX_FULL_LINES
        if too_many and not _is_eventful(quiet[-1]) and quiet[0].activity is following[0].activity:
            groups[index : index + 2] = [quiet + following]
    return groups


def _is_eventful(day: DayRecord) -> bool:
    return any(not isinstance(event, Met | Lapsed | Ended) for event in day.events)


def _join_sentences(texts: list[str | None]) -> str:
    """Join sentences, adding a full stop to each one but the last if it has none.

    A sentence that ends with a list of effects has no full stop of its own. A sentence that
    repeats the one before it is left out.
    """
    sentences = [text for text, _repeats in groupby(filter(None, texts))]
    punctuated = [text if text[-1] in _SENTENCE_ENDS else f"{text}." for text in sentences[:-1]]
    return " ".join([*punctuated, *sentences[-1:]])


def _span(view: View, days: list[DayRecord]) -> str:
    first, last, word = days[0].number, days[-1].number, view.game.content.words.days
    if len(days) == 1:
        return formatting.day_title(view.game, first)
    span = _("{days_word} {first}–{last}", days_word=word, first=first, last=last)
    return formatting.capitalized(span)


def _alone(view: View, days: list[DayRecord], lead: str) -> str:
    """Return the line for days that have only a heading. A bare number is made a sentence."""
    if lead != _span(view, days):
        return lead
    return ngettext("{days} passes.", "{days} pass.", len(days), days=lead)


def _heading(view: View, days: list[DayRecord]) -> str:
    """Return the heading for some days: their numbers, the distance covered and any climb."""
    game, profile = view.game, view.road.profile
    first, last, span = days[0], days[-1], _span(view, days)
    start = first.odometer - first.miles
    if not formatting.has_miles(game) or all(day.kind == "NonTravel" for day in days):
        return span
    # Both readings are rounded before subtracting, so that the lines add up to the odometer.
    digits = formatting.mile_digits(game)
    covered = round(units.length(last.odometer), digits) - round(units.length(start), digits)
    climb = profile.climb(start, last.odometer) if profile else 0
    climb_text = units.climb(climb, -1) if climb >= MIN_CLIMB_FEET else None
    return joined((span, joined((units.short_length(number(covered, digits)), climb_text), ", ")))


def _conditions(days: list[DayRecord]) -> Iterator[str]:
    """Yield the days' activities or terrain, and then their notable weather."""
    terrain = days[0].terrain
    named = (day.activity for day in days if day.activity is not PASSING_TIME)
    if activities := dict.fromkeys(activity.label for activity in named if activity):
        yield joined(activities, ", ")
    elif terrain and terrain.has_effects and all(day.terrain is terrain for day in days):
        yield mid_sentence(terrain.label)
    yield joined(
        dict.fromkeys(mid_sentence(weather.label) for weather in _notable_weather(days)), ", "
    )


def _notable_weather(days: list[DayRecord]) -> list[Weather]:
    return [day.weather for day in days if day.weather and day.weather.lines]


def _scenery_pools(view: View, days: list[DayRecord]) -> Iterator[SentencePool]:
    """Yield the pools of sentences that could describe quiet days, the most fitting first.

    The characters' own lines come before the surroundings on every other day, and else after them.
    """
    game, last = view.game, days[-1]
    for meter in game.banded_meters:
        band = meter.band_at(displayed_level(game, meter.id, last.stock[meter.id]))
        yield fitting(view, band.lines)
    if last.activity:
        yield fitting(view, last.activity.lines)
    of_party = [line for c in view.party.aboard for line in fitting(party.about(view, c), c.lines)]
    if last.number % 2:
        yield of_party
    if len(weathers := _notable_weather(days)) * 3 >= len(days):
        yield fitting(view, weathers[-1].lines)
    if last.kind != "NonTravel":
        place = view.road.place_at(last.odometer)
        yield fitting(view, place.lines if place else ())
        surroundings = (each for each in (last.region, last.season) if each)
        yield [line for each in surroundings for line in fitting(view, each.lines)]
    yield of_party

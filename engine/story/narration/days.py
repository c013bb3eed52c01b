"""This module turns day records into story lines, and merges quiet days into one line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.pack.schema.influences import Weather
from engine.pack.schema.scenes import Card
from engine.pack.schema.text import mid_sentence
from engine.rules.choices.pricing import PASSING_TIME
from engine.rules.mechanics.stock import displayed_level
from engine.rules.mechanics.wording import fitting, with_names
from engine.rules.model.events import BandChanged, DayRecord, Ended, Event, Lapsed, Met
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.narration.event_sentences import sentence
from engine.story.narration.line_picker import LinePicker, SentencePool
from engine.story.narration.previous_run_lines import PreviousRunLines
from engine.story.narration.recaps import PickSentence
from engine.story.page import Line
from engine.story.sections import party

MIN_CLIMB_FEET = 20
"""A smaller climb than this is not mentioned."""
MAX_FULL_LINES = 2
"""A turn with more day lines than this merges them further, and describes less scenery."""


@dataclass(frozen=True, slots=True)
class StoryWriter:
    """This writes the story lines for one turn's events."""

    view: View
    picker: LinePicker
    previous_runs: PreviousRunLines

    def lines(self, events: Sequence[Event], mile: float) -> Iterator[Line]:
        """Yield the lines in order. Events outside any day are taken to happen at `mile`."""
        for is_day, consecutive in groupby(events, key=lambda event: isinstance(event, DayRecord)):
            if is_day:
                days = [day for day in consecutive if isinstance(day, DayRecord)]
                groups = _group_days(days)
                quiet = [group for group in groups if not _is_eventful(group[-1])]
                described = quiet if len(groups) <= MAX_FULL_LINES else quiet[-1:]
                yield from (self._line(each, each in described) for each in groups)
                continue
            others = list(consecutive)
            sentences = [sentence(self.view, e, mile, self.picker.pick) for e in others]
            if text := _join_sentences(sentences):
                yield Line("", text, dated=all(isinstance(e, BandChanged) for e in others))

    def _line(self, days: list[DayRecord], describe: bool) -> Line:
        view, first, last = self.view, days[0], days[-1]
        description = self.previous_runs.passing(
            view, self.picker, first.odometer - first.miles, last.odometer
        )
        scenery = None
        if describe and not description:
            description = scenery = formatting.fill_place(
                view,
                self.picker.pick(*_scenery_pools(view, days)),
                last.odometer,
            )
        facts = [_events_text(view, day, self.picker.pick) for day in days]
        lead = joined((_heading(view, days), *_conditions(days)))
        text = _join_sentences([description, *facts])
        if text:
            return Line(lead, text, text == scenery, dated=True)
        return Line("", _alone(view, days, lead), dated=True)


def gist(view: View, events: Sequence[Event]) -> Line | None:
    """Return the facts of all the turn's days as one line, or None if no day passed.

    Changes of band are left out, because the warnings already show the bands that matter.
    """
    days = [day for day in events if isinstance(day, DayRecord)]
    if not days:
        return None
    facts = [
        sentence(view, event, day.odometer, lambda _: None)
        for day in days
        for event in day.events
        if not isinstance(event, BandChanged)
    ]
    lead, text = joined((_heading(view, days), *_conditions(days))), _join_sentences(facts)
    return Line(lead, text) if text else Line("", _alone(view, days, lead))


def journal_line(view: View, day: DayRecord) -> Line:
    """Return one day's journal entry, which has only facts and no descriptive sentences."""
    cards = (event.card for event in day.events if isinstance(event, Met))
    activity = day.activity or day.terrain
    facts = (
        day.weather.label if day.weather else None,
        mid_sentence(activity.label) if activity else None,
        _events_text(view, day, lambda _: None),
        *(_card_title(view, card) for card in cards),
    )
    return Line(_heading(view, [day]), joined(facts) or "nothing of note")


def _card_title(view: View, card: Card) -> str:
    """Return a card's title. Only the open prompt says which character a card is about."""
    prompt = view.prompt
    if prompt and prompt.source is card:
        return prompt.title
    return formatting.capitalized(with_names(party.about(view, None), card.title))


def _group_days(days: list[DayRecord]) -> list[list[DayRecord]]:
    """Split the days into groups that each get one line.

    While there are too many groups, quiet days are merged with the group that follows them, if it
    has the same activity.
    """
    similar_days = groupby(days, key=lambda day: (_is_eventful(day) and day.number, day.activity))
    groups = [list(group) for _, group in similar_days]
    for index in range(len(groups) - 2, -1, -1):
        quiet, following = groups[index : index + 2]
        too_many = len(groups) > MAX_FULL_LINES
        if too_many and not _is_eventful(quiet[-1]) and quiet[0].activity is following[0].activity:
            groups[index : index + 2] = [quiet + following]
    return groups


def _is_eventful(day: DayRecord) -> bool:
    return any(not isinstance(event, Met | Lapsed | Ended) for event in day.events)


def _events_text(view: View, day: DayRecord, pick: PickSentence) -> str:
    return _join_sentences([sentence(view, event, day.odometer, pick) for event in day.events])


def _join_sentences(texts: list[str | None]) -> str:
    """Join sentences, adding a full stop to each one but the last if it has none.

    A sentence that ends with a list of effects has no full stop of its own. A sentence that
    repeats the one before it is left out.
    """
    sentences = [text for text, _ in groupby(filter(None, texts))]
    punctuated = [text if text[-1] in ".!?”" else f"{text}." for text in sentences[:-1]]
    return " ".join([*punctuated, *sentences[-1:]])


def _span(view: View, days: list[DayRecord]) -> str:
    words = view.game.content.words
    if len(days) == 1:
        return f"{formatting.capitalized(words.day)} {days[0].number}"
    return f"{formatting.capitalized(words.days)} {days[0].number}–{days[-1].number}"


def _alone(view: View, days: list[DayRecord], lead: str) -> str:
    """Return the line for days that have only a heading. A bare number is made a sentence."""
    if lead != _span(view, days):
        return lead
    return f"{lead} {'passes' if len(days) == 1 else 'pass'}."


def _heading(view: View, days: list[DayRecord]) -> str:
    """Return the heading for some days: their numbers, the distance covered and any climb."""
    game, profile = view.game, view.road.profile
    first, last, span = days[0], days[-1], _span(view, days)
    start = first.odometer - first.miles
    if not formatting.has_miles(game) or all(day.kind == "NonTravel" for day in days):
        return span
    # Both readings are rounded before subtracting, so that the lines add up to the odometer.
    digits = formatting.mile_digits(game)
    distance = formatting.miles(game, round(last.odometer, digits) - round(start, digits))
    climb = profile.climb(start, last.odometer) if profile else 0
    climb_text = f", {round(climb, -1):,.0f} ft up" if climb >= MIN_CLIMB_FEET else ""
    return f"{span} · {distance} mi{climb_text}"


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

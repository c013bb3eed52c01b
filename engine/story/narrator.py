"""The narrator turns each turn's events, and the view that they lead to, into a page."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from engine.language.locales import using
from engine.language.messages import _
from engine.pack.game import Game
from engine.rules.mechanics.plot import ambitions_fulfilled, ambitions_to_deal
from engine.rules.mechanics.score import keeps_score, score
from engine.rules.model.events import DayRecord, Event, Resolved
from engine.rules.view import View
from engine.story import formatting
from engine.story.memory import Memory
from engine.story.narration import summary
from engine.story.narration.days import Story, StoryWriter
from engine.story.narration.line_picker import LinePicker
from engine.story.narration.opening import mystery_intro, opening
from engine.story.narration.previous_run_lines import PreviousRunLines
from engine.story.narration.recaps import recap
from engine.story.outlook.prospects import Prospects
from engine.story.outlook.setting_comparison import settings
from engine.story.outlook.warnings import warnings
from engine.story.page import Line, Page, Question, Recap, Summary
from engine.story.sections import gauges, party, picture_builder, status
from engine.story.sections.documents import documents
from engine.story.sections.options import SMALL_TALK, question
from engine.story.sections.sheet import sheet
from engine.story.word_budget import room_for_story


class Narrator:
    """A narrator follows one run from its start, and remembers which sentences it has used.

    It writes in the game's locale.
    """

    def __init__(self, game: Game, seed: int, memory: Memory | None = None) -> None:
        self._game = game
        self._picker = LinePicker.of(seed)
        self._previous_runs = PreviousRunLines(game, memory)
        self._meter_samples: tuple[picture_builder.MeterSample, ...] = ()
        self._has_seen_a_town = False
        self._readings: gauges.Readings = {}

    def copy(self) -> Self:
        clone = copy(self)
        clone._picker = self._picker.copy()
        return clone

    def tell(self, view: View, events: Sequence[Event]) -> Page:
        """Return the page for a turn, given its events and the view that they led to."""
        with using(self._game.locale):
            return self._page(view, events)

    def retell(self, view: View, events: Sequence[Event]) -> tuple[Recap | None, Story]:
        """Return only the recap and the story for a turn's events.

        Calling this for each past turn, in order, restores a narrator's state without the cost of
        building whole pages.
        """
        with using(self._game.locale):
            return self._story(view, events)

    def _page(self, view: View, events: Sequence[Event]) -> Page:
        before = self._readings
        choice_recap, story = self._story(view, events)
        if not (events or view.day):
            story = opening(view, self._previous_runs, self._picker)
        prospects = Prospects(view)
        page = Page(
            recap=choice_recap,
            story=tuple(story.lines),
            position=status.position(prospects),
            headline=status.headline(prospects),
            warnings=warnings(prospects),
            meters=status.meters(prospects),
            standing_notes=status.standing_notes(view),
            settings=settings(prospects),
            sheet=sheet(prospects),
            question=self._question(prospects),
            summary=self._summary(view),
            miles=view.miles,
            strip=picture_builder.strip(prospects, events, before),
            documents=tuple(document.title for document in documents(view)),
            party=party.members(view),
            ambitions=tuple(each.id for each in ambitions_to_deal(view)) if view.prompt else (),
        )
        return replace(page, brief=story.within(room_for_story(page))) if view.prompt else page

    def _story(self, view: View, events: Sequence[Event]) -> tuple[Recap | None, Story]:
        game, picker = self._game, self._picker
        resolved = next((event for event in events if isinstance(event, Resolved)), None)
        choice_recap, story = None, Story()
        if resolved:
            # The previous page showed the prompt's text without marking it as used.
            picker.pick(resolved.prompt.text)
            choice_recap = recap(view, resolved, picker.pick)
            if resolved.prompt.kind == "town":
                self._has_seen_a_town = True
            if resolved.choice.persona and (intro := mystery_intro(view)):
                story.add(intro)
        other_events = [event for event in events if event is not resolved]
        writer = StoryWriter(view, picker, self._previous_runs, story)
        writer.write(other_events, resolved.mile if resolved else 0)
        for line in summary.roll_call(view, events):
            story.add(line)
        if days := [event for event in events if isinstance(event, DayRecord)]:
            self._meter_samples += (
                picture_builder.sample_meters(game, days[-1].number, days[-1].stock),
            )
        elif resolved and resolved.prompt.kind == "open_road" and not resolved.outcome.ending:
            story.add(
                Line("", _("It is still the same {day_word}.", day_word=game.content.words.day))
            )
        self._readings = gauges.readings(view)
        return choice_recap, story

    def _question(self, prospects: Prospects) -> Question | None:
        prompt, picker = prospects.view.prompt, self._picker
        if prompt is None:
            return None
        pick = picker.peek if prompt.kind in SMALL_TALK else picker.peek_or_repeat
        return question(prospects, prompt, pick(prompt.text))

    def _summary(self, view: View) -> Summary | None:
        if view.ending is None:
            return None
        facts, fulfilled = summary.facts(view), ambitions_fulfilled(view)
        last_town = _("the last {town_word}", town_word=self._game.content.words.town)
        return Summary(
            title=view.ending.title,
            text=summary.ending_text(view, self._picker),
            won=view.ending.won,
            score=score(view),
            facts=facts,
            poster=picture_builder.poster(view, facts, self._meter_samples),
            memory=self._previous_runs.updated_memory(view),
            restart_point=last_town if self._has_seen_a_town else _("the start"),
            epilogue=summary.epilogue_lines(view),
            ambitions=tuple(each.id for each in fulfilled),
            ambition_lines=tuple(
                Line(each.title, formatting.first_fitting(view, each.text)) for each in fulfilled
            ),
            scored=keeps_score(self._game),
        )

"""The narrator turns each turn's events, and the view that they lead to, into a page."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from engine.pack.game import Game
from engine.rules.mechanics.plot import ambitions_fulfilled, epilogue
from engine.rules.mechanics.score import keeps_score, score
from engine.rules.mechanics.wording import fitting
from engine.rules.model.events import DayRecord, Event, Resolved
from engine.rules.view import View
from engine.story import formatting
from engine.story.memory import Memory
from engine.story.narration.days import StoryWriter, gist, journal_line
from engine.story.narration.event_sentences import recap
from engine.story.narration.line_picker import LinePicker
from engine.story.narration.previous_run_lines import PreviousRunLines
from engine.story.outlook import setting_comparison, warnings
from engine.story.outlook.fatal_clock_text import prospects_of
from engine.story.page import Line, Page, Recap, Summary
from engine.story.sections import picture_builder, status
from engine.story.sections.documents import documents
from engine.story.sections.options import question
from engine.story.sections.sheet import sheet, situation_text


class Narrator:
    """A narrator follows one run from its start, and remembers which sentences it has used."""

    def __init__(self, game: Game, seed: int, memory: Memory | None = None) -> None:
        self._game = game
        self._picker = LinePicker.of(seed)
        self._previous_runs = PreviousRunLines(game, memory)
        self._meter_samples: tuple[picture_builder.MeterSample, ...] = ()
        self._restart_point = "the start"

    def copy(self) -> Self:
        clone = copy(self)
        clone._picker = self._picker.copy()
        return clone

    def tell(self, view: View, events: Sequence[Event]) -> Page:
        """Return the page for a turn, given its events and the view that they led to."""
        prompt = view.prompt
        choice_recap, story = self.retell(view, events)
        prospects = prospects_of(view)
        return Page(
            recap=choice_recap,
            story=story if view.persona else tuple(self._opening(view)),
            journal=tuple(journal_line(view, e) for e in events if isinstance(e, DayRecord)),
            position=status.position(view),
            warnings=warnings.warnings(view, prospects),
            meters=status.meters(view, prospects),
            standing_notes=status.standing_notes(view),
            settings=setting_comparison.settings(view),
            sheet=sheet(view, prospects),
            question=question(view, prompt, self._picker.peek(prompt.text)) if prompt else None,
            summary=self._summary(view),
            in_brief=status.in_brief(view, prospects),
            warnings_in_brief=warnings.warnings(view, prospects, brief=True),
            gist=gist(view, events),
            miles=view.miles,
            strip=picture_builder.strip(view, events),
            documents=tuple(document.title for document in documents(view)),
        )

    def retell(self, view: View, events: Sequence[Event]) -> tuple[Recap | None, tuple[Line, ...]]:
        """Return only the recap and the story lines for a turn's events.

        Calling this for each past turn, in order, restores a narrator's state without the cost of
        building whole pages.
        """
        game, picker = self._game, self._picker
        resolved = next((event for event in events if isinstance(event, Resolved)), None)
        choice_recap, story = None, []
        if resolved:
            # The previous page showed the prompt's text without marking it as used.
            picker.pick(resolved.prompt.text)
            choice_recap = recap(view, resolved, picker.pick)
            if resolved.prompt.kind == "town":
                self._restart_point = f"the last {game.content.words.town}"
            if resolved.choice.persona and (mystery := game.content.mystery):
                story.append(Line(mystery.label, formatting.first_fitting(view, mystery.intro)))
        other_events = [event for event in events if event is not resolved]
        writer = StoryWriter(view, picker, self._previous_runs)
        story += writer.lines(other_events, resolved.mile if resolved else 0)
        if days := [event for event in events if isinstance(event, DayRecord)]:
            self._meter_samples += (
                picture_builder.sample_meters(game, days[-1].number, days[-1].stock),
            )
        elif resolved and resolved.prompt.kind == "open_road" and not resolved.outcome.ending:
            story.append(Line("", f"It is still the same {game.content.words.day}."))
        return choice_recap, tuple(story)

    def _opening(self, view: View) -> Iterator[Line]:
        game = self._game
        yield Line(game.content.title, formatting.first_fitting(view, game.content.opening.intro))
        if previous_run_line := self._previous_runs.opening(self._picker):
            yield previous_run_line
        if view.situation:
            yield Line(view.situation.label, situation_text(view, view.situation))

    def _summary(self, view: View) -> Summary | None:
        ending, game = view.ending, self._game
        if ending is None:
            return None
        travelled = formatting.miles(game, view.miles)
        facts = formatting.joined(
            (
                formatting.days(game, view.day),
                f"{travelled} of {formatting.miles(game, view.road.distance)} miles",
                *(part.label for part in (view.persona, view.situation) if part),
            )
        )
        culprit_text = (
            self._picker.peek(fitting(view, view.solution.culprit.unmasked))
            if view.solution
            else None
        )
        text = formatting.fill_place(
            view,
            formatting.joined((formatting.first_fitting(view, ending.text), culprit_text), " "),
        )
        poster = picture_builder.poster(view, facts, self._meter_samples)
        memory = self._previous_runs.updated_memory(view)
        return Summary(
            ending.title,
            text,
            ending.won,
            score(view),
            facts,
            poster,
            memory,
            self._restart_point,
            tuple(formatting.fill_place(view, line) for line in epilogue(view)),
            tuple(each.id for each in ambitions_fulfilled(view)),
            keeps_score(game),
        )

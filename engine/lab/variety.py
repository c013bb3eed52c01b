"""This module measures how much of a pack's story runs meet, and how that story turns out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.estimates import Mean
from engine.lab.trials import Step
from engine.rules.mechanics.mystery import chance_of_guilt
from engine.rules.mechanics.plot import ambitions_fulfilled, ambitions_to_deal
from engine.rules.model.events import DayRecord, Event, Resolved
from engine.rules.model.party import ACCUSED
from engine.rules.model.prompts import Prompt
from engine.rules.model.state import State


class RunStory(NamedTuple):
    """This holds what one run met, and what became of its mystery, ambitions and characters."""

    cards: frozenset[str]
    scenes: frozenset[str]
    guilt: tuple[float, ...]
    """Each suspect's chance of being the culprit at the accusation, or nothing without one."""
    ambitions: dict[str, bool]
    """Whether each ambition that could be dealt at some prompt was fulfilled."""
    fates: frozenset[str]
    """The ways in which characters were lost."""

    @classmethod
    def of(cls, state: State, played: Sequence[Step]) -> "RunStory":
        """Return the story of a run that has ended."""
        prompts = [prompt for step in played for prompt in _prompts_answered(step.events)]
        guilt = [
            chance_of_guilt(step.view, choice.suspect)
            for step in played
            for choice in step.prompt.choices
            if choice.suspect
        ]
        fulfilled = ambitions_fulfilled(state)
        return cls(
            frozenset(prompt.subject for prompt in prompts if prompt.kind == "card"),
            frozenset(prompt.subject for prompt in prompts if prompt.kind == "scene"),
            tuple(guilt),
            {
                ambition.id: ambition in fulfilled
                for step in (played if state.game.content.ambitions else ())
                for ambition in ambitions_to_deal(step.view.supposing(state.solution))
            },
            frozenset(state.party.fates.values()),
        )


def _prompts_answered(events: Iterable[Event]) -> Iterator[Prompt]:
    """Yield the prompts that were voted on, and those that were answered without a vote."""
    for event in events:
        if isinstance(event, Resolved):
            yield event.prompt
        elif isinstance(event, DayRecord):
            yield from _prompts_answered(event.events)


@dataclass(slots=True)
class VarietyStatistics:
    """This accumulates the stories of many runs."""

    cards_met: Counter[str] = field(default_factory=Counter)
    """The number of runs that met each card."""
    scenes_met: Counter[str] = field(default_factory=Counter)
    cards_a_run: Mean = field(default_factory=Mean)
    scenes_a_run: Mean = field(default_factory=Mean)
    shared: Mean = field(default_factory=Mean)
    """The share of a run's cards that the run before it also met."""
    naming: Mean = field(default_factory=Mean)
    """The chance of naming the culprit, over the runs that reached the accusation."""
    guessing: Mean = field(default_factory=Mean)
    """The chance of naming the culprit in the same runs without reading the clues."""
    fulfilled: dict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    """How often each ambition was fulfilled, over the runs in which it could be dealt."""
    lost_a_character: Mean = field(default_factory=Mean)
    lost_one_unaccused: Mean = field(default_factory=Mean)
    """How often a run lost a character other than by the accusation."""
    fates: Counter[str] = field(default_factory=Counter)
    """The number of runs that lost a character in each way."""

    def add_in_a_row(self, stories: Iterable[RunStory]) -> None:
        """Add consecutive runs, comparing each one's cards with those of the run before it."""
        previous = None
        for story in stories:
            self._add(story)
            if previous and story.cards:
                self.shared.add(len(story.cards & previous.cards) / len(story.cards))
            previous = story

    def _add(self, story: RunStory) -> None:
        self.cards_met.update(sorted(story.cards))
        self.scenes_met.update(sorted(story.scenes))
        self.cards_a_run.add(len(story.cards))
        self.scenes_a_run.add(len(story.scenes))
        if story.guilt:
            self.naming.add(max(story.guilt))
            self.guessing.add(1 / len(story.guilt))
        for ambition, fulfilled in story.ambitions.items():
            self.fulfilled[ambition].add(fulfilled)
        self.lost_a_character.add(bool(story.fates))
        self.lost_one_unaccused.add(bool(story.fates - {ACCUSED}))
        self.fates.update(sorted(story.fates))

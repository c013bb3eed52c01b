"""The narrator turns each turn's events, and the view that they lead to, into a page."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from engine.pack.game import Game
from engine.rules.boss import score
from engine.rules.events import DayRecord, Event, Resolved
from engine.rules.streams import stream
from engine.rules.view import View
from engine.story import outlook, phrases, status
from engine.story.days import journal_line, story_lines
from engine.story.happenings import recap
from engine.story.options import question
from engine.story.page import Line, Page, Summary
from engine.story.sheet import sheet


class Narrator:
    """Remembers what it has said, and uses up each list of sentences before repeating one."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game = game
        self._stream = stream(seed, "narration")
        self._unsaid: dict[tuple[str, ...], tuple[str, ...]] = {}

    def copy(self) -> Self:
        twin = copy(self)
        twin._stream, twin._unsaid = copy(self._stream), dict(self._unsaid)
        return twin

    def tell(self, view: View, events: Sequence[Event]) -> Page:
        game = self._game
        chosen = _choice_in(events)
        story = self.retell(events)
        if view.persona is None:
            story = (Line(game.content.title, game.content.opening.intro),)
        return Page(
            recap=recap(game, chosen) if chosen else None,
            story=story,
            journal=tuple(journal_line(game, e) for e in events if isinstance(e, DayRecord)),
            position=status.position(view),
            warnings=status.warnings(view),
            meters=status.meters(view),
            standing_notes=status.standing_notes(view),
            settings=outlook.settings(view),
            sheet=sheet(view),
            question=question(view, view.prompt) if view.prompt else None,
            summary=_summary(view),
        )

    def retell(self, events: Sequence[Event]) -> tuple[Line, ...]:
        """Only the story. Going through past turns with this restores the narrator's memory."""
        chosen = _choice_in(events)
        rest = [event for event in events if event is not chosen]
        return tuple(story_lines(self._game, rest, chosen.mile if chosen else 0, self._deal))

    def _deal(self, lines: tuple[str, ...]) -> str:
        unsaid = self._unsaid.get(lines) or lines
        index = int(self._stream.random() * len(unsaid))
        self._unsaid[lines] = unsaid[:index] + unsaid[index + 1 :]
        return unsaid[index]


def _choice_in(events: Sequence[Event]) -> Resolved | None:
    return next((event for event in events if isinstance(event, Resolved)), None)


def _summary(view: View) -> Summary | None:
    if view.ending is None:
        return None
    game = view.game
    facts = (
        phrases.days(game, view.day),
        f"{view.miles:,.0f} of {game.distance:,.0f} miles",
        view.persona.label if view.persona else None,
    )
    text = phrases.placed(game, view.ending.text, view.miles)
    return Summary(view.ending.title, text, view.ending.won, score(view), phrases.joined(facts))

"""Finds a turn's rolls, and gives each die the shape that the pictures give it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.art.dice import DIE_SHAPES, PERCENTILE, DieShape, percentile_faces
from engine.language.messages import _
from engine.pack.game import Game
from engine.rules.model.dice import Roll
from engine.rules.model.events import Event, Resolved
from engine.story.formatting import roll_sum_text


@dataclass(frozen=True, slots=True)
class Die:
    shape: DieShape
    face: str
    faces: Sequence[str]
    """Every face, for the die to show as it tumbles."""


@dataclass(frozen=True, slots=True)
class Throw:
    """A throw is one roll as the page shows it. A d100 is thrown as two ten-sided dice."""

    sides: int
    dice: tuple[Die, ...]
    passed: bool
    text: str
    subject: str | None
    """The title of the prompt, for a roll that the crew did not vote for."""


def throws(game: Game, events: Sequence[Event]) -> list[Throw]:
    """Return a turn's rolls in order. The first choice among its events is the one voted for."""
    choices = [event for event in events if isinstance(event, Resolved)]
    return [
        _throw(game, choice.roll, choice.prompt.title if index else None)
        for index, choice in enumerate(choices)
        if choice.roll
    ]


def _throw(game: Game, roll: Roll, subject: str | None) -> Throw:
    sides, roller = roll.attempt.sides, roll.attempt.by
    # The page gives the verdict a line of its own.
    sum_text = roll_sum_text(game, roll)
    text = _("{who} rolls {roll}", who=roller.label, roll=sum_text) if roller else sum_text
    return Throw(sides, _dice(sides, roll.face), roll.passed, text, subject)


def _dice(sides: int, face: int) -> tuple[Die, ...]:
    if sides != PERCENTILE:
        return (Die(DIE_SHAPES[sides], str(face), [str(n + 1) for n in range(sides)]),)
    tens, units = percentile_faces(face)
    return (
        Die(DIE_SHAPES[10], tens, [f"{n}0" for n in range(10)]),
        Die(DIE_SHAPES[10], units, [str(n) for n in range(10)]),
    )

"""This audit finds auto-picks: options that a good player takes nearly whenever it can."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from engine.lab.trials import Step
from engine.pack.schema.endings import GAVE_UP
from engine.rules.model.prompts import Choice, Prompt

AUTO_PICK_SHARE, AUTO_PICK_SHOWINGS = 0.85, 200


@dataclass(slots=True)
class PickCounts:
    """This counts how often each option was offered beside another, and how often it was taken."""

    shown: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)

    def add(self, played: Iterable[Step]) -> None:
        for step in played:
            prompt = step.prompt
            choices = [choice for choice in prompt.choices if not _is_giving_up(choice)]
            if len(choices) > 1 and prompt.kind != "persona":
                self.shown.update(_name_of(prompt, choice) for choice in choices)
                self.taken[_name_of(prompt, step.chosen)] += 1

    def merge(self, other: Self) -> None:
        self.shown.update(other.shown)
        self.taken.update(other.taken)

    def favourites(self) -> list[tuple[str, float, int]]:
        """Return (option, share taken, times shown) for each option shown often enough to judge.

        The option with the highest share comes first.
        """
        judged = [
            (option, self.taken[option] / showings, showings)
            for option, showings in sorted(self.shown.items())
            if showings >= AUTO_PICK_SHOWINGS
        ]
        return sorted(judged, key=lambda favourite: -favourite[1])

    def auto_picks(self) -> list[tuple[str, float, int]]:
        return [favourite for favourite in self.favourites() if favourite[1] > AUTO_PICK_SHARE]


def _name_of(prompt: Prompt, choice: Choice) -> str:
    """Return the name that a choice is counted under. A knack has one name at every prompt."""
    if choice.knack_of:
        return f"knack:{choice.knack_of.id}"
    return f"{'fork:' if choice.trip else ''}{prompt.subject}.{choice.id}"


def _is_giving_up(choice: Choice) -> bool:
    """Return whether the rules added this choice only because a vote needs two."""
    return choice.option is None and choice.id == GAVE_UP.id

"""This module measures what the votes and the days of runs are spent on, and how runs are lost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.estimates import Mean
from engine.lab.trials import Step, SweepRow
from engine.rules.model.prompts import PromptKind
from engine.rules.model.state import State

CHORES: tuple[PromptKind, ...] = ("outfitting", "town", "breakdown", "open_road")
"""A vote on any other kind of prompt is story."""
MAX_ASKINGS = 4
"""A run is repetitive if it asks one prompt more often than this."""


class RunPacing(NamedTuple):
    """This holds what one run's votes and days were spent on."""

    row: SweepRow
    story_votes: int
    repeated: tuple[str, ...]
    """The subjects of the prompts that were asked more than `MAX_ASKINGS` times."""
    days_by_pace: Counter[str]
    days_by_diet: Counter[str]

    @classmethod
    def of(cls, state: State, played: Sequence[Step], row: SweepRow) -> "RunPacing":
        """Return the pacing of a run that has ended."""
        paces, diets = Counter[str](), Counter[str]()
        # A turn's days are played at the pace and diet with which the next turn opens.
        for step, after in zip(played, (*(each.view for each in played[1:]), state), strict=True):
            for days, setting in ((paces, after.pace), (diets, after.diet)):
                if setting:
                    days[setting.id] += after.day - step.view.day
        asked = Counter((step.prompt.kind, step.prompt.subject) for step in played)
        repeated = {subject for (_, subject), times in asked.items() if times > MAX_ASKINGS}
        story_votes = sum(step.prompt.kind not in CHORES for step in played)
        return cls(row, story_votes, tuple(sorted(repeated)), paces, diets)


@dataclass(slots=True)
class PacingStatistics:
    """This accumulates the pacing of many runs."""

    votes: int = 0
    story_votes: int = 0
    votes_to_goal: Counter[int] = field(default_factory=Counter)
    """The number of runs that reached the goal and took each number of votes."""
    repetitive: Mean = field(default_factory=Mean)
    repeated: Counter[str] = field(default_factory=Counter)
    """The number of runs that asked each prompt more than `MAX_ASKINGS` times."""
    days_by_pace: Counter[str] = field(default_factory=Counter)
    days_by_diet: Counter[str] = field(default_factory=Counter)
    lost_to_roll: Mean = field(default_factory=Mean)
    """How often one roll ended the run, over the runs that were lost short of the goal."""

    def add(self, run: RunPacing) -> None:
        row = run.row
        self.votes += row.prompts
        self.story_votes += run.story_votes
        self.repetitive.add(bool(run.repeated))
        self.repeated.update(run.repeated)
        self.days_by_pace.update(run.days_by_pace)
        self.days_by_diet.update(run.days_by_diet)
        if row.reached:
            self.votes_to_goal[row.prompts] += 1
        elif not row.won:
            self.lost_to_roll.add(row.lost_to_roll)

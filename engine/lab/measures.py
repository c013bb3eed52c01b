"""This module sums up a set of runs as rates and averages."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import nan
from statistics import median

from engine.estimates import Mean
from engine.lab.trials import SweepRow, Trial
from engine.pack.game import Game
from engine.pack.schema.balance import Measure


def objective_of(game: Game, row: SweepRow) -> int:
    """Return the run's score if that is the pack's objective, and otherwise 1 for a win or 0."""
    return row.score if game.score_is_objective else row.won


def has_goal(game: Game) -> bool:
    """Return whether the game has a route with an end at which a run can arrive."""
    route = game.content.route
    return bool(route and (route.length or any(place.goal for place in route.all_places)))


class RunStatistics:
    """This accumulates the statistics of many runs, without keeping the runs."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.reach, self.win, self.survival = Mean(), Mean(), Mean()
        self.score = Mean()
        self.objective = self.score if game.score_is_objective else self.win
        """This is what the pack judges a run by."""
        self.objective_by_persona: dict[str, Mean] = defaultdict(Mean)
        self.failures: Counter[str] = Counter()
        """These count the runs that were lost short of the goal, by their family of failure."""
        self.endings: Counter[str] = Counter()
        self.unwarned = 0
        self.days = 0
        self._moving_days = 0
        self._route_share, self._at_a_crossing = Mean(), Mean()
        self._miles, self._days, self._speed = Mean(), Mean(), Mean()
        self._prompts: Counter[int] = Counter()
        self._prompts_at_boss: Counter[int] = Counter()

    def add_all(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            self.add(trial)

    def add(self, trial: Trial) -> None:
        row, balance = trial.row, self.game.content.balance
        self.reach.add(row.reached)
        self.win.add(row.won)
        self.endings[row.ending] += 1
        lasted = bool(balance and balance.survival_day and row.days >= balance.survival_day)
        self.survival.add(row.reached or row.won or lasted)
        self.score.add(row.score)
        self.objective_by_persona[row.persona].add(objective_of(self.game, row))
        self.unwarned += not trial.warned
        self.days += row.days
        self._prompts[row.prompts] += 1
        self._moving_days += row.travel_days + row.partial_days
        if self.game.distance:
            self._route_share.add(row.miles / self.game.distance)
        self._at_a_crossing.add(trial.at_a_crossing)
        if row.reached:
            self._miles.add(row.miles)
            self._days.add(row.days)
            self._speed.add(row.miles / max(row.days, 1))
            self._prompts_at_boss[row.prompts] += 1
        elif not row.won:
            self.failures[row.failure_family] += 1

    def measures(self) -> dict[Measure, float]:
        """Return the value of each measure.

        A measure with no runs to be computed from is NaN, which fails every guard.
        """
        return {
            "reach": self.reach.value,
            "win": self.win.value,
            "score": self.score.value,
            "survival": self.survival.value,
            "travel_ratio": self._moving_days / self.days if self.days else nan,
            "miles_at_boss": self._miles.value,
            "days_at_boss": self._days.value,
            "miles_a_day": self._speed.value,
            "prompts_at_boss": _median(self._prompts_at_boss),
            "prompts": _median(self._prompts),
            "largest_failure_family": max(self.failures.values(), default=0)
            / (self.failures.total() or 1),
            "ended_at_a_crossing": self._at_a_crossing.value,
            "spread_of_miles": self._route_share.deviation,
        }


def _median(counts: Counter[int]) -> float:
    return median(counts.elements()) if counts else nan

"""Rollouts, which play a run from one decision to its end with fresh random numbers."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.debrief.errors import DebriefError
from engine.language.messages import _
from engine.pack.game import Game
from engine.pack.schema.scenes import Card
from engine.players.futures import DecisionRule, redraw_solution, take_turn
from engine.players.planner import plan_turn_quickly
from engine.players.quick_rule import quick_turn
from engine.players.results import result_of
from engine.rules.choices.effects import change_setting
from engine.rules.intents import Intent, Setting
from engine.rules.model.rng import Streams, stream
from engine.rules.model.state import State
from engine.rules.play import play_on
from engine.rules.view import view

MAX_ROLLOUT_TURNS = 5000
DAYS_PER_WORK_UNIT = 8
"""One prompt is one unit of work, and this many days take about as long to simulate."""


class RunTooLongError(DebriefError):
    def __init__(self) -> None:
        super().__init__(_("This run is too long to debrief."))


class Hold(NamedTuple):
    """A pace or a diet that a rollout may not change at any prompt before a day."""

    setting: Setting
    value: str
    until_day: int


@dataclass(slots=True)
class Rollouts:
    """Plays rollouts within a budget of work.

    The work is counted and not timed, so that a debrief is the same on every machine.
    """

    game: Game
    max_work: int
    own_leg_days: int = 0
    """For this many days a rollout keeps the run's own length of leg, and then takes `game`'s."""
    work: float = 0
    full_result: float = 1
    """Results are given as shares of this. Where the score is the objective, it is a score."""

    def chance(self, state: State, option: str | None, future_seed: int) -> float:
        """Return the result after this option as a share of `full_result`, with good play after it.

        Unless the score is the objective, that is the chance of winning. A roll that can end the
        run is weighted by its chances and not drawn, which removes most of the noise. With no
        option, good play decides this turn too, with its pace and diet.
        """
        return self._play_out(state, future_seed, good_play(self.game), option, None)

    def chance_holding(self, state: State, hold: Hold | None, future_seed: int) -> float:
        """Return the result as `chance` does, with the planner deciding all but what is held."""
        return self._play_out(state, future_seed, plan_turn_quickly, None, hold)

    def _play_out(
        self,
        state: State,
        future_seed: int,
        rule: DecisionRule,
        option: str | None,
        hold: Hold | None,
    ) -> float:
        branch, rng = self._branch(state, future_seed), stream(future_seed, "policy")
        assert branch.prompt
        intents = [Intent("choose", option)] if option else rule(view(branch), branch.prompt, rng)
        result, alive = 0.0, 1.0
        for _turn in range(MAX_ROLLOUT_TURNS):
            day, step = branch.day, take_turn(branch, intents)
            result, alive = result + alive * step.result, alive * step.goes_on
            if not alive:
                return result / self.full_result
            if hold and day < hold.until_day:
                change_setting(branch, hold.setting, hold.value)
            branch.game = state.game if branch.day < state.day + self.own_leg_days else self.game
            play_on(branch)
            self._add_work(1 + (branch.day - day) / DAYS_PER_WORK_UNIT)
            if branch.prompt is None:
                return (result + alive * result_of(branch)) / self.full_result
            intents = rule(view(branch), branch.prompt, rng)
        raise DebriefError(
            _("A run of this pack can go on for over {limit} turns.", limit=MAX_ROLLOUT_TURNS)
        )

    @property
    def scale(self) -> int:
        """The points in a whole result: the best score if that is the objective, or else 100."""
        return round(self.full_result) if self.game.score_is_objective else 100

    def points(self, share: float) -> int:
        return round(share * self.scale)

    def _branch(self, state: State, future_seed: int) -> State:
        """Copy the state, without the streams, solution and queued cards that players cannot know.

        The streams and the mystery's solution are drawn again. A queued card that was drawn by
        weight is dropped.
        """
        branch = state.copy(Streams.from_seed(future_seed))
        branch.game = self.game
        branch.waiting = [
            each for each in branch.waiting if not (isinstance(each, Card) and each.weight)
        ]
        redraw_solution(branch)
        return branch

    def _add_work(self, work: float) -> None:
        self.work += work
        if self.work > self.max_work:
            raise RunTooLongError


def good_play(game: Game) -> DecisionRule:
    """Return the rule that rollouts follow.

    It is `plays-well` without the looking ahead and the sampled futures, which would take too long.
    """
    return plan_turn_quickly if game.boss else quick_turn

"""Rollouts, which play a run from one decision to its end with fresh random numbers."""

from dataclasses import dataclass

from engine.debrief.errors import DebriefError
from engine.pack.game import Game
from engine.pack.schema.scenes import Card
from engine.players.planner import plan_turn
from engine.rules.intents import Intent
from engine.rules.mechanics.mystery import solution_chances
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.model.rng import Streams, WeightedTable, stream
from engine.rules.model.state import State
from engine.rules.play import advance, apply
from engine.rules.view import view

MAX_ROLLOUT_TURNS = 5000
DAYS_PER_WORK_UNIT = 8
"""One prompt is one unit of work, and this many days take about as long to simulate."""


class RunTooLongError(DebriefError):
    def __init__(self) -> None:
        super().__init__("This run is too long to debrief.")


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

    def chance(self, state: State, option: str, future_seed: int) -> float:
        """Return the chance of winning after this option, with `plays-well` deciding from then on.

        A fatal roll and the final roll against the boss are weighted by their chances and not
        drawn, which removes most of the noise.
        """
        branch, rng = self._branch(state, future_seed), stream(future_seed, "policy")
        alive, intents = 1.0, [Intent("choose", option)]
        for _ in range(MAX_ROLLOUT_TURNS):
            prompt, day = branch.prompt, branch.day
            assert prompt
            choice = next(each for each in prompt.choices if each.id == intents[-1].value)
            if prompt.final or choice.risk > 1 - 1e-9:
                return alive * self._final_win_chance(choice)
            if choice.risk:
                alive *= 1 - choice.risk
                branch.prompt = _without_endings(prompt, choice)
            for intent in intents:
                apply(branch, intent)
            branch.game = state.game if branch.day < state.day + self.own_leg_days else self.game
            advance(branch)
            self._add_work(1 + (branch.day - day) / DAYS_PER_WORK_UNIT)
            if branch.prompt is None:
                return alive if branch.ending and branch.ending.won else 0
            intents = plan_turn(view(branch), branch.prompt, rng)
        raise DebriefError(f"A run of this pack can go on for over {MAX_ROLLOUT_TURNS} turns.")

    def _branch(self, state: State, future_seed: int) -> State:
        """Copy the state, without the streams, culprit and queued cards that players cannot know.

        The streams and the culprit are drawn again. A queued card that was drawn by weight is
        dropped.
        """
        branch = state.copy(Streams.from_seed(future_seed))
        branch.game = self.game
        branch.waiting = [
            each for each in branch.waiting if not (isinstance(each, Card) and each.weight)
        ]
        if branch.case.is_open:
            solutions = WeightedTable(solution_chances(branch).items())
            branch.solution = solutions.pick(branch.streams.setup.random())
        return branch

    def _final_win_chance(self, choice: Choice) -> float:
        """Return the chance of winning through a choice that is certain to end the run."""
        chance = 0.0
        for outcome in choice.outcomes:
            won = self.game.endings[outcome.ending].won if outcome.ending else outcome.win_chance
            chance += outcome.chance * (won or 0)
        return chance

    def _add_work(self, work: float) -> None:
        self.work += work
        if self.work > self.max_work:
            raise RunTooLongError


def _without_endings(prompt: Prompt, choice: Choice) -> Prompt:
    """Return a prompt with only this choice, and only its outcomes that continue the run."""
    outcomes = tuple(outcome for outcome in choice.outcomes if not outcome.ending)
    return prompt.with_choices([choice.with_outcomes(outcomes, attempt=None)])

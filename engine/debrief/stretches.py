"""Stretches of turns over which the crew held a pace or a diet that good play would not have.

A rollout from one turn mends the setting at its next prompt, so each turn of such a stretch looks
nearly free. The stretch is therefore judged as one decision.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import fsum
from typing import NamedTuple

from engine.debrief.decision_samples import DecisionSamples
from engine.debrief.rollouts import Hold, Rollouts
from engine.estimates import Mean
from engine.pack.schema.influences import Influence
from engine.players.values.option_value import PLAN_DAYS, plan_value
from engine.players.values.state_value import StateValue
from engine.rules.intents import Setting
from engine.rules.model.prompts import Choice
from engine.rules.model.rng import stream_seed
from engine.rules.view import view

SETTINGS: tuple[Setting, ...] = ("pace", "diet")
MIN_EXPECTED_LOSS = 0.05
"""A stretch is suspect if the planner thinks that it cost about this share of the crew's chance."""


@dataclass(slots=True)
class Stretch:
    setting: Setting
    held: Influence
    first: DecisionSamples
    last: DecisionSamples
    expected_loss: float
    """The planner's estimate of the loss, in the logarithm of the chance of winning."""
    costs: Mean = field(default_factory=Mean)
    """How far good play was ahead of holding the setting, over the futures sampled so far."""

    def would_be_ended_by(self, decision: DecisionSamples, choice: Choice) -> bool:
        """Return whether the choice is an offer, within the stretch, to change its setting."""
        is_within = self.first.turn <= decision.turn <= self.last.turn
        return is_within and choice.sets is not None and choice.sets.setting == self.setting

    def cost(self, rollouts: Rollouts, count: int) -> Mean:
        """Bring the samples up to `count` pairs, and return the cost of holding the setting."""
        state, hold = self.first.state, Hold(self.setting, self.held.id, self.last.last_day)
        for number in range(self.costs.count, count):
            seed = stream_seed(state.seed, f"debrief {self.setting} {self.first.turn} {number}")
            free, held = (rollouts.chance_holding(state, each, seed) for each in (None, hold))
            self.costs.add(free - held)
        return self.costs


class _Leg(NamedTuple):
    """The days after one turn, with the pace or diet on which they were played."""

    decision: DecisionSamples
    held: Influence
    expected_loss: float


def suspect_stretches(turns: Sequence[DecisionSamples]) -> list[Stretch]:
    """Return the stretches that the planner thinks costly, worst first. This plays no rollouts."""
    # A setting that is changed again before a day has passed was never held.
    travelled = [each for each in turns if each.state.has_begun and each.last_day > each.state.day]
    stretches = []
    for setting in SETTINGS:
        for held, legs in groupby(_legs(travelled, setting), key=lambda leg: leg.held):
            faulty = [leg for leg in legs if leg.expected_loss > 0]
            loss = fsum(leg.expected_loss for leg in faulty)
            if loss >= MIN_EXPECTED_LOSS:
                first, last = faulty[0].decision, faulty[-1].decision
                stretches.append(Stretch(setting, held, first, last, loss))
    return sorted(stretches, key=lambda stretch: -stretch.expected_loss)


def _legs(turns: Sequence[DecisionSamples], setting: Setting) -> Iterator[_Leg]:
    for decision in turns:
        pace, diet = decision.held("pace"), decision.held("diet")
        if (held := decision.held(setting)) is None:
            return
        state_value = StateValue(view(decision.state))
        forecast = state_value.forecasts.forecast
        values = {
            each.id: plan_value(
                state_value, forecast(each, diet) if setting == "pace" else forecast(pace, each)
            )
            for each in decision.state.game.standing[setting].values()
        }
        daily_loss = (max(values.values()) - values[held.id]) / PLAN_DAYS
        yield _Leg(decision, held, daily_loss * (decision.last_day - decision.state.day))

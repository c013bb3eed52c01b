"""The work budget of a debrief, on runs with many turns."""

import random
from dataclasses import replace

import pytest

from engine.debrief import analysis
from engine.debrief.decision_samples import decisions_of
from engine.debrief.errors import DebriefError
from engine.debrief.rollouts import Rollouts
from engine.lab.trials import play_steps
from engine.pack.game import Game, Settings
from engine.players.planner import plan_turn
from engine.rules.play import start
from tests.engine.debrief.test_debrief import debrief_of
from tests.games import CAPITOL

BLUNDER_TURN = 60


@pytest.fixture(scope="module")
def day_by_day():
    run = start(Game(CAPITOL, Settings(leg_days=1)), 7)
    assert len(list(play_steps(run, "greedy-safe"))) > 180
    return run


@pytest.fixture
def charged(day_by_day, monkeypatch):
    """Replace rollouts with noise that is charged as much work, and return the list of charges.

    A real debrief of this length is too slow for the suite. One real rollout from every tenth day
    sets the price. Every option is as good as another, except that the one chosen on
    `BLUNDER_TURN` is 30 points worse.
    """
    real_chance, prices, charges = Rollouts.chance, {}, []
    choices = [intent.value for intent in day_by_day.intents if intent.kind == "choose"]

    def chance(rollouts, state, option, future_seed):
        if (period := state.day // 10) not in prices:
            meter = replace(rollouts, work=0)
            real_chance(meter, state, option, future_seed)
            prices[period] = meter.work
        charges.append(prices[period])
        rollouts._add_work(prices[period])
        turn = 1 + sum(intent.kind == "choose" for intent in state.intents)
        is_blunder = turn == BLUNDER_TURN and option == choices[turn - 1]
        return random.Random(f"{future_seed} {option}").uniform(0.4, 0.8) - 0.3 * is_blunder

    monkeypatch.setattr(Rollouts, "chance", chance)
    monkeypatch.setattr(Rollouts, "chance_holding", chance)
    return charges


def test_a_day_by_day_run_gets_a_debrief_that_finds_its_blunder(day_by_day, charged):
    found = debrief_of(day_by_day)
    assert len(found.decisions) > 180
    [mistake] = [point for point in found.turning_points if point.kind == "decision"]
    assert (mistake.turn, mistake.points) == (BLUNDER_TURN, pytest.approx(-30, abs=10))


def test_a_run_that_cannot_fit_is_refused_before_much_work(day_by_day, charged, monkeypatch):
    monkeypatch.setattr(analysis, "MAX_ROUND_WORK", 5000)
    with pytest.raises(DebriefError, match="too long to debrief"):
        debrief_of(day_by_day)
    assert sum(charged) < 5000


def test_a_day_by_day_rollout_is_asked_daily_for_a_week_and_then_in_legs(day_by_day, monkeypatch):
    def note_day(view, prompt, rng):
        days_asked.append(view.day - decision.state.day)
        return plan_turn(view, prompt, rng)

    days_asked = []
    decision = list(decisions_of(day_by_day.game, day_by_day.seed, day_by_day.intents))[60]
    monkeypatch.setattr("engine.debrief.rollouts.plan_turn_quickly", note_day)
    analysis.rollouts_for(day_by_day.game).chance(decision.state, decision.chosen, future_seed=1)
    assert set(range(1, 8)) <= set(days_asked)
    assert len(set(days_asked)) < max(days_asked) / 2

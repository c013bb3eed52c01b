"""Every large fall of the plot is explained, and every marker goes the way that it says."""

import random

import pytest

from engine.debrief.decision_samples import decisions_of
from engine.debrief.falls import unmarked_falls
from engine.debrief.findings import TurningPoint
from engine.debrief.plot_line import marked_steps, plot_line
from engine.debrief.rollouts import Rollouts
from tests.adventures import DOOR
from tests.engine.debrief.test_debrief import debrief_of, short_run
from tests.engine.debrief.test_stretches import holding
from tests.games import WHITEOUT, played
from tests.plot_faults import plot_faults


def falls_of(chances, named=(), unnamed=()):
    run = holding("blitz")
    turns = list(decisions_of(run.game, run.seed, run.intents))
    return list(unmarked_falls(plot_line(chances, named, 100), turns, named, unnamed, 100))


def test_a_gamble_that_came_off_is_marked_on_a_dip():
    lucky = next(run for seed in range(20) if (run := short_run("leap", seed)).ending.won)
    found = debrief_of(lucky)
    [mistake] = [point for point in found.turning_points if point.kind == "decision"]
    line = plot_line([each.chance for each in found.decisions], found.turning_points, 100)
    [step] = marked_steps(line, mistake)
    assert (step.before, step.after) == pytest.approx((0.8, 0.4))


def test_a_slow_fall_is_told_with_the_meter_that_sank():
    [fall] = falls_of([0.8, 0.8, 0.8, 0.7, 0.6, 0.5])
    assert (fall.turn, fall.last_turn, fall.points) == (3, 5, -30)
    assert "the chance fell by about 30 points, as Sanity went from" in fall.text
    assert not falls_of([0.8, 0.7, 0.8, 0.65, 0.75, 0.65])


def test_a_sudden_fall_within_a_stretch_is_told_by_its_own_cause():
    stretch = TurningPoint(1, 0, "stretch", -20, 1, None, "Held.", last_turn=5)
    roll = TurningPoint(4, 9, "luck", -50, 1, None, "Rolled.")
    [fall] = falls_of([0.9, 0.8, 0.7, 0.6, 0.1, 0.05], [stretch], [roll])
    assert (fall.turn, fall.text) == (4, "Rolled.")


@pytest.mark.parametrize("seed", range(8))
def test_the_plot_of_a_real_debrief_has_no_fault(seed):
    for run in (short_run("leap", seed), played(seed, DOOR)):
        assert not plot_faults(debrief_of(run), run)


@pytest.mark.parametrize("seed", range(30))
def test_the_plot_has_no_fault_however_the_chances_jump(seed, monkeypatch):
    """Rollouts are replaced by a chance for each day and option, with a little noise."""

    def chance(rollouts, state, option, future_seed):
        rollouts.work += 100
        level = random.Random(f"{seed} {state.day // 3}").uniform(0.3, 0.9)
        loss = random.Random(f"{seed} {state.day} {option}").choice((0, 0, 0, 0.25))
        return level - loss + random.Random(f"{future_seed} {option}").uniform(-0.05, 0.05)

    monkeypatch.setattr(Rollouts, "chance", chance)
    monkeypatch.setattr(Rollouts, "chance_holding", chance)
    run = played(seed, WHITEOUT)
    assert not plot_faults(debrief_of(run), run)

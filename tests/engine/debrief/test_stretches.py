"""Slow mistakes: a pace or a diet that was held, and a way that was taken."""

import pytest

from engine.debrief import wording
from engine.debrief.analysis import rollouts_for
from engine.debrief.decision_samples import decisions_of
from engine.debrief.rollouts import Hold
from engine.debrief.stretches import suspect_stretches
from engine.pack.game import Game
from engine.rules.play import advance, start
from tests.adventures import CONVOY
from tests.blunders import finish
from tests.engine.debrief.test_debrief import debrief_of
from tests.games import CAPITOL, on_the_road, played, put
from tests.plot_faults import plot_faults

GRUELLING = (
    put("journey/overlays/balanced.json victory_miles", 600),
    put("finale.json boss distance_required", 600),
    put("finale.json boss min", 0.8),
    put("finale.json boss max", 0.8),
    put("crew.json paces blitz modifiers", {"daily": {"sanity": -5}}),
    put("crew.json diets scraps modifiers", {"daily": {"sanity": -5}}),
)
"""An empty road to a boss that is beaten 4 times in 5, where Blitz and Scraps slowly kill."""


def holding(name, setting="pace", until_day=100):
    state = on_the_road(*GRUELLING, leg_days=7)
    advance(state)
    return finish(state, 1, Hold(setting, name, until_day))


def turns_of(run):
    return list(decisions_of(run.game, run.seed, run.intents))


def stretches_in(found):
    return [point for point in found.turning_points if point.kind == "stretch"]


@pytest.mark.parametrize(("setting", "name"), [("pace", "blitz"), ("diet", "scraps")])
def test_a_setting_that_was_held_to_the_death_is_named_as_one_decision(setting, name):
    run = holding(name, setting)
    found = debrief_of(run)
    [point] = stretches_in(found)
    assert (point.setting, point.held, point.last_day) == (setting, name, run.day)
    assert point.points == pytest.approx(-80, abs=20)
    assert point.text == (
        f"Holding {name.capitalize()} from day {point.day} to day {run.day} "
        f"cost about {-point.points} points."
    )
    assert found.turning_points == (point,)
    assert found.verdict.startswith("This run turned on its decisions.")
    assert not plot_faults(found, run)


def test_a_suspect_stretch_that_did_no_harm_is_not_named():
    run = holding("blitz", until_day=15)
    assert suspect_stretches(turns_of(run))
    assert not stretches_in(debrief_of(run))


def test_a_rollout_holds_a_setting_only_until_its_day():
    run = holding("blitz")
    state, rollouts = turns_of(run)[2].state, rollouts_for(run.game)
    brief, whole = (Hold("pace", "blitz", day) for day in (state.day + 1, run.day))
    chances = [rollouts.chance_holding(state, hold, 1) for hold in (None, brief, whole)]
    assert chances == pytest.approx([0.8, 0.8, 0])


@pytest.mark.parametrize("seed", range(5))
def test_good_play_is_not_even_suspected(seed):
    assert not suspect_stretches(turns_of(finish(start(Game(CAPITOL), seed), seed)))


def test_a_setting_that_an_option_changed_is_the_one_that_was_held():
    turns = (turn for seed in range(20) for turn in turns_of(played(seed)))
    turn = next(each for each in turns if each.resolved.choice.sets)
    setting, value = turn.resolved.choice.sets
    assert turn.held(setting).id == value


def test_the_sentence_on_a_fork_speaks_of_the_way_taken():
    turns = turns_of(finish(start(Game(CONVOY), 1), 1))
    fork = next(each for each in turns if each.resolved.prompt.kind == "fork")
    other = next(option for option in fork.options if option != fork.chosen)
    text = wording.decision_text(fork, other, -20)
    assert f"taking the way “{fork.resolved.choice.label}” cost about 20 points" in text

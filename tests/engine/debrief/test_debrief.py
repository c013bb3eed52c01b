import pytest

from engine.debrief import analysis, decision_samples
from engine.debrief.clear_best import clearly_best
from engine.debrief.decision_samples import decisions_of
from engine.debrief.errors import DebriefError
from engine.debrief.rollouts import Rollouts
from engine.debrief.smoothing import smoothed
from engine.estimates import Mean
from engine.pack.game import Game
from engine.rules.intents import Intent
from engine.rules.mechanics.mystery import all_solutions
from engine.rules.model.rng import Streams
from engine.rules.play import advance, start
from tests.games import CAPITOL, choose, on_the_road, one_card, option, played, put

SHORT = (
    put("journey/overlays/balanced.json victory_miles", 40),
    put("finale.json boss distance_required", 40),
    put("finale.json boss min", 0.8),
    put("finale.json boss max", 0.8),
)
COIN = option("leap", check={"target": 11}, failure={"text": "You fall.", "ending": "Wrecked"})


def short_run(answer, seed=1):
    """Two or three days with a fatal coin on offer, and then a boss that is beaten 4 times in 5."""
    state = on_the_road(*SHORT, one_card(COIN, option("walk")), seed=seed)
    advance(state)
    choose(state, answer)
    while state.prompt:
        choose(state, state.prompt.default)
    return state


def debrief_of(state):
    return analysis.debrief(state.game, state.seed, state.intents)


def test_a_needless_gamble_is_named_at_its_exact_cost_even_when_it_came_off():
    lucky = next(run for seed in range(20) if (run := short_run("leap", seed)).ending.won)
    found = debrief_of(lucky)
    [mistake] = [point for point in found.turning_points if point.kind == "decision"]
    assert (mistake.turn, mistake.points, mistake.better) == (3, -40, "walk")
    assert mistake.text == "Day 1 (A Card): “Leap” cost about 40 points, against “Walk”."
    assert found.decisions[2].options == {"leap": 0.4, "walk": 0.8}
    assert found.decisions[2].roll_luck == 0.5
    assert [decision.clearly_best for decision in found.decisions[:3]] == [None, None, "walk"]


def test_a_sound_run_that_lost_the_last_roll_is_put_down_to_luck():
    unlucky = next(run for seed in range(40) if not (run := short_run("walk", seed)).ending.won)
    found = debrief_of(unlucky)
    [point] = found.turning_points
    assert (point.kind, point.points, found.luck_decided) == ("luck", -80, True)
    assert found.verdict == "Luck decided this run. No decision stands out from the noise."


def test_a_future_owes_nothing_to_what_the_crew_could_not_know():
    run = played(8)
    at = list(decisions_of(run.game, run.seed, run.intents))[4]
    twin = at.state.copy()
    twin.streams = Streams.from_seed(99)
    twin.solution = next(each for each in all_solutions(twin.case) if each != twin.solution)
    rollouts = Rollouts(run.game, max_work=10_000)
    ours, theirs = ([rollouts.chance(s, at.chosen, n) for n in range(4)] for s in (at.state, twin))
    assert ours == theirs
    assert len(set(ours)) > 1


def test_a_run_that_is_not_over_is_refused():
    state = start(Game(CAPITOL), 1)
    with pytest.raises(DebriefError, match="not over"):
        analysis.debrief(state.game, 1, [Intent("choose", "intern")])


def test_the_work_is_bounded(monkeypatch):
    monkeypatch.setattr(analysis, "MAX_WORK", 100)
    with pytest.raises(DebriefError, match="too long to debrief"):
        debrief_of(played(8))


def test_the_curve_loses_its_noise_and_keeps_its_jumps():
    estimates = [Mean.of((middle - 0.05, middle + 0.05)) for middle in (0.5, 0.6, 0.1, 0.2)]
    assert smoothed(estimates, jumps=()) == pytest.approx([0.55, 0.55, 0.15, 0.15])
    assert smoothed(estimates, jumps={0}) == pytest.approx([0.5, 0.6, 0.15, 0.15])


def test_a_decision_never_costs_more_than_the_curve_had(monkeypatch):
    """Even where the policy itself would have blundered."""
    monkeypatch.setattr(
        decision_samples,
        "good_play",
        lambda _: lambda _, prompt, __: [Intent("choose", prompt.choices[0].id)],
    )
    found = debrief_of(short_run("leap"))
    assert found.decisions[2].chance == 0.8


@pytest.mark.parametrize(
    ("samples", "best"),
    [
        pytest.param({"a": [0.1, 0.8] * 2, "b": [0.3, 1] * 2}, "b", id="ahead in every future"),
        pytest.param({"a": [0.9] * 2, "b": [0] * 2}, None, id="two futures that agree"),
        pytest.param({"a": [0.9] * 32, "b": [0] * 32, "c": [0] * 3}, None, id="a rival barely met"),
        pytest.param({"a": [0.9, 0.9, 0.9, 0.2], "b": [0] * 4}, None, id="a few that differ"),
        pytest.param({"a": [1, 1, 0] * 4, "b": [0, 0, 1] * 4}, None, id="a wide, noisy lead"),
        pytest.param({"a": [0.59] * 16, "b": [0.5] * 16}, None, id="a sure, narrow lead"),
        pytest.param({"a": [0.9] * 8, "b": [0.9] * 8, "c": [0] * 8}, None, id="two as good"),
        pytest.param({"a": [0.9] * 8}, None, id="no choice"),
    ],
)
def test_an_option_is_clearly_best_only_by_a_wide_and_sure_lead_over_every_other(samples, best):
    assert clearly_best(samples) == best

import pytest

from engine.lab.replay_check import check_replay
from engine.lab.trials import LabError, play_steps, play_trial, record_trial
from engine.lab.variety import RunStory, VarietyStatistics
from engine.pack.game import Game
from engine.players.policies import POLICIES
from engine.rules.model.events import DayRecord
from engine.rules.play import start
from tests.adventures import ADVENTURES, CONVOY, DOOR, INQUIRY
from tests.engine.lab.samples import changed
from tests.games import CAPITOL, WHITEOUT

PACKS = {"capitol": CAPITOL, "whiteout": WHITEOUT, **ADVENTURES}


def runs(pack, count, policy="random"):
    """Yield the final state, the steps and the trial of each run."""
    game = Game(pack)
    for seed in range(count):
        state = start(game, seed)
        played = list(play_steps(state, policy))
        yield state, played, record_trial(state, policy, played)


@pytest.mark.parametrize("name", PACKS)
def test_a_lean_trial_equals_a_detailed_one_and_its_replay(name):
    for state, played, trial in runs(PACKS[name], 8):
        assert play_trial(start(state.game, state.seed), "random") == trial
        kinds = [e.kind for step in played for e in step.events if isinstance(e, DayRecord)]
        moving = (kinds.count("Travel"), kinds.count("Partial"))
        assert (trial.row.travel_days, trial.row.partial_days) == moving
        assert trial.warned
    check_replay(Game(PACKS[name]), "casual", 0)


def test_a_run_is_lost_to_a_roll_only_if_a_failed_check_ended_it():
    found = {(steps[-1].answer, t.row.won, t.row.lost_to_roll) for _, steps, t in runs(DOOR, 40)}
    assert found == {("leave", 0, 0), ("wait", 1, 0), ("lift", 1, 0), ("lift", 0, 1)}


def test_a_crossing_counts_as_a_roll_and_the_bosss_last_roll_does_not():
    pack = changed(CONVOY, {"party fall": None})
    found = {(t.row.ending, t.row.lost_to_roll, t.at_a_crossing) for _, _, t in runs(pack, 80)}
    assert {each for each in found if each[0] in ("Drowned", "Unsold", "Sick")} == {
        ("Drowned", 1, True),
        ("Unsold", 0, False),
        ("Sick", 0, False),
    }


@pytest.mark.parametrize(
    ("pack", "values", "ending"),
    [
        (INQUIRY, {}, "Wrong"),
        (INQUIRY, {"calendar last_day": 1}, "Wrong"),
        (INQUIRY, {"calendar": {"last_day": 2, "label": "Late", "ending": "Shaken"}}, "Shaken"),
        (DOOR, {"scenes study options wait when": {"from_day": 5}}, "GaveUp"),
    ],
    ids=["secret endings", "the calendar's scene", "out of time", "giving up"],
)
def test_an_ending_that_an_option_showed_is_warned(pack, values, ending):
    lost = [t for _, _, t in runs(changed(pack, values), 30) if t.row.ending == ending]
    assert lost
    assert all(trial.warned for trial in lost)


def test_a_story_that_just_stops_is_unwarned_even_after_a_risky_option():
    pack = changed(DOOR, {"scenes study options lift outcome": {"text": "Nothing follows."}})
    assert {t.warned for _, _, t in runs(pack, 40) if t.row.ending == "Unfinished"} == {False}


def test_the_replay_check_catches_a_policy_that_draws_from_the_runs_streams(monkeypatch):
    states = []

    def watched_start(game, seed):
        states.append(start(game, seed))
        return states[-1]

    def peek(*arguments):
        states[-1].streams.weather.random()
        return POLICIES["random"](*arguments)

    monkeypatch.setattr("engine.lab.replay_check.start", watched_start)
    monkeypatch.setitem(POLICIES, "peek", peek)
    with pytest.raises(LabError, match="Nothing was measured"):
        check_replay(Game(DOOR), "peek", 0)


def test_an_ambition_is_judged_among_the_runs_in_which_it_could_be_dealt():
    values = {"ambitions all dealt_when": {"visited": "pass"}, "ambitions all when": {"won": True}}
    played, variety = list(runs(changed(CONVOY, values), 20)), VarietyStatistics()
    variety.add_in_a_row(RunStory.of(state, steps) for state, steps, _ in played)

    wins = [trial.row.won for state, _, trial in played if "pass" in state.plot.places]
    assert 0 < variety.fulfilled["all"].count == len(wins) < 20
    assert variety.fulfilled["all"].value == pytest.approx(sum(wins) / len(wins))
    losses = [len(state.party.aboard) < len(state.party.members) for state, _, _ in played]
    assert variety.lost_a_character.value == pytest.approx(sum(losses) / 20)


def test_a_scene_that_a_standing_order_answers_is_met():
    pack = changed(DOOR, {"scenes study standing_order": ["wait"]})
    stories = [RunStory.of(state, steps) for state, steps, t in runs(pack, 10) if t.row.won]
    assert {story.scenes for story in stories} == {frozenset(("hall", "study"))}

from collections import Counter

from engine.lab.pacing import PacingStatistics, RunPacing
from engine.lab.variety import RunStory, VarietyStatistics
from engine.rules.model.events import DayRecord, SettingChanged
from tests.adventures import CONVOY, DOOR
from tests.engine.lab.test_trials import runs
from tests.games import CAPITOL, edited, one_card, option, put, quiet


def pacing_of(played):
    pacing = PacingStatistics()
    for state, steps, trial in played:
        pacing.add(RunPacing.of(state, steps, trial.row))
    return pacing


def test_each_day_counts_for_the_diet_on_which_it_was_played():
    played, days = list(runs(CAPITOL, 2, "plays-well")), Counter()
    for state, steps, _ in played:
        diet = state.game.usual_diet
        for event in (event for step in steps for event in step.events):
            if isinstance(event, SettingChanged) and event.setting == "diet":
                diet = event.to
            days[diet.id] += isinstance(event, DayRecord)
    assert len(days) > 1
    assert pacing_of(played).days_by_diet == days


def test_a_card_is_story_and_is_repetitive_once_it_is_asked_five_times():
    pack = edited(quiet, one_card(option("walk"), option("run")))
    [(state, steps, trial)] = runs(pack, 1)
    cards = [turn for turn, step in enumerate(steps, start=1) if step.prompt.kind == "card"]
    four, five = (RunPacing.of(state, steps[: cards[index]], trial.row) for index in (3, 4))
    assert ("card" in four.repeated, "card" in five.repeated) == (False, True)
    # The choice of persona is story too, and the outfitting is not.
    assert five.story_votes == 6


def test_only_losses_short_of_the_goal_are_asked_whether_they_were_one_roll():
    leap = option("leap", check={"target": 11}, failure={"text": "No.", "ending": "Wrecked"})
    short = (
        put("journey/overlays/balanced.json victory_miles", 40),
        put("finale.json boss distance_required", 40),
    )
    pacing = pacing_of(runs(edited(quiet, *short, one_card(leap, option("walk"))), 20))
    assert pacing.lost_to_roll.value == 1
    assert 0 < pacing.votes_to_goal.total() == 20 - pacing.lost_to_roll.count


def test_a_pack_of_scenes_is_all_story_and_has_no_pace():
    pacing = pacing_of(runs(DOOR, 5))
    assert pacing.story_votes == pacing.votes
    assert not pacing.days_by_pace


def test_the_accused_is_not_counted_among_the_characters_lost_in_other_ways():
    played, variety = list(runs(CONVOY, 20)), VarietyStatistics()
    variety.add_in_a_row(RunStory.of(state, steps) for state, steps, _ in played)
    assert 0 < variety.lost_one_unaccused.value < variety.lost_a_character.value

import re

import pytest

from engine.pack.game import Game, Settings
from engine.rules.model.dice import Attempt, Bonus
from engine.rules.play import advance, start
from engine.rules.view import view
from engine.story.formatting import percent, roll_text
from engine.story.narrator import Narrator
from tests.games import (
    CAPITOL,
    CELLS,
    choose,
    files,
    on_the_road,
    one_card,
    option,
    put,
    wild_turns,
)


def page_after(state):
    events = advance(state)
    return Narrator(state.game, state.seed).tell(view(state), events)


@pytest.mark.parametrize("seed", range(40))
def test_every_page_is_whole_and_shows_every_danger(seed):
    state = start(Game(CAPITOL, Settings(*CELLS[seed % len(CELLS)])), seed)
    narrator = Narrator(state.game, seed)
    for _, _, events in wild_turns(state, seed):
        seen = view(state)
        page = narrator.tell(seen, events)
        assert not re.search(r"\{place|'None'|None\w|[^.] None ", repr(page).replace("=None", ""))
        assert all(line.text for line in page.story)
        assert all(line.text for line in page.brief)
        if state.prompt:
            deadly = ["☠" in entry.text for entry in page.question.options.entries]
            assert deadly == [choice.risk > 0 for choice in state.prompt.choices]
            fatal = " ".join(warning for warning in page.warnings if "☠" in warning).lower()
            assert bool(fatal) == bool(state.prompt.clocks)
            for clock in state.prompt.clocks:
                assert (state.game.meters[clock.meter].noun if clock.meter else "adjourns") in fatal
            dangers = [band.label for band in seen.bands.values() if band.danger]
            assert all(label in " ".join(page.warnings) for label in dangers)


def test_a_roll_lists_its_die_face_modifiers_target_and_verdict():
    bonuses = (Bonus("charm", 3), Bonus("hungry", -1))
    over = Attempt("over", 20, "charm", 12, bonuses).roll(0.5)
    under = Attempt("under", 100, "charm", 40, bonuses).roll(0.425)
    assert (
        roll_text(Game(CAPITOL), over) == "d20: 11 + 3 charm − 1 hungry = 13, needing 12: success"
    )
    assert (
        roll_text(Game(CAPITOL), under)
        == "d100: 43, needing at most 40 + 3 charm − 1 hungry = 42: failure"
    )


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(percent, (0, 0.001, 0.999, 1))) == ["0%", "1%", "99%", "100%"]


def test_quiet_days_are_told_together():
    [line] = page_after(on_the_road()).story
    assert line.lead == "Days 1–7 · 109 mi"


def test_a_forecast_allows_for_the_food_running_out():
    state = on_the_road(put("crew.json personas 0 modifiers", {"breakdown": 0}), leg_days=1)
    state.stock["supplies"] = 2
    page = page_after(state)
    assert "food for 1 day" in page.settings["pace"]["steady"].text
    assert re.search(r"food", " ".join(page.warnings), re.IGNORECASE)


def test_a_pack_may_rename_the_day():
    page = page_after(on_the_road(put("pack.json words", {"day": "watch", "days": "watches"})))
    assert page.story[0].lead.startswith("Watches 1–7")
    assert page.position.startswith("Watch 7")


def test_a_delay_that_would_make_the_crew_late_says_so():
    crossing = files()["route.json"]["route"]["crossings"][0] | {"mile": 1}
    crossing["round"]["delay"]["days"] = 30
    typical = put("route.json route typical_progress", 0.9)
    page = page_after(on_the_road(put("route.json route crossings", [crossing]), typical))
    assert (
        page.question.options["round"].text == "lose 14½ days, ⚠ misses the deadline at this pace"
    )


def test_a_crossings_odds_are_told_in_three_parts():
    crossing = files()["route.json"]["route"]["crossings"][0] | {"mile": 1}
    page = page_after(on_the_road(put("route.json route crossings", [crossing])))
    assert page.question.options["chance"].text == (
        "66% through; 24% detour, lose ½–1½ days; ☠ 10% ends the run"
    )


def test_a_note_that_will_lapse_does_not_slow_the_whole_forecast():
    state = on_the_road(put("road.json notes limping modifiers", {"miles": 0.5}))
    before = view(state).forecast.days_to_go
    state.notes["limping"] = state.day + 6
    state.refresh_influences()
    assert view(state).forecast.days_to_go == pytest.approx(before + 3)


def test_a_cost_says_how_much_there_is_of_what_the_meters_leave_out():
    costs = option("share", cost={"supplies": 5}), option("feast", cost={"supplies": 30})
    question = page_after(on_the_road(one_card(*costs, option("wait")))).question
    assert question.options["share"].text == "−5 food (of 20)"
    assert question.locked == "“Feast” needs 30 food (you have 20)"


def test_a_crossing_shows_its_roll():
    crossing = files()["route.json"]["route"]["crossings"][0] | {"mile": 1}
    state = on_the_road(put("route.json route crossings", [crossing]))
    advance(state)
    draw = state.copy().streams.crossing.random()
    events = choose(state, "chance")
    roll = Narrator(state.game, 1).tell(view(state), events).recap.roll
    assert roll == f"{int(draw * 1000) / 10:g} of 100: under 66 is through, 90 up is ☠"

"""Endings that conditions choose, epilogues, ambitions, and the score."""

import pytest

from engine.rules.mechanics.plot import ambitions_fulfilled, ambitions_to_deal, epilogue
from engine.rules.mechanics.score import keeps_score, score
from engine.rules.play import start
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    LOST,
    WON,
    calendar,
    game_of,
    hub,
    ids,
    meter,
    named,
    option,
    run_of,
    scene,
    take,
)
from tests.games import choice

COINS = [named("coins")]
ENDINGS = [
    WON | {"id": "Rich", "when": {"at_least": {"coins": 10}}},
    WON | {"when": {"at_least": {"coins": 1}}},
    LOST,
]


@pytest.mark.parametrize(("coins", "ending"), [(10, "Rich"), (9, "Won"), (0, "Lost")])
def test_finishing_takes_the_first_ending_that_holds_after_the_effect(coins, ending):
    end = option("end", change={"coins": coins}, finish=True)
    state = run_of(hub(end), meters=COINS, endings=ENDINGS)
    assert choice(state, "end").outcomes[0].ending == ending
    take(state, "end")
    assert state.ending.id == ending


def test_a_win_is_no_risk_and_a_gamble_shows_both_its_chances():
    dare = option("dare", check={"target": 6}, ending="Won", failure={"ending": "Lost"})
    state = run_of(hub(dare))
    assert (choice(state, "win").risk, choice(state, "win").victory) == (0, 1)
    assert (choice(state, "dare").risk, choice(state, "dare").victory) == (0.25, 0.75)
    assert state.prompt.default == "wait"


def test_filling_a_goal_meter_is_shown_as_a_win_and_wins_at_once():
    hope = named("hope", max=5, goal="Won")
    state = run_of(hub(option("pray", change={"hope": 5})), meters=[hope])
    assert choice(state, "pray").victory == 1
    take(state, "pray")
    assert (state.ending.id, state.day) == ("Won", 0)


def test_a_written_win_stands_although_it_spends_a_fatal_meter():
    state = run_of(hub(option("leap", change={"health": -20}, ending="Won")), meters=[meter()])
    take(state, "leap")
    assert state.ending.id == "Won"


def test_a_loss_that_every_option_brings_stops_short_the_first_time():
    blows = [option(name, change={"health": -20}, goto="pit") for name in ("left", "right")]
    state = run_of(scene("pit", *blows), meters=[meter()])
    assert choice(state, "left").risk == 0
    take(state, "left")
    assert (view(state).levels["health"], choice(state, "left").risk) == (1, 1)


def test_the_epilogue_tells_every_line_that_holds_and_then_each_characters_fate():
    lines = ["Time passes.", *({"text": f"{won}.", "when": {"won": won}} for won in (True, False))]
    general = [{"text": "{who} was ill.", "when": {"fate": "ill"}}, "{who} went home."]
    people = [named(name, job="cook") for name in ("ada", "bo", "cy")]
    people[2]["epilogue"] = "{They} stayed."
    state = run_of(
        hub(option("drop", remove="ada", fate="ill")),
        epilogue=lines,
        characters=people,
        party={"epilogue": general},
    )
    take(state, "drop", "win")
    told = "Time passes. True. Ada was ill. Bo went home. They stayed."
    assert " ".join(epilogue(view(state))) == told


def test_ambitions_are_dealt_while_they_fit_and_judged_only_at_the_ending():
    ambitions = [
        {"id": "quick", "title": "Quick", "when": {"until_day": 0}, "dealt_when": {"until_day": 0}},
        {"id": "slow", "title": "Slow", "when": {"from_day": 1}},
    ]
    state = run_of(hub(), ambitions=ambitions)
    assert ids(ambitions_to_deal(view(state))) == ["quick", "slow"]
    take(state, "wait")
    assert (ids(ambitions_to_deal(view(state))), ambitions_fulfilled(view(state))) == (["slow"], [])
    take(state, "win")
    assert ids(ambitions_fulfilled(view(state))) == ["slow"]


@pytest.mark.parametrize(("last", "points"), [("win", 100 + 2 * 9 + 3 * 4 + 50), ("lose", 50)])
def test_banked_stock_scores_however_the_run_ends_and_the_rest_only_in_a_win(last, points):
    state = run_of(
        hub(option("lose", ending="Lost")),
        endings=[WON | {"points": 100}, LOST],
        meters=[named("loot", start=4), named("gold", start=5)],
        calendar=calendar(10),
        score={"per_day_to_spare": 2, "stock": {"loot": 3}, "banked": {"gold": 10}},
    )
    take(state, "wait", last)
    assert score(view(state)) == points


def test_a_pack_without_points_keeps_no_score():
    assert not keeps_score(game_of(hub()))
    assert keeps_score(game_of(hub(), endings=[WON | {"points": 1}]))


def test_each_face_of_the_die_leads_where_the_option_said():
    dare = option("dare", check=EVEN, ending="Won", failure={"ending": "Lost"})
    game, endings = game_of(hub(dare)), {}
    for seed in range(150):
        state = start(game, seed)
        resolved, *_ = take(state, "dare")
        endings[resolved.roll.face] = state.ending.id
    assert endings == {face: "Won" if face >= 11 else "Lost" for face in range(1, 21)}

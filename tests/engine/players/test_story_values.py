"""How the valuation weighs wins, evidence, characters, ways and points."""

import pytest

from engine.pack.game import Game
from engine.players.values.option_value import choice_value
from engine.players.values.state_value import StateValue
from engine.rules.mechanics.mystery import chance_of_guilt
from engine.rules.play import start
from engine.rules.view import view
from tests.adventures import CONVOY, DELVE, DOOR, INQUIRY
from tests.engine.players.stories import after, game_of, quick_choice
from tests.engine.rules.adventures import small_packs as small
from tests.games import choice, choose, option, put

GAMBLE = {"outcome": {"ending": "Key"}, "failure": {"text": "No.", "ending": "Home"}}
BRANN_AND_ISA = put("pack.json characters wen weight", 0)


def value(state, name):
    return choice_value(StateValue(view(state)), choice(state, name))


def test_a_gamble_waits_while_something_is_left_to_try_and_the_best_one_is_then_taken():
    options = [
        option("poor", check={"target": 17}, **GAMBLE),
        option("fair", check={"target": 9}, **GAMBLE),
        option("pace"),
        option("search", outcome={"note": "map"}),
    ]
    game = game_of(
        DOOR,
        put("pack.json scenes study options", options),
        put("pack.json scenes study hub", True),
        put("pack.json notes", [{"id": "map", "label": "A map"}]),
    )
    state = after(game, "enter")
    while state.prompt:
        choose(state, quick_choice(state))
    made = [intent.value for intent in state.intents]
    assert (made[1], made[-1]) == ("search", "fair")
    assert len(made) <= 4


def test_a_way_into_a_scene_is_valued_by_what_the_scene_offers():
    trap = [option(name, outcome={"ending": "Home"}) for name in ("sit", "stand")]
    cellar = {"id": "cellar", "title": "Cellar", "text": "Dark.", "options": trap}
    game = game_of(
        DOOR,
        put("pack.json scenes hall options 1", option("down", outcome={"goto": "cellar"})),
        put("pack.json scenes hall default", "down"),
        lambda documents: documents["pack.json"]["scenes"].append(cellar),
    )
    assert quick_choice(start(game, 0)) == "enter"


@pytest.mark.parametrize("seed", range(4))
def test_evidence_comes_before_the_accusation_which_names_the_likeliest_suspect(seed):
    state = start(Game(INQUIRY), seed)
    while state.prompt.kind != "accusation":
        choose(state, quick_choice(state))
    assert state.case.clues
    guilt = {each.id: chance_of_guilt(view(state), each) for each in state.case.suspects}
    assert guilt[quick_choice(state)] == max(guilt.values()) > 0.5


def test_no_day_is_spent_that_a_fatal_meter_would_not_outlast():
    state = after(game_of(INQUIRY, put("pack.json meters nerve start", 1)), "yard")
    assert quick_choice(state) == "back"


def test_the_least_useful_character_takes_the_fall():
    game = game_of(
        DELVE,
        put("pack.json characters brann weight", 0),
        put("pack.json scenes store options grab check target", 40),
        put("pack.json scenes store options grab failure ending", "Buried"),
        put("pack.json scenes store options grab failure hurt", None),
    )
    runs = (after(game, "descend", "store", "grab", seed=seed) for seed in range(5))
    assert quick_choice(next(run for run in runs if run.prompt.kind == "fall")) == "wen"


def test_a_knack_is_saved_when_an_ordinary_option_does_as_well():
    game = game_of(
        DELVE,
        BRANN_AND_ISA,
        put("pack.json characters isa knack options pocket at", ["store"]),
        put("pack.json scenes store options 0", option("take", {"loot": 2})),
    )
    state = after(game, "descend", "store")
    assert value(state, "take") > value(state, "pocket") > value(state, "pass")


def test_losing_a_character_is_worse_than_an_injury_which_is_worse_than_nothing():
    options = [option("lose", outcome={"remove": "who"}), option("hurt", outcome={"hurt": "who"})]
    game = game_of(DELVE, put("pack.json scenes store options", [*options, option("pass")]))
    state = after(game, "descend", "store")
    assert value(state, "lose") < value(state, "hurt") < value(state, "pass")


@pytest.mark.parametrize(("food", "way"), [(9, "crypt"), (4, "hall")])
def test_a_crew_explores_until_its_food_only_just_reaches_home(food, way):
    game = game_of(
        DELVE, put("pack.json characters brann weight", 0), put("pack.json meters food start", food)
    )
    assert quick_choice(after(game, "descend", "store", "pass")) == way


def test_a_certain_win_is_put_off_for_points_and_loot_is_banked():
    assert quick_choice(start(Game(DELVE), 0)) == "descend"
    assert value(start(game_of(DELVE, put("pack.json items loot start", 2)), 0), "bank") > 0


@pytest.mark.parametrize(("food", "way"), [(10, "low"), (40, "high")])
def test_a_fork_is_judged_by_its_days_and_by_the_food_needed_to_reach_a_town(food, way):
    game = game_of(
        CONVOY,
        put("pack.json meters food start", food),
        put("pack.json route links 0 terrain", "highway"),
        put("pack.json route links 0 hazard", None),
    )
    assert quick_choice(start(game, 0)) == way


@pytest.mark.parametrize(
    ("when", "best"),
    [({"note": "done"}, "try"), ({"not": {"note": "done"}}, "skip"), ({"no_note": "done"}, "skip")],
)
def test_a_risk_is_taken_for_a_note_that_winning_needs_and_not_for_one_that_bars_it(when, best):
    gamble = small.option("try", check=small.EVEN, note="done", failure={"ending": "Lost"})
    last = small.scene("finale", small.option("a", finish=True), small.option("b", finish=True))
    state = small.run_of(
        small.scene("start", small.option("skip"), gamble),
        last,
        route=small.road(3),
        notes=[small.named("done")],
        endings=[small.WON | {"when": when}, small.LOST],
    )
    assert quick_choice(state) == best

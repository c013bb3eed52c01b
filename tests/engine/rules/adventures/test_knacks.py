"""A knack adds an option of its own, once in each act."""

import pytest

from engine.rules.model.events import ActBegan
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    START,
    finale,
    hub,
    named,
    of_kind,
    offered,
    option,
    place,
    road,
    run_of,
    scene,
    take,
)
from tests.games import choice

ACTS = [named("one"), named("two")]


def gifted(name, *options, **fields):
    options = options or [option(name, at=["scene"])]
    knack = {"label": "Knack", "text": "It helps.", "options": list(options)}
    return named(name, job="cook", knack=knack, **fields)


def test_a_knack_is_spent_by_choosing_it_and_comes_back_only_with_a_later_act():
    acts = [option(name, act=name) for name in ("one", "two")]
    state = run_of(hub(*acts), characters=[gifted("ada")], acts=ACTS)
    take(state, "wait", "ada", "one")
    assert "ada" not in offered(state)
    assert [each.act.id for each in of_kind(take(state, "two"), ActBegan)] == ["two"]
    assert not of_kind(take(state, "ada", "one", "two"), ActBegan)
    assert "ada" not in offered(state)


def test_a_prompt_has_at_most_two_knacks():
    state = run_of(hub(), characters=[gifted(name) for name in ("ada", "bo", "cy")])
    assert offered(state) == ["wait", "win", "ada", "bo"]
    take(state, "ada")
    assert offered(state) == ["wait", "win", "bo", "cy"]


def test_a_knack_is_not_the_default_even_if_it_alone_is_safe():
    gambles = [option(name, check=EVEN, failure={"ending": "Lost"}) for name in ("left", "right")]
    state = run_of(scene("pit", *gambles), characters=[gifted("ada")])
    assert (offered(state), state.prompt.default) == (["left", "right", "ada"], "left")


def test_an_option_written_for_the_prompt_beats_one_for_its_kind():
    ada = gifted("ada", option("usual", at=["scene"]), option("special", at=["room"]))
    room = scene("room", option("back"), option("out"))
    state = run_of(hub(option("visit", goto="room")), room, characters=[ada])
    assert offered(state)[-1] == "usual"
    take(state, "visit")
    assert offered(state) == ["back", "out", "special"]


def test_a_knack_is_priced_like_any_option_and_rolled_by_its_owner():
    trick = option("trick", at=["hub"], cost={"coins": 2}, check=EVEN, failure={})
    people = [gifted("ada", trick), named("bo", job="ace", modifiers={"dice": {"all": 5}})]
    earn = option("earn", change={"coins": 2})
    state = run_of(hub(earn), characters=people, meters=[named("coins")])
    assert "trick" not in offered(state)
    take(state, "earn")
    priced = choice(state, "trick")
    assert (priced.cost, priced.attempt.chance) == ((("coins", -2),), 0.5)
    assert priced.attempt.by.id == priced.knack_of.id == "ada"


def test_a_knack_goes_with_its_character():
    state = run_of(hub(option("drop", remove="ada")), characters=[gifted("ada")])
    take(state, "drop")
    assert "ada" not in offered(state)


def test_a_knack_that_leads_nowhere_returns_to_the_scene_that_the_story_needs():
    state = run_of(finale(), characters=[gifted("ada")])
    take(state, "ada")
    assert (state.ending, offered(state)) == (None, ["win", "lose"])


@pytest.mark.parametrize(("at", "next_subject"), [("scene", "start"), ("start", "finale")])
def test_only_a_knack_that_was_written_for_a_scene_gets_the_crew_past_it(at, next_subject):
    state = run_of(
        START, finale(), route=road(3), characters=[gifted("ada", option("ada", at=[at]))]
    )
    take(state, "ada")
    assert state.prompt.subject == next_subject


def test_a_knack_takes_up_a_round_against_the_boss_and_each_character_adds_to_the_odds():
    rounds = [scene(name, option("sit"), option("quit", remove="ada")) for name in ("one", "two")]
    boss = {"label": "Odds", "arrival": "Here.", "win": "Won", "loss": "Lost", "rounds": rounds}
    state = run_of(
        START,
        route={"length": 2, "places": [place("first", scene="start")]},
        boss=boss | {"base": 0.2, "per_character": 0.1},
        characters=[gifted("ada", option("ada", at=["boss"], odds=0.25)), named("bo", job="cook")],
    )
    take(state, "go")
    odds = {each.id: each.outcomes[0].win_chance for each in state.prompt.choices}
    assert odds == pytest.approx({"sit": 0.4, "quit": 0.3, "ada": 0.65})
    take(state, "ada")
    assert state.prompt.subject == "two"

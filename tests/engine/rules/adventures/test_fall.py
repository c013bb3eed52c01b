"""Taking the fall: a failed roll costs a character in place of the run."""

import pytest

from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    HOPELESS,
    START,
    hub,
    ids,
    meter,
    named,
    offered,
    option,
    road,
    run_of,
    scene,
    take,
)
from tests.games import choice


def leap(**failure):
    return option("leap", check=HOPELESS, ending="Won", failure=failure or {"ending": "Lost"})


def falling(*scenes, names=("ada", "bo", "cy"), fall=None, **fields):
    people = [named(name, job="cook") for name in names]
    return run_of(
        *scenes, characters=people, party={"fall": fall or {}}, meters=[meter()], **fields
    )


def stakes(state, name="leap"):
    return choice(state, name).risk, choice(state, name).fall_risk


def test_the_option_says_which_it_would_cost_and_the_crew_then_picks_who():
    state = falling(hub(leap()), fall={"times": 2})
    assert (stakes(state), state.prompt.default) == ((0, 1), "wait")
    take(state, "leap")
    assert (state.prompt.kind, offered(state)) == ("fall", ["ada", "bo", "cy"])
    take(state, "bo", "leap", "ada")
    assert (state.party.fates, stakes(state)) == ({"bo": "fell", "ada": "fell"}, (1, 0))
    take(state, "leap")
    assert state.ending.id == "Lost"


def test_the_last_character_falls_without_a_vote_and_then_nobody_can():
    state = falling(hub(leap()), names=["ada"], fall={"times": 2})
    take(state, "leap")
    assert (state.party.aboard, stakes(state)) == ((), (1, 0))


def test_the_fall_is_allowed_only_while_its_condition_holds():
    state = falling(hub(leap()), fall={"when": {"from_day": 1}})
    assert stakes(state) == (1, 0)
    take(state, "wait")
    assert stakes(state) == (0, 1)


def test_nobody_takes_the_fall_for_a_loss_that_was_chosen_without_a_roll():
    assert stakes(falling(hub(option("quit", ending="Lost"))), "quit") == (1, 0)


@pytest.mark.parametrize("ends", [{}, {"ending": "Lost"}, {"finish": True}])
def test_a_fall_leaves_a_fatal_meter_short_of_its_worst(ends):
    state = falling(hub(leap(change={"health": -20}, **ends)))
    take(state, "leap", "ada")
    assert view(state).levels["health"] == 1


def test_a_story_without_a_route_or_a_hub_goes_on_from_the_same_scene():
    state = falling(scene("pit", leap(), option("climb", ending="Won")))
    take(state, "leap", "ada")
    assert (state.prompt.subject, ids(state.party.aboard)) == ("pit", ["bo", "cy"])


def test_a_fall_at_the_end_of_the_road_does_not_leave_the_story_unfinished():
    last = scene("finale", leap(), option("climb", ending="Won"))
    state = falling(START, last, route=road(2))
    take(state, "go", "leap")
    if state.prompt:
        take(state, "ada")
        assert state.prompt.subject == "finale"
    else:
        assert state.ending.id == "Lost"

"""Drawing the party, who attempts a check, and hurting, healing, losing and adding characters."""

import pytest

from engine.rules.play import start
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    game_of,
    hub,
    ids,
    named,
    offered,
    option,
    run_of,
    scene,
    take,
)
from tests.games import choice

PEOPLE = [
    named("ada", job="mechanic", modifiers={"dice": {"hands": 4}, "daily": {"coins": 1}}),
    named("bo", job="cook", traits=["local"], modifiers={"dice": {"hands": 1}}),
    named("cy", job="cook"),
    named("eli", job="drifter", weight=0),
]
COMMON = {"characters": PEOPLE, "dice": {"skills": ["hands"]}, "meters": [named("coins")]}


def party_run(*scenes, **fields):
    return run_of(*scenes, **COMMON | fields)


def mend(**check):
    return option("mend", check=EVEN | {"skill": "hands"} | check, failure={})


def attempt_of(state):
    attempt = choice(state, "mend").attempt
    return attempt.by and attempt.by.id, attempt.bonus


def test_the_party_is_redrawn_for_each_run_from_those_with_a_weight():
    game = game_of(hub(), **COMMON, party={"size": 2})
    parties = {tuple(ids(start(game, seed).party.aboard)) for seed in range(30)}
    assert parties == {("ada", "bo"), ("ada", "cy"), ("bo", "cy")}


@pytest.mark.parametrize(
    ("check", "singles_out", "expected"),
    [
        ({}, None, ("ada", 4)),
        ({}, "cy", ("cy", 0)),
        ({"who": "cook"}, None, ("bo", 1)),
        ({"who": "local"}, "cy", ("bo", 1)),
    ],
)
def test_a_check_falls_to_whom_it_names_or_the_scene_singles_out_or_the_ablest(
    check, singles_out, expected
):
    assert attempt_of(party_run(hub(mend(**check), who=singles_out))) == expected


def test_an_option_is_hidden_once_the_character_that_it_needs_is_gone():
    state = party_run(hub(mend(who="mechanic"), option("drop", remove="ada")))
    take(state, "drop")
    assert "mend" not in offered(state)


def test_a_hurt_character_rolls_worse_until_healed_and_is_lost_if_hurt_again():
    options = mend(who="ada"), option("hurt", hurt="ada", fate="ill"), option("heal", heal="anyone")
    hurt = named("hurt", modifiers={"dice": {"all": -2}})
    state = party_run(hub(*options), party={"hurt": hurt})
    take(state, "hurt")
    assert attempt_of(state) == ("ada", -2)
    take(state, "heal")
    assert attempt_of(state) == ("ada", 4)
    take(state, "hurt", "hurt")
    assert (view(state).party.hurt, view(state).party.fates) == ((), {"ada": "ill"})


def test_losing_everybody_costs_their_skills_and_modifiers_but_not_the_run():
    state = party_run(hub(mend(), option("drop", remove="everyone")))
    take(state, "wait", "drop", "wait")
    assert (state.ending, attempt_of(state), view(state).levels) == (None, (None, 0), {"coins": 1})


def test_an_option_shows_beforehand_whom_a_draw_would_take():
    game, lost = game_of(hub(option("drop", remove="cook")), **COMMON), set()
    for seed in range(12):
        state = start(game, seed)
        [change] = choice(state, "drop").outcomes[0].party
        take(state, "drop")
        assert list(state.party.fates) == [change.character.id]
        lost.add(change.character.id)
    assert lost == {"bo", "cy"}


@pytest.mark.parametrize(("most", "aboard"), [(4, ["ada", "bo", "cy", "eli"]), (3, None)])
def test_a_stranger_is_met_only_while_there_is_room_and_joins_once(most, aboard):
    card = scene("thumb", option("stop", join="who"), option("pass"), meets="drifter")
    party = {"size": 3, "max": most}
    state = party_run(hub(), cards=[card], encounters={"chance": 1}, party=party)
    take(state, "wait")
    if aboard:
        take(state, "stop", "wait")
    assert (state.prompt.subject, ids(state.party.aboard)) == ("hub", aboard or ["ada", "bo", "cy"])


def test_a_character_who_has_gone_never_joins_again():
    state = party_run(hub(option("drop", remove="ada"), option("call", join="ada")))
    take(state, "drop", "call")
    assert ids(state.party.aboard) == ["bo", "cy"]


def fevers(seed=1):
    """Return a run in which a fever for Ada or for Bo comes back three days later."""
    worse = scene("worse", option("nurse"), option("pray"), who="who", weight=0, title="{who}")
    press_on = option("on", follow_up={"card": "worse", "after": 3})
    scenes = [scene(name, press_on, option("no"), who=name) for name in ("ada", "bo")]
    options = option("ada", goto="ada"), option("bo", goto="bo"), option("drop", remove="ada")
    return party_run(hub(*options), *scenes, cards=[worse], seed=seed)


def test_a_follow_up_is_about_the_same_character():
    for seed in range(6):
        state = fevers(seed)
        take(state, "bo", "on", "wait", "wait", "wait")
        assert state.prompt.title == "Bo"


def test_two_pending_follow_ups_each_keep_their_own_character():
    state = fevers()
    take(state, "ada", "on", "wait", "bo", "on", "wait", "wait")
    first = state.prompt.title
    take(state, "nurse", "wait")
    assert (first, state.prompt.title) == ("Ada", "Bo")


def test_a_follow_up_is_dropped_when_its_character_is_gone():
    state = fevers()
    take(state, "ada", "on", "drop", "wait", "wait", "wait")
    assert (state.prompt.subject, view(state).threads) == ("hub", [])

"""What a pack leaves out draws nothing, shows nothing and offers no control."""

import pytest

from engine.errors import IllegalIntentError, PackError
from engine.pack.game import Game
from engine.rules.intents import Intent
from engine.rules.play import apply, start
from engine.rules.view import view
from tests.adventures import DOOR
from tests.engine.rules.adventures.small_packs import (
    START,
    calendar,
    finale,
    game_of,
    hub,
    meter,
    named,
    offered,
    road,
    run_of,
    take,
)
from tests.games import choose, days_in


def test_the_smallest_pack_is_played_to_its_ending_without_a_day_passing():
    state = start(Game(DOOR), 1)
    assert offered(state) == ["enter", "leave"]
    assert days_in(choose(state, "enter") + choose(state, "wait")) == []
    assert (state.ending.id, state.day, state.miles) == ("Key", 0, 0)


def test_its_view_shows_none_of_the_systems():
    seen = view(start(Game(DOOR), 1))
    systems = seen.pace, seen.diet, seen.persona, seen.weather, seen.season, seen.region
    assert set(systems) == {None}
    assert (seen.levels, seen.ahead, seen.prompt.clocks, seen.party.members) == ({}, (), (), ())
    assert (seen.win_chance, seen.forecast.target, seen.forecast.appetite) == (None, None, 0)


@pytest.mark.parametrize("setting", ["pace", "diet"])
def test_it_has_no_pace_or_diet_to_set(setting):
    with pytest.raises(IllegalIntentError):
        apply(start(Game(DOOR), 1), Intent(setting, "steady"))


def test_a_day_without_a_route_only_changes_the_meters_by_their_daily_amounts():
    state = run_of(hub(), meters=[meter(daily=-1), named("coins", start=4)])
    [day] = days_in(choose(state, "wait"))
    assert (day.kind, day.miles, day.weather, day.events) == ("NonTravel", 0, None, [])
    assert view(state).levels == {"health": 9, "coins": 4}


def test_a_bare_road_is_travelled_at_one_mile_a_day_without_a_vote():
    state = run_of(START, finale(), route=road(30))
    assert view(state).forecast.days_to_go == 30
    take(state, "go")
    assert (state.prompt.subject, state.day, state.miles) == ("finale", 30, 30)


def test_the_open_road_asks_every_leg_once_it_has_something_to_offer():
    camp = named("camp", outcome={"text": "You camp."}, cooldown=1, urgent_within={"health": 5})
    state = run_of(START, finale(), route=road(30), open_road={}, meters=[meter()], camps=[camp])
    take(state, "go")
    assert (state.day, offered(state)) == (7, ["drive", "camp"])


@pytest.mark.parametrize(
    ("pack_format", "count", "first_prompt"),
    [(2, 1, "scene"), (2, 2, "persona"), (1, 1, "persona")],
)
def test_a_lone_persona_is_taken_without_a_vote_in_format_2(pack_format, count, first_prompt):
    personas = [named(name, perk="Rich", text="Hello.", start={"coins": 7}) for name in "ab"]
    state = run_of(hub(), format=pack_format, personas=personas[:count], meters=[named("coins")])
    assert state.prompt.kind == first_prompt
    if first_prompt == "persona":
        take(state, "a")
    assert (state.prompt.subject, view(state).levels) == ("hub", {"coins": 7})


def test_a_calendar_that_ends_in_a_win_shows_no_clock():
    state = run_of(hub(), calendar=calendar(2, ending="Won"))
    assert state.prompt.clocks == ()
    take(state, "wait", "wait")
    assert (state.ending.id, state.day) == ("Won", 2)


@pytest.mark.parametrize(
    ("fields", "needed"),
    [
        ({"paces": [named("slow")]}, "route"),
        ({"diets": [named("lean")]}, "roles.food"),
        ({"party": {"fall": {}}}, "characters"),
        ({"meters": [meter()], "roles": {"vehicle": "health"}}, "route"),
    ],
)
def test_a_system_without_one_that_it_needs_is_refused(fields, needed):
    with pytest.raises(PackError, match=f'This needs "{needed}"'):
        game_of(hub(), **fields)

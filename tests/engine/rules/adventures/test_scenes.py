"""Going from scene to scene, coming back to a hub, and loops that would never end."""

import pytest

from engine.errors import PackError
from engine.rules.choices.resolve import MAX_STEPS
from engine.rules.model.events import Resolved, StoppedShort
from engine.rules.play import MAX_UNASKED_MOVES
from tests.engine.rules.adventures.small_packs import (
    START,
    calendar,
    finale,
    game_of,
    hub,
    link,
    meter,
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

NEVER = {"from_day": 5000}
ROOM = scene("room", option("back"), option("out", sets_out=True))


def test_a_run_opens_on_its_first_scene_unless_the_pack_names_another():
    assert run_of(hub(), finale()).prompt.subject == "hub"
    assert run_of(hub(), finale(), opening={"scene": "finale"}).prompt.subject == "finale"


@pytest.mark.parametrize("days", [0, 3])
def test_the_next_scene_comes_as_soon_as_the_delay_is_over(days):
    delay = {"delay": {"days": days}} if days else {}
    state = run_of(scene("hall", option("on", goto="finale", **delay), option("no")), finale())
    take(state, "on")
    assert (state.prompt.subject, state.day) == ("finale", days)


def test_a_scene_that_leads_nowhere_returns_to_the_hub():
    state = run_of(hub(option("visit", goto="room")), ROOM)
    take(state, "visit")
    assert state.prompt.subject == "room"
    take(state, "back")
    assert state.prompt.subject == "hub"


def test_a_second_hub_replaces_the_first():
    state = run_of(hub(option("move", goto="room")), ROOM | {"hub": True})
    take(state, "move", "back")
    assert state.prompt.subject == "room"


def test_a_once_only_option_goes_while_one_of_the_same_id_elsewhere_stays():
    look = option("look", once=True, goto="room")
    state = run_of(hub(look), scene("room", look, option("back")))
    take(state, "look")
    assert offered(state) == ["look", "back"]
    take(state, "look")
    assert offered(state) == ["wait", "win"]


def test_only_a_hub_may_have_six_options():
    options = [option(name) for name in "abcdef"]
    assert offered(run_of(scene("hall", *options, hub=True))) == list("abcdef")
    with pytest.raises(PackError, match='6 in a "hub"'):
        game_of(scene("hall", *options))


def test_a_hub_on_the_road_holds_the_crew_until_it_sets_out():
    state = run_of(
        hub(option("visit", goto="room")) | {"id": "start"}, ROOM, finale(), route=road(4)
    )
    take(state, "wait", "wait")
    assert (state.day, state.miles) == (2, 0)
    take(state, "visit", "out")
    assert (state.prompt.subject, state.day) == ("finale", 6)


def test_a_card_can_come_while_days_pass_at_a_hub():
    card = scene("knock", option("open"), option("hide"))
    state = run_of(hub(), cards=[card], encounters={"chance": 1})
    take(state, "wait")
    assert state.prompt.kind == "card"
    take(state, "hide")
    assert state.prompt.subject == "hub"


def test_a_delay_that_would_outlast_the_calendar_is_shown_as_a_loss():
    state = run_of(hub(option("sleep", delay={"days": 9}), default="sleep"), calendar=calendar(9))
    assert (choice(state, "sleep").risk, choice(state, "wait").risk) == (1, 0)
    assert state.prompt.default == "wait"


def test_the_calendars_scene_replaces_whatever_was_coming():
    trip = option("trip", delay={"days": 9}, goto="room")
    state = run_of(hub(trip), ROOM, finale(), calendar=calendar(3, scene="finale"))
    assert choice(state, "trip").risk == 0
    take(state, "trip")
    assert (state.prompt.subject, state.day) == ("finale", 3)


def test_a_meter_that_runs_out_after_arriving_stops_short_at_most_once():
    last = scene("finale", option("wait", delay={"days": 20}, goto="end"), option("no"))
    state = run_of(START, last, finale("end"), route=road(1), meters=[meter(daily=-1)])
    assert len(of_kind(take(state, "go", "wait"), StoppedShort)) <= 1
    assert state.prompt


def test_a_story_that_leads_nowhere_ends_at_once():
    state = run_of(ROOM)
    take(state, "back")
    assert (state.ending.id, state.day) == ("Unfinished", 0)


def loop_of_scenes():
    return run_of(scene("ring", option("on", goto="ring"), option("no", when=NEVER)))


def loop_in_a_hub():
    return run_of(scene("ring", option("on"), option("no", when=NEVER), hub=True))


def loop_of_standing_orders():
    return run_of(scene("ring", option("on", goto="ring"), option("no"), standing_order=["on"]))


def loop_of_places():
    places = [place("a", scene="room"), place("b")]
    only = scene("room", option("on"), option("no", when=NEVER))
    return run_of(only, route={"places": places, "links": [link("a", "b", both_ways=True)]})


@pytest.mark.parametrize(
    "loop", [loop_of_scenes, loop_in_a_hub, loop_of_standing_orders, loop_of_places]
)
def test_an_endless_loop_asks_the_crew_now_and_then_and_ends_by_itself(loop):
    state = loop()
    for _ in range(MAX_STEPS):
        if state.prompt:
            assert len(state.prompt.choices) == 2
            moves = of_kind(take(state, state.prompt.default), Resolved)
            assert len(moves) <= 2 * MAX_UNASKED_MOVES + 2
    assert state.ending.id == "Unfinished"

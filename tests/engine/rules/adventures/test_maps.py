"""Forks, the length of each way, and forecasts across a map."""

from math import ceil

import pytest

from engine.errors import PackError
from engine.rules.model.events import Reached
from engine.rules.play import start
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    finale,
    game_of,
    hub,
    ids,
    link,
    named,
    of_kind,
    offered,
    option,
    place,
    run_of,
    scene,
    take,
)
from tests.games import choice

PAUSE = scene("pause", option("on"), option("key", note="key"))
COMMON = {
    "notes": [named("key")],
    "terrain": [named("bog", modifiers={"miles": 0.5})],
    "meters": [named("food", start=50)],
    "roles": {"food": "food"},
}
TWO_FORKS = [
    link("a", "b", 2),
    link("a", "c", 1, terrain="bog"),
    link("b", "d", 6),
    link("b", "c", 1),
    link("c", "d", 3),
    link("d", "z", 1),
]
SCALED = {"victory_miles": 777, "travel": {"mpd_base": 13, "mpd_min": 1, "mpd_max": 20}}


def map_of(links, pauses="", journey=None, cards=(), **route):
    """Return a map that starts at "a". The place "z" is its goal, if a link leads there."""
    names = sorted({name for each in links for name in (each["from"], each["to"])})
    places = [place(name, scene="pause") if name in pauses else place(name) for name in names]
    if "z" in names:
        places[-1] |= {"goal": True, "scene": "finale"}
    route |= {"places": places, "links": links}
    deck = {"cards": list(cards), "encounters": {"chance": 1}}
    return game_of(PAUSE, finale(), route=route, journey=journey, **COMMON, **deck)


def every_way(state):
    """Yield a copy of the run at its goal for each sequence of choices at the forks."""
    if state.prompt.kind != "fork":
        yield state
    for name in offered(state) if state.prompt.kind == "fork" else ():
        branch = state.copy()
        take(branch, name)
        yield from every_way(branch)


def test_every_way_of_a_scaled_map_is_victory_miles_long():
    arrivals = list(every_way(start(map_of(TWO_FORKS, journey=SCALED), 1)))
    assert {"".join(each.plot.places) for each in arrivals} == {"abdz", "abcdz", "acdz"}
    assert {(each.miles, each.arrived) for each in arrivals} == {(777, True)}


def test_an_unscaled_map_keeps_the_lengths_of_its_links():
    arrivals = every_way(start(map_of(TWO_FORKS), 1))
    assert {(each.miles, each.day) for each in arrivals} == {(9, 9), (7, 7), (5, 6)}


@pytest.mark.parametrize("extra", [link("d", "b"), link("c", "e"), link("a", "d", both_ways=True)])
def test_a_map_with_a_loop_or_a_dead_end_cannot_be_scaled(extra):
    with pytest.raises(PackError, match="victory_miles"):
        map_of([*TWO_FORKS, extra], journey=SCALED)


def test_a_fork_shows_each_way_as_far_as_the_next_fork_and_defaults_to_the_quickest():
    state = start(map_of(TWO_FORKS), 1)
    trips = {each.id: each.trip for each in state.prompt.choices}
    shown = {name: (ids(t.stops), t.days, t.food, t.days_to_go) for name, t in trips.items()}
    assert shown == {"b": (["b"], 2, 2, 7), "c": (["c", "d", "z"], 6, 6, 6)}
    assert state.prompt.default == "c"


@pytest.mark.parametrize(
    ("lengths", "pauses"), [((2, 3, 1), "cd"), ((0.5, 0.5, 1), ""), ((1.5, 0.5, 1.2), "cd")]
)
def test_a_forks_days_and_food_are_what_the_way_then_takes(lengths, pauses):
    links = [link(*ends, length) for ends, length in zip(("ac", "cd", "dz"), lengths, strict=True)]
    state = start(map_of([*links, link("a", "z", 9)], pauses), 1)
    trip = choice(state, "c").trip
    take(state, "c", *["on" for _ in pauses])
    assert state.prompt.subject == "finale"
    assert (ceil(trip.days), ceil(trip.food)) == (state.day, 50 - view(state).levels["food"])


@pytest.mark.parametrize("first", [0.1, 0.3, 0.7, 1.1, 2.2])
def test_a_whole_number_of_days_is_not_lengthened_by_rounding(first):
    for days in range(1, 9):
        links = [link("a", "b", first), link("b", "z", days), link("a", "z", 50)]
        state = start(map_of(links, "b"), 1)
        take(state, "b", "on")
        assert state.day == ceil(first) + days


def test_the_forecast_follows_the_chosen_way_although_it_is_slower():
    card = scene("card", option("on"), option("off"))
    state = start(
        map_of([link("a", "b", 8), link("b", "z", 2), link("a", "z", 3)], cards=[card]), 1
    )
    assert view(state).forecast.days_to_go == 3
    take(state, "b")
    seen = view(state)
    assert (seen.day, seen.forecast.target, seen.forecast.arrival_day) == (1, "goal", 10)
    assert ids(post.stop for post in seen.ahead) == ["b", "z"]


@pytest.mark.parametrize("length", [2, 0.5])
def test_the_forecast_follows_the_way_home_where_there_is_one(length):
    links = [link(*ends, length, both_ways=True) for ends in ("ab", "bc", "cd")]
    state = start(map_of(links, "a", home="a"), 1)
    take(state, "on", "c")
    ahead = view(state).forecast
    assert (state.prompt.default, ahead.target) == ("b", "home")
    take(state, "b", "a")
    assert (state.prompt.subject, state.day) == ("pause", ahead.arrival_day)


@pytest.mark.parametrize(("first", "days"), [("on", 7), ("key", 1)])
def test_a_link_is_open_only_while_its_condition_holds(first, days):
    links = [link("a", "b", 3), link("b", "z", 4), link("a", "z", when={"note": "key"})]
    state = start(map_of(links, "a"), 1)
    take(state, first)
    if first == "key":
        assert (offered(state), view(state).forecast.days_to_go) == (["b", "z"], 1)
        take(state, "z")
    assert (state.prompt.subject, state.day) == ("finale", days)


def test_a_way_that_only_the_answer_opens_does_not_show_in_the_forecast():
    mystery = {"label": "Case", "title": "Who?", "text": "Who?", "right": {"text": "Named."}}
    mystery["suspects"] = [named("vera"), named("otto")]
    places = [place("a", scene="hub"), place("b"), place("z", goal=True, scene="finale")]
    links = [link("a", "b", 3), link("b", "z", 4), link("b", "z", id="x", when={"culprit": "otto"})]
    game = game_of(hub(), finale(), mystery=mystery, route={"places": places, "links": links})
    runs = [start(game, seed) for seed in range(8)]
    assert len({state.solution.culprit.id for state in runs}) == 2
    assert {view(state).forecast.days_to_go for state in runs} == {7}


def test_a_once_only_scene_is_not_played_again_but_every_arrival_is_told():
    places = [place("a", scene="pause"), place("b", scene="pause", once=True, text="Here.")]
    route = {"places": places, "links": [link("a", "b", both_ways=True)]}
    state = run_of(PAUSE, route=route, **COMMON)
    reached = of_kind(take(state, "on", "on", "on"), Reached)
    assert [(each.stop.id, each.text) for each in reached] == [("b", ("Here.",)), ("a", ())] * 2


def test_a_region_begins_only_once_its_link_is_taken():
    links = [link("a", "b"), link("b", "z", region="coast"), link("b", "c"), link("c", "z", 5)]
    state = start(map_of(links, "a", regions=[named("hills"), named("coast")]), 1)
    take(state, "on")
    assert (state.prompt.subject, view(state).region.id) == ("b", "hills")
    take(state, "z")
    assert view(state).region.id == "coast"


def test_a_card_can_be_kept_to_one_link():
    card = scene("card", option("on"), option("off"), when={"links": ["high"]})
    game = map_of([link("a", "z", 3, id="high"), link("a", "z", 3, id="low")], cards=[card])
    for name, subject in ("high", "card"), ("low", "finale"):
        state = start(game, 1)
        take(state, name)
        assert state.prompt.subject == subject

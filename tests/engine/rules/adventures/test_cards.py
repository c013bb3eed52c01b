"""Cards that a place, a character or the calendar brings, and long lists of options."""

import pytest

from engine.errors import PackError
from engine.rules.model.events import Resolved
from tests.engine.rules.adventures.small_packs import (
    START,
    calendar,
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


def card(name, *options, **fields):
    return scene(name, *(options or (option("yes"), option("no"))), weight=0, **fields)


def told(events):
    return [each.prompt.subject for each in of_kind(events, Resolved)[1:]]


def test_each_place_draws_one_of_its_cards_that_fits_and_is_unseen():
    cards = [card("red"), card("blue"), card("never", when={"from_day": 99})]
    places = [
        place(name, mile=n, cards=["red", "blue", "never"]) for n, name in enumerate("abc", 1)
    ]
    orders = set()
    for seed in range(12):
        state, met = run_of(START, finale(), route=road(5, *places), cards=cards, seed=seed), []
        take(state, "go")
        while state.prompt.kind == "card":
            met.append(state.prompt.subject)
            take(state, "yes")
        orders.add(tuple(met))
    assert orders == {("red", "blue"), ("blue", "red")}


def test_a_card_with_one_option_is_told_without_a_vote_even_if_a_knack_fits_cards():
    knack = {"label": "Knack", "text": "It helps.", "options": [option("help", at=["card"])]}
    state = run_of(
        START,
        finale(),
        route=road(5, place("a", mile=2, cards=["news"])),
        cards=[card("news", option("listen", note="heard"))],
        notes=[named("heard")],
        characters=[named("ada", job="cook", knack=knack)],
    )
    assert told(take(state, "go")) == ["news"]
    assert (state.prompt.subject, "heard" in state.notes) == ("finale", True)


def test_only_a_card_may_have_one_option():
    with pytest.raises(PackError, match="Only a card"):
        run_of(scene("start", option("win", ending="Won")))


@pytest.mark.parametrize(
    ("first", "stories"), [("go", ["ada"]), ("drop", []), ("add", ["bo", "ada"])]
)
def test_a_story_begins_when_its_character_joins_and_is_dropped_if_they_leave(first, stories):
    characters = [
        named(name, job="cook", weight=weight, story={"card": name, "after": after})
        for name, weight, after in (("ada", 1, 4), ("bo", 0, 2))
    ]
    state = run_of(
        scene("start", option("go"), option("drop", remove="ada"), option("add", join="bo")),
        finale(),
        route=road(8),
        cards=[card(name, option("tell"), who=name) for name in ("ada", "bo")],
        characters=characters,
    )
    assert told(take(state, first)) == stories


def test_a_long_list_shows_its_first_three_open_options_and_its_last():
    extras = [option(f"o{n}", when={"from_day": 9 * (n == 1)}, ending="Won") for n in range(6)]
    state = run_of(scene("start", *extras, option("last", ending="Lost")))
    assert offered(state) == ["o0", "o2", "o3", "last"]


def test_a_long_list_must_end_with_an_option_that_is_always_open():
    extras = [option(f"o{n}", when={"from_day": 0}, ending="Won") for n in range(6)]
    with pytest.raises(PackError, match="always shown"):
        run_of(scene("start", option("first", ending="Lost"), *extras))


@pytest.mark.parametrize(("days", "asked"), [(2, ["finale"]), (6, ["sum"])])
def test_a_crew_that_cannot_arrive_in_time_gets_the_calendars_card_once(days, asked):
    too_late = {"miles_a_day": 1, "card": "sum"}
    state = run_of(
        scene("start", option("dawdle", delay={"days": days}), option("go")),
        finale(),
        route=road(10),
        cards=[card("sum")],
        calendar=calendar(14, ending="Lost", too_late=too_late),
    )
    take(state, "dawdle")
    subjects = []
    while state.prompt:
        subjects.append(state.prompt.subject)
        take(state, state.prompt.choices[0].id)
    assert subjects == asked


@pytest.mark.parametrize("seed", range(4))
def test_a_scene_that_takes_testimony_singles_out_somebody_who_has_yet_to_give_any(seed):
    traits = [named(name, sign=name) for name in ("hat", "limp", "pipe")]
    mystery = {"label": "Theft", "title": "Who?", "text": "Name one.", "traits": traits, "deal": 1}
    state = run_of(
        hub(option("call", goto="talk")),
        scene("talk", option("ask", testimony="who"), option("skip"), who="anyone"),
        characters=[named(name, job="cook") for name in ("ada", "bo", "cy")],
        mystery=mystery | {"right": {"text": "So it was."}},
        seed=seed,
    )
    take(state, *["call", "ask"] * 3)
    assert sorted(each.witness.id for each in state.case.statements) == ["ada", "bo", "cy"]

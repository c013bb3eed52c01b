"""A standing order answers a routine prompt without a vote, unless that would be unsafe."""

import pytest

from engine.rules.intents import Intent
from engine.rules.model.events import Resolved
from engine.rules.play import apply
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    START,
    calendar,
    finale,
    link,
    meter,
    named,
    of_kind,
    option,
    place,
    road,
    run_of,
    scene,
    take,
)
from tests.games import choose, days_in


def at_the_toll(coins=5, health=None, **pay):
    options = option("pay", cost={"coins": 3}, **pay), option("barter"), option("argue")
    toll = scene("toll", *options, standing_order=["pay"])
    return run_of(
        START,
        toll,
        finale(),
        route=road(10, place("bridge", mile=2, scene="toll")),
        meters=[named("coins", start=coins), health or meter(start=20, daily=-0.5)],
        characters=[named("ada", job="cook")],
        calendar=calendar(25),
    )


def test_the_days_record_tells_what_the_order_did_and_what_it_cost():
    state = at_the_toll()
    [done] = of_kind(days_in(choose(state, "go"))[1].events, Resolved)
    assert (done.by_order, done.choice.id, done.choice.cost) == (True, "pay", (("coins", -3),))
    assert (state.prompt.subject, view(state).levels["coins"]) == ("finale", 2)
    assert len(state.intents) == 1


@pytest.mark.parametrize(
    "trouble",
    [
        {"coins": 2},
        {"check": EVEN, "failure": {"ending": "Lost"}},
        {"remove": "ada"},
        {"change": {"health": -17}},
        {"delay": {"days": 20}},
        {"health": meter(start=6, daily=-1)},
    ],
    ids=["unaffordable", "gamble", "loses a character", "starts a clock", "late", "clock running"],
)
def test_the_crew_is_asked_if_the_order_cannot_be_followed_or_puts_the_run_at_risk(trouble):
    state = at_the_toll(**trouble)
    take(state, "go")
    if state.prompt.kind == "open_road":
        take(state, "drive")
    assert state.prompt.subject == "toll"


def shopping(coins, spare_days=0, **fields):
    towns = [
        place(name, mile=mile, text="Shop.", carts=["basket"], routine=True, prices=2)
        for name, mile in (("mill", 2), ("ford", 8))
    ]
    store = {
        "carts": [named("basket", text="Bought.", goods=[{"good": "food", "up_to": 20}])],
        "leave": option("leave"),
        "standing_order": {"label": "Buy food", "text": "Bought.", "spare_days": spare_days},
    }
    return run_of(
        START,
        finale(),
        route=road(12) | {"towns": towns},
        store=store,
        meters=[named("food", start=3, price=1), named("coins", start=coins)],
        roles={"food": "food", "money": "coins"},
        **fields,
    )


@pytest.mark.parametrize(("spare_days", "first"), [(0, 5), (2, 7)])
def test_a_routine_town_sells_food_for_the_way_to_the_next_at_its_own_prices(spare_days, first):
    state = shopping(50, spare_days)
    bought = [each.outcome.changes for each in of_kind(take(state, "go"), Resolved)[1:]]
    assert bought == [(("food", first),), (("food", 4),)]
    assert view(state).levels == {"food": spare_days, "coins": 50 - 2 * (first + 4)}


def test_the_crew_is_asked_at_the_town_where_its_money_falls_short():
    state = shopping(14)
    take(state, "go")
    assert (state.prompt.subject, view(state).levels) == ("ford", {"food": 0, "coins": 4})


def town(name, **fields):
    return place(name, text="Shop.", carts=["basket"], routine=True, **fields)


def with_a_store(route, coins=50):
    carts = [
        named(name, text="Bought.", goods=[{"good": good, "up_to": most}])
        for name, good, most in (("basket", "food", 20), ("hat", "hat", 1))
    ]
    order = {"label": "Buy food", "text": "Bought."}
    return run_of(
        START,
        finale(),
        route=route,
        roles={"food": "food", "money": "coins"},
        meters=[named("food", start=2, price=1), named("coins", start=coins)],
        items=[named("hat", price=20)],
        store={"carts": carts, "leave": option("leave"), "standing_order": order},
    )


@pytest.mark.parametrize(("coins", "asked"), [(50, "hatter"), (10, "finale")])
def test_a_shop_is_voted_on_after_the_groceries_if_the_crew_can_afford_anything(coins, asked):
    shop = {"id": "hatter", "title": "Hats", "text": "Hats.", "carts": ["hat"]}
    state = with_a_store(road(6) | {"towns": [town("mill", mile=2, shop=shop)]}, coins)
    take(state, "go")
    assert (state.prompt.subject, view(state).levels["coins"]) == (asked, coins - 4)


def test_at_a_fork_the_order_buys_food_for_the_longest_way_to_a_town():
    route = {
        "places": [place("home", scene="start"), place("end", goal=True, scene="finale")],
        "towns": [town("mill"), town("near"), town("far")],
        "links": [
            link("home", "mill", 2),
            *(link("mill", name, days) for name, days in (("near", 3), ("far", 9))),
            *(link(name, "end") for name in ("near", "far")),
        ],
    }
    state = with_a_store(route)
    take(state, "go")
    assert (state.prompt.kind, view(state).levels["food"]) == ("fork", 9)


def test_a_crew_on_a_small_diet_stocks_up_for_the_usual_one():
    diets = [named("lean", modifiers={"appetite": 0.5}), named("full")]
    state = shopping(50, diets=diets, defaults={"diet": "full"})
    apply(state, Intent("diet", "lean"))
    first, _ = (each.outcome.changes for each in of_kind(take(state, "go"), Resolved)[1:])
    assert first == (("food", 4),)

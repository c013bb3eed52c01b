import pytest

from engine.rules.intents import Intent
from engine.rules.mechanics.bands import reset_bands
from engine.rules.mechanics.score import score
from engine.rules.model.events import Resolved
from engine.rules.play import advance, apply
from engine.rules.view import view
from tests.games import choice, choose, days_in, files, on_the_road, one_card, option, put

ROUTE = files()["route.json"]["route"]
EATS = put("crew.json personas 0 modifiers", {"breakdown": 0})
WAIT = option("wait")


def at_a_card(*options, edits=(), **stock):
    state = on_the_road(one_card(*options), *edits)
    state.stock.update(stock)
    advance(state)
    return state


def at_a_crossing(number, **stock):
    crossing = ROUTE["crossings"][number] | {"mile": 1}
    state = on_the_road(put("route.json route crossings", [crossing, crossing | {"id": "next"}]))
    state.stock.update(stock)
    advance(state)
    return state


def offered(state):
    return [each.id for each in state.prompt.choices]


@pytest.mark.parametrize(
    ("mode", "sides", "target", "chance"),
    [("over", 20, 12, 0.6), ("under", 100, 40, 0.43), ("over", 6, 10, 0), ("under", 100, 99, 1)],
)
def test_both_dice_modes_pass_as_often_as_they_say(mode, sides, target, chance):
    check = option("try", check={"skill": "wits", "target": target}, failure={"text": "No."})
    dice = put(
        "pack.json dice", {"mode": mode, "sides": sides, "skills": ["charm", "wits", "grit"]}
    )
    state = at_a_card(
        check, WAIT, edits=[dice, put("crew.json personas 0 modifiers dice", {"wits": 3})]
    )
    attempt = choice(state, "try").attempt
    rolls = [attempt.roll((face + 0.5) / sides) for face in range(sides)]
    assert [roll.face for roll in rolls] == list(range(1, sides + 1))
    assert sum(roll.passed for roll in rolls) / sides == attempt.chance == chance
    if 0 < chance < 1:
        assert rolls[0].passed == (mode == "under")


def test_an_unaffordable_option_is_locked_and_a_lone_one_is_not_asked():
    state = on_the_road(one_card(option("buy", cost={"cash": 2000}), WAIT, option("go")))
    advance(state)
    assert state.prompt.locked == [("Buy", (("cash", 2000),), 0)]

    state = on_the_road(one_card(option("buy", cost={"cash": 2000}), WAIT))
    events = advance(state)
    assert [event.choice.id for event in events if isinstance(event, Resolved)] == ["wait"]
    assert state.prompt.kind == "open_road"


def test_food_spares_and_evidence_share_one_capacity():
    state = at_a_card(option("take", {"evidence": 3}), WAIT, supplies=55, tire=2)
    [outcome] = choice(state, "take").outcomes
    assert (outcome.changes, outcome.no_room_for) == ((("evidence", 1),), ("evidence",))


def test_a_cart_is_cut_down_to_the_crews_money():
    town = ROUTE["towns"][0] | {"mile": 1, "prices": 2, "carts": ["groceries"]}
    state = on_the_road(
        put("route.json route towns", [town]), put("meters.json meters supplies price", 3)
    )
    state.stock["cash"] = 40
    advance(state)
    cart = choice(state, "groceries")
    assert (cart.cost, cart.outcomes[0].changes) == ((("cash", -36),), (("supplies", 6),))


def test_the_time_that_a_choice_costs_falls_on_the_days_after():
    slow = option("slow", outcome={"delay": {"activity": "detour", "days": 2}})
    state = at_a_card(slow, WAIT)
    assert [day.kind for day in days_in(choose(state, "slow"))][:3] == [
        "Partial",
        "Partial",
        "Travel",
    ]


def test_a_card_does_not_repeat_within_six_days():
    state = on_the_road(one_card(WAIT, option("go")), leg_days=30)
    advance(state)
    assert state.day == 1
    choose(state, "wait")
    assert state.day == 8


def test_unseen_cards_come_first_with_a_day_between_them():
    deck = [
        {"id": f"c{n}", "title": "C", "text": "C.", "options": [WAIT, option("go")]}
        for n in range(12)
    ]
    state = on_the_road(one_card(WAIT, WAIT), put("cards/one.json cards", deck), leg_days=30)
    advance(state)
    met = {}
    for _ in deck:
        met[state.prompt.subject] = state.day
        choose(state, "wait")
    assert len(met) == len(deck)
    assert list(met.values())[:5] == [1, 3, 5, 7, 9]
    assert max(met.values()) > 23, "after five in ten days, cards come less often"


def test_a_follow_up_is_visible_and_comes_when_it_is_due():
    promise = option("promise", outcome={"follow_up": {"card": "later", "after": 4}})
    later = {"id": "later", "title": "L", "text": "L.", "weight": 0, "thread": "a promise"}

    def add(documents):
        documents["cards/one.json"]["cards"].append(later | {"options": [WAIT, option("go")]})

    state = at_a_card(promise, WAIT, edits=[add])
    apply(state, Intent("choose", "promise"))
    assert [card.thread[0].text for card, _ in view(state).threads] == ["a promise"]
    advance(state)
    assert (state.day, state.prompt.subject, view(state).threads) == (5, "later", [])


def test_a_permit_is_offered_only_at_eligible_crossings_and_removes_the_risk():
    checkpoint = at_a_crossing(0, permit=1)
    assert offered(checkpoint) == ["chance", "bribe", "permit", "round"]
    assert [each.risk > 0 for each in checkpoint.prompt.choices] == [True, True, False, False]
    assert "permit" not in offered(at_a_crossing(1, permit=1))


def test_a_second_bribe_buys_less():
    state = at_a_crossing(0)
    first = choice(state, "bribe").risk
    choose(state, "bribe")
    assert (first, choice(state, "bribe").risk) == pytest.approx((0.055 / 1.147, 0.0609), abs=1e-4)


def test_a_camp_has_a_cooldown():
    state = on_the_road(put("road.json camps rest cooldown", 10))
    advance(state)
    choose(state, "rest")
    assert "rest" not in offered(state)
    choose(state, "drive")
    assert "rest" in offered(state)


def test_the_open_road_offers_a_pace_that_arrives_and_a_diet_that_lasts():
    state = on_the_road(EATS, put("pack.json calendar last_day", 100))
    advance(state)
    assert choice(state, "pace").sets == ("pace", "blitz")
    assert choice(state, "diet").sets == ("diet", "scraps")


def test_hunger_passes_through_its_bands_and_kills_as_hunger():
    state = on_the_road(EATS, leg_days=30)
    state.stock["supplies"] = 0
    events = advance(state)
    while state.prompt:
        events += choose(state, "drive")
    changes = [e for day in days_in(events) for e in day.events if hasattr(e, "band")]
    assert [e.band.id for e in changes if e.meter.id == "hunger"] == ["hungry", "starving", "dying"]
    assert state.ending.id == "Starved"


@pytest.mark.parametrize(("hunger", "healed"), [(0, 10), (50, 0)])
def test_rest_heals_what_it_showed_unless_the_crew_is_hungry(hunger, healed):
    rest = option("rest", outcome={"delay": {"activity": "rest", "days": 2}})
    steady = put("crew.json diets square modifiers", {})
    state = at_a_card(rest, WAIT, edits=[steady], hunger=hunger, health=50)
    assert dict(choice(state, "rest").outcomes[0].time.heals).get("health", 0) == healed
    choose(state, "rest")
    assert state.stock["health"] == 50 + healed


def test_a_fatal_clock_stops_the_leg_when_it_first_comes_within_five_days():
    state = on_the_road(
        put("journey/overlays/balanced.json daily", {"sanity": {"base": 1, "rest_heal": 5}})
    )
    state.stock["sanity"] = 8
    reset_bands(state)
    advance(state)
    assert (state.day, state.prompt.clocks) == (3, (("sanity", 5, False),))
    assert state.prompt.default == "rest"
    choose(state, "drive")
    assert (state.day, state.ending.id) == (8, "Unraveled")


def test_a_rest_comes_before_time_that_is_already_owed():
    rest = option("rest", outcome={"delay": {"activity": "rest", "days": 1}})
    state = at_a_card(rest, WAIT)
    state.delays += [state.game.activities["detour"]] * 2
    days = days_in(choose(state, "rest"))
    assert [day.activity.id for day in days[:3]] == ["rest", "detour", "detour"]


def test_a_starving_crew_that_is_away_forages_instead_of_resting():
    state = on_the_road(EATS)
    state.stock.update(supplies=0, hunger=100, health=40)
    reset_bands(state)
    advance(state)
    assert (bool(state.prompt.clocks), state.prompt.default) == (True, "forage")


def test_an_unannounced_fatal_change_stops_short_once():
    blow = [
        {
            "id": "blow",
            "label": "Blow",
            "text": "Ow.",
            "days": 1,
            "modifiers": {"daily": {"health": -500}},
        }
    ]
    decrees = put("orders.json decrees", {"label": "Order", "chance": 1, "cooldown": 0})
    state = on_the_road(put("orders.json orders", blow), decrees)
    advance(state)
    assert (state.day, state.stock["health"], state.prompt.clocks[0].last_chance) == (1, 1, True)
    choose(state, "drive")
    assert state.ending.id == "Hospitalized"


def test_a_fatal_option_says_so_unless_there_is_no_other():
    dear, dearer = option("dear", {"sanity": -30}), option("dearer", {"sanity": -40})
    assert choice(at_a_card(dear, WAIT, sanity=20), "dear").risk == 1

    cornered = at_a_card(dear, dearer, sanity=20)
    assert choice(cornered, "dear").risk == 0
    choose(cornered, "dear")
    assert (cornered.ending, cornered.stock["sanity"]) == (None, 1)


@pytest.mark.parametrize(
    ("change", "ending"), [({"pants": 100}, "PantsEmergency"), ({"sanity": -100}, "Exhausted")]
)
def test_a_meter_that_gives_out_before_the_boss_has_the_bosss_ending(change, ending):
    state = on_the_road(put("finale.json boss rounds 0 options 0", option("push", change)))
    state.miles = 2399
    advance(state)
    choose(state, "push")
    assert state.ending.id == ending


def test_extreme_weather_never_outlasts_its_cap():
    def stormy(documents):
        for region in documents["route.json"]["route"]["regions"]:
            region["weather"] = {"Clear": 0.001, "Storm": 1000}

    state = on_the_road(stormy, put("weather.json skies longest_extreme", 3), leg_days=8)
    assert [day.weather.id[0] for day in days_in(advance(state))] == list("SSSCSSSC")


def test_the_score_rewards_arriving_early_and_intact():
    def points(day, health):
        state = on_the_road()
        state.day, state.arrived, state.stock["health"] = day, True, health
        return score(state)

    assert points(150, 80) > max(points(170, 80), points(150, 40))


def test_food_that_grows_by_the_day_stops_at_the_cargo_space():
    plenty = {"appetite": 0, "breakdown": 0, "daily": {"supplies": 2.5}}
    state = on_the_road(
        put("crew.json personas 0 modifiers", plenty), put("crew.json personas 0 capacity", 100)
    )
    advance(state)
    assert view(state).levels["supplies"] == 25

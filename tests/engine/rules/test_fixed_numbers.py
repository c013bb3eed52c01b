"""The numbers that the design fixes, against values worked out by hand from it."""

import pytest

from engine.pack.game import Game, Settings
from engine.rules.choices.crossing import bribed_odds, permit_odds, plain_odds
from engine.rules.day.phases import play_day
from engine.rules.intents import Intent
from engine.rules.mechanics.boss import win_chance
from engine.rules.play import advance, apply
from engine.rules.view import view
from tests.games import CAPITOL, choose, days_in, edited, on_the_road, put

approx = pytest.approx

WEATHER = ("Clear", "Storm", "HeatWave", "ColdSnap", "Smoke")
PACES = ("steady", "heated", "blitz")
BARE_CLASSIC = Game(edited(put("journey/overlays/balanced.json", {}))).journey
BALANCED = Game(CAPITOL, Settings("classic", "balanced")).journey


def always(weather):
    def edit(files):
        for each in files["weather.json"]["weather"]:
            each.update(extreme=False, modifiers={})
        for season in files["weather.json"]["seasons"]:
            season["weather"] = {}
        for region in files["route.json"]["route"]["regions"]:
            region["weather"] = {weather: 1}

    return edit


def day_after(state, miles, van=100):
    state.miles, state.stock["van"] = miles, van
    return play_day(state)


@pytest.mark.parametrize(
    ("journey", "own", "wear", "crossing", "bribe"),
    [
        (
            BARE_CLASSIC,
            (2100, 14.6, 0.5, 0.01, 0.1, 0),
            (0.07, 0.08, 1250),
            (0.72, 0.16, 0.12),
            (0.2, 0.2, 0.4),
        ),
        (
            BALANCED,
            (2400, 15.6, 0.51, 0.015, 0.185, 0.12),
            (0.073, 0.245, 1750),
            (0.66, 0.24, 0.1),
            (0.192, 0.045, 0.38),
        ),
    ],
)
def test_the_classic_table(journey, own, wear, crossing, bribe):
    travel, breakdown, odds = journey.travel, journey.breakdown, journey.crossing
    assert (journey.victory_miles, travel.mpd_base, journey.partial_ratio) == own[:3]
    assert (breakdown.base, breakdown.beta, journey.daily["health"].decay) == own[3:]
    assert (journey.wear.base, journey.wear.fatigue_k, journey.wear.comfort_miles) == wear
    assert (odds.pass_, odds.detour, odds.terminal) == crossing
    assert (odds.bribe.pass_bonus, odds.bribe.terminal_penalty) == bribe[:2]
    assert odds.bribe.diminishing_returns == bribe[2]
    assert (travel.mpd_min, travel.mpd_max) == (10, 22)
    assert (odds.detour_days.min, odds.detour_days.max) == (1, 3)
    assert [travel.pace_factor[pace] for pace in PACES] == [1, 1.12, 1.3]
    assert [travel.weather_factor[each] for each in WEATHER] == [1, 0.82, 0.78, 0.9, 0.86]
    assert [breakdown.pace_factor[pace] for pace in PACES] == [0.94, 1.08, 1.28]
    assert [breakdown.weather_factor[each] for each in WEATHER] == [1, 1.25, 1.35, 1.1, 1.15]
    assert journey.part_weights == {"tire": 44, "battery": 22, "alt": 18, "pump": 16}


@pytest.mark.parametrize(
    ("pace", "weather", "terrain", "miles"),
    [
        ("steady", "Clear", 1, 15.6),
        ("heated", "Storm", 1, 14.32704),
        ("blitz", "Smoke", 1, 17.4408),
        ("blitz", "Clear", 1.2, 22),
        ("steady", "HeatWave", 0.5, 10),
    ],
)
def test_a_days_miles(pace, weather, terrain, miles):
    road = put("route.json terrain highway modifiers", {"miles": terrain})
    state = on_the_road(always(weather), road, put("pack.json defaults pace", pace))
    day = play_day(state)
    assert (day.kind, day.miles) == ("Travel", approx(miles))


@pytest.mark.parametrize(
    ("activity", "kind", "miles", "wear"),
    [("detour", "Partial", 7.956, 0.073), ("rest", "NonTravel", 0, 0)],
)
def test_a_days_kind_decides_its_miles_and_wear(activity, kind, miles, wear):
    state = on_the_road()
    state.delays.append(state.game.activities[activity])
    day = play_day(state)
    assert (day.kind, day.miles, state.stock["van"]) == (kind, approx(miles), approx(100 - wear))


def test_wear_grows_past_the_comfortable_miles():
    state = on_the_road()
    day_after(state, 2150 - 15.6)
    assert 100 - state.stock["van"] == approx(0.318)


def test_the_chance_of_a_breakdown():
    state = on_the_road(persona=1)
    state.stock["van"] = 80
    advance(state)
    state.stock["van"] = 80
    apply(state, Intent("pace", "blitz"))
    assert view(state).forecast.breakdown_chance == approx(0.0562)


def test_breakdowns_come_at_that_rate_and_by_the_parts_weights():
    state = on_the_road(always("Storm"), put("pack.json calendar last_day", 1000), persona=1)
    parts = []
    for _ in range(8000):
        state.day, state.stock["supplies"] = 0, 20
        day_after(state, 0, van=40.073)
        parts += [part.id for part in state.waiting]
        state.waiting.clear()
    assert len(parts) / 8000 == approx(0.015 * 0.94 * 1.25 + 0.185 * 0.6, abs=0.01)
    assert parts.count("tire") / len(parts) == approx(0.44, abs=0.05)


def test_fractions_carry_over_and_players_see_whole_numbers():
    decay = put("journey/overlays/balanced.json daily", {"health": {"decay": 0.12}})
    state = on_the_road(decay, put("meters.json meters health start", 100), leg_days=25)
    assert len(days_in(advance(state))) == 25
    assert view(state).levels["health"] == 97


def test_crossing_odds():
    numbers = BALANCED.crossing
    assert plain_odds(numbers) == approx((0.66, 0.24, 0.1))
    assert bribed_odds(numbers, 0) == approx((0.852 / 1.147, 0.24 / 1.147, 0.055 / 1.147))
    assert bribed_odds(numbers, 1) == approx((0.72220, 0.21690, 0.06090), abs=1e-5)
    assert bribed_odds(BARE_CLASSIC.crossing, 0) == approx((0.92 / 1.08, 0.16 / 1.08, 0))
    assert permit_odds(numbers) == approx((0.66 / 0.9, 0.24 / 0.9, 0))


def test_the_encounter_rules():
    rules = CAPITOL.content.encounters
    assert (rules.cooldown, rules.history, rules.no_repeat, rules.crowded_at) == (1, 10, 6, 5)
    assert rules.crowded_factor < 1


@pytest.mark.parametrize(
    ("strategy", "factor", "floor"), [("balanced", 0.7, 45), ("aggressive", 0.6, 50)]
)
def test_the_deep_endgame_eases_wear_and_floors_the_van(strategy, factor, floor):
    flat = {"base": 1, "fatigue_k": 0, "comfort_miles": 0}
    wear = put(f"journey/overlays/{strategy}.json wear", flat)
    state = on_the_road(wear, family="deep", strategy=strategy)
    vans = []
    for miles, van in ((1700, 90), (1750, 90), (1900, 30), (1950, 30)):
        day_after(state, miles, van)
        vans.append(state.stock["van"])
    assert vans == approx([89, 90 - factor, floor, 30 - factor])


def test_the_deep_endgame_shaves_wear_once():
    no_wear = put("journey/overlays/balanced.json wear", {"base": 0, "fatigue_k": 0})
    state = on_the_road(no_wear, family="deep")
    state.delays += [state.game.activities["detour"]] * 2
    day_after(state, 1800, van=60)
    assert state.stock["van"] == approx(72)
    play_day(state)
    assert state.stock["van"] == approx(72)


@pytest.mark.parametrize(("family", "stops"), [("deep", [1, 2, 11, 12]), ("classic", range(1, 14))])
def test_the_deep_endgame_allows_two_full_stops_in_ten_days(family, stops):
    state = on_the_road(family=family)
    state.miles = 1750
    state.delays += [state.game.activities["rest"]] * 13
    days = [play_day(state) for _ in range(13)]
    assert [day.number for day in days if day.kind == "NonTravel"] == list(stops)


@pytest.mark.parametrize(
    ("family", "strategy", "odds", "chance"),
    [
        ("classic", "balanced", 0, 0.65),
        ("deep", "balanced", 0, 0.465),
        ("classic", "aggressive", 0, 0.35),
        ("classic", "balanced", 1, 0.9),
        ("deep", "aggressive", -1, 0.1),
    ],
)
def test_the_bosss_bias(family, strategy, odds, chance):
    numbers = {"base": 0.2, "weights": {"allies": 0.05, "pants": -0.01}, "min": 0.1, "max": 0.9}
    pack = edited(*(put(f"finale.json boss {key}", value) for key, value in numbers.items()))
    game = Game(pack, Settings(family, strategy))
    assert win_chance(game, {"allies": 5, "pants": 10}, odds, 0) == approx(chance)


@pytest.mark.parametrize(("victory_miles", "distance"), [(2400, 2400), (1000, 2100)])
def test_the_boss_waits_at_the_end_of_the_road_for_three_rounds(victory_miles, distance):
    state = on_the_road(put("journey/overlays/balanced.json victory_miles", victory_miles))
    state.miles = distance - 5
    arrival, floor = days_in(advance(state))
    assert (arrival.miles, arrival.odometer, floor.kind) == (5, distance, "NonTravel")
    for _ in range(3):
        assert state.prompt.kind == "boss"
        choose(state, "wait")
    assert state.ending.id in ("PassedCloture", "SurvivedFlood")


@pytest.mark.parametrize(("miles_left", "ending"), [(30, None), (32, "Adjourned")])
def test_the_senate_adjourns_after_day_180(miles_left, ending):
    state = on_the_road()
    state.day, state.miles = 178, 2400 - miles_left
    advance(state)
    choose(state, "drive")
    assert (state.day, state.ending and state.ending.id) == (180, ending)

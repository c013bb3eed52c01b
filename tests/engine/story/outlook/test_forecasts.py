"""These tests check every forecast in a page's warnings against the days that the engine plays."""

import re
from collections import defaultdict

import pytest

from engine.pack.game import Game, Settings
from engine.players.policies import policy_named
from engine.rules.intents import Intent
from engine.rules.play import advance, apply, start
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.outlook.option_risks import option_risks
from engine.story.outlook.projection import MARGIN_DAYS
from engine.story.outlook.prospects import Prospects
from engine.story.outlook.warnings import warnings
from tests.engine.story.outlook.futures import (
    FUTURES,
    estimates,
    futures_of,
    meter_named,
    usual_days,
)
from tests.games import CAPITOL, CELLS, WHITEOUT, choice, choose, files, on_the_road, played, put

POLICIES = ("random", "casual", "greedy-fast")


def turns(game, seed, policy):
    state = start(game, seed)
    while state.prompt:
        yield state
        for intent in policy(view(state)):
            apply(state, intent)
        advance(state)


def is_about(said, played_days):
    return abs(played_days - said) <= max(MARGIN_DAYS, said / 3)


def mostly(truths):
    return sum(truths) > FUTURES / 2


def verdicts_on_warning(state, warning):
    """Yield the kind of each forecast in a warning, and whether most futures bear it out."""
    game, said = state.game, list(estimates(state.game, warning))
    assert bool(said) == ("in about" in warning)
    if not (said or "should" in warning):
        return
    longest = max([days for _, days in said], default=0)
    futures = futures_of(state, longest * 4 // 3 + 7, breakdowns="barring" not in warning)
    for meter, days in said:
        yield "about", is_about(days, usual_days(futures, meter))
    if "should ease" in warning:
        for clock in state.prompt.clocks:
            if clock.meter and clock.days:
                yield "eases", usual_days(futures, game.meters[clock.meter]) > clock.days
    survives = mostly(all(each.finish <= day for day in each.failures.values()) for each in futures)
    if "should come first" in warning:
        yield "comes first", survives
    if re.search(r"is \d+ away", warning):
        yield "comes too late", not survives
    if "should be on time" in warning:
        days_left = game.content.calendar.last_day - state.day
        yield "on time", mostly(each.arrival <= days_left for each in futures)


def verdicts_on_options(state):
    for name, risk in option_risks(Prospects(view(state)), state.prompt).items():
        if sum(bool(outcome.chance) for outcome in choice(state, name).outcomes) == 1:
            noun, days = re.fullmatch(r"⚠ (\w+) \d+ in (\d+) \w+", risk).groups()
            meter, chosen = meter_named(state.game, noun), state.copy()
            apply(chosen, Intent("choose", name))
            futures = futures_of(chosen, int(days) * 4 // 3 + 3, meter.id != state.game.vehicle)
            yield "option", is_about(int(days), usual_days(futures, meter))


def test_every_forecast_in_a_warning_comes_true_in_most_futures():
    games = [Game(CAPITOL, Settings(*cell)) for cell in CELLS]
    runs = [(games[seed % len(games)], seed) for seed in range(48)]
    runs += [(Game(WHITEOUT), seed) for seed in range(15)]
    verdicts = defaultdict(list)
    for game, seed in runs:
        for state in turns(game, seed, policy_named(POLICIES[seed % len(POLICIES)], seed)):
            seen = view(state)
            found = list(verdicts_on_options(state))
            for warning in warnings(Prospects(seen)):
                found += verdicts_on_warning(state, warning.split(" · ")[0])
            for kind, held in found:
                verdicts[kind].append((held, game.content.name, seed, state.day))

    assert set(verdicts) == {"about", "eases", "comes first", "comes too late", "on time", "option"}
    assert [(kind, *rest) for kind in verdicts for held, *rest in verdicts[kind] if not held] == []


def test_panic_that_eases_but_goes_on_to_100_is_not_said_to_stop():
    game = Game(CAPITOL, Settings("deep", "conservative"))
    run = turns(game, 5377859082505788030, policy_named("random", 16))
    state = next(state for state in run if state.day == 103)
    warning = page_of(state).warnings[0]

    [(meter, days)] = estimates(game, warning)

    assert (meter.noun, "stop" in warning) == ("panic", False)
    assert is_about(days, futures_of(state, 40)[0].failures[meter.id])


def page_of(state):
    return Narrator(state.game, 1).tell(view(state), [])


def chances_shown(state):
    """Return each phrase on the page that gives the chance of the last roll."""
    page, label = page_of(state), state.game.content.boss.label
    texts = (page.meters, *(str(line) for line in page.sheet))
    return [found[0] for text in texts if (found := re.search(rf"{label}\W+\d+%[^·.]*", text))]


def crew_on_the_road(day=0, **levels):
    state = on_the_road(leg_days=1)
    state.day = day
    state.stock |= levels
    advance(state)
    return state


def test_the_chance_of_the_last_roll_is_said_to_depend_on_arriving():
    phrases = chances_shown(crew_on_the_road())
    assert len(phrases) == 2
    assert all("if you arrive" in phrase for phrase in phrases)


def test_a_crew_that_has_arrived_is_given_the_chance_with_no_condition():
    state = on_the_road()
    state.miles = state.game.distance - 1
    advance(state)
    phrases = chances_shown(state)
    assert len(phrases) == 2
    assert not any("arrive" in phrase for phrase in phrases)


def test_a_hungry_crew_in_a_town_still_sees_the_chance_that_it_can_shop_for():
    [town, *_] = files()["route.json"]["route"]["towns"]
    state = on_the_road(put("route.json route towns", [town | {"mile": 1}]))
    state.stock |= {"supplies": 0, "hunger": 50}
    advance(state)
    assert state.prompt.kind == "town"
    assert "Health reaches 0" in page_of(state).warnings[0]
    assert chances_shown(state)


def crew_at_the_refuge():
    state = start(Game(WHITEOUT), 3)
    for name in (state.prompt.choices[0].id, "leave"):
        choose(state, name)
    return state


@pytest.mark.parametrize(
    "crew",
    [
        pytest.param(crew_at_the_refuge, id="waiting"),
        pytest.param(lambda: crew_on_the_road(day=170), id="too late"),
        pytest.param(lambda: crew_on_the_road(supplies=0, hunger=90, health=50), id="dying"),
        pytest.param(lambda: played(1), id="ended"),
    ],
)
def test_a_crew_that_is_not_heading_for_the_last_roll_is_not_shown_its_chance(crew):
    assert chances_shown(crew()) == []

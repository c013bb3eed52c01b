"""Reading the forecasts in a page's warnings, and playing the days that they are about.

A future is played by the engine's own days, with their weather, terrain, orders and breakdowns. A
forecast is for a crew that goes on as it is, so the crew answers no card, and only buys food.
"""

import re
from math import inf
from statistics import median
from typing import NamedTuple

from engine.pack.schema.route import Town
from engine.rules.choices.shop import town_prompt
from engine.rules.day.phases import play_day
from engine.rules.mechanics.stock import change_stock, level
from engine.rules.model.events import BrokeDown
from engine.rules.model.rng import Streams

FUTURES = 9


class Future(NamedTuple):
    failures: dict[str, int]
    """The days until each meter is at its worst, as if the run went on after the first."""
    finish: float
    """The days until help comes or the last roll is made."""
    arrival: float


def futures_of(state, days, breakdowns=True):
    """Play the run's own luck, and then other luck from the same position."""
    futures = [state.copy() for _ in range(FUTURES)]
    for seed, future in enumerate(futures[1:]):
        future.streams = Streams.from_seed(seed + state.day)
    return [play_on(future, days, breakdowns) for future in futures]


def play_on(state, days, breakdowns):
    game, failures, finish, arrival = state.game, {}, inf, inf
    # Every meter counts as warned of, so that none stops short of its worst.
    state.warned = frozenset(meter.id for meter in game.fatal_meters)
    for passed in range(1, days + 1):
        buy_food(state)
        if state.arrived:
            finish = min(finish, passed)
        # The road is made endless, because a forecast's days may run past the finish.
        state.arrived = False
        for event in play_day(state).events:
            if isinstance(event, BrokeDown) and not breakdowns:
                change_stock(state, ((game.vehicle, event.damage),))
        for meter in game.fatal_meters:
            if level(state, meter.id) == meter.worst:
                failures.setdefault(meter.id, passed)
        if any(level(state, meter.id) == meter.max for meter in game.goal_meters):
            finish, arrival = min(finish, passed), min(arrival, passed)
        if state.arrived:
            arrival = min(arrival, passed)
    return Future(failures, finish, arrival)


def buy_food(state):
    towns, state.waiting = [each for each in state.waiting if isinstance(each, Town)], []
    for town in towns:
        prompt = town_prompt(state, town)
        carts = (each for each in prompt.choices if each.id in state.game.carts)
        food = state.game.food
        purchases = [(dict(each.outcomes[0].changes).get(food, 0), each.cost) for each in carts]
        count, cost = max(purchases, default=(0, ()))
        if count:
            change_stock(state, ((food, count), *cost))


def usual_days(futures, meter):
    return median(future.failures.get(meter.id, inf) for future in futures)


def estimates(game, warning):
    """Yield each meter that the warning says will fail in about so many days, with those days."""
    if found := re.search(r"in about (\d+) \w+((?:, \w+ (?:\d+ )?in \d+\b(?! at))*)", warning):
        before = warning[: found.start()]
        named = [(re.split("[☠⚠:] ", before)[-1].rsplit(" ", 2)[0], found[1])]
        named += re.findall(r", (\w+) (?:\d+ )?in (\d+)", found[2])
        for name, days in named:
            yield meter_named(game, name.removesuffix(" reaches")), int(days)


def meter_named(game, name):
    return next(meter for meter in game.fatal_meters if name in (meter.label, meter.noun))

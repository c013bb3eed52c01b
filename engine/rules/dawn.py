"""Step 1: the day's weather and road, and the rules that start or lapse with it."""

from engine.pack.influences import Weather
from engine.pack.road import Region, Season
from engine.rules.events import DayRecord, Event, Lapsed, OrderStarted
from engine.rules.state import State
from engine.rules.streams import pick


def dawn(state: State) -> DayRecord:
    state.day += 1
    region = state.game.region_at(state.miles)
    events: list[Event] = []
    state.weather = _draw_weather(state, region)
    state.extreme_streak = state.extreme_streak + 1 if state.weather.extreme else 0
    drawn = pick(list(region.terrain.values()), state.streams.travel.random())
    state.terrain = state.game.terrain[list(region.terrain)[drawn]]
    _turn_orders(state, events)
    _lapse_notes(state, events)
    return DayRecord(state.day, region, state.weather, state.terrain, events)


def season_of(state: State) -> Season:
    seasons = state.game.content.seasons
    index, days_in = state.first_season, state.day
    while days_in > seasons[index].days:
        days_in -= seasons[index].days
        index = (index + 1) % len(seasons)
    return seasons[index]


def _draw_weather(state: State, region: Region) -> Weather:
    content = state.game.content
    season = season_of(state)
    must_break = state.extreme_streak >= content.skies.longest_extreme
    weights = []
    for weather in content.weather:
        weight = region.weather.get(weather.id, 0) * season.weather.get(weather.id, 1)
        if weather is state.weather:
            weight *= content.skies.persistence
        weights.append(0 if must_break and weather.extreme else weight)
    return content.weather[pick(weights, state.streams.weather.random())]


def _turn_orders(state: State, events: list[Event]) -> None:
    content = state.game.content
    whether, which = state.streams.orders.random(), state.streams.orders.random()
    if state.order:
        if state.day > state.order_ends:
            events.append(Lapsed(state.order))
            state.order = None
    elif (
        whether < content.decrees.chance and state.day > state.order_ends + content.decrees.cooldown
    ):
        weights = [order.weight for order in content.orders]
        if any(weights):
            state.order = content.orders[pick(weights, which)]
            state.order_ends = state.day + state.order.days - 1
            events.append(OrderStarted(state.order))


def _lapse_notes(state: State, events: list[Event]) -> None:
    for note, last_day in list(state.notes.items()):
        if last_day is not None and state.day > last_day:
            del state.notes[note]
            events.append(Lapsed(state.game.notes[note]))

"""Step 1 of a day: draw the weather and terrain, and start or expire orders and notes."""

from engine.pack.game import Game
from engine.pack.schema.content import Decrees
from engine.pack.schema.influences import Terrain, Weather
from engine.pack.schema.route import Region, Season
from engine.rules.model.events import DayRecord, Event, Lapsed, OrderStarted
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Position
from engine.rules.model.rng import WeightedTable
from engine.rules.model.state import State

CACHED_TABLES = 1024


def dawn(state: State) -> DayRecord:
    """Start the next day, and return its record for the later steps to fill in."""
    content = state.game.content
    events: list[Event] = []
    had_order = state.order is not None
    turn_calendar(state, events)
    region, season = state.region, state.season
    if content.weather:
        _draw_weather(state, region, season)
    if content.terrain:
        _draw_terrain(state, region)
    if content.decrees:
        _roll_order(state, content.decrees, had_order, events)
    return DayRecord(state.day, region, season, state.weather, state.terrain, state.hour, events)


def turn_calendar(position: Position, events: list[Event]) -> None:
    """Move on to the next day and its hour, and expire the order and the notes that are over."""
    position.day += 1
    if hours := position.game.content.hours:
        position.hour = hours[(position.day - 1) % len(hours)]
    if position.order and position.day > position.order_ends:
        events.append(Lapsed(position.order))
        position.order = None
    for note, last_day in list(position.notes.items()):
        if last_day is not None and position.day > last_day:
            del position.notes[note]
            position.refresh_influences()
            events.append(Lapsed(position.game.notes[note]))


def _draw_weather(state: State, region: Region | None, season: Season | None) -> None:
    skies = state.game.content.skies
    forbid_extreme = skies is not None and state.extreme_streak >= skies.longest_extreme
    table = weather_table(state.game, region, season, state.weather, forbid_extreme)
    weather = state.weather = table.pick(state.streams.weather.random())
    state.extreme_streak = state.extreme_streak + 1 if weather.extreme else 0


def _draw_terrain(state: State, region: Region | None) -> None:
    """Take the terrain of the link that the crew is on, or else draw one for the region."""
    draw, ways = state.streams.travel.random(), state.road.ways
    on_a_way = not state.at_junction and state.next_milepost < len(ways)
    state.terrain = ways[state.next_milepost].terrain if on_a_way else None
    if state.terrain is None and region and region.terrain:
        state.terrain = _terrain_table(state.game, region).pick(draw)


@memoize_per_game(CACHED_TABLES)
def weather_table(
    game: Game,
    region: Region | None,
    season: Season | None,
    yesterday: Weather | None,
    forbid_extreme: bool,
) -> WeightedTable[Weather]:
    """Return the weights of today's weather, given yesterday's."""
    content = game.content

    def weight(weather: Weather) -> float:
        usual = region.weather.get(weather.id, 0) if region and region.weather else 1
        usual *= season.weather.get(weather.id, 1) if season else 1
        return (
            usual * content.skies.persistence if content.skies and weather is yesterday else usual
        )

    return WeightedTable(
        (each, weight(each)) for each in content.weather if not (forbid_extreme and each.extreme)
    )


def _roll_order(state: State, decrees: Decrees, had_order: bool, events: list[Event]) -> None:
    """Perhaps start an order, if none was in force yesterday."""
    rng = state.streams.orders
    trigger_draw, pick_draw = rng.random(), rng.random()
    if had_order or trigger_draw >= decrees.chance:
        return
    orders = WeightedTable((order, order.weight) for order in state.game.content.orders)
    if orders and state.day > state.order_ends + decrees.cooldown:
        state.order = orders.pick(pick_draw)
        state.order_ends = state.day + state.order.days - 1
        events.insert(0, OrderStarted(state.order))


@memoize_per_game(CACHED_TABLES)
def _terrain_table(game: Game, region: Region) -> WeightedTable[Terrain]:
    return WeightedTable((game.terrain[name], weight) for name, weight in region.terrain.items())

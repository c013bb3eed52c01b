"""The chances of each weather and terrain in one region and season."""

from typing import Final

from engine.pack.game import Game
from engine.pack.roads.road import Road
from engine.pack.schema.influences import Weather
from engine.pack.schema.route import Region, Season
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.rng import WeightedTable

CACHED_CLIMATES: Final = 256


class Climate:
    def __init__(self, game: Game, region: Region | None, season: Season | None) -> None:
        self.region, self.season = region, season
        terrain = region.terrain if region else {}
        self.terrain = WeightedTable([(game.terrain[name], n) for name, n in terrain.items()])
        self.has_terrain = bool(terrain)
        self._skies = game.content.skies
        self._usual = [(each, self._usual_weight(each)) for each in game.content.weather]
        self._any: dict[Weather | None, WeightedTable[Weather]] = {}
        self._mild: dict[Weather | None, WeightedTable[Weather]] = {}

    def weather(self, yesterday: Weather | None, forbid_extreme: bool) -> WeightedTable[Weather]:
        """Return the weights of today's weather, given yesterday's."""
        tables = self._mild if forbid_extreme else self._any
        table = tables.get(yesterday)
        if table is None:
            persistence = self._skies.persistence if self._skies else 1.0
            table = tables[yesterday] = WeightedTable(
                [
                    (each, weight * persistence if each is yesterday else weight)
                    for each, weight in self._usual
                    if not (forbid_extreme and each.extreme)
                ]
            )
        return table

    def _usual_weight(self, weather: Weather) -> float:
        region, season = self.region, self.season
        weight = region.weather.get(weather.id, 0.0) if region and region.weather else 1.0
        return weight * season.weather.get(weather.id, 1.0) if season else weight


@memoize_per_game(CACHED_CLIMATES)
def climate_of(game: Game, region: Region | None, season: Season | None) -> Climate:
    return Climate(game, region, season)


class Stretch:
    """The climate at a mile on a day, with the miles and the days for which it stays the same."""

    def __init__(self, game: Game, road: Road, mile: float, day: int, first_season: int) -> None:
        self.road = road
        self.climate = climate_of(game, road.region_at(mile), game.season_on(day, first_season))
        self.first_mile, self.end_mile = mile, road.end_of_region(mile)
        self.first_day, self.last_day = day, game.last_day_of_season(day, first_season)

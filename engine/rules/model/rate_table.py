"""A day's rates, put together from the influences that last and those that pass.

There are too many pairs of the two to cache, so each half is cached and a day multiplies them.
The factors are always applied in the same order, because the rounding of floats depends on it.
"""

from typing import Final

from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.pack.schema.influences import Influence
from engine.rules.model.daily_changes import DailyChanges, daily_changes, moves_meters
from engine.rules.model.memoize import GameCache

CACHED_FACTORS: Final = 1 << 13

Influences = tuple[Influence, ...]
Passing = tuple[Influence | None, ...]
"""These are a day's pace, diet, hour, weather, terrain and order, in that order."""


class _Factors:
    """The modifiers of some influences, without those that change nothing."""

    def __init__(self, game: Game, influences: Influences) -> None:
        self.influences = influences
        self.dice: Influences = ()
        self.moving_meters: Influences = ()
        self.miles: list[float] = []
        self.wear: list[float] = []
        self.breakdown: list[float] = []
        self.prices: list[float] = []
        self.rest_heals = True
        for influence in influences:
            self._include(game, influence)

    def _include(self, game: Game, influence: Influence) -> None:
        modifiers = influence.modifiers
        if modifiers.miles != 1:
            self.miles.append(modifiers.miles)
        if modifiers.wear != 1:
            self.wear.append(modifiers.wear)
        if modifiers.breakdown != 1:
            self.breakdown.append(modifiers.breakdown)
        if modifiers.prices != 1:
            self.prices.append(modifiers.prices)
        if modifiers.dice and not _is_personal(game, influence):
            self.dice += (influence,)
        if moves_meters(modifiers):
            self.moving_meters += (influence,)
        self.rest_heals &= modifiers.rest_heals


class _PassingFactors(_Factors):
    """The factors of one kind of day, with the journey's miles and chance of a breakdown on it."""

    def __init__(self, game: Game, passing: Passing) -> None:
        super().__init__(game, tuple([each for each in passing if each and each.has_effects]))
        travel, breaking = game.travel, game.journey.breakdown
        pace, weather = passing[0], passing[3]
        miles, chance = travel.mpd_base, breaking.base if breaking else 0.0
        if pace:
            miles *= travel.pace_factor.get(pace.id, 1.0)
            chance *= breaking.pace_factor.get(pace.id, 1.0) if breaking else 1.0
        if weather:
            miles *= travel.weather_factor.get(weather.id, 1.0)
            chance *= breaking.weather_factor.get(weather.id, 1.0) if breaking else 1.0
        self.base_miles, self.base_breakdown_chance = miles, chance
        self.min_miles, self.max_miles = travel.mpd_min, travel.mpd_max


class _LastingFactors(_Factors):
    """The factors of the influences that last, with the caches in which a day finds the rest."""

    def __init__(self, game: Game, lasting: Influences) -> None:
        super().__init__(game, lasting)
        self.sheltered = game.content.refuge in lasting
        self.wear_product, self.breakdown_product = _times(1, self.wear), _times(1, self.breakdown)
        self.passing_factors = _passing_factors.results(game)
        self.daily_changes = _daily_changes.results(game)


class RateTable:
    """The rates for any kind of day, under one set of influences that last."""

    def __init__(self, game: Game, lasting: Influences) -> None:
        self.influences = lasting
        self.factors = _LastingFactors(game, lasting)
        self.extra_capacity = sum([each.modifiers.capacity for each in lasting])
        self.latest: Rates | None = None
        """The rates that were last asked for, which are often asked for again."""
        self._typical: dict[Passing, Rates] = {}

    def typical_rates(self, game: Game, pace: Influence | None, diet: Influence | None) -> "Rates":
        """Return the rates at an average hour, with no weather, terrain or order."""
        rates = self._typical.get((pace, diet))
        if rates is None:
            passing = (pace, diet, game.average_hour, None, None, None)
            rates = self._typical[pace, diet] = Rates(game, self.factors, passing)
        return rates


class Rates:
    """The rates on one kind of day. They are shared through their table, so do not modify them."""

    def __init__(self, game: Game, lasting: _LastingFactors, passing: Passing) -> None:
        today = lasting.passing_factors.get(passing)
        if today is None:
            today = _passing_factors.put(game, passing, _PassingFactors(game, passing))
        self.passing, self._lasting, self._today = passing, lasting, today
        miles, wear, breakdown = today.base_miles, lasting.wear_product, lasting.breakdown_product
        if lasting.miles:
            miles = _times(miles, lasting.miles)
        for factor in today.miles:
            miles *= factor
        for factor in today.wear:
            wear *= factor
        for factor in today.breakdown:
            breakdown *= factor
        if not today.min_miles <= miles <= today.max_miles:
            miles = min(max(miles, today.min_miles), today.max_miles)
        self.miles = miles
        """The miles that a full day of travel covers."""
        self.wear, self.breakdown = wear, breakdown
        self.base_breakdown_chance = today.base_breakdown_chance
        """The chance that a vehicle with no wear breaks down, before the `breakdown` factor."""
        self.sheltered = lasting.sheltered
        """Whether the crew is at its refuge, where its vehicle does not wear."""
        moving = lasting.moving_meters + today.moving_meters
        self.meters: DailyChanges = lasting.daily_changes.get(moving) or _daily_changes.put(
            game, moving, daily_changes(game, moving)
        )
        self.is_gentle = wear < self.meters.most_gentle_wear
        """Whether no fatal meter could lose its `calm_margin` within `WARNING_DAYS` such days."""

    @property
    def daily(self) -> dict[str, float]:
        return self.meters.by_meter

    @property
    def influences(self) -> Influences:
        """The influences in force that have effects."""
        return self._lasting.influences + self._today.influences

    @property
    def dice(self) -> Influences:
        """The influences that modify every roll. A character's own are not among them."""
        return self._lasting.dice + self._today.dice

    @property
    def prices(self) -> float:
        return _times(_times(1, self._lasting.prices), self._today.prices)

    @property
    def rest_heals(self) -> bool:
        return self._lasting.rest_heals and self._today.rest_heals


_tables: Final[GameCache[RateTable]] = GameCache(CACHED_FACTORS)
_passing_factors: Final[GameCache[_PassingFactors]] = GameCache(CACHED_FACTORS)
_daily_changes: Final[GameCache[DailyChanges]] = GameCache(CACHED_FACTORS)


def rate_table(game: Game, lasting: Influences) -> RateTable:
    return _tables.get(game, lasting) or _tables.put(game, lasting, RateTable(game, lasting))


def _times(amount: float, factors: list[float]) -> float:
    for factor in factors:
        amount *= factor
    return amount


def _is_personal(game: Game, influence: Influence) -> bool:
    return isinstance(influence, Character) or influence is game.content.party.hurt

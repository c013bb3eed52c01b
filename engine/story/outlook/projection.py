"""A projection simulates the coming days with average weather, and no cards or breakdowns.

Unlike a forecast, it follows the hours and the bands, and the notes and the food as they run out.
It is used only for text, so it changes no odds.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.pack.game import Game
from engine.pack.schema.influences import Influence, Weather
from engine.pack.schema.meters import Meter
from engine.pack.schema.route import Town
from engine.rules.choices.effects import apply_outcome, change_setting
from engine.rules.choices.pricing import Pricer
from engine.rules.choices.shop import buy
from engine.rules.day.dawn import turn_calendar, weather_table
from engine.rules.day.fatal_clocks import daily_change
from engine.rules.day.travel import next_activity
from engine.rules.day.upkeep import apply_upkeep
from engine.rules.day.wear import wear
from engine.rules.forecast import Forecast
from engine.rules.intents import Setting
from engine.rules.mechanics.bands import follow_bands
from engine.rules.mechanics.rates import Rates, diet_in_force, pace_in_force, rates_now, rates_under
from engine.rules.mechanics.stock import change_stock, distance_from_worst, level, levels
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Position
from engine.rules.model.prompts import Choice
from engine.rules.model.rng import WeightedTable
from engine.rules.view import View

CACHED_DAYS = 4096
MARGIN_DAYS = 2
"""The number of days by which a projection can easily be wrong."""


class MeterFailure(NamedTuple):
    """A failure is a meter reaching its worst level after some number of days."""

    meter: Meter
    days: int


@dataclass(slots=True)
class Projection:
    """A projection advances whenever it is queried, so a new question needs a new projection."""

    view: View
    """A copy of the view, which changes as the days are simulated."""
    origin: View
    """The view that the projection started from, which does not change."""

    @classmethod
    def of(cls, view: View) -> "Projection":
        return cls(view.copy(), view)

    @classmethod
    def with_setting(cls, view: View, setting: Setting, choice: str) -> "Projection":
        """Start a projection with a different pace or diet."""
        projection = cls.of(view)
        change_setting(projection.view, setting, choice)
        return projection

    @classmethod
    def after(cls, view: View, choice: Choice) -> "Projection":
        """Start a projection as if the choice had been made and had its first, best outcome."""
        projection = cls.of(view)
        apply_outcome(projection.view, choice, choice.outcomes[0])
        follow_bands(projection.view)
        return projection

    def levels_after(self, days: int) -> dict[str, int]:
        for _ in self._simulate_days(days):
            pass
        return levels(self.view)

    def failure_within(self, days: int) -> MeterFailure | None:
        """Return the first failure within `days`, or None if there is none before the finish."""
        for passed in self._simulate_journey(min(days, days_to_finish(self.view))):
            if any(level(self.view, meter.id) == meter.max for meter in self.view.game.goal_meters):
                return None
            for meter in self._failed_meters():
                return MeterFailure(meter, passed)
        return None

    def failures_within(self, days: int) -> list[MeterFailure]:
        """Return every failure within `days`, in order, as if the run went on after the first."""
        found: dict[str, MeterFailure] = {}
        for passed in self._simulate_journey(days):
            for meter in self._failed_meters():
                found.setdefault(meter.id, MeterFailure(meter, passed))
        return list(found.values())

    def _failed_meters(self) -> list[Meter]:
        return [
            each for each in self.view.game.fatal_meters if level(self.view, each.id) == each.worst
        ]

    def _simulate_journey(self, count: int) -> Iterator[int]:
        """Simulate days along the road, assuming that the crew buys food in each town."""
        view, forecast = self.view, self.view.forecast
        change_stock(view, _rounding_losses(self.origin).items())
        if view.town_reached:
            _buy_food(view, view.town_reached)
        towns = _towns_within(view, forecast, count)
        on_the_road = forecast.days_to_go > 0 and not view.at_refuge
        daily_miles = (view.road.distance - view.miles) / forecast.days_to_go if on_the_road else 0
        for passed in self._simulate_days(count):
            yield passed
            view.miles = min(view.miles + daily_miles, view.road.distance)
            while towns and towns[0][0] <= passed:
                _buy_food(view, towns.pop(0)[1])

    def _simulate_days(self, count: int) -> Iterator[int]:
        """Simulate `count` days, yielding the number that have passed after each one."""
        view, yesterday = self.view, self.view.weather
        for passed in range(1, count + 1):
            _simulate_day(view, yesterday if passed == 1 else None)
            yield passed


def days_to_finish(view: View) -> int:
    """Return the days until help comes or, on the road, until the boss on the day after arrival."""
    days = view.forecast.arrival_day - view.day
    left = view.game.last_day - view.day
    return min(days if view.at_refuge else days + 1, left)


def affordable_food(position: Position) -> int:
    price = position.game.meters[position.game.food].price
    return int(position.stock[position.game.money] // price) if price and position.game.money else 0


def _rounding_losses(view: View) -> dict[str, float]:
    """Estimate how much worse each fatal meter is than its level, which is rounded.

    The hidden part is under one point, but that is days for a meter that moves slowly. A meter's
    clock narrows the range, and the estimate is the middle of what is left.
    """
    game = view.game
    losses = {meter.id: meter.harm / 2 for meter in game.fatal_meters}
    for clock in view.prompt.clocks if view.prompt else ():
        if clock.meter and clock.days:
            meter = game.meters[clock.meter]
            shown = distance_from_worst(view, meter)
            rate = abs(daily_change(view, meter, rates_now(view)))
            least, most = max(shown - 1, rate * (clock.days - 1)), min(shown, rate * clock.days)
            if least <= most:
                losses[meter.id] = meter.harm * (shown - (least + most) / 2)
    return losses


def _towns_within(view: View, forecast: Forecast, days: int) -> list[tuple[int, Town]]:
    """Return the towns that the crew should reach within `days`, each with the days to it."""
    first_days = forecast.days_to_town
    first_mile = view.road.next_town[view.next_milepost]
    if first_days is None or first_mile is None or first_days > days:
        return []
    return [
        (first_days + round(view.road.effort_between(first_mile, mile) / forecast.speed), stop)
        for mile, stop in view.ahead
        if isinstance(stop, Town)
    ]


def _buy_food(position: Position, town: Town) -> None:
    """Buy as much food as the town's carts offer, as far as money and space allow."""
    game = position.game
    goods = (purchase for name in town.carts for purchase in game.carts[name].goods)
    food = [(each.good, each.up_to) for each in goods if each.good == game.food]
    bought, cost, _ = buy(Pricer(position, town.prices), food)
    change_stock(position, (*cost, *bought))


def _simulate_day(position: Position, yesterday: Weather | None) -> None:
    """Play the steps of a day that draw nothing, under the average of its possible weather."""
    game = position.game
    turn_calendar(position, [])
    follow_bands(position)
    rates = _average_rates(
        game,
        weather_table(game, position.region, position.season, yesterday, False),
        position.lasting,
        pace_in_force(position, position.pace),
        diet_in_force(position),
        position.hour,
        position.order,
    )
    activity, kind = next_activity(position)
    wear(position, kind, rates)
    apply_upkeep(position, activity, rates, [])


@memoize_per_game(CACHED_DAYS)
def _average_rates(
    game: Game,
    weather_odds: WeightedTable[Weather],
    lasting: tuple[Influence, ...],
    pace: Influence | None,
    diet: Influence | None,
    hour: Influence | None,
    order: Influence | None,
) -> Rates:
    """Return a day's rates, with the meter changes and the wear averaged over the weather."""
    daily: dict[str, float] = {}
    average_wear = 0.0
    for weather, chance in weather_odds.chances() if weather_odds else [(None, 1.0)]:
        rates = rates_under(game, lasting, pace, diet, hour, weather, None, order)
        average_wear += chance * rates.wear
        for name, amount in rates.daily.items():
            daily[name] = daily.get(name, 0) + chance * amount
    return replace(rates, daily=daily, wear=average_wear)

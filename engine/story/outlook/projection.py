"""A projection plays the coming days with average weather, and no cards or breakdowns.

Unlike a forecast, it follows the hours and the bands, and the notes and the food as they run out.
It plays the rules' own steps on a copy of the view, and is used only for text.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.pack.game import Game
from engine.pack.schema.influences import Influence, Weather
from engine.pack.schema.meters import Meter
from engine.pack.schema.route import Town
from engine.rules.choices.effects import apply_outcome, change_setting
from engine.rules.choices.pricing import Pricer
from engine.rules.choices.shop import buy
from engine.rules.day.dawn import turn_calendar
from engine.rules.day.fatal_clocks import daily_change
from engine.rules.day.travel import next_activity
from engine.rules.day.upkeep import apply_upkeep
from engine.rules.day.wear import wear
from engine.rules.forecast import Forecast
from engine.rules.intents import Setting
from engine.rules.mechanics.bands import follow_bands
from engine.rules.mechanics.rates import Rates, diet_in_force, pace_in_force, rates_now, rates_under
from engine.rules.mechanics.stock import change_stock, displayed_level, distance_from_worst
from engine.rules.model.climate import climate_of
from engine.rules.model.daily_changes import DailyChanges
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.prompts import Choice
from engine.rules.model.rng import WeightedTable
from engine.rules.view import View

CACHED_DAYS = 4096
MARGIN_DAYS = 2
"""The number of days by which a projection can easily be wrong."""

SAFE_SHARE = 0.2
"""A meter is in no danger while it is this share of its range from its worst."""

Amounts = dict[str, float]


class MeterFailure(NamedTuple):
    """A failure is a meter reaching its worst level after some number of days."""

    meter: Meter
    days: int


class _Timeline:
    """This gives the stock after any number of days, and plays each day at most once."""

    def __init__(self, days: Iterator[Amounts]) -> None:
        self._days = days
        self._played: list[Amounts] = []

    def after(self, days: int) -> Amounts:
        """Return the stock after this many days, which must be at least one."""
        while len(self._played) < days:
            self._played.append(next(self._days).copy())
        return self._played[days - 1]


class Projection:
    """A projection answers questions about the days that follow `start`."""

    def __init__(self, origin: View, start: View) -> None:
        self._origin = origin
        self.start = start
        """This is the page's view, changed by whatever the projection supposes."""

    @classmethod
    def of(cls, view: View) -> "Projection":
        return cls(view, view)

    @classmethod
    def with_setting(cls, view: View, setting: Setting, choice: str) -> "Projection":
        """Start a projection with a different pace or diet."""
        start = view.copy()
        change_setting(start, setting, choice)
        return cls(view, start)

    @classmethod
    def after(cls, view: View, choice: Choice) -> "Projection":
        """Start a projection as if the choice had been made and had its first, best outcome."""
        start = view.copy()
        apply_outcome(start, choice, choice.outcomes[0])
        follow_bands(start)
        return cls(view, start)

    @cached_property
    def forecast(self) -> Forecast:
        return self.start.forecast

    @property
    def days_to_arrive(self) -> int:
        return self.forecast.arrival_day - self.start.day

    @property
    def days_to_finish(self) -> int:
        """The days until arrival, the boss on the day after it, or the end of the calendar."""
        game, target, days = self.start.game, self.forecast.target, self.days_to_arrive
        days_left = game.last_day - self.start.day
        if target is None:
            return days_left
        return min(days + 1 if target == "goal" and game.boss else days, days_left)

    def stock_after(self, days: int) -> Amounts:
        """Return the stock after some days on which nothing is bought."""
        return self._standing_still.after(days)

    def levels_after(self, days: int) -> dict[str, int]:
        game, stock = self.start.game, self.stock_after(days)
        return {name: displayed_level(game, name, stock[name]) for name in game.meters}

    def is_safe_for(self, days: int) -> bool:
        """Return whether every fatal meter stays far from its worst, even with nothing bought.

        This reuses the days of `stock_after`, so it is cheaper than looking for a failure.
        """
        return all(
            abs(stock[meter.id] - meter.worst) > max(meter.max * SAFE_SHARE, 1)
            for stock in map(self.stock_after, range(1, days + 1))
            for meter in self.start.game.fatal_meters
        )

    def failure_within(self, days: int) -> MeterFailure | None:
        """Return the first failure within `days`, or None if there is none before the finish."""
        game = self.start.game
        for passed in range(1, min(days, self.days_to_finish) + 1) if game.fatal_meters else ():
            stock = self._journey.after(passed)
            if any(displayed_level(game, m.id, stock[m.id]) == m.max for m in game.goal_meters):
                return None
            for meter in _failed_meters(game, stock):
                return MeterFailure(meter, passed)
        return None

    def failures_within(self, days: int) -> list[MeterFailure]:
        """Return every failure within `days`, in order, as if the run went on after the first."""
        game, found = self.start.game, dict[str, MeterFailure]()
        for passed in range(1, days + 1) if game.fatal_meters else ():
            for meter in _failed_meters(game, self._journey.after(passed)):
                found.setdefault(meter.id, MeterFailure(meter, passed))
        return list(found.values())

    @cached_property
    def _standing_still(self) -> _Timeline:
        return _Timeline(_play_days(_setting_off(self.start)))

    @cached_property
    def _journey(self) -> _Timeline:
        view = _setting_off(self.start)
        change_stock(view, tuple(_rounding_losses(self._origin).items()))
        return _Timeline(_play_journey(view, self.forecast))


def _setting_off(start: View) -> View:
    """Return a copy of the view in which a crew at a junction takes the forecast's way."""
    view = start.copy()
    if view.at_junction and view.miles < view.road.distance:
        view.at_junction = False
    return view


def _failed_meters(game: Game, stock: Amounts) -> list[Meter]:
    return [m for m in game.fatal_meters if displayed_level(game, m.id, stock[m.id]) == m.worst]


def _rounding_losses(view: View) -> Amounts:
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


def _play_journey(view: View, forecast: Forecast) -> Iterator[Amounts]:
    """Play days along the road, assuming that the crew buys food in each town."""
    if view.town_reached:
        _buy_food(view, view.town_reached)
    towns, distance = _towns_ahead(view, forecast), view.road.distance
    moving = forecast.days_to_go > 0 and not view.is_halted
    daily_miles = (distance - view.miles) / forecast.days_to_go if moving else 0
    for passed, stock in enumerate(_play_days(view), start=1):
        yield stock
        view.miles = min(view.miles + daily_miles, distance)
        while towns and towns[0][0] <= passed:
            _buy_food(view, towns.pop(0)[1])


def _towns_ahead(view: View, forecast: Forecast) -> list[tuple[int, Town]]:
    """Return the towns that the crew should reach, each with the days to it."""
    first_days, first_mile = forecast.days_to_town, view.road.next_town[view.next_milepost]
    if first_days is None or first_mile is None:
        return []
    return [
        (first_days + round(view.road.effort_between(first_mile, mile) / forecast.speed), stop)
        for mile, stop in view.ahead
        if isinstance(stop, Town)
    ]


def _buy_food(view: View, town: Town) -> None:
    """Buy as much food as the town's carts offer, as far as money and space allow."""
    game = view.game
    goods = (purchase for name in town.carts for purchase in game.carts[name].goods)
    food = [(each.good, each.up_to) for each in goods if each.good == game.food]
    bought, cost, _ = buy(Pricer(view, town.prices), food)
    change_stock(view, (*cost, *bought))


def _play_days(view: View) -> Iterator[Amounts]:
    """Play the steps of each day that draw nothing, and yield the stock that the day leaves."""
    game, yesterday = view.game, view.weather
    while True:
        turn_calendar(view, [])
        follow_bands(view)
        rates = _average_rates(
            game,
            climate_of(game, view.region, view.season).weather(yesterday, False),
            view.lasting,
            pace_in_force(view, view.pace),
            diet_in_force(view),
            view.hour,
            view.order,
        )
        activity, kind = next_activity(view)
        wear(view, kind, rates)
        apply_upkeep(view, activity, rates, [])
        yield view.stock
        yesterday = None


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
    if not weather_odds:
        return rates_under(game, lasting, pace, diet, hour, None, None, order)
    daily: Amounts = {}
    average_wear = 0.0
    for weather, chance in weather_odds.chances():
        rates = rates_under(game, lasting, pace, diet, hour, weather, None, order)
        average_wear += chance * rates.wear
        for name, amount in rates.daily.items():
            daily[name] = daily.get(name, 0) + chance * amount
    rates.meters, rates.wear = DailyChanges(game, daily, None), average_wear
    return rates

"""Estimates of what a change to stock, time or modifiers is worth to the crew now.

A value estimates the change in the logarithm of the chance of winning, so 0.01 multiplies that
chance by about 1.01. Where the score is the objective, it stands in for that chance.
Values are computed from the pack's numbers, and no pack's ids appear here.
"""

from collections.abc import Iterator
from math import fsum, inf, sqrt
from typing import Final

from engine.pack.schema.influences import Modifiers
from engine.pack.schema.meters import Item, Meter
from engine.pack.schema.route import Crossing
from engine.players.values.finale_value import (
    has_conditional_rounds,
    odds_opened_by,
    usual_odds_of_rounds,
)
from engine.players.values.meter_value import BREAKDOWN_COST, meter_curve
from engine.players.values.prospects import Prospects
from engine.players.values.running_costs import cost_of_a_breakdown
from engine.players.values.stay_or_go import value_of_setting_out
from engine.players.values.value_curves import Curve, Hinge, hinge
from engine.rules.forecast import Forecaster
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.rates import rates_now
from engine.rules.view import View

DAYS_LOST: Final = ""
"""This key stands for days lost, alongside the ids of stock. No stock can have an empty id."""

# Each day's food that is missing before the next town has the shortage cost. It has the starvation
# cost too once more is missing than the fraction that a smaller diet can save.
FOOD_SHORTAGE_COST, STARVATION_COST, MAX_FOOD_SAVING = 0.005, 0.025, 0.4
DICE_BONUS_VALUE_PER_DAY, REFERENCE_DIE_SIDES = 0.0002, 20
SHARE_OF_MONEY_SPENT: Final = 0.75
FASTER_PACE_COST_FACTOR: Final = 1.3
LATE_ARRIVAL_COST: Final = 0.8
ODDS_GAINED_PER_DAY: Final = 0.002
OPEN_ENDED_DAYS: Final = 10
"""A crew that is not travelling to a goal plans for at least this many days, if it has them."""


class StateValue:
    """The values of possible changes to one view.

    With `may_set_out` false, a crew at its refuge is valued as staying even if leaving is better.
    """

    def __init__(self, view: View, may_set_out: bool = True) -> None:
        game = self.game = view.game
        content = game.content
        self.of_setting_out = value_of_setting_out(view) if view.at_refuge else 0
        if may_set_out and self.of_setting_out > 0:
            # A crew that does better to leave values everything as it would on the road.
            view = view.once_set_out()
        self.view = view
        self._curves: dict[str, Curve] = {}

        self._prospects: Prospects | None = None
        self.scene_values: dict[tuple[str, int], float] = {}
        """The value of each scene that has been looked into, by its id and its depth."""
        self.has_story = bool(
            content.format > 1 or game.boss is None or content.scenes or content.characters
        )
        """Whether scenes, characters, points and discoveries are valued."""

        self.forecasts = Forecaster(view)
        self._plans = [
            self.forecasts.forecast(p, game.usual_diet) for p in content.paces or (None,)
        ]
        self.plan = ([plan for plan in self._plans if plan.on_time] or self._plans[-1:])[0]
        """The forecast for the slowest pace that arrives in time, or else for the fastest."""
        self.days = self.plan.days_to_go
        if view.at_refuge:
            self.days = min(self.days, game.last_day - view.day)
        elif self.plan.target != "goal":
            self.days = min(max(self.days, OPEN_ENDED_DAYS), game.last_day - view.day)
        self.appetite = self.plan.appetite
        self.odds_value = 0.0
        """The value of adding 1.0 to the chance of beating the boss."""
        boss, win_chance = game.boss, view.win_chance
        if boss and win_chance is not None:
            odds = win_chance + ODDS_GAINED_PER_DAY * self.days + usual_odds_of_rounds(game)
            at_the_cap = win_chance >= boss.max
            self.odds_value = (0.3 if at_the_cap else 1) / min(max(odds, 0.2), boss.max or 1)

    def prospects(self) -> Prospects:
        if self._prospects is None:
            self._prospects = Prospects(self.view)
        return self._prospects

    def days_to_live(self, rates: dict[str, float] | None = None) -> float:
        """Return the days until a fatal meter runs out at these daily rates, or else its own."""
        days, daily = inf, self.plan.daily if rates is None else rates
        for meter in self.game.fatal_meters:
            if (drain := daily.get(meter.id, 0) * meter.harm) > 0:
                days = min(days, abs(meter.worst - self.view.levels[meter.id]) / drain)
        return days

    def crossing_risk(self) -> float:
        """Return the chance that chancing a crossing ends the run."""
        odds = self.game.journey.crossing
        return odds.terminal if odds else 0.0

    def of_change(self, name: str, by: float, after: float = 0) -> float:
        """Return the value of adding `by` to a stock, on top of an earlier change of `after`."""
        return (self._curves.get(name) or self._locate_on_curve(name)).of_change(by, after)

    def unit_value(self, name: str) -> float:
        """Return the value of one more unit of a stock."""
        return self.of_change(name, 1.0)

    def of_modifiers(self, modifiers: Modifiers, days: float | None) -> float:
        """Return the value of having the modifiers for `days`, or to the end if that is None."""
        days = min(days or self.days, self.days)
        value = self.of_conditions(modifiers, days)
        if modifiers.miles != 1 and not self.view.at_refuge:
            value += self.of_change(DAYS_LOST, (1 - modifiers.miles) * days)
        return value

    def of_conditions(self, modifiers: Modifiers, days: float) -> float:
        """Return the value of having the modifiers for `days`, apart from their effect on speed."""
        game, plan = self.game, self.plan
        daily = dict(modifiers.daily)
        for name, factor in modifiers.drain.items():
            daily[name] = daily.get(name, 0) + game.daily_drain.get(name, 0) * (factor - 1)
        for role, factor in ((game.food, modifiers.appetite), (game.vehicle, modifiers.wear)):
            if role and factor != 1:
                daily[role] = daily.get(role, 0) + plan.daily[role] * (factor - 1)
        if modifiers.degrees and (cold := game.content.cold):
            warmed = -modifiers.degrees * cold.per_degree * game.meters[cold.meter].harm
            daily[cold.meter] = daily.get(cold.meter, 0) + warmed
        dice_bonus = sum(modifiers.dice.values()) * REFERENCE_DIE_SIDES / game.content.dice.sides
        value = DICE_BONUS_VALUE_PER_DAY * dice_bonus * days
        value -= BREAKDOWN_COST * plan.breakdown_chance * (modifiers.breakdown - 1) * days
        for name, amount in daily.items():
            if name == game.food:  # Towns sell food, so eating more costs money.
                value += amount * days * self.replacement_cost(name)
            else:
                value += self.of_change(name, amount * days)
        return value

    def _locate_on_curve(self, name: str) -> Curve:
        """Return and cache a stock's value curve, with the crew's place on it."""
        curve = self._curves[name] = self._time_curve() if name == DAYS_LOST else self._curve(name)
        if name == DAYS_LOST:
            curve.start_at(0, -1)
        elif name in self.game.bad_when_high:
            curve.start_at(self.game.caps[name] - self.view.levels[name], -1)
        else:
            curve.start_at(self.view.levels[name], 1)
        return curve

    def _curve(self, name: str) -> Curve:
        game, stock = self.game, self.game.stock[name]
        if name == game.food:
            curve = self._food_curve(name)
        elif name == game.money:
            curve = self._money_curve()
        elif isinstance(stock, Meter):
            curve = meter_curve(stock, self.view, self.plan, self.days)
        else:
            assert isinstance(stock, Item)
            curve = self._item_curve(stock)
        if name != game.food or self.plan.days_to_town is None:
            weight = self._boss_weight(name)
            curve.slope += -weight if name in game.bad_when_high else weight
        return curve

    def _boss_weight(self, name: str) -> float:
        """Return the value that a unit of stock has through the chance of beating the boss.

        It is 0 after arrival, where each outcome states its own chance of winning. It is also 0 at
        the refuge, where the crew may never meet the boss.
        """
        boss = self.game.boss
        if boss is None or self.view.arrived or self.view.at_refuge:
            return 0
        times = self.game.bias.times if self.game.bias else 1
        return boss.weights.get(name, 0) * times * self.odds_value

    def replacement_cost(self, name: str) -> float:
        """Return the value of the money that one unit would cost to buy."""
        money = self.game.money
        return (self.game.stock[name].price or 0) * self.unit_value(money) if money else 0

    def _food_curve(self, food: str) -> Curve:
        to_town = self.plan.days_to_town
        needed = self.appetite * (self.days if to_town is None else to_town)
        if not self.days:
            return Curve(0)
        replacement = self.replacement_cost(food) if to_town is not None else 0
        hinges = [
            hinge(needed * 1.05 + 1, 4, FOOD_SHORTAGE_COST),
            hinge(needed * (1 - MAX_FOOD_SAVING) - 1, 4, STARVATION_COST),
            hinge(self.appetite * self.days, 10, replacement),
        ]
        return Curve(0, hinges)

    def _money_curve(self) -> Curve:
        """Return money's curve. It first pays for the food still needed, and then for boss odds."""
        game = self.game
        best = 0.0
        for name, weight in game.boss.weights.items() if game.boss else ():
            if (price := game.stock[name].price) and name != game.food:
                best = max(best, weight * self.odds_value / price)
        slope = best * SHARE_OF_MONEY_SPENT * min(1, 0.4 + self.days / 60)
        if self.view.arrived:
            return Curve(0)
        price = game.stock[game.food].price if game.food else None
        if not (game.food and price) or self.plan.days_to_town is None:
            return Curve(slope)
        food_cost = price * (self.appetite * self.days - self.view.levels[game.food])
        if not (game.content.store and game.content.store.standing_order):
            return Curve(slope, [hinge(food_cost, 25 * price, FOOD_SHORTAGE_COST / price)])
        # Standing orders spend without asking, so money that they need is as good as food.
        repairs = cost_of_a_breakdown(game) * (self.plan.breakdown_chance + 0.015) * self.days
        needed = (food_cost + repairs) * rates_now(self.view).prices
        hinges = [
            hinge(needed, 25 * price, FOOD_SHORTAGE_COST / price),
            hinge(needed * (1 - MAX_FOOD_SAVING), 10 * price, FOOD_SHORTAGE_COST / price),
        ]
        return Curve(slope, hinges)

    def _item_curve(self, item: Item) -> Curve:
        """Return an item's curve.

        A spare part is worth avoiding a breakdown, and a permit is worth avoiding a crossing's
        risk, up to the number of each that are expected ahead.
        """
        game = self.game
        hinges = []
        if item.has_effects:
            hinges.append(hinge(1, 0.01, self.of_modifiers(item.modifiers, None)))
        weights = game.journey.part_weights
        for part in game.content.parts:
            if any(item.id in option.cost for option in part.options) and weights.get(part.id):
                share = weights[part.id] / sum(map(round, weights.values()))
                expected = (self.plan.breakdown_chance + 0.015) * self.days * share
                saved = cost_of_a_breakdown(game) * self.unit_value(game.money) if game.money else 0
                hinges.append(hinge(expected * 0.8, 1, saved or 1.5 * BREAKDOWN_COST))
        hinges += self._spending_hinges(item)
        odds = game.journey.crossing
        uses = sum(
            isinstance(stop, Crossing)
            and odds is not None
            and stop.permit is not None
            and stop.kind in odds.permit.eligible
            and item.id in stop.permit.cost
            for _, stop in self.view.ahead
        )
        if uses:
            hinges.append(hinge(uses, 0.01, self.crossing_risk() * 0.75))
        return Curve(0, hinges)

    def _spending_hinges(self, item: Item) -> Iterator[Hinge]:
        """Yield a hinge for each camp and boss option at which the item can be spent."""
        content = self.game.content
        for camp in content.camps:
            if item.id in camp.cost and condition_holds(self.view, camp.when):
                gains = (
                    gain for gain in camp.outcome.change.items() if gain[0] in self.game.meters
                )
                value = fsum(self.of_change(*gain) for gain in gains) * (0.4 if camp.check else 0.8)
                yield hinge(self.days / camp.cooldown, 1, value)
        boss = content.boss
        if boss and has_conditional_rounds(self.game):
            asked = self.view.prompt.source if self.view.prompt else None
            played = boss.rounds.index(asked) + 1 if asked in boss.rounds else 0
            yield hinge(1, 0.01, odds_opened_by(self.view, item.id, played) * self.odds_value)
            return
        for scene in boss.rounds if boss and not (self.view.arrived or self.view.at_refuge) else ():
            for option in scene.options:
                if item.id in option.cost:
                    yield hinge(1, 0.01, option.outcome.odds * self.odds_value / 2)

    def _time_curve(self) -> Curve:
        """Return the curve over days gained.

        A lost day costs its upkeep. Once the crew is late, it also costs the faster pace that would
        make up for it.
        """
        upkeep = [self._upkeep(plan.daily) for plan in self._plans]
        if self.view.at_refuge:
            return Curve(0)
        if self.plan.target is None:
            return Curve(upkeep[0])
        uncertainty = 1 + 0.25 * sqrt(self.days)
        days_left = self.game.last_day - self.view.day
        hinges, so_far = [], 0.0
        for index, plan in enumerate(self._plans):
            if index + 1 < len(self._plans):
                gained = max(self._plans[index + 1].speed / plan.speed - 1, 0.01)
                cost = FASTER_PACE_COST_FACTOR * (
                    (upkeep[index + 1] - upkeep[index]) / gained - upkeep[index]
                )
            else:
                cost = so_far + LATE_ARRIVAL_COST / uncertainty
            hinges.append(
                hinge(plan.days_to_go - days_left + uncertainty, uncertainty, max(0, cost - so_far))
            )
            so_far = max(so_far, cost)
        return Curve(upkeep[0], hinges)

    def _upkeep(self, daily: dict[str, float]) -> float:
        """Return the cost of one day's food and one day's changes to the fatal meters."""
        food = self.game.food
        cost = self.appetite * self.replacement_cost(food) if food else 0.0
        for meter in self.game.fatal_meters:
            cost -= daily.get(meter.id, 0) * self.unit_value(meter.id)
        return cost

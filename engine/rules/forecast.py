"""Estimates of arrival, food and wear, for planning.

They allow for ordinary bad luck and never read the random streams, so players may see them.
"""

from math import ceil
from typing import Literal

from engine.pack.schema.influences import Influence
from engine.rules.day.breakdown import breakdown_chance
from engine.rules.day.travel import share_of_day
from engine.rules.day.wear import daily_wear
from engine.rules.mechanics.rates import pace_in_force
from engine.rules.mechanics.stock import level
from engine.rules.model.position import Position
from engine.rules.model.rate_table import rate_table

Target = Literal["goal", "home", "help"]
"""A crew at its refuge waits for "help", which comes when a meter reaches its goal."""

UNREACHABLE_DAYS = 10_000
"""This is more days than any calendar has. It stands for a goal that is never reached."""


class Forecaster:
    """Makes forecasts for one position, working out only once what they all share."""

    def __init__(self, position: Position) -> None:
        game = position.game
        self.position = position
        self.table_for_speed = position.rate_table
        """This leaves out the notes that will lapse, which count as `days_lost` instead."""
        self.days_lost = 0.0
        lapsing = [(game.notes[n], last) for n, last in position.notes.items() if last is not None]
        if lapsing:
            notes = [note for note, _ in lapsing]
            lasting = tuple([each for each in position.lasting if each not in notes])
            self.table_for_speed = rate_table(game, lasting)
            for note, last_day in lapsing:
                self.days_lost += (1 - note.modifiers.miles) * (last_day - position.day)
        self.has_lapsing_notes = bool(lapsing)
        for activity in position.delays:
            self.days_lost += 1 - share_of_day(game, activity.kind)
        self.food = level(position, game.food) if game.food else 0
        self.target = _end_of_road(position)
        self.typical_progress = game.content.route.typical_progress if game.content.route else 1.0
        self._made: dict[tuple[Influence | None, Influence | None], Forecast] = {}

    def forecast(self, pace: Influence | None, diet: Influence | None) -> "Forecast":
        made = self._made.get((pace, diet))
        if made is None:
            made = self._made[pace, diet] = Forecast(self, pace, diet)
        return made

    def days_to_mile(self, mile: float, speed: float) -> float:
        """Return the days needed to reach a mile. Days that are gained can at most halve them."""
        days = self.position.road.days_between(self.position.miles, mile, speed)
        return max(days + self.days_lost, days / 2)


class Forecast:
    """An estimate of how the run would go on one pace and diet."""

    def __init__(self, maker: Forecaster, pace: Influence | None, diet: Influence | None) -> None:
        position = maker.position
        game, road = position.game, position.road
        rates = position.rate_table.typical_rates(game, pace_in_force(position, pace), diet)
        miles = rates.miles
        if maker.has_lapsing_notes:
            miles = maker.table_for_speed.typical_rates(game, pace, diet).miles
        speed = miles * maker.typical_progress
        to_go = 0.0 if position.arrived else maker.days_to_mile(road.distance, speed)
        town = road.next_town[position.next_milepost]
        to_town = None if town is None else ceil(maker.days_to_mile(town, speed))
        if rates.sheltered:
            to_go, to_town = days_to_goal(position, rates.daily), None
        daily = rates.daily.copy()
        if game.vehicle is not None:
            daily[game.vehicle] = daily.get(game.vehicle, 0.0) - daily_wear(position, rates)
        appetite = 0.0 if game.food is None else -daily[game.food]
        food_days = game.last_day
        if appetite > 0:
            food_days = ceil(min(maker.food / appetite, float(food_days)))

        self.target: Target | None = "help" if rates.sheltered else maker.target
        """What arriving means. With None, the days to go are those to the next place, if any."""
        self.speed, self.days_to_go, self.days_to_town = speed, to_go, to_town
        self.arrival_day = position.day + ceil(to_go)
        self.on_time = self.arrival_day <= game.last_day
        self.appetite = appetite
        """The food that a day uses."""
        self.food_days = food_days
        self.food_lasts = food_days >= (to_go if to_town is None else to_town)
        """Whether the food lasts to the next town, or to the end of the road if none is left."""
        self.breakdown_chance = breakdown_chance(position, rates)
        self.daily = daily


def forecast(position: Position, pace: Influence | None, diet: Influence | None) -> Forecast:
    return Forecast(Forecaster(position), pace, diet)


def _end_of_road(position: Position) -> Target | None:
    road, graph = position.road, position.game.graph
    if road.leads_to_goal:
        return "goal"
    if graph is None:
        return None
    end = road.ways[-1].to if road.ways else graph.start
    return "home" if end.id == graph.route.home else None


def days_to_goal(position: Position, daily: dict[str, float]) -> float:
    """Return the days until the first meter reaches its goal at these daily rates."""
    waits = [
        (meter.max - level(position, meter.id)) / daily[meter.id]
        for meter in position.game.goal_meters
        if daily.get(meter.id, 0) > 0
    ]
    return min((UNREACHABLE_DAYS, *waits))

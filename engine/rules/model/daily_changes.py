"""What a day adds to each meter under some influences, apart from wear and rest."""

from math import inf
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.influences import Influence, Modifiers
from engine.pack.schema.meters import Meter

WARNING_DAYS: Final = 5
"""A clock warns of whatever would end the run within this many days."""


class DailyChanges:
    """These are cached and shared, so do not modify them. A normal day's meals use 1 food."""

    def __init__(self, game: Game, by_meter: dict[str, float], feels_like: float | None) -> None:
        self.by_meter, self.feels_like = by_meter, feels_like
        self.changes = tuple(by_meter.items())
        self.adds_cargo = any(by_meter.get(name, 0) > 0 for name in game.weighty_meters)
        self.most_gentle_wear = _most_gentle_wear(game, by_meter)
        """The factor of wear below which these changes are gentle. It is 0 if they never are."""


def moves_meters(modifiers: Modifiers) -> bool:
    return bool(modifiers.daily or modifiers.drain or modifiers.degrees or modifiers.appetite != 1)


def calm_margin(meter: Meter) -> float:
    """Return how far from its worst a fatal meter must be to have no clock at gentle rates."""
    return meter.max / 8


def daily_changes(game: Game, influences: tuple[Influence, ...]) -> DailyChanges:
    appetite, degrees, daily = 1.0, 0.0, game.daily_drain.copy()
    additions: list[tuple[str, float]] = []
    for influence in influences:
        modifiers = influence.modifiers
        appetite *= modifiers.appetite
        degrees += modifiers.degrees
        for meter, factor in modifiers.drain.items():
            daily[meter] = daily.get(meter, 0.0) * factor
        additions += modifiers.daily.items()
    feels_like: float | None = None
    if cold := game.content.cold:
        feels_like = cold.base + degrees
        chill = max(0.0, cold.comfortable - feels_like) * cold.per_degree
        additions.append((cold.meter, chill * game.meters[cold.meter].harm))
    if game.food:
        additions.append((game.food, -appetite))
    for meter, amount in additions:
        daily[meter] = daily.get(meter, 0.0) + amount
    return DailyChanges(game, daily, feels_like)


def _most_gentle_wear(game: Game, daily: dict[str, float]) -> float:
    # A crew that gains food may be on another diet tomorrow.
    most = 0.0 if game.food and daily[game.food] > 0 else inf
    for meter in game.fatal_meters:
        spare = calm_margin(meter) / WARNING_DAYS - daily.get(meter.id, 0.0) * meter.harm
        if spare <= 0:
            return 0.0
        if meter.id == game.vehicle and game.most_wear:
            most = min(most, spare / game.most_wear)
    return most

"""Which influences hold now, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.pack.game import Game
from engine.pack.influences import Influence
from engine.pack.stock import Meter
from engine.rules.state import State


@dataclass(slots=True)
class Rates:
    miles: float
    wear: float
    breakdown: float
    appetite: float
    prices: float
    rest_heals: bool
    daily: dict[str, float]
    """What a day adds to each meter, apart from meals, wear and rest."""


def lasting_influences(state: State) -> list[Influence]:
    """Those that come with the crew, apart from its pace and diet."""
    game, stock = state.game, state.stock
    found: list[Influence] = [state.persona] if state.persona else []
    found += state.bands.values()
    found += [item for item in game.gear if stock[item.id]]
    found += [game.notes[note] for note in state.notes]
    return found


def influences(state: State) -> list[Influence]:
    content = state.game.content
    diet = state.diet if state.stock[content.roles.food] > 0 else content.no_food
    today = (state.pace, diet, state.weather, state.terrain, state.order)
    return lasting_influences(state) + [influence for influence in today if influence]


def fold(game: Game, sources: Iterable[Influence]) -> Rates:
    miles = wear = breakdown = appetite = prices = 1.0
    rest_heals = True
    daily = dict(game.daily_drain)
    additions: list[tuple[str, float]] = []
    for source in sources:
        modifiers = source.modifiers
        miles *= modifiers.miles
        wear *= modifiers.wear
        breakdown *= modifiers.breakdown
        appetite *= modifiers.appetite
        prices *= modifiers.prices
        rest_heals &= modifiers.rest_heals
        for meter, factor in modifiers.drain.items():
            daily[meter] = daily.get(meter, 0.0) * factor
        additions += modifiers.daily.items()
    for meter, amount in additions:
        daily[meter] = daily.get(meter, 0.0) + amount
    return Rates(miles, wear, breakdown, appetite, prices, rest_heals, daily)


def rates_now(state: State) -> Rates:
    return fold(state.game, influences(state))


def ending_by(state: State, meter: Meter) -> str:
    """The ending that this meter would cause now. A band or the boss may name another."""
    replacements = [influence.modifiers.endings for influence in influences(state)]
    if state.arrived:
        replacements.insert(0, state.game.content.boss.endings)
    assert meter.ending
    return next((each[meter.id] for each in replacements if meter.id in each), meter.ending)

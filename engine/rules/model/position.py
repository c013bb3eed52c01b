"""The part of a run's state that players may know. Prices and forecasts are computed from it."""

from dataclasses import dataclass, fields
from typing import Any, Final

from engine.pack.game import Game
from engine.pack.roads.road import Road
from engine.pack.schema.endings import Ending
from engine.pack.schema.influences import (
    Hour,
    Influence,
    Order,
    Persona,
    Situation,
    Terrain,
    Weather,
)
from engine.pack.schema.meters import Band
from engine.pack.schema.route import Region, Season
from engine.pack.schema.scenes import Activity
from engine.rules.model.case import Case, Solution
from engine.rules.model.party import Party
from engine.rules.model.plot import Plot
from engine.rules.model.prompts import Prompt
from engine.rules.model.rate_table import RateTable, rate_table

Limits = tuple[tuple[str, float, float], ...]

NO_PARTY: Final = Party()
NO_CASE: Final = Case()
NO_PLOT: Final = Plot()


@dataclass(slots=True)
class Position:
    """The fields that `State` and `View` share.

    Only `stock`, `notes` and `delays` are changed in place. Every other value is replaced when it
    changes, so that copies can share it.
    """

    stock: dict[str, float]
    notes: dict[str, int | None]
    """Each note that the crew holds, with its last day, or None if it does not expire."""
    delays: list[Activity]
    """The activities that earlier choices have committed the crew to, one for each coming day."""
    solution: Solution | None
    """The answer to the mystery. A view has None here until the run is over."""
    game: Game
    road: Road
    first_season: int
    pace: Influence | None
    diet: Influence | None
    bands: dict[str, Band]
    calm_limits: Limits
    """Strictly between its limits, a meter keeps its band and is far from ending the run."""
    cards_seen: dict[str, int]
    camps_used: dict[str, int]
    """The day on which each camp was last made."""
    rate_table: RateTable
    """The rates under the influences that last. `refresh_influences` keeps this up to date."""
    persona: Persona | None = None
    situation: Situation | None = None
    party: Party = NO_PARTY
    case: Case = NO_CASE
    plot: Plot = NO_PLOT
    day: int = 0
    miles: float = 0.0
    arrived: bool = False
    next_milepost: int = 0
    at_junction: bool = False
    """Whether the crew is at a place on a map, and has yet to take a way out of it."""
    at_refuge: bool = False
    hour: Hour | None = None
    weather: Weather | None = None
    terrain: Terrain | None = None
    order: Order | None = None
    order_ends: int = 0
    """The last day of the current order, or of the previous one if none is in force."""
    bribes: int = 0
    boss_odds: float = 0.0
    last_chance: frozenset[str] = frozenset()
    """The meters that have stopped short of ending the run, and are still in their worst band."""
    prompt: Prompt | None = None
    ending: Ending | None = None
    last_rounding: tuple[dict[str, float], dict[str, int]] | None = None
    """The stock as it was when `levels` last rounded it, and the result."""

    @property
    def lasting(self) -> tuple[Influence, ...]:
        """The persona, bands, gear, notes, situation, refuge and characters that have effects."""
        return self.rate_table.influences

    @property
    def season(self) -> Season | None:
        return self.game.season_on(self.day, self.first_season)

    @property
    def region(self) -> Region | None:
        return self.road.region_at(self.miles, self.at_junction)

    @property
    def is_halted(self) -> bool:
        """Whether days pass without travel: at a refuge, a hub or a junction, or with no route."""
        if self.at_refuge or self.at_junction:
            return True
        return self.plot.hub is not None or not self.road.distance

    @property
    def has_begun(self) -> bool:
        """Whether the crew has its persona, or needs none."""
        return self.persona is not None or not self.game.content.personas

    def supposing(self, solution: Solution | None) -> "Position":
        """Return an independent copy, in which this is the answer to the mystery."""
        return Snapshot(self, self.stock.copy(), solution)

    def field_values(self) -> dict[str, Any]:
        """Return the keyword arguments for a `Position` that is independent of this one."""
        copy = self.supposing(self.solution)
        return {name: getattr(copy, name) for name in _FIELD_NAMES}

    def refresh_influences(self) -> None:
        """Recompute `lasting`. Call this after changing anything that it lists."""
        game, situation, party = self.game, self.situation, self.party
        held: list[Influence | None] = [self.persona, *self.bands.values()]
        held += [item for name, item in game.gear.items() if self.stock[name]]
        held += [game.notes[note] for note in self.notes]
        held.append(situation)
        refuge = game.content.refuge if self.at_refuge else None
        if refuge:
            held += (refuge, situation.at_refuge if situation else None)
        if party.aboard:
            held += (*party.aboard, *[game.content.party.hurt] * len(party.hurt))
        # The refuge is listed even without modifiers, because the rates depend on being there.
        lasting = [each for each in held if each and (each.has_effects or each is refuge)]
        self.rate_table = rate_table(game, tuple(lasting))


_FIELD_NAMES: Final = [each.name for each in fields(Position)]


class Snapshot(Position):
    """An independent copy of a position, with this stock and this answer to the mystery.

    Each turn makes two, so the fields are copied one by one, which is the quickest way.
    """

    __slots__ = ()

    def __init__(self, of: Position, stock: dict[str, float], solution: Solution | None) -> None:
        self.stock = stock
        self.notes = of.notes.copy()
        self.delays = of.delays.copy()
        self.solution = solution
        self.game = of.game
        self.road = of.road
        self.first_season = of.first_season
        self.pace = of.pace
        self.diet = of.diet
        self.bands = of.bands
        self.calm_limits = of.calm_limits
        self.cards_seen = of.cards_seen
        self.camps_used = of.camps_used
        self.rate_table = of.rate_table
        self.persona = of.persona
        self.situation = of.situation
        self.party = of.party
        self.case = of.case
        self.plot = of.plot
        self.day = of.day
        self.miles = of.miles
        self.arrived = of.arrived
        self.next_milepost = of.next_milepost
        self.at_junction = of.at_junction
        self.at_refuge = of.at_refuge
        self.hour = of.hour
        self.weather = of.weather
        self.terrain = of.terrain
        self.order = of.order
        self.order_ends = of.order_ends
        self.bribes = of.bribes
        self.boss_odds = of.boss_odds
        self.last_chance = of.last_chance
        self.prompt = of.prompt
        self.ending = of.ending
        self.last_rounding = of.last_rounding

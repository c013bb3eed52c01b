"""The part of a run's state that players may know. Prices and forecasts are computed from it."""

from dataclasses import dataclass, fields
from operator import attrgetter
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
        return self.rate_table.lasting

    @property
    def season(self) -> Season | None:
        return self.game.season_on(self.day, self.first_season)

    @property
    def region(self) -> Region | None:
        return self.road.region_at(self.miles, self.at_junction)

    @property
    def is_halted(self) -> bool:
        """Whether days pass without travel: at a refuge, a hub or a junction, or with no route."""
        return self.at_refuge or self.at_junction or bool(self.plot.hub) or not self.road.distance

    @property
    def has_begun(self) -> bool:
        """Whether the crew has its persona, or needs none."""
        return self.persona is not None or not self.game.content.personas

    def field_values(self, solution: Solution | None) -> tuple[Any, ...]:
        """Return the arguments for a `Position` that is independent of this one."""
        return (self.stock.copy(), self.notes.copy(), self.delays[:], solution, *_SHARED(self))

    def supposing(self, solution: Solution | None) -> "Position":
        """Return an independent copy, in which this is the answer to the mystery."""
        return Position(*self.field_values(solution))

    def refresh_influences(self) -> None:
        """Recompute `lasting`. Call this after changing anything that it lists."""
        game, situation, party = self.game, self.situation, self.party
        held: list[Influence | None] = [self.persona, *self.bands.values()]
        held += [item for item in game.gear if self.stock[item.id]]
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


_SHARED: Final = attrgetter(*(each.name for each in fields(Position)[4:]))

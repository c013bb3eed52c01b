"""Everything that a run remembers. Players see only the part that `view` gives."""

import hashlib
from copy import copy
from dataclasses import dataclass, field, fields
from typing import NamedTuple, Self

from engine.pack.finale import Ending
from engine.pack.game import Game
from engine.pack.influences import Influence, Order, Persona, Weather
from engine.pack.road import Crossing, Town
from engine.pack.scenes import Activity, Card, Scene
from engine.pack.stock import Band
from engine.pack.strict_json import canonical
from engine.rules.intents import Intent
from engine.rules.prompts import Prompt
from engine.rules.streams import Streams

DIGEST_LENGTH = 16


class Thread(NamedTuple):
    """A follow-up card that an earlier choice has promised."""

    card: Card
    due: int
    begun_at_mile: float


@dataclass(slots=True)
class State:
    game: Game
    seed: int
    streams: Streams
    first_season: int
    pace: Influence
    diet: Influence
    stock: dict[str, float]
    bands: dict[str, Band] = field(default_factory=dict)
    persona: Persona | None = None
    outfitted: bool = False

    day: int = 0
    miles: float = 0.0
    next_milepost: int = 0
    weather: Weather | None = None
    extreme_streak: int = 0
    terrain: Influence | None = None
    order: Order | None = None
    order_ends: int = 0
    """The last day of the present order, or of the one before."""
    delays: list[Activity] = field(default_factory=list)
    """One entry for each coming day that a choice has already spent."""

    notes: dict[str, int | None] = field(default_factory=dict)
    """Each note that is held, with its last day if it has one."""
    threads: list[Thread] = field(default_factory=list)
    cards_seen: dict[str, int] = field(default_factory=dict)
    card_days: list[int] = field(default_factory=list)
    camps_used: dict[str, int] = field(default_factory=dict)
    full_stops: list[int] = field(default_factory=list)
    bribes: int = 0
    in_endgame: bool = False
    shaved: bool = False
    boss_odds: float = 0.0

    waiting: list[Scene | Town | Crossing] = field(default_factory=list)
    """Raised during the day, and asked in this order when it ends."""
    prompt: Prompt | None = None
    last_asked_day: int = 0
    alarm: bool = False
    warned: set[str | None] = field(default_factory=set)
    """The clocks that the last prompt showed, for as long as they keep running."""
    last_chance: set[str] = field(default_factory=set)
    """The meters that have stopped short, and not left their worst band since."""

    ending: Ending | None = None
    intents: list[Intent] = field(default_factory=list)

    @property
    def arrived(self) -> bool:
        return self.miles >= self.game.distance

    def copy(self) -> Self:
        """An independent run that will meet the same luck."""
        twin = copy(self)
        for name in (each.name for each in fields(self)):
            if isinstance(value := getattr(self, name), list | dict | set | Streams):
                setattr(twin, name, copy(value))
        return twin

    def digest(self) -> str:
        """A fingerprint that exposes a replay that has drifted.

        Saves and databases hold these, so the list below must stay as it is.
        """
        facts = [
            [self.seed, self.game.family, self.game.strategy, self.game.leg_days],
            [self.day, float(self.miles), float(self.boss_odds), self.bribes],
            {name: float(level) for name, level in self.stock.items()},
            [part and part.id for part in (self.persona, self.pace, self.diet, self.weather)],
            [self.order and self.order.id, self.ending and self.ending.id],
            [self.notes, self.cards_seen, self.camps_used, sorted(self.last_chance)],
            [[thread.card.id, thread.due] for thread in self.threads],
            [activity.id for activity in self.delays],
            self.prompt and [self.prompt.subject, *(choice.id for choice in self.prompt.choices)],
        ]
        return hashlib.sha256(canonical(facts).encode()).hexdigest()[:DIGEST_LENGTH]

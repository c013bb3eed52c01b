"""The full state of a run, including what is hidden. Players see it only through `view`."""

import hashlib
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.pack.diagnostics.strict_json import canonical_json
from engine.pack.schema.characters import Character
from engine.pack.schema.scenes import Card, Scene
from engine.rules.intents import Intent
from engine.rules.model.climate import Stretch
from engine.rules.model.position import NO_PARTY, NO_PLOT, Position
from engine.rules.model.prompts import Source
from engine.rules.model.rng import Streams

DIGEST_LENGTH = 16


class Thread(NamedTuple):
    """A follow-up card that an earlier choice has promised."""

    card: Card
    due: int
    begun_at_mile: float
    who: Character | None = None
    """The character that the card is to be about, if the choice has handed one on."""


@dataclass(slots=True, kw_only=True)
class State(Position):
    seed: int
    streams: Streams
    stretch: Stretch | None = None
    """The climate of the last day played."""
    extreme_streak: int = 0
    threads: list[Thread] = field(default_factory=list)
    card_days: list[int] = field(default_factory=list)
    """The days on which a card was drawn."""
    full_stops: list[int] = field(default_factory=list)
    """The days on which a delay kept the crew from moving at all."""
    in_endgame: bool = False
    shaved: bool = False
    """Whether the endgame has made its one-time repair of the vehicle."""
    waiting: list[Source] = field(default_factory=list)
    """The prompts that have come up. They are asked in this order before another day is played."""
    delayed_scenes: list[tuple[int, Source]] = field(default_factory=list)
    """The scenes that follow a delay, each with the day on which it ends."""
    handed_on: dict[Scene, Character] = field(default_factory=dict)
    """The character that an earlier choice has singled out for a scene that is still to come."""
    last_asked_day: int = 0
    alarm: bool = False
    """Whether something has happened that ends the current leg early."""
    warned: frozenset[str | None] = frozenset()
    """The meters of the clocks that the last prompt showed and that are still running.

    None stands for the calendar.
    """
    travel_days: int = 0
    partial_days: int = 0
    intents: list[Intent] = field(default_factory=list)

    def copy(self, streams: Streams | None = None) -> "State":
        """Return an independent copy. Without `streams`, it will draw the same random numbers."""
        return State(
            **self.field_values(),
            seed=self.seed,
            streams=streams or copy(self.streams),
            stretch=self.stretch,
            extreme_streak=self.extreme_streak,
            threads=self.threads[:],
            card_days=self.card_days[:],
            full_stops=self.full_stops[:],
            in_endgame=self.in_endgame,
            shaved=self.shaved,
            waiting=self.waiting[:],
            delayed_scenes=self.delayed_scenes[:],
            handed_on=self.handed_on.copy(),
            last_asked_day=self.last_asked_day,
            alarm=self.alarm,
            warned=self.warned,
            travel_days=self.travel_days,
            partial_days=self.partial_days,
            intents=self.intents[:],
        )

    def digest(self) -> str:
        """Return a hash of the state, which reveals a replay that differs from the original run.

        Saves and databases store digests, so the list below must not change. A new mechanic may add
        to it only for packs that use that mechanic.
        """
        facts: list[object] = [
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
        case, (culprit, liar) = self.case, self.solution or (None, None)
        if self.situation or culprit or self.game.content.refuge:
            drawn = [part and part.id for part in (self.situation, culprit)]
            facts.append([*drawn, case.clues, case.is_open, self.at_refuge])
        if culprit and self.game.content.format > 1:
            heard = [[witness.id, trait] for witness, trait in case.statements]
            people = [part and part.id for part in (liar, case.accused)]
            facts.append([*people, heard, [suspect.traits for suspect in case.suspects]])
        if self.party is not NO_PARTY:
            facts.append(self.party.digest_facts())
        if self.plot is not NO_PLOT:
            facts.append(self.plot.digest_facts())
        return hashlib.sha256(canonical_json(facts).encode()).hexdigest()[:DIGEST_LENGTH]

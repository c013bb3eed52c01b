"""This module finds the numbers in a pack that can be changed without affecting any run.

A set of runs is recorded once. Each number is then changed, and the runs are replayed. The number
is live if some run no longer shows and does exactly what it did. `backseat lab knobs` runs this.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle
from typing import Literal

from engine.errors import IllegalIntentError, PackError, unknown_name_message
from engine.lab.guards import Cell
from engine.lab.trials import play_steps
from engine.pack.editing import numeric_fields, with_values
from engine.pack.game import Game, Settings
from engine.pack.source.parsing import Pack
from engine.rules.day.encounter import encounter_chance
from engine.rules.intents import Intent
from engine.rules.mechanics.plot import ambitions_fulfilled, ambitions_to_deal, epilogue
from engine.rules.mechanics.score import score
from engine.rules.model.events import Event, Resolved
from engine.rules.model.prompts import Choice
from engine.rules.model.state import State
from engine.rules.play import play_turns, start
from engine.rules.view import view

SMALL_FACTORS = (1.5, 0.5, 1.1, 0.9)
LARGE_FACTORS = (10, 0.1, 0)
RECORDING_POLICIES = (
    "casual",
    "random",
    "plays-well",
    "random",
    "greedy-fast",
    "casual",
    "greedy-safe",
)

ParameterVerdict = Literal["live", "numb", "pinned", "dead"]
"""A "live" number affects a run after a small change, and a "numb" one only after a large change.

A "dead" number affects no run. A "pinned" one cannot be changed alone without breaking the schema,
or is the version of the pack's format.
"""

_NOT_FOR_THE_RULES = re.compile(r":(balance|guards)\.|:typical_turns$|\.at\.\d$")
"""These addresses hold the lab's own numbers, the advertised length, and the map's coordinates."""
_OPTION_OF_A_CARD = re.compile(r":cards\.(\w+)\.options\.")
"""A number in a card's option is tried only on the runs that met the card."""


@dataclass(frozen=True, slots=True)
class Recording:
    """A recording holds one run's decisions, and what is needed to tell if a replay differs."""

    cell: Cell
    seed: int
    intents: tuple[Intent, ...]
    turn_hashes: tuple[bytes, ...]
    """A hash of what could be observed at the start and after each turn."""
    mentions: frozenset[str]
    """The ids that the run involved. They help to choose which runs to replay first."""


def parameters_of(pack: Pack, containing: str = "") -> list[tuple[str, float]]:
    """Return the address and value of each number in the pack whose address has `containing`."""
    parameters = {
        name: n for name, n in numeric_fields(pack) if not _NOT_FOR_THE_RULES.search(name)
    }
    chosen = [(name, number) for name, number in parameters.items() if containing in name]
    if containing and not chosen:
        raise PackError(unknown_name_message("number at", containing, parameters))
    return chosen


def record_runs(pack: Pack, runs_a_cell: int) -> list[Recording]:
    """Play and record `runs_a_cell` runs in each cell, taking the policies in turn."""
    games = {cell: Game(pack, Settings(*cell)) for cell in pack.journeys}
    schedule = zip(range(runs_a_cell * len(games)), cycle(games), cycle(RECORDING_POLICIES))
    recordings = []
    for number, cell, policy in schedule:
        # Personas take turns by seed, so this offset lets each cell meet every persona.
        seed = number + number // len(games)
        state = start(games[cell], seed)
        played = list(play_steps(state, policy))
        assert state.ending
        mentions = {*cell, state.ending.id, *(step.prompt.subject for step in played)}
        mentions |= {step.answer for step in played}
        mentions |= state.cards_seen.keys()
        mentions |= {each.id for step in played for each in step.view.lasting}
        turn_hashes = tuple(_turn_hashes(games[cell], seed, state.intents))
        recordings.append(
            Recording(cell, seed, tuple(state.intents), turn_hashes, frozenset(mentions))
        )
    return recordings


def judge_parameter(
    pack: Pack, recordings: Sequence[Recording], address: str, number: float
) -> ParameterVerdict:
    """Change the number at `address` by each factor in turn, and return the verdict on it."""
    if address.endswith(":format"):
        return "pinned"
    words = set(re.split(r"[./:]", address))
    if card := _OPTION_OF_A_CARD.search(address):
        recordings = [each for each in recordings if card[1] in each.mentions]
    likeliest_first = sorted(recordings, key=lambda recording: -len(words & recording.mentions))
    verdict: ParameterVerdict = "pinned"
    factors: dict[float, float] = {}
    for factor in (*SMALL_FACTORS, *LARGE_FACTORS):
        factors.setdefault(_scaled(number, factor), factor)
    for value, factor in factors.items():
        try:
            changed = with_values(pack, {address: value})
        except PackError:
            continue
        if changed.hash != pack.hash:
            verdict = "dead"
            if _plays_differently(changed, likeliest_first):
                return "live" if factor in SMALL_FACTORS else "numb"
    return verdict


def _scaled(number: float, factor: float) -> float:
    """Scale a number. An integer stays an integer, and moves by at least 1.

    Zero cannot be scaled, so it is replaced by a small value.
    """
    if number == 0:
        return round(factor * factor) if factor > 1 else 0.1
    if isinstance(number, float) or factor == 0:
        return number * factor
    moved = round(number * (factor - 1))
    return number + (moved or (1 if (factor > 1) == (number > 0) else -1))


def _plays_differently(pack: Pack, recordings: Sequence[Recording]) -> bool:
    games = {cell: Game(pack, Settings(*cell)) for cell in pack.journeys}
    for recording in recordings:
        turn_hashes = _turn_hashes(games[recording.cell], recording.seed, recording.intents)
        try:
            if any(
                now != then for now, then in zip(turn_hashes, recording.turn_hashes, strict=True)
            ):
                return True
        except IllegalIntentError:
            return True
    return False


def _turn_hashes(game: Game, seed: int, intents: Sequence[Intent]) -> Iterator[bytes]:
    """Yield a hash of what can be observed at the start, and then after each turn."""
    state = start(game, seed)
    for events in chain([[]], play_turns(state, intents)):
        yield hashlib.sha256(repr(_observed(state, events)).encode()).digest()


def _observed(state: State, events: list[Event]) -> object:
    """Return what a replay is compared on: the state, the chance of a card, and what is shown."""
    prompt, place = state.prompt, state.road.place_at(state.miles)
    offered = [_offer(choice) for choice in (prompt.choices if prompt else ())]
    told = [prompt.text if prompt else epilogue(state), *state.plot.documents.values()]
    told += [event.text for event in events if isinstance(event, Resolved)]
    ambitions = [each.id for each in (*ambitions_to_deal(state), *ambitions_fulfilled(state))]
    bands = [band.id for band in state.bands.values()]
    shown = (place and place.name, bands, view(state).forecast.arrival_day, score(state))
    return state.digest(), encounter_chance(state), shown, offered, told, ambitions


def _offer(choice: Choice) -> object:
    outcomes = [
        (o.chance, o.changes, o.time and o.time[1:], o.win_chance, o.ending, o.wins, o.fall)
        for o in choice.outcomes
    ]
    trip = choice.trip
    return choice.cost, outcomes, trip and (trip.days, trip.food, trip.days_to_go)

"""This module plays one run with a policy, and records its result as a trial."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import BackseatError
from engine.lab.plans import policy_for
from engine.rules.intents import Intent
from engine.rules.mechanics.score import score
from engine.rules.mechanics.stock import level
from engine.rules.model.events import DayRecord, Event
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.model.state import State
from engine.rules.play import advance, apply
from engine.rules.view import View, view

MAX_TURNS = 5000


class LabError(BackseatError):
    """The lab cannot trust, or finish, a measurement."""


class Step(NamedTuple):
    """A step is one turn: what the policy saw, what it answered, and the events that followed."""

    view: View
    prompt: Prompt
    answer: str
    events: list[Event]

    @property
    def chosen(self) -> Choice:
        return next(choice for choice in self.prompt.choices if choice.id == self.answer)


class SweepRow(NamedTuple):
    """The fields of a row are the columns of `backseat lab sweep --csv`."""

    seed: int
    policy: str
    family: str
    strategy: str
    persona: str
    ending: str
    failure_family: str
    reached: int
    won: int
    days: int
    miles: float
    travel_days: int
    partial_days: int
    prompts: int


@dataclass(frozen=True, slots=True)
class Trial:
    """A trial is the result of one finished run."""

    row: SweepRow
    score: int
    at_a_crossing: bool
    warned: bool
    """Whether the run was won, or its last prompt gave fair warning of the ending."""


def play_steps(state: State, policy: str, same_outfit: bool = False) -> Iterator[Step]:
    """Play the run to its end with the named policy, changing `state` and yielding each turn.

    With `same_outfit`, the run takes the default outfitting whatever the policy would choose.
    """
    decide = policy_for(state.game, policy, state.seed)
    for _ in range(MAX_TURNS):
        prompt = state.prompt
        if prompt is None:
            return
        seen = view(state)
        if same_outfit and prompt.kind == "outfitting":
            intents = [Intent("choose", prompt.default)]
        else:
            intents = decide(seen)
        events: list[Event] = []
        for intent in intents:
            events += apply(state, intent)
        yield Step(seen, prompt, intents[-1].value, events + advance(state))
    raise LabError(f"Seed {state.seed} under {policy} had not ended after {MAX_TURNS} turns.")


def record_trial(state: State, policy: str, played: list[Step]) -> Trial:
    """Return the trial for a run that has ended."""
    game, ending, last = state.game, state.ending, played[-1]
    assert ending
    assert state.persona
    kinds = [e.kind for step in played for e in step.events if isinstance(e, DayRecord)]
    by_choice = not any(isinstance(event, DayRecord) for event in last.events)
    row = SweepRow(
        seed=state.seed,
        policy=policy,
        family=game.family,
        strategy=game.strategy,
        persona=state.persona.id,
        ending=ending.id,
        failure_family="" if state.arrived or ending.won else ending.family or ending.id,
        reached=int(state.arrived),
        won=int(ending.won),
        days=state.day,
        miles=round(state.miles, 2),
        travel_days=kinds.count("Travel"),
        partial_days=kinds.count("Partial"),
        prompts=len(played),
    )
    warned = last.chosen.risk > 0 or last.prompt.final if by_choice else _clock_ran_out(state, last)
    at_a_crossing = by_choice and last.prompt.kind == "crossing"
    return Trial(row, score(state), at_a_crossing, warned or ending.won)


def _clock_ran_out(state: State, last: Step) -> bool:
    """Return whether one of the fatal clocks shown on the last prompt has run out."""
    game = state.game
    return any(
        state.day >= game.content.calendar.last_day
        if clock.meter is None
        else level(state, clock.meter) == game.meters[clock.meter].worst
        for clock in last.prompt.clocks
    )

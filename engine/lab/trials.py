"""This module plays one run with a policy, and records its result as a trial."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import BackseatError
from engine.lab.plans import policy_for
from engine.players.policies import Policy
from engine.rules.intents import Intent
from engine.rules.mechanics.score import score
from engine.rules.mechanics.stock import level
from engine.rules.model.events import Event, Resolved, Verdict
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.model.state import State
from engine.rules.play import advance, apply, play_on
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
    score: int
    lost_to_roll: int
    """This is 1 if a failed dice check or a crossing ended the run, but not the final roll."""


class Trial(NamedTuple):
    """A trial is the result of one finished run."""

    row: SweepRow
    at_a_crossing: bool
    warned: bool
    """Whether the run was won, or its last prompt gave fair warning of the ending."""


def play_trial(state: State, policy: str, same_outfit: bool = False) -> Trial:
    """Play the run to its end with the named policy, changing `state`, and return its result.

    The days' events are not recorded. With `same_outfit`, the run takes the default outfitting
    whatever the policy would choose.
    """
    decide = _policy_for_run(state, policy, same_outfit)
    for prompts in range(1, MAX_TURNS + 1):
        for intent in decide(view(state)):
            events = apply(state, intent)
        asked_on = state.day
        play_on(state)
        if state.ending:
            return _trial(state, policy, prompts, asked_on, events)
    raise _endless_run(state, policy)


def play_steps(state: State, policy: str, same_outfit: bool = False) -> Iterator[Step]:
    """Play the run as `play_trial` does, and yield each turn."""
    decide = _policy_for_run(state, policy, same_outfit)
    for _ in range(MAX_TURNS):
        prompt = state.prompt
        if prompt is None:
            return
        seen = view(state)
        intents = decide(seen)
        events: list[Event] = []
        for intent in intents:
            events += apply(state, intent)
        yield Step(seen, prompt, intents[-1].value, events + advance(state))
    raise _endless_run(state, policy)


def record_trial(state: State, policy: str, played: list[Step]) -> Trial:
    """Return the trial for a run that `play_steps` has played to its end."""
    return _trial(state, policy, len(played), played[-1].view.day, played[-1].events)


def _policy_for_run(state: State, policy: str, same_outfit: bool) -> Policy:
    decide = policy_for(state.game, policy, state.seed)

    def with_default_outfit(seen: View) -> list[Intent]:
        if seen.prompt and seen.prompt.kind == "outfitting":
            return [Intent("choose", seen.prompt.default)]
        return decide(seen)

    return with_default_outfit if same_outfit else decide


def _endless_run(state: State, policy: str) -> LabError:
    return LabError(f"Seed {state.seed} under {policy} had not ended after {MAX_TURNS} turns.")


def _trial(state: State, policy: str, prompts: int, asked_on: int, events: list[Event]) -> Trial:
    """Return a finished run's trial, given the day of its last vote and that vote's events."""
    game, ending = state.game, state.ending
    assert ending
    vote = next(event for event in events if isinstance(event, Resolved))
    # An outcome that has an ending ends the run at once.
    by_choice = vote.outcome.ending is not None
    row = SweepRow(
        seed=state.seed,
        policy=policy,
        family=game.family,
        strategy=game.strategy,
        persona=state.persona.id if state.persona else "",
        ending=ending.id,
        failure_family="" if state.arrived or ending.won else ending.family or ending.id,
        reached=int(state.arrived),
        won=int(ending.won),
        days=state.day,
        miles=round(float(state.miles), 2),
        travel_days=state.travel_days,
        partial_days=state.partial_days,
        prompts=prompts,
        score=score(state),
        lost_to_roll=int(by_choice and not ending.won and _is_a_failed_roll(vote)),
    )
    if by_choice:
        warned = vote.choice.risk > 0
    elif any(isinstance(event, Verdict) for event in events):
        warned = vote.prompt.final
    else:
        warned = state.day > asked_on and _clock_ran_out(state, vote.prompt)
    return Trial(row, by_choice and vote.prompt.kind == "crossing", warned or ending.won)


def _is_a_failed_roll(vote: Resolved) -> bool:
    """Return whether the outcome is that of a failed dice check, or of a gamble at a crossing."""
    if vote.roll:
        return not vote.roll.passed
    return vote.draw is not None and len(vote.choice.outcomes) > 1


def _clock_ran_out(state: State, prompt: Prompt) -> bool:
    """Return whether one of the fatal clocks shown on the prompt has run out."""
    game = state.game
    return any(
        state.day >= game.last_day
        if clock.meter is None
        else level(state, clock.meter) == game.meters[clock.meter].worst
        for clock in prompt.clocks
    )

"""The functions that start a run, apply a decision, and play on to the next decision."""

from collections.abc import Iterable, Iterator
from typing import Final

from engine.errors import IllegalIntentError, unknown_name_message
from engine.pack.game import Game
from engine.pack.schema.endings import UNFINISHED
from engine.rules.choices.agenda import (
    has_nowhere_to_go,
    is_worth_asking,
    last_day_of_leg,
    next_prompt,
    open_prompt,
)
from engine.rules.choices.effects import change_setting
from engine.rules.choices.open_road import open_road_prompt
from engine.rules.choices.resolve import resolve
from engine.rules.choices.scenes import persona_prompt
from engine.rules.choices.standing_orders import standing_order
from engine.rules.day.endings import end_run
from engine.rules.day.phases import play_days
from engine.rules.intents import Intent
from engine.rules.model.events import DayRecord, Event, Resolved, SettingChanged
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.model.state import State
from engine.rules.setup import set_up

MAX_UNASKED_MOVES: Final = 20
"""After this many moves between scenes and forks without a vote, the crew is asked anyway."""


def start(game: Game, seed: int) -> State:
    """Return a new run with its first prompt open."""
    state = set_up(game, seed)
    if state.has_begun:
        open_prompt(state, next_prompt(state) or open_road_prompt(state))
    else:
        open_prompt(state, persona_prompt(state))
    return state


def apply(state: State, intent: Intent) -> list[Event]:
    """Apply an intent to the open prompt, and return the events that it caused.

    A "choose" intent closes the prompt, so call `advance` after it. An illegal intent raises
    `IllegalIntentError` and leaves the state unchanged.
    """
    prompt = state.prompt
    if prompt is None:
        raise IllegalIntentError("The run is over." if state.ending else "No prompt is open.")
    kind, value = intent
    events: list[Event]
    if kind == "choose":
        choice = _choice_named(prompt, value)
        state.prompt = None
        events = resolve(state, prompt, choice)
    else:
        settings = state.game.standing[kind]
        if value not in settings:
            raise IllegalIntentError(unknown_name_message(kind, value, settings))
        change_setting(state, kind, value)
        events = [SettingChanged(kind, settings[value])]
    state.intents.append(intent)
    return events


def advance(state: State) -> list[Event]:
    """Play days until a prompt is open or the run has ended, and return their events."""
    events: list[Event] = []
    play_on(state, events)
    return events


def play_on(state: State, listener: list[Event] | None = None) -> None:
    """Do what `advance` does, and append the events to the listener if there is one."""
    events = [] if listener is None else listener
    ask_at_step = state.plot.steps + MAX_UNASKED_MOVES
    while state.prompt is None and state.ending is None:
        prompt = next_prompt(state)
        if prompt is None or not _settle(state, prompt, events, state.plot.steps >= ask_at_step):
            if has_nowhere_to_go(state):
                end_run(state, UNFINISHED.id, events)
            else:
                play_days(state, last_day_of_leg(state), listener)


def play_turns(state: State, intents: Iterable[Intent]) -> Iterator[list[Event]]:
    """Apply recorded intents to the state, and yield the events of each completed turn."""
    events: list[Event] = []
    for intent in intents:
        events += apply(state, intent)
        if intent.kind == "choose":
            yield events + advance(state)
            events = []


def replay(game: Game, seed: int, intents: Iterable[Intent]) -> State:
    """Return the state that a new run reaches after these intents."""
    state = start(game, seed)
    for _ in play_turns(state, intents):
        pass
    return state


def _choice_named(prompt: Prompt, name: str) -> Choice:
    for choice in prompt.choices:
        if choice.id == name:
            return choice
    legal = [choice.id for choice in prompt.choices]
    raise IllegalIntentError(unknown_name_message("option", name, legal))


def _settle(state: State, prompt: Prompt, events: list[Event], must_ask: bool) -> bool:
    """Open the prompt, or answer it without a vote. Return False if it only means going on."""
    if not must_ask and (ordered := standing_order(state, prompt)):
        resolved, *others = resolve(state, prompt, ordered)
        assert isinstance(resolved, Resolved)
        resolved.by_order = True
        # What a standing order did belongs to the record of the day that called for it.
        day = events[-1] if events else None
        (day.events if isinstance(day, DayRecord) else events).extend([resolved, *others])
    elif must_ask or is_worth_asking(state, prompt):
        open_prompt(state, prompt)
    elif prompt.kind == "open_road":
        state.alarm = False
        return False
    else:
        events += resolve(state, prompt, prompt.choices[0])
    return True

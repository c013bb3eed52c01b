"""Runs that `plays-well` plays but for one planted blunder."""

import random

from engine.lab.trials import play_steps
from engine.players.futures import redraw_solution
from engine.players.option_value import choice_value
from engine.players.policies import policy_named
from engine.players.state_value import StateValue
from engine.rules.intents import Intent
from engine.rules.model.rng import Streams
from engine.rules.play import advance, apply, replay, start
from engine.rules.view import view

LOOKS_BAD, IS_BAD = 0.15, 0.15
TRIES, PLAYOUTS = 2, 60


def finish(state, seed):
    decide = policy_named("plays-well", seed)
    while state.prompt:
        for intent in decide(view(state)):
            apply(state, intent)
        advance(state)
    return state


def wins_after(state, option):
    """Return the share of wins in plain playouts, which share no seed with the debrief's."""
    wins = 0
    for playout in range(PLAYOUTS):
        future = state.copy()
        future.streams = Streams.from_seed(state.seed * 1000 + playout)
        redraw_solution(future)
        apply(future, Intent("choose", option))
        advance(future)
        wins += finish(future, playout).ending.won
    return wins / PLAYOUTS


def with_a_blunder(game, seed):
    """Return the finished run and the blunder's turn, or None if no option was bad enough."""
    sound = start(game, seed)
    suspects = []
    for turn, step in enumerate(play_steps(sound, "plays-well"), start=1):
        if step.view.has_begun and step.prompt.kind != "accusation":
            appraisal = StateValue(step.view)
            enough = choice_value(appraisal, step.chosen) - LOOKS_BAD
            bad = (each for each in step.prompt.choices if choice_value(appraisal, each) < enough)
            suspects += [(turn, len(sound.intents) - 1, step.answer, each.id) for each in bad]
    for turn, made, good, bad in random.Random(seed).sample(suspects, min(TRIES, len(suspects))):
        state = replay(game, seed, sound.intents[:made])
        if wins_after(state, good) - wins_after(state, bad) >= IS_BAD:
            apply(state, Intent("choose", bad))
            advance(state)
            return finish(state, seed), turn
    return None

"""Runs that `plays-well` plays but for one planted blunder, which is sharp or slow."""

import random

from engine.debrief.rollouts import Hold
from engine.lab.trials import play_steps
from engine.players.futures import redraw_solution
from engine.players.policies import policy_named
from engine.players.values.option_value import choice_value
from engine.players.values.state_value import StateValue
from engine.rules.intents import Intent
from engine.rules.model.rng import Streams
from engine.rules.play import advance, apply, replay, start
from engine.rules.view import view

LOOKS_BAD, IS_BAD = 0.15, 0.15
TRIES, PLAYOUTS = 2, 60
FIRST_HELD_DAYS, DAYS_HELD = range(100), range(40, 151)


def finish(state, seed, hold=None):
    """Play the run to its end with `plays-well`, apart from any pace or diet that is held."""
    decide = policy_named("plays-well", seed)
    while state.prompt:
        _play_turn(state, decide, hold)
    return state


def _play_turn(state, decide, hold=None):
    seen = view(state)
    if not (hold and state.has_begun and state.day < hold.until_day):
        intents = decide(seen)
    else:
        *changes, choice = decide(seen)
        # An option that changes a setting stands for driving on, which is the first.
        if sets := next(each.sets for each in seen.prompt.choices if each.id == choice.value):
            changes, choice = [*changes, Intent(*sets)], Intent("choose", seen.prompt.choices[0].id)
        others = [each for each in changes if each.kind != hold.setting]
        intents = [*others, Intent(hold.setting, hold.value), choice]
    for intent in intents:
        apply(state, intent)
    advance(state)


def _futures(state):
    """Yield copies of the state for plain playouts, which share no seed with the debrief's."""
    for playout in range(PLAYOUTS):
        future = state.copy()
        future.streams = Streams.from_seed(state.seed * 1000 + playout)
        redraw_solution(future)
        yield playout, future


def wins_after(state, option):
    """Return the share of wins in plain playouts."""
    wins = 0
    for playout, future in _futures(state):
        apply(future, Intent("choose", option))
        advance(future)
        wins += finish(future, playout).ending.won
    return wins / PLAYOUTS


def cost_of_holding(state, hold):
    """Return how far holding a pace or a diet is behind `plays-well`, in plain playouts."""
    free, held = (
        sum(finish(future, playout, each).ending.won for playout, future in _futures(state))
        for each in (None, hold)
    )
    return (free - held) / PLAYOUTS


def with_a_slow_blunder(game, seed):
    """Return the finished run, what it held and the cost, or None if that was not bad enough.

    The setting and the days are drawn blindly, so the policy's ratings have no part in them. The
    cost is that of the days for which the run lived to hold it.
    """
    draws, state = random.Random(seed), start(game, seed)
    settings = [(setting, name) for setting, names in game.standing.items() for name in names]
    first_day, decide = draws.choice(FIRST_HELD_DAYS), policy_named("plays-well", seed)
    while state.prompt and (not state.has_begun or state.day < first_day):
        _play_turn(state, decide)
    if state.prompt is None:
        return None
    hold = Hold(*draws.choice(settings), state.day + draws.choice(DAYS_HELD))
    run = finish(state.copy(), seed, hold)
    hold = hold._replace(until_day=min(hold.until_day, run.day))
    cost = cost_of_holding(state, hold)
    return (run, hold, cost) if cost >= IS_BAD else None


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

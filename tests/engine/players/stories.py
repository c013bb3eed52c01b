"""Edited copies of the sample packs, and ways to play them, for tests of policies and debriefs."""

from engine.pack.game import Game
from engine.pack.source.parsing import parse_pack
from engine.players.policies import policy_named
from engine.players.quick_rule import best_choice
from engine.rules.play import advance, apply, start
from engine.rules.view import view
from tests.games import choose


def game_of(pack, *edits):
    documents = pack.files()
    for edit in edits:
        edit(documents)
    return Game(parse_pack(documents))


def after(game, *choices, seed=1):
    state = start(game, seed)
    for name in choices:
        choose(state, name)
    return state


def play_on(state, policy):
    """Play the run to its end, and return it."""
    decide = policy_named(policy, state.seed)
    while state.prompt:
        for intent in decide(view(state)):
            apply(state, intent)
        advance(state)
    return state


def quick_choice(state):
    return best_choice(view(state), state.prompt).id

"""How long it takes to rebuild a full run from its intents."""

from itertools import count, islice
from statistics import mean
from time import perf_counter

from engine.pack.game import Game
from engine.rules.play import replay, start
from tests.benchmarks.figures import report
from tests.games import CAPITOL, choose

RUNS = 200


def on_defaults(game, seed):
    state = start(game, seed)
    while state.prompt:
        choose(state, state.prompt.default)
    return state


def main():
    runs = (on_defaults(Game(CAPITOL), seed) for seed in count())
    full = list(islice((state for state in runs if state.arrived), RUNS))
    seconds = []
    for state in full:
        began = perf_counter()
        replay(Game(CAPITOL), state.seed, state.intents)
        seconds.append(perf_counter() - began)
    report(f"Replay of a run to the boss ({mean(s.day for s in full):.0f} days)", seconds)

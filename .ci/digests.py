"""Prints the digest after every turn of some runs: `digests.py RUNS PACK`.

`compare-builds` runs this under each build, so it imports nothing but the installed engine.
"""

import sys

from engine.lab.trials import play_steps
from engine.pack.game import Game, Settings
from engine.pack.loading import load_pack
from engine.players.policies import POLICIES
from engine.rules.play import start

runs, pack = int(sys.argv[1]), load_pack(sys.argv[2])
games = [Game(pack, Settings(*cell)) for cell in pack.journeys]
for policy in POLICIES:
    for seed in range(runs):
        state = start(games[seed % len(games)], seed)
        for turn, step in enumerate(play_steps(state, policy), start=1):
            print(policy, "seed", seed, "turn", turn, step.answer, state.digest())

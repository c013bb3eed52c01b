"""Whether the debrief is right. It takes a while.

    python -m tests.benchmarks.debriefs [RUNS] [KIND]

KIND is `sharp` (the default) or `slow` for the blunder that is planted, or a policy that plays
with none planted. Every debrief's plot is checked for unexplained falls and misplaced markers.

A chance is calibrated against plain playouts from the same turn, on futures of their own. Those
also check each decision that is named without having been planted.
"""

import sys
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import islice
from multiprocessing import Pool
from statistics import fmean

from engine.debrief.analysis import debrief
from engine.debrief.decision_samples import decisions_of
from engine.pack.game import Game
from engine.rules.model.rng import Streams
from engine.rules.play import start
from tests.blunders import finish, wins_after, with_a_blunder, with_a_slow_blunder
from tests.engine.players.stories import play_on
from tests.games import LATEST_CAPITOL
from tests.plot_faults import plot_faults

FIRST_SEED = 1_000_000
PLAYOUTS_A_TURN = 2
BINS = 5


def timed_debrief(run):
    """Return the run's debrief and its CPU-seconds, and print any fault of its plot."""
    began = time.process_time()
    found = debrief(run.game, run.seed, run.intents)
    seconds = time.process_time() - began
    for fault in plot_faults(found, run):
        print(f"FAULT in the plot of seed {run.seed}: {fault}", flush=True)
    return found, seconds


def stretches_in(found):
    return [point for point in found.turning_points if point.kind == "stretch"]


def sharp_trial(seed):
    game = Game(LATEST_CAPITOL)
    if not (planted := with_a_blunder(game, seed)):
        return None
    run, turn = planted
    found, seconds = timed_debrief(run)
    blamed = {point.turn: point for point in found.turning_points if point.kind == "decision"}
    checks, others = [], []
    for at, decision in zip(decisions_of(game, seed, run.intents), found.decisions, strict=True):
        if at.turn != turn and (point := blamed.get(at.turn)):
            cost = wins_after(at.state, point.better) - wins_after(at.state, at.chosen)
            others.append((-point.points, 100 * cost))
        for playout in range(PLAYOUTS_A_TURN if at.state.persona else 0):
            future = at.state.copy()
            future.streams = Streams.from_seed((seed * 1000 + at.turn) * 10 + playout)
            checks.append((decision.chance, finish(future, seed).ending.won))
    return turn in blamed, others, seconds, checks


def slow_trial(seed):
    planted = with_a_slow_blunder(Game(LATEST_CAPITOL), seed)
    return planted and judge_slow_blunder(*planted)


def judge_slow_blunder(run, hold, cost):
    """Return what was held, the points that the debrief and the playouts gave it, and the time."""
    found, seconds = timed_debrief(run)
    said = [
        -point.points
        for point in stretches_in(found)
        if (point.setting, point.held) == (hold.setting, hold.value) and point.day < hold.until_day
    ]
    return hold.value, max(said, default=None), 100 * cost, seconds


def unplanted_trial(policy, seed):
    found, seconds = timed_debrief(play_on(start(Game(LATEST_CAPITOL), seed), policy))
    return bool(stretches_in(found)), len(found.falls), seconds


def main(runs, kind):
    planted = {"sharp": (sharp_trial, report_sharp), "slow": (slow_trial, report_slow)}
    trial, report = planted.get(kind, (partial(unplanted_trial, kind), report_unplanted))
    with Pool() as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + 20 * runs)
        trials = []
        for result in islice(filter(None, pool.imap(trial, seeds)), runs):
            trials.append(result)
            if len(trials) % 20 == 0 or len(trials) == runs:
                report(trials)


def report_time(seconds):
    print(f"CPU-seconds a debrief: mean {fmean(seconds):.1f}, most {max(seconds):.1f}", flush=True)


def report_slow(trials):
    named = [(held, said, cost) for held, said, cost, _ in trials if said]
    print(f"The planted stretch is named in {len(named)} of {len(trials)} runs")
    hits = Counter(held for held, *_ in named)
    for held, count in Counter(held for held, *_ in trials).items():
        print(f"  {held}: {hits[held]} of {count}")
    if named:
        _, said, cost = zip(*named, strict=True)
        print(f"Those named: said {fmean(said):.0f} points, cost {fmean(cost):.0f}")
    report_time([seconds for *_, seconds in trials])


def report_unplanted(trials):
    accused, falls, seconds = zip(*trials, strict=True)
    print(f"A stretch is named in {sum(accused)} of {len(trials)} runs")
    print(f"Falls that are told in a sentence: mean {fmean(falls):.1f}, most {max(falls)}")
    report_time(seconds)


def report_sharp(trials):
    named, others, seconds, checks = zip(*trials, strict=True)
    print(f"The planted blunder is named in {sum(named)} of {len(trials)} runs")
    if costs := [cost for run in others for cost in run]:
        said, seen = map(fmean, zip(*costs, strict=True))
        borne_out = f"{sum(cost > 0 for _, cost in costs)} of {len(costs)} did lose ground"
        print(f"Other decisions named: {borne_out}; said {said:.0f} points, cost {seen:.0f}")
    report_time(seconds)
    bins = defaultdict(list)
    for chance, won in (check for run in checks for check in run):
        bins[min(int(chance * BINS), BINS - 1)].append((chance, won))
    for _, pairs in sorted(bins.items()):
        said, seen = map(fmean, zip(*pairs, strict=True))
        print(f"Said {said:.1%}, won {seen:.1%}, over {len(pairs):,} playouts", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2] if sys.argv[2:] else "sharp")

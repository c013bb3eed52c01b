"""The speed and memory of the lab and the debrief on the first `capitol`, through the real command.

    python -m tests.benchmarks.lab [--backseat COMMAND] [--baseline COMMAND] [--full]

A command is the `backseat` of any installation, such as the compiled build or an earlier release.
The first version of the pack is played, because every release can open it.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

from tests.games import CAPITOL
from tests.standins.process import BACKSEAT, backseat

FIRST_FIVE = "random,greedy-safe,greedy-fast,hoarder,plays-well"
FULL = 400_000

# A process inherits its parent's peak memory, so a small process starts the command.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def measure(command, *arguments):
    began = perf_counter()
    usage = subprocess.check_output([sys.executable, "-c", METER, command, *map(str, arguments)])
    return Cost(perf_counter() - began, *map(float, usage.split()))


def unpacked(folder):
    """Write the pack's files into the folder, and return the path of the pack."""
    pack = Path(folder) / "capitol"
    for name, document in CAPITOL.files().items():
        (pack / name).parent.mkdir(parents=True, exist_ok=True)
        (pack / name).write_text(json.dumps(document))
    return pack


def sweep(command, policies, runs, workers):
    """Return what a sweep cost, and the number of days that it played."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "runs.csv"
        options = {"policy": policies, "runs": runs, "workers": workers, "csv": table}
        options["pack"] = unpacked(folder)
        cost = measure(command, "lab", "sweep", *(f"--{name}={v}" for name, v in options.items()))
        with table.open() as file:
            return cost, sum(int(row["days"]) for row in csv.DictReader(file))


def debrief_seconds(command, seed):
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder) / "run.json"
        options = "--pack", unpacked(folder), "--seed", seed, "--save", save
        measure(command, "play", "--auto", "casual", *options)
        return measure(command, "debrief", save, "--json").cpu_seconds


def build_of(command):
    with tempfile.TemporaryDirectory() as folder:
        first_line = backseat(folder, "doctor", command=command).stdout.partition("\n")[0]
    return first_line if first_line.startswith("Build") else "Build: not reported"


def report(command, options):
    """Print one installation's figures, and return its days a CPU-second."""
    print(f"{command}. {build_of(command)}")
    runs, tenth = options.runs, options.runs // 10
    (many, days), (few, few_days) = (sweep(command, "random", n, 1) for n in (runs, tenth))
    # The difference between two sweeps leaves out the cost of starting the command.
    speed = (days - few_days) / (many.cpu_seconds - few.cpu_seconds)
    print(f"Days a CPU-second, random, one worker: {speed:,.0f}")
    print(
        f"Peak memory: {few.megabytes:.0f} MB at {tenth:,} runs, {many.megabytes:.0f} at {runs:,}"
    )
    two, _ = sweep(command, "random", runs, 2)
    print(f"Two workers against one: {many.seconds / two.seconds:.2f} times as fast")
    played = FULL if options.full else runs
    five, _ = sweep(command, FIRST_FIVE, played // 5, 2)
    print(
        f"{FULL:,} runs, five policies, two workers: {five.seconds / 60 * FULL / played:.1f} "
        f"minutes, and {five.cpu_seconds / 60 * FULL / played:.1f} of CPU (from {played:,} runs)"
    )
    if seconds := [debrief_seconds(command, seed) for seed in range(options.debriefs)]:
        print(
            f"A debrief of a casual run: {fmean(seconds):.1f} CPU-seconds on average, "
            f"{max(seconds):.1f} at most, n={len(seconds)}"
        )
    return speed


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--backseat", type=os.path.abspath, default=BACKSEAT)
    parser.add_argument("--baseline", type=os.path.abspath, help="Compare with this command.")
    parser.add_argument("--runs", type=int, default=20_000, help="Play this many in each sweep.")
    parser.add_argument("--debriefs", type=int, default=10)
    parser.add_argument("--full", action="store_true", help=f"Play all {FULL:,} runs.")
    options = parser.parse_args()
    speed = report(options.backseat, options)
    if options.baseline:
        options.full = False
        ratio = speed / report(options.baseline, options)
        print(f"Days a CPU-second against the baseline: {ratio:.2f} times")


if __name__ == "__main__":
    main()

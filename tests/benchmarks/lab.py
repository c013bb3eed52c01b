"""The lab's speed and memory, through the real command. `--full` plays all 400,000 runs."""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tests.standins.process import BACKSEAT

FIRST_FIVE = "random,greedy-safe,greedy-fast,hoarder,plays-well"
FULL, SAMPLE = 400_000, 20_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""
    days: int


def sweep(policies, runs, workers):
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "runs.csv"
        options = {"policy": policies, "runs": runs, "workers": workers, "csv": table}
        command = [BACKSEAT, "lab", "sweep", *(f"--{name}={v}" for name, v in options.items())]
        began = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - began
        assert status == 0
        with table.open() as file:
            days = sum(int(row["days"]) for row in csv.DictReader(file))
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, days)


def main():
    one, two, few = sweep("random", 20_000, 1), sweep("random", 20_000, 2), sweep("random", 2000, 1)
    print(f"Days a CPU-second, random, one worker: {one.days / one.cpu_seconds:,.0f}")
    print(f"Two workers against one: {one.seconds / two.seconds:.2f} times as fast")
    print(f"Peak memory: {few.megabytes:.0f} MB at 2,000 runs, {one.megabytes:.0f} MB at 20,000")
    runs = FULL if "--full" in sys.argv else SAMPLE
    minutes = sweep(FIRST_FIVE, runs // 5, 2).seconds / 60 * FULL / runs
    print(f"{FULL:,} runs, five policies, two workers: {minutes:.1f} minutes (from {runs:,} runs)")

"""Durable votes a second over 200 runs, against a bare bot that gets the same clicks."""

import asyncio
import itertools
import sys
from pathlib import Path
from time import perf_counter, process_time

from tests.benchmarks.figures import report, verdict
from tests.benchmarks.load.fleet import Fleet, posted_turns, timed_vote
from tests.standins.loopback import Loopback
from tests.standins.process import Host

SIZE = 10_000
RUNS, IN_FLIGHT, TURN = 200, 64, 10
BARE = (sys.executable, Path(__file__).with_name("bare.py"))


async def clicks_a_second(name, discord, host, players, messages):
    async def keep_clicking():
        return [await timed_vote(discord, *click) for click in clicks]

    clicks = zip(players, itertools.cycle(messages))
    began, worked, served = perf_counter(), host.cpu_seconds, process_time()
    waits = await asyncio.gather(*(keep_clicking() for _ in range(IN_FLIGHT)))
    rate, each = len(players) / (perf_counter() - began), 1000 / len(players)
    cost, serving = (host.cpu_seconds - worked) * each, (process_time() - served) * each
    cpu = f"{cost:.2f} ms of CPU, and {serving:.2f} in the loopback server"
    report(f"{name}, {rate:,.0f} a second at {cpu}", [*itertools.chain(*waits)])
    return rate


async def measure(folder, size):
    fleet, players = await Fleet(folder, RUNS).build(TURN), range(100, 100 + size)
    fleet.owe_posts(fleet.channels)
    fleet.welcome(players)
    async with Loopback() as discord:
        async with fleet.host(discord) as host:
            messages = await posted_turns(discord, fleet.channels)
            ours = await clicks_a_second("Backseat", discord, host, players, messages)
        async with Host(discord, folder, command=BARE) as host:
            bare = await clicks_a_second("A bare bot", discord, host, players, messages)
    [(kept,)] = fleet.sql("SELECT count(*) FROM votes WHERE turn = ?", TURN)
    verdict(f"every vote is on the disk after a kill ({kept:,})", kept == size)
    verdict(f"half of the bare bot's rate ({ours / bare:.0%})", ours >= bare / 2)

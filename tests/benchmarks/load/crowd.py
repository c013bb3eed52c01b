"""500 people, none of whom has played before, vote on one turn within 5 seconds."""

import asyncio
from collections import Counter
from random import Random

from tests.benchmarks.figures import p99, report, verdict
from tests.benchmarks.load.fleet import Fleet, posted_turns, timed_vote
from tests.standins.loopback import Loopback
from tests.standins.messages import buttons_of, vote_ids

SIZE = 500
SECONDS, TURN = 5, 10
SETTLING = 3


async def measure(folder, size):
    async def vote(player):
        await asyncio.sleep(dice.uniform(0, SECONDS))
        return await timed_vote(discord, player, message)

    fleet, players, dice = await Fleet(folder, 1).build(TURN), range(100, 100 + size), Random(1)
    fleet.owe_posts(fleet.channels)
    async with Loopback() as discord, fleet.host(discord):
        [message] = await posted_turns(discord, fleet.channels)
        waits = await asyncio.gather(*map(vote, players))
        await asyncio.sleep(SETTLING)
    options, labels = vote_ids(message), buttons_of(message)
    cast = Counter(options[player % len(options)] for player in players)
    [(kept,)] = fleet.sql("SELECT count(*) FROM votes WHERE turn = ?", TURN)
    report(f"{size} people on one turn", waits)
    verdict(f"all are counted ({kept})", kept == size)
    verdict("99% are answered within 500 ms", p99(waits) <= 0.5)
    verdict("the tally is right", all(labels[o].endswith(f" · {cast[o]}") for o in options))

"""Keeping under Discord's limit on a bot's requests. discord.py waits until one is refused."""

import asyncio
from collections import deque

REQUESTS_A_SECOND = 48
"""Discord allows a bot 50. Answers to interactions do not count."""
CATCHING_UP = 0.06
"""Seconds of a late start that the next requests may make good."""


class Departure:
    """When a request really left, which on a busy event loop is well after it was let go."""

    def __init__(self) -> None:
        self.note()

    def note(self) -> None:
        self.time = asyncio.get_running_loop().time()


class Pacer:
    """Spaces requests evenly, and lets no second hold more than its share of departures."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._next = 0.0
        self._latest: deque[Departure] = deque(maxlen=REQUESTS_A_SECOND)

    async def wait(self) -> Departure:
        clock = asyncio.get_running_loop().time
        async with self._queue:
            await asyncio.sleep(self._next - clock())
            if len(self._latest) == REQUESTS_A_SECOND:
                await asyncio.sleep(self._latest[0].time + 1 - clock())
            self._next = max(self._next, clock() - CATCHING_UP) + 1 / REQUESTS_A_SECOND
            self._latest.append(departure := Departure())
            return departure

"""Measuring and pacing what passes between the bot and Discord, and waiting for it at shutdown."""

import asyncio
from time import perf_counter

import aiohttp
from prometheus_client import Counter, Histogram

REQUESTS_A_SECOND = 47
"""Discord allows a bot 50. Answers to interactions do not count."""
CATCHING_UP = 0.03
"""Seconds of a late start that the next requests may make good."""

_INTERACTIONS = Histogram(
    "backseat_interaction_seconds",
    "From a click's or command's arrival to its last answer.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
)
_REQUESTS = Counter("backseat_discord_requests", "Requests to Discord, by status.", ["status"])


class Interactions:
    """Those that have arrived and are not yet fully answered."""

    def __init__(self) -> None:
        self._in_flight = 0
        self._none = asyncio.Event()

    def begin(self) -> float:
        self._in_flight += 1
        self._none.clear()
        return perf_counter()

    def end(self, began: float) -> None:
        _INTERACTIONS.observe(perf_counter() - began)
        self._in_flight -= 1
        if not self._in_flight:
            self._none.set()

    async def answered(self) -> None:
        while self._in_flight:
            await self._none.wait()


class Pacer:
    """Spaces requests evenly. discord.py slows down only after Discord has refused one."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._next = 0.0

    async def wait(self) -> None:
        clock = asyncio.get_running_loop().time
        async with self._queue:
            await asyncio.sleep(self._next - clock())
            self._next = max(self._next, clock() - CATCHING_UP) + 1 / REQUESTS_A_SECOND


def request_hooks() -> aiohttp.TraceConfig:
    """Every request passes through these, even the library's own retries."""

    async def starting(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:  # An interaction's answer carries no bot token.
            await pacer.wait()

    async def answered(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        _REQUESTS.labels(ended.response.status).inc()

    async def failed(*_: object) -> None:
        _REQUESTS.labels("none").inc()

    trace, pacer = aiohttp.TraceConfig(), Pacer()
    trace.on_request_start.append(starting)
    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
    return trace

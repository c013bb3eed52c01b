"""Measuring what passes between the bot and Discord, and waiting for it at shutdown."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
from prometheus_client import Counter, Histogram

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

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self._in_flight += 1
        self._none.clear()
        try:
            with _INTERACTIONS.time():
                yield
        finally:
            self._in_flight -= 1
            if not self._in_flight:
                self._none.set()

    async def answered(self) -> None:
        while self._in_flight:
            await self._none.wait()


def request_counter() -> aiohttp.TraceConfig:
    async def answered(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        _REQUESTS.labels(ended.response.status).inc()

    async def failed(*_: object) -> None:
        _REQUESTS.labels("none").inc()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
    return trace

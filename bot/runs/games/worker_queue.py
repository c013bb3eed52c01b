"""The queue for slow jobs that somebody is waiting for: imports, Continue and undo."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from bot.runs.games.worker import Worker
from bot.runs.refusals import RefusalError
from engine.language.messages import _

T = TypeVar("T")

MAX_QUEUED = 8


class WorkerQueue:
    """Jobs run one at a time, in order. A person may queue only one, so as not to block others."""

    def __init__(self) -> None:
        self._running = asyncio.Lock()
        self._queued: set[int] = set()

    async def run(self, player_id: int, job: Callable[[], T], cpu_seconds: float) -> T:
        """Run a job and return its result. It can take seconds, so never do so in a transaction."""
        if player_id in self._queued or len(self._queued) >= MAX_QUEUED:
            raise RefusalError(_("I am busy with others of those. Try again in a few seconds."))
        self._queued.add(player_id)
        try:
            async with self._running:
                with closing(Worker(job, cpu_seconds)) as worker:
                    return await asyncio.to_thread(worker.result)
        finally:
            self._queued.discard(player_id)

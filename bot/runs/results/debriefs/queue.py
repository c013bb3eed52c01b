"""Working through the finished runs that await a debrief, with one worker or several.

A run stays in the queue until its findings have been stored, so a restart loses nothing.

The weekly challenge's runs all fall due when their week closes. A fresh run, which is any other,
goes ahead of that batch, because its crew is still in the channel.
"""

from dataclasses import dataclass
from functools import partial

import structlog

from bot.model.errors import DatabaseError
from bot.model.week import week_at, week_closes_at
from bot.runs.context.services import Services
from bot.runs.games.worker import Worker
from bot.runs.refusals import RefusalError
from bot.runs.results.debriefs import reports
from bot.runs.results.debriefs.job import debrief_save
from bot.runs.schedule.durations import MINUTE
from bot.store.queries import debriefs, runs
from bot.store.queries.debriefs import DueDebrief

MAX_CPU_SECONDS = 120
MAX_FAILURES = 3
RETRY_AFTER = MINUTE
MAX_OVERTAKES = 3
"""After this many fresh runs in a row have gone ahead of the weekly batch, one of its runs goes."""

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Job:
    run_id: str
    earlier_failures: int
    worker: Worker[str]


class DebriefQueue:
    def __init__(self, services: Services, workers: int = 1) -> None:
        self._services = services
        self._workers = workers
        self._overtakes = 0
        """How many fresh runs in a row have started ahead of an older weekly run."""
        self.jobs: list[Job] = []

    async def poll(self) -> None:
        """Collect the jobs that have finished and start more, without waiting for a worker."""
        for job in [job for job in self.jobs if job.worker.process.poll() is not None]:
            await self._store_result(job)
            job.worker.close()
            self.jobs = [other for other in self.jobs if other is not job]
        while len(self.jobs) < self._workers and (due := await self._choose_next()):
            if not await self._start(due):
                break

    def stop(self) -> None:
        while self.jobs:
            self.jobs.pop().worker.close()

    async def _choose_next(self) -> DueDebrief | None:
        """Return the oldest fresh debrief, unless the weekly batch must go next."""
        now, started = self._services.now(), [job.run_id for job in self.jobs]
        async with self._services.database.transaction("debriefs") as db:
            oldest = fresh = await debriefs.next_due(db, now, started)
            while fresh and _is_in_weekly_batch(fresh):
                fresh = await debriefs.next_due(db, now, started, due_after=fresh.due_at)
        if fresh and fresh is not oldest and self._overtakes < MAX_OVERTAKES:
            self._overtakes += 1
            return fresh
        self._overtakes = 0
        return oldest

    async def _start(self, due: DueDebrief) -> bool:
        """Start a worker on the debrief, and return whether one was started."""
        services, run_id, failures = self._services, due.run_id, due.failures
        try:
            async with services.database.snapshot() as db:
                run = await runs.get(db, run_id)
                save = await services.games.save(db, run) if run else None
            if run and save:
                job = partial(debrief_save, save, run.locale, services.games.folders)
                worker = Worker(job, MAX_CPU_SECONDS, background=True)
                self.jobs.append(Job(run_id, failures, worker))
                return True
        except DatabaseError:
            raise
        except Exception as error:
            await self._record_failure(run_id, failures, error)
        return False

    async def _store_result(self, job: Job) -> None:
        try:
            await reports.store_debrief(self._services, job.run_id, job.worker.result())
        except DatabaseError:
            raise
        except Exception as error:
            await self._record_failure(job.run_id, job.earlier_failures, error)

    async def _record_failure(self, run_id: str, earlier_failures: int, error: Exception) -> None:
        """Record a failure. A crash is retried, but a refusal is not, because it would recur."""
        will_retry = earlier_failures + 1 < MAX_FAILURES and not isinstance(error, RefusalError)
        log.warning("a debrief failed", run=run_id, cause=repr(error), will_retry=will_retry)
        retry_at = self._services.now() + RETRY_AFTER if will_retry else None
        async with self._services.database.transaction(run_id) as db:
            await debriefs.record_failure(db, run_id, retry_at)


def _is_in_weekly_batch(due: DueDebrief) -> bool:
    """Return whether the debrief fell due at the very moment that a week closed."""
    return due.due_at == week_closes_at(week_at(due.due_at) - 1)

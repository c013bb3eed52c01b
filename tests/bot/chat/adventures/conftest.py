import pickle

import pytest

from bot.runs.games.worker_queue import WorkerQueue
from tests.adventures import ADVENTURES


@pytest.fixture
def other_packs():
    return list(ADVENTURES.values())


@pytest.fixture
def jobs_in_process(monkeypatch):
    """Run imports and undos without a worker process, which takes a second to start."""

    async def run(_queue, _player_id, job, _cpu_seconds):
        return pickle.loads(pickle.dumps(job()))

    monkeypatch.setattr(WorkerQueue, "run", run)

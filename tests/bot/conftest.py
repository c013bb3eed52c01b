import asyncio
import io
import itertools
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from PIL import Image
from structlog.testing import capture_logs

from bot import art
from bot.cli.demo.simulation import simulate
from bot.store.database import open_database
from tests.games import CAPITOL
from tests.standins.postgres import new_postgres_database
from tests.standins.simulated import Server


@pytest.fixture
def errors():
    """Takes the errors that the bot has logged. A test fails on any that it leaves."""

    def take():
        found = [entry for entry in entries if entry["log_level"] in ("error", "exception")]
        entries.clear()
        return found

    with capture_logs() as entries:
        yield take
        assert not take()


@pytest.fixture
def pack():
    return CAPITOL


@pytest.fixture
def backend():
    return os.environ.get("TEST_DATABASE", "sqlite")


@pytest.fixture
async def new_location(backend, tmp_path, monkeypatch):
    """Makes a place for one more empty database."""

    async def make():
        if backend == "postgres":
            return await made.enter_async_context(new_postgres_database())
        return tmp_path / f"test{next(numbers)}.db"

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    numbers = itertools.count()
    async with AsyncExitStack() as made:
        yield make


@pytest.fixture
async def location(new_location):
    return await new_location()


@pytest.fixture
def other_packs():
    return []


@pytest.fixture
def drawing(monkeypatch):
    """Pictures are blank, because drawing is slow. The tests of pictures turn this off."""
    blank = io.BytesIO()
    Image.new("1", (8, 2)).save(blank, "PNG")
    for name in (each for each in art.__all__ if each.startswith("draw_")):
        monkeypatch.setattr(art, name, lambda *_: blank.getvalue())


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database. Copying it is much quicker than migrating one for each test."""

    async def migrate():
        async with open_database(path):
            pass

    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    with ThreadPoolExecutor() as thread:  # The test's own event loop must be left alone.
        thread.submit(asyncio.run, migrate()).result()
    return path


@pytest.fixture
async def server(location, migrated_file, pack, other_packs, errors, drawing):
    if isinstance(location, Path) and not location.exists():
        shutil.copy(migrated_file, location)
    async with open_database(location) as database, simulate(database, pack, *other_packs) as world:
        server = Server(world)
        yield server
        server.check_everything_sent()

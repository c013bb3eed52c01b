import pytest
from structlog.testing import capture_logs

from bot.cli.demo.world import simulate
from bot.store.database import open_database
from tests.games import CAPITOL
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
async def server(tmp_path, pack, errors):
    async with open_database(tmp_path / "test.db") as database, simulate(database, pack) as world:
        server = Server(world)
        yield server
        server.check_everything_sent()

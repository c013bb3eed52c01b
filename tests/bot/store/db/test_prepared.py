"""Statements that go straight to SQLite's driver do what they would do through SQLAlchemy."""

import pytest

from bot.store.queries import crew, runs, turns, votes


@pytest.fixture
def backend():
    return "sqlite"


async def test_the_driver_and_sqlalchemy_read_the_same_values_and_types(server):
    async def read(db):
        run = await runs.open_in_channel(db, server.channel.id)
        return (
            run,
            await turns.get(db, run.id, run.turn),
            await turns.close_of(db, run.id, 1),
            await votes.count(db, run.id, run.turn),
            await crew.count_active(db, run.id, run.turn),
        )

    await server.start_with_a_crew_of_three(tempo="campaign")
    await server.ana.vote()
    database = server.world.bot.services.database
    async with database.transaction() as direct, database.snapshot() as through_sqlalchemy:
        assert repr(await read(direct)) == repr(await read(through_sqlalchemy))

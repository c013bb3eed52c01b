"""A database that the first release wrote, with a run in it, is upgraded whole."""

from sqlalchemy import MetaData, insert, select

from bot.store.database import connect, open_database
from bot.store.queries import servers
from bot.store.schema import migrate
from bot.store.tables import metadata


def rows_of(connection):
    tables = MetaData()
    tables.reflect(connection)
    ours = [table for table in tables.sorted_tables if table.name in metadata.tables]
    return {t: [dict(row) for row in connection.execute(select(t)).mappings()] for t in ours}


def write_as_first_release(connection, rows):
    migrate.upgrade(connection, "0001")
    for table in rows_of(connection):
        for row in rows[table.name]:
            old = row | {"gathers": row.get("lobby")}
            connection.execute(insert(table), {name: old[name] for name in table.c.keys()})  # noqa: SIM118


async def test_a_run_comes_through_the_upgrade_with_every_row(server, new_location):
    await server.start_with_a_crew_of_three(tempo="campaign")
    await server.ben.command("trail pace", choice="1")
    await server.ana.vote()
    async with server.world.bot.services.database.snapshot() as db:
        before = {table.name: rows for table, rows in (await db.run_sync(rows_of)).items()}
    location = await new_location()
    async with connect(location) as old, old.backend.schema_transaction() as db:
        await db.run_sync(write_as_first_release, before)

    async with open_database(location) as upgraded, upgraded.snapshot() as db:
        after = {table.name: rows for table, rows in (await db.run_sync(rows_of)).items()}
        assert await servers.membership(db) == {server.guild.id: True}

    added_since = {"pictured": False, "picture_id": None, "move_at": None}
    before["turns"] = [turn | added_since for turn in before["turns"]]
    before["outbox"] = [item | {"queued_at": 0} for item in before["outbox"]]
    assert after == before | {"deeds": []}

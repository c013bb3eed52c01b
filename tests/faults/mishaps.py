"""What befalls a living process, apart from its requests."""

import asyncio
import resource
import sqlite3
from contextlib import closing, suppress


async def drop_the_gateway(discord, _life, _file, _seconds):
    await discord.gateway.drop()


async def fill_the_disk(_discord, life, file, seconds):
    """The system refuses to let its files grow, which may cut a write in half."""
    room = file.with_name(f"{file.name}-wal").stat().st_size + 1000
    with suppress(ProcessLookupError):
        before = resource.prlimit(life.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(life.pid, resource.RLIMIT_FSIZE, (room, before[1]))
        await asyncio.sleep(seconds)
        resource.prlimit(life.pid, resource.RLIMIT_FSIZE, before)


async def lock_the_database(_discord, _life, file, seconds):
    with closing(sqlite3.connect(file, timeout=0)) as other:
        while not other.in_transaction:
            with suppress(sqlite3.OperationalError):
                other.execute("BEGIN IMMEDIATE")
            await asyncio.sleep(0.001)
        await asyncio.sleep(seconds)


ANYWHERE = {"gateway drop": drop_the_gateway}
ON_SQLITE = ANYWHERE | {"full disk": fill_the_disk, "locked database": lock_the_database}

"""Killing the process, from inside, at one step of a close, a post or an edit.

The steps are not listed anywhere. They are whatever the bot does: its request to Discord, each
statement that writes, and the commit.
"""

import asyncio
import os
import re
import signal
from contextlib import ExitStack, asynccontextmanager

from discord.http import HTTPClient

from bot.store.database import Database
from tests.standins.statements import after_each_statement

KINDS = ("close", "post", "edit")
LAST_STEP = "COMMIT"

_WRITE = re.compile(r"(INSERT INTO|UPDATE|DELETE FROM) \w+")
_FOR_LIFE = ExitStack()
_REQUESTS = {"post": "send_message", "edit": "edit_message"}


class Trap:
    """Follows the first task that begins its kind of work."""

    def __init__(self, steps_to_allow, report):
        self._steps_to_allow, self._report = steps_to_allow, report
        self._task, self._left = None, self._steps_to_allow

    def begin(self):
        if self._task is None or self._task.done():
            self._task, self._left = asyncio.current_task(), self._steps_to_allow

    def lose_track(self):
        """Its work failed, so the steps to come are another path's."""
        if asyncio.current_task() is self._task:
            self._task = None

    def step(self, name):
        if asyncio.current_task() is not self._task:
            return
        if self._left == 0 or name == LAST_STEP:
            self._report(step=name)
            os.kill(os.getpid(), signal.SIGKILL)
        self._left -= 1


def lay(kind, steps_to_allow, report):
    trap, transaction = Trap(steps_to_allow, report), Database.transaction

    def after_a_statement(statement, _values):
        if write := _WRITE.match(statement):
            if kind == "close" and write[0] == "INSERT INTO closes":
                trap.begin()
            trap.step(write[0])

    @asynccontextmanager
    async def watched_transaction(*arguments):
        """A commit may be shared, and made by another task, so it is seen from outside."""
        try:
            async with transaction(*arguments) as db:
                yield db
        except Exception:
            trap.lose_track()
            raise
        trap.step(LAST_STEP)

    Database.transaction = watched_transaction
    _FOR_LIFE.enter_context(after_each_statement(after_a_statement))
    if kind in _REQUESTS:
        _watch_request(_REQUESTS[kind], trap)


def _watch_request(method, trap):
    request = getattr(HTTPClient, method)

    async def watched(*arguments, **options):
        trap.begin()
        trap.step("being leased")
        try:
            answer = await request(*arguments, **options)
        except Exception:
            trap.lose_track()
            raise
        trap.step("Discord's answer")
        return answer

    setattr(HTTPClient, method, watched)

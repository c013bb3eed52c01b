"""Killing the process, from inside, at one step of a close, a post or an edit.

The steps are not listed anywhere. They are whatever the bot does: its request to Discord, each
statement that writes, and the commit. A step is known by its name and not by its position, because
one close has statements that another lacks.
"""

import asyncio
import os
import re
import signal
from collections import Counter
from contextlib import ExitStack, asynccontextmanager

from discord.http import HTTPClient

from bot.runs.play import close_turn
from bot.store.database import Database
from tests.standins.statements import after_each_statement

KINDS = ("close", "post", "edit")
LAST_STEP = "COMMIT"

_WRITE = re.compile(r"(INSERT INTO|UPDATE|DELETE FROM) \w+")
_NEVER_CLOSED = ExitStack()
_REQUESTS = {"post": "send_message", "edit": "edit_message"}


class KillPoint:
    """Follows the first task that begins a kind of work, and kills the process at a new step."""

    def __init__(self, steps_to_allow, report):
        self._steps_to_allow, self._report = steps_to_allow, report
        self._task, self._taken = None, Counter()

    def begin(self):
        if self._task is None or self._task.done():
            self._task, self._taken = asyncio.current_task(), Counter()

    def stop_following(self):
        """Stop following the task, because its work failed and only error handling remains."""
        if asyncio.current_task() is self._task:
            self._task = None

    def step(self, name):
        if asyncio.current_task() is not self._task:
            return
        self._taken[name] += 1
        if (count := self._taken[name]) > 1:
            name = f"{name} #{count}"
        if name not in self._steps_to_allow:
            self._report(step=name)
            os.kill(os.getpid(), signal.SIGKILL)


def install(kind, steps_to_allow, report):
    """Patch the bot to kill itself at the first step of this work that is not allowed."""
    kill_point, transaction = KillPoint(steps_to_allow, report), Database.transaction

    def after_a_statement(statement, _values):
        if write := _WRITE.match(statement):
            kill_point.step(write[0])

    @asynccontextmanager
    async def watched_transaction(*arguments):
        """Count the commit when the block ends, since another task may make a shared commit."""
        try:
            async with transaction(*arguments) as db:
                yield db
        except Exception:
            kill_point.stop_following()
            raise
        kill_point.step(LAST_STEP)

    Database.transaction = watched_transaction
    _NEVER_CLOSED.enter_context(after_each_statement(after_a_statement))
    if kind in _REQUESTS:
        _watch_request(_REQUESTS[kind], kill_point)
    else:
        _watch_close(kill_point)


def _watch_close(kill_point):
    """A close begins to write by adding the next turn."""
    add_turn = close_turn.add_turn

    async def watched(*arguments):
        kill_point.begin()
        return await add_turn(*arguments)

    close_turn.add_turn = watched


def _watch_request(method, kill_point):
    request = getattr(HTTPClient, method)

    async def watched(*arguments, **options):
        kill_point.begin()
        kill_point.step("being leased")
        try:
            answer = await request(*arguments, **options)
        except Exception:
            kill_point.stop_following()
            raise
        kill_point.step("Discord's answer")
        return answer

    setattr(HTTPClient, method, watched)

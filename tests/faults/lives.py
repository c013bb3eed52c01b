"""The rig's end of the launcher: one life of the bot after another."""

import asyncio
import json
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE
from pathlib import Path

from tests.faults.launcher import SPEED
from tests.standins.process import environment

CHECKOUT = Path(__file__).parents[2]


class Life:
    def __init__(self, pid, reports):
        self.pid = pid
        self.step = None
        """Where its trap killed it, if one did."""
        self.ended = asyncio.create_task(self._follow(reports))

    async def end(self, how=signal.SIGKILL):
        """Returns its exit code."""
        if not self.ended.done():
            os.kill(self.pid, how)
        return await asyncio.shield(self.ended)

    async def _follow(self, reports):
        while "code" not in (news := json.loads(await reports.readline())):
            self.step = news["step"]
        return news["code"]


class Lives:
    def __init__(self, folder, settings, removed):
        self._folder, self._removed = folder, removed
        self._environment = environment(folder, **settings, PYTHONPATH=str(CHECKOUT))
        self._clock_offset = time.time() * (1 - SPEED)
        self._life = None
        self.log = ""

    async def __aenter__(self):
        self._launcher = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.faults.launcher"),
            **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
            cwd=self._folder,
            env=self._environment,
        )
        self._logged = asyncio.create_task(self._launcher.stderr.read())
        return self

    async def __aexit__(self, *_):
        if self._life:
            await self._life.end()
        self._launcher.stdin.close()
        self.log = (await self._logged).decode()
        await self._launcher.wait()

    async def begin(self, outage, trap=None):
        """`outage` is the seconds that the bot's clock has moved on since its last life."""
        self._clock_offset += outage
        orders = {"clock_offset": self._clock_offset, "trap": trap, "removed": self._removed}
        self._launcher.stdin.write(json.dumps(orders).encode() + b"\n")
        born = await self._launcher.stdout.readline()
        assert born, (await self._logged).decode()
        self._life = Life(json.loads(born)["pid"], self._launcher.stdout)
        return self._life

"""The real `backseat` command, in a folder and an environment of its own."""

import asyncio
import os
import re
import subprocess
import sysconfig
import time
from pathlib import Path

import aiohttp

from tests.standins.loopback import PATIENCE, TOKEN

BACKSEAT = Path(sysconfig.get_path("scripts")) / "backseat"
NOBODY_HOME = "127.0.0.1:1"


def environment(folder, **settings):
    """Discord's addresses are always set to loopback, so no test can reach the real one."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "BACKSEAT"))}
    return inherited | {
        "XDG_DATA_HOME": str(folder),
        "BACKSEAT_HTTP_PORT": "0",
        "BACKSEAT_DEBRIEFS": "off",
        "BACKSEAT_DISCORD_API_URL": f"http://{NOBODY_HOME}",
        "BACKSEAT_DISCORD_GATEWAY_URL": f"ws://{NOBODY_HOME}",
        **settings,
    }


def backseat(folder, *arguments, typed="", command=BACKSEAT, **settings):
    result = subprocess.run(
        [command, *map(str, arguments)],
        cwd=folder,
        env=environment(folder, **settings),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=10 * PATIENCE,
        check=False,
    )
    assert "Traceback" not in result.stderr
    return result


async def eventually(condition, *arguments):
    """For what happens inside a process, of which the loopback server hears nothing."""
    async with asyncio.timeout(PATIENCE):
        while True:
            if await condition(*arguments):
                return
            await asyncio.sleep(0.1)


def megabytes(pid, field):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


class Host:
    """`backseat run`, facing a loopback server."""

    def __init__(self, discord, folder, command=BACKSEAT, shard=None, **settings):
        self._discord, self._folder = discord, folder
        self._program = command if isinstance(command, tuple) else (command, "run")
        self._shard = shard or 0
        self._log = folder / f"host{self._shard}.log"
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "BACKSEAT_DISCORD_API_URL": discord.api_url,
            "BACKSEAT_DISCORD_GATEWAY_URL": discord.gateway_url,
            **settings,
        }
        if shard is not None:
            self.settings["BACKSEAT_SHARD_COUNT"] = str(discord.gateway.shards)
            self.settings["BACKSEAT_SHARD_IDS"] = str(shard)
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        if self._process.returncode is None:
            await self.kill()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def cpu_seconds(self):
        """Linux names a process's CPU clock by this number."""
        return time.clock_gettime(~self._process.pid << 3 | 2)

    @property
    def peak_megabytes(self):
        return megabytes(self._process.pid, "VmHWM")

    async def start(self):
        with self._log.open("a") as log:
            env = environment(self._folder, **self.settings)
            self._process = await asyncio.create_subprocess_exec(
                *self._program, cwd=self._folder, env=env, stdout=log, stderr=log
            )
        await self._discord.until(lambda: self._shard in self._discord.gateway.sockets)

    async def request(self, path, method="GET", **headers):
        """The status and the text of the answer from its own HTTP server."""
        address = re.findall(r"Health is at (\S+)/health", self.output)[-1]
        async with aiohttp.request(method, address + path, headers=headers) as response:
            return response.status, await response.text()

    async def kill(self):
        self._process.kill()
        await self._gone()

    async def terminate(self):
        self._process.terminate()
        return await self._gone()

    async def _gone(self):
        code = await asyncio.wait_for(self._process.wait(), PATIENCE)
        await self._discord.until(lambda: self._shard not in self._discord.gateway.sockets)
        return code

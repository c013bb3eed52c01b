"""Running one slow job in a process of its own, with a limit on its CPU time.

The job and its result are pickled. Both ends are the bot's own code, and an untrusted save only
passes through as bytes. The job runs in the locale of whoever created the worker.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Generic, NoReturn, TypeVar

from bot.runs.refusals import RefusalError
from engine.errors import BackseatError
from engine.language.locales import current_locale, using
from engine.language.messages import ngettext

T = TypeVar("T")

COMMAND = (sys.executable, "-P", "-m", __name__)
LOWEST_PRIORITY = 19

_WATCH_INTERVAL = 0.1
_OUT_OF_TIME_STATUS = 3
_SECRET_PREFIXES = ("DISCORD_", "BACKSEAT_")


class WorkerCrashError(Exception):
    """The worker exited without an answer, because of a bug or because it was killed."""


class Worker(Generic[T]):
    """Creating a worker starts its process. Call `close` to end it and free its files."""

    def __init__(self, job: Callable[[], T], cpu_seconds: float, background: bool = False) -> None:
        self._cpu_seconds = cpu_seconds
        # The processes use files and not pipes, so that neither can block the other.
        self._output = TemporaryFile()  # noqa: SIM115
        with TemporaryFile() as source:
            pickle.dump((job, current_locale(), cpu_seconds, background, os.getpid()), source)
            source.seek(0)
            self.process = subprocess.Popen(
                COMMAND,
                stdin=source,
                stdout=self._output,
                env={k: v for k, v in os.environ.items() if not k.startswith(_SECRET_PREFIXES)},
                start_new_session=True,  # Only the bot should receive Ctrl-C.
            )

    def result(self) -> T:
        """Wait for the job. An error that is meant for a player is raised as a `RefusalError`."""
        status = self.process.wait()
        if status == _OUT_OF_TIME_STATUS:
            raise RefusalError(
                ngettext(
                    "That save takes over {count} second to read, so I gave up.",
                    "That save takes over {count} seconds to read, so I gave up.",
                    self._cpu_seconds,
                )
            )
        if status:
            raise WorkerCrashError(f"the worker's exit status was {status}")
        self._output.seek(0)
        answer: tuple[T, str | None] = pickle.load(self._output)
        result, refusal = answer
        if refusal is not None:
            raise RefusalError(refusal)
        return result

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._output.close()


def _main() -> None:
    job, locale, cpu_seconds, background, parent_id = pickle.load(sys.stdin.buffer)
    if background and sys.platform != "win32":
        # A sandbox may forbid the call. The job then runs at the bot's own priority.
        with suppress(OSError):
            os.nice(LOWEST_PRIORITY)
    limit = time.process_time() + cpu_seconds
    threading.Thread(target=_watchdog, args=[limit, parent_id], daemon=True).start()
    answer: tuple[object, str | None]
    try:
        with using(locale):
            answer = job(), None
    except BackseatError as error:
        answer = None, str(error)
    pickle.dump(answer, sys.stdout.buffer)


def _watchdog(cpu_limit: float, parent_id: int) -> NoReturn:
    """Exit when the job has used up its CPU time, or when the bot's process has died."""
    # On Windows the parent is a launcher and not the bot, so only the time limit applies.
    while time.process_time() < cpu_limit and (
        sys.platform == "win32" or os.getppid() == parent_id
    ):
        time.sleep(_WATCH_INTERVAL)
    os._exit(_OUT_OF_TIME_STATUS)


if __name__ == "__main__":
    _main()

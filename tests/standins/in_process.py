"""Running a `backseat` command in this process, which saves the seconds that its imports take."""

import contextlib
import io
import os
from subprocess import CompletedProcess
from unittest.mock import patch

from bot.cli.app import main
from tests.standins.process import environment


def backseat_in_process(folder, *arguments):
    """Do what `process.backseat` does, for a command that leaves the process as it found it."""
    argv, status = ["backseat", *map(str, arguments)], 0
    with (
        contextlib.chdir(folder),
        patch.dict(os.environ, environment(folder), clear=True),
        patch("sys.argv", argv),
        contextlib.redirect_stdout(io.StringIO()) as stdout,
        contextlib.redirect_stderr(io.StringIO()) as stderr,
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code
    assert "Traceback" not in stderr.getvalue()
    return CompletedProcess(argv, status, stdout.getvalue(), stderr.getvalue())

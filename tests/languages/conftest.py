import sys

import pytest

from bot.art.pen import Pen
from bot.runs.games import worker
from engine.language import installed
from engine.pack.loading import load_installed
from tests.bot.conftest import (
    backend,
    drawing,
    errors,
    location,
    migrated_file,
    new_location,
    server,
)
from tests.languages import pseudo

__all__ = ["backend", "drawing", "errors", "location", "migrated_file", "new_location", "server"]

_WORKER = """
import pathlib, runpy
from engine.language import installed
installed.FOLDER = pathlib.Path({folder!r})
runpy.run_module({module!r}, run_name="__main__")
"""


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    (folder / f"{pseudo.LANGUAGE}.po").write_bytes(pseudo.interface_file())
    return folder


@pytest.fixture(scope="session")
def pseudo_packs(pseudo_folder):
    return {
        name: pseudo.with_pseudo_text(pack, pseudo_folder)
        for name, pack in load_installed().items()
    }


@pytest.fixture
def pseudo_interface(pseudo_folder, monkeypatch):
    """Installs the pseudo-language in place of the others, in worker processes too."""

    def forget():
        installed.languages.cache_clear()
        installed.interface_catalogue.cache_clear()

    script = _WORKER.format(folder=str(pseudo_folder), module=worker.__name__)
    monkeypatch.setattr(worker, "COMMAND", (sys.executable, "-P", "-c", script))
    monkeypatch.setattr(installed, "FOLDER", pseudo_folder)
    forget()
    yield
    forget()


@pytest.fixture
def drawn(monkeypatch):
    """Collects the words that are written in pictures."""
    words, write = set(), Pen.write

    def record(pen, at, text, *style, **named_style):
        words.add(text.words)
        write(pen, at, text, *style, **named_style)

    monkeypatch.setattr(Pen, "write", record)
    return words

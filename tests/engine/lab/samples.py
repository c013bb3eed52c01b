"""Edited copies of the sample packs, for the lab's tests."""

from engine.pack.source.parsing import parse_pack
from tests.games import option, put

GAMBLE = option("gamble", check={"target": 10}, failure={"text": "It fails."})


def changed(pack, values):
    """Return a copy of the pack with these values, each under its path in `pack.json`."""
    files = pack.files()
    for path, value in values.items():
        put(f"pack.json {path}", value)(files)
    return parse_pack(files)

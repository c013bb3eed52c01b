"""Custom ids. Each carries its whole meaning, so a control outlives restarts and upgrades."""

from dataclasses import astuple

from bot.runs.pacing import Overrides
from bot.runs.starting import Road
from engine.pack.game import Settings

VOTE = "vote"
SETTINGS = "settings"
CATCH_UP = "catchup"
STATUS = "status"
JOURNAL = "journal"
REMATCH = "rematch"
START = "start"


def custom_id(*parts: object) -> str:
    return ":".join("" if part is None else str(part) for part in parts)


def start_id(choice: str, road: Road, overrides: Overrides) -> str:
    """At most 100 characters: names have 16, and the seed is written in hexadecimal."""
    seed = None if road.seed is None else f"{road.seed:x}"
    return custom_id(START, choice, road.pack, *astuple(road.settings), seed, *astuple(overrides))


START_PATTERN = (
    rf"{START}:(try|night|long):([0-9a-f]+):(\w+):(\w+):([0-9]{{1,2}}):([0-9a-f]{{0,16}})"
    r":([0-9]{0,6}):(|all|majority|off|[1-9][0-9]{0,3}):([0-9]{0,6})"
)


def read_start_id(*parts: str) -> tuple[str, Road, Overrides]:
    choice, pack, family, strategy, leg_days, seed, every, quorum, min_open = parts
    road = Road(Settings(family, strategy, int(leg_days)), int(seed, 16) if seed else None, pack)
    overrides = Overrides(
        int(every) if every else None, quorum or None, int(min_open) if min_open else None
    )
    return choice, road, overrides

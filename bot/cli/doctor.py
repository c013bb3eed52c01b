"""`backseat doctor`: checking the settings, the packs and the database.

These checks change nothing and do not contact Discord. Given a channel, it also runs those of
`channel_check`, which do.
"""

import os
import platform
from collections.abc import Awaitable, Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from bot.cli.output import print_check, print_line
from bot.model.errors import DatabaseError
from bot.ops.logs import configure_logs
from bot.ops.settings import (
    ConfigurationError,
    HostSettings,
    read_settings,
    unknown_setting_warnings,
)
from bot.runs.admin import replay_check
from bot.runs.games.game_cache import GameCache
from bot.store import backups
from bot.store.database import connect
from bot.store.schema import migrate
from engine.errors import BackseatError
from engine.pack.loading import load_installed, load_pack
from engine.rules import play


def installed_build() -> str:
    """Return "compiled" if the rules were compiled with mypyc, and otherwise "plain"."""
    return "compiled" if play.__file__.endswith(tuple(EXTENSION_SUFFIXES)) else "plain"


async def run_checks(channel_id: int | None = None) -> bool:
    """Print the build and a line for each check, and return whether all of the checks passed."""
    print_line(f"Build: {installed_build()}, on Python {platform.python_version()}")
    checks = {"Settings": _check_settings, "Packs": _check_packs, "Database": _check_database}
    passed = [await _report(name, check) for name, check in checks.items()]
    if channel_id is not None:
        passed.append(await _check_discord(channel_id))
    return all(passed)


async def _report(name: str, check: Callable[[], Awaitable[str]]) -> bool:
    try:
        print_check(name, await check(), passed=True)
    except BackseatError as error:
        print_check(name, str(error), passed=False)
        return False
    return True


async def _check_discord(channel_id: int) -> bool:
    from bot.cli.channel_check import check_channel  # Importing discord.py is slow.

    try:
        settings = _readable_settings()
        configure_logs(settings.secrets())
        return await check_channel(settings, channel_id)
    except BackseatError as error:
        print_check("Discord", str(error), passed=False)
        return False


async def _check_settings() -> str:
    settings = read_settings()
    if warnings := unknown_setting_warnings():
        raise ConfigurationError(" ".join(warnings))
    settings.token()
    admin = "on" if settings.backseat_admin_secret else "off"
    return f"the token is set, and the admin routes are {admin}."


async def _check_packs() -> str:
    return ", ".join(load_installed(_readable_settings().backseat_packs_dir))


async def _check_database() -> str:
    async with connect(_readable_settings().backseat_database_url) as database:
        if isinstance(database.location, Path):
            _require_writable(database.location)
        try:
            async with backups.checked_snapshot(database) as contents:
                if contents.revision != migrate.revisions()[-1]:
                    return f"{database.name} will be backed up and upgraded at the next start."
                replayed = await replay_check.replay_open_runs(GameCache(load_pack()), contents.db)
        except backups.MissingDatabaseError:
            return f"{database.name} will be set up at the first start."
    return f"{database.name} is sound, and its open runs replay ({replayed})."


def _readable_settings() -> HostSettings:
    try:
        return read_settings()
    except ConfigurationError:
        raise ConfigurationError("not checked, until the settings can be read.") from None


def _require_writable(file: Path) -> None:
    folder = next(parent for parent in file.parents if os.path.lexists(parent))
    if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
        raise DatabaseError(f"{folder} is not a folder that this user can write in.")
    if os.path.lexists(file) and not os.access(file, os.W_OK):
        raise DatabaseError(f"This user cannot write {file}.")

"""The bot on a simulated Discord. The demo and the tests both reach simcord through this."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import discord
import simcord

from bot.chat.client import Backseat
from bot.runs.context.services import Services
from bot.runs.games.game_cache import GameCache
from bot.store.database import Database
from engine.language.installed import nearest_language
from engine.language.locales import current_locale
from engine.pack.source.parsing import Pack

SETTLE_TIMEOUT = 30
DEFAULT_LOCALE = "en-US"


def discord_locale() -> str:
    """Return Discord's nearest locale to the current language, or its default if it has none."""
    known = {each.value.replace("-", "_"): each.value for each in discord.Locale}
    nearest = nearest_language(current_locale().language, known)
    return known[nearest] if nearest else DEFAULT_LOCALE


@dataclass(slots=True)
class Simulation:
    env: simcord.Env
    bot: Backseat
    locales: dict[int, str] = field(default_factory=dict)
    """Each person's Discord locale, by their id. Anybody else has the default."""

    def __post_init__(self) -> None:
        self.env.backend.subscribers.insert(0, self._add_locales)

    def now(self) -> float:
        return self.env.now().timestamp()

    def create_user(self, name: str) -> simcord.UserHandle:
        """Create a person whose Discord is set to the current language."""
        user = self.env.create_user(name)
        self.locales[user.id] = discord_locale()
        return user

    async def pass_time(self, seconds: float) -> None:
        """Advance the simulated clock, run one sweep, and wait until its messages are sent.

        The sweep is called from here because a simulation runs no periodic jobs.
        """
        await self.env.advance_time(seconds)
        await self.bot.sweep()
        await self.bot.outbox_worker.idle()

    async def restart(self, *packs: Pack) -> None:
        """Replace the bot with a new one on the same database, as a restart would."""
        services = self.bot.services
        games = GameCache(*packs or services.games.installed.values())
        self.bot = Backseat(Services(services.database, games, services.now), shard_count=1)
        await self.env.restart_bot(self.bot)

    def _add_locales(self, event: str, payload: Mapping[str, Any]) -> None:
        """Correct an interaction before the bot gets it, since simcord's are all in English."""
        if event != "INTERACTION_CREATE" or not isinstance(payload, dict):
            return
        user = payload.get("member", payload)["user"]
        payload["locale"] = self.locales.get(int(user["id"]), DEFAULT_LOCALE)
        if guild_id := payload.get("guild_id"):
            payload["guild_locale"] = self.env.backend.get_guild(int(guild_id)).preferred_locale


@asynccontextmanager
async def simulate(database: Database, *packs: Pack) -> AsyncIterator[Simulation]:
    def now() -> float:
        return env.now().timestamp()

    bot = Backseat(Services(database, GameCache(*packs), now), shard_count=1)
    env = simcord.Env(bot, settle_timeout=SETTLE_TIMEOUT)
    await env.start()
    try:
        yield Simulation(env, bot)
    finally:
        await env.shutdown()

"""The Discord client: commands, clicks and the sweep, joined to the use cases."""

import discord
import structlog
from discord import app_commands

from bot.chat.courier import Courier
from bot.chat.exchange import Desk
from bot.chat.router import route
from bot.chat.trail import Trail
from bot.chat.trail_mod import TrailMod
from bot.runs import closing, deliveries
from bot.runs.services import Services
from bot.store.database import DatabaseError

log = structlog.get_logger()


class Backseat(discord.AutoShardedClient):
    def __init__(self, services: Services, shard_count: int | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.services = services
        self.courier = Courier(self, services)
        self._desk = Desk(services, self.courier)
        self._online_since: float | None = None
        self._shards_down: set[int] = set()
        guild_installs = app_commands.AppInstallationType(guild=True)
        self.tree = app_commands.CommandTree(self, allowed_installs=guild_installs)
        self.tree.add_command(Trail(self._desk))
        self.tree.add_command(TrailMod(self._desk))

    async def setup_hook(self) -> None:
        await deliveries.take_back_leases(self.services)
        await self.tree.sync()

    async def sweep(self) -> None:
        """Close what is due and send what is owed. No turn closes while votes cannot arrive."""
        try:
            if self._online_since is not None and not self._shards_down:
                await closing.sweep(self.services, self._online_since)
            await self.courier.dispatch()
        except DatabaseError as error:
            log.error("the database failed", cause=str(error))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            async with self._desk.answering(interaction) as exchange:
                await route(exchange, str(interaction.custom_id))

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._online_since = self.services.now()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

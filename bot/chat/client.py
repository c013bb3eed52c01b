"""The Discord client, which connects gateway events and the periodic sweep to the use cases."""

import asyncio

import discord
import structlog
from discord import app_commands

from bot.chat.command_sync import CommandSync
from bot.chat.delivery.http_hooks import RequestHooks, throttle_bucket_cleanup
from bot.chat.delivery.message_revisions import MessageRevisions
from bot.chat.delivery.outbox_worker import OutboxWorker
from bot.chat.features import load_features
from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from bot.chat.interactions.command_tree import RateLimitedTree
from bot.chat.interactions.handler import InteractionHandler
from bot.chat.interactions.locales import locale_of
from bot.chat.interactions.router import route
from bot.chat.interactions.translator import CatalogueTranslator
from bot.model.errors import DatabaseError
from bot.runs.context.services import Services
from bot.runs.jobs import delivery, retention, sweep
from bot.runs.jobs.leadership import Leadership
from engine.language.locales import using

RECONCILE_RETRY_DELAY = 10
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)

log = structlog.get_logger()


class Backseat(discord.AutoShardedClient):
    def __init__(
        self,
        services: Services,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        leadership: Leadership | None = None,
    ) -> None:
        hooks = RequestHooks(lambda: self.http)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
            http_trace=hooks.trace,
        )
        throttle_bucket_cleanup(self.http)
        self.services = services
        self.leadership = leadership or Leadership(services)
        self.outbox_worker = OutboxWorker(
            self, services, self.leadership, MessageRevisions(shared=bool(shard_ids)), hooks
        )
        self.handler = InteractionHandler(services, self.outbox_worker)
        self.interactions = self.handler.interactions
        guild_installs = app_commands.AppInstallationType(guild=True)
        self.tree = RateLimitedTree(self, allowed_installs=guild_installs)
        load_features()
        self.tree.add_command(TRAIL)
        self.tree.add_command(TRAIL_MOD)
        self._command_sync = CommandSync(self.tree, registers=0 in (shard_ids or [0]))
        self._sweep_memory = sweep.SweepMemory()

    async def setup_hook(self) -> None:
        if self.leadership.is_leader:
            await delivery.take_over_outbox(self.services)
        await self.tree.set_translator(CatalogueTranslator())
        await self._command_sync.start()

    async def close(self) -> None:
        await self._command_sync.stop()
        await super().close()

    async def sweep_runs(self) -> None:
        """Deal with whatever has fallen due.

        No turn is closed while its shard is disconnected, because votes cannot arrive then.
        """
        shards = self.leadership.shards(self.shard_count or 1)
        await sweep.sweep(self.services, shards, self._sweep_memory)

    async def sweep(self) -> None:
        """Sweep the runs and start sending the outbox. A simulation has no jobs, and calls this."""
        try:
            await self.sweep_runs()
            await self.outbox_worker.dispatch()
        except DatabaseError as error:
            log.error("the database failed", cause=str(error))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            with using(locale_of(interaction)):
                async with self.handler.answering(interaction) as responder:
                    await route(responder, str(interaction.custom_id))

    async def on_ready(self) -> None:
        await self._reconcile_guilds()

    async def _reconcile_guilds(self) -> None:
        """Record which servers the bot is in, and retry until the database accepts it.

        If the bot's return to a server went unrecorded, that server's data would be deleted.
        """

        def is_on_own_shard(guild_id: int) -> bool:
            return (guild_id >> 22) % (self.shard_count or 1) in self.shards

        while not self.is_closed():
            try:
                listed = {guild.id for guild in self.guilds}
                await retention.reconcile_guilds(self.services, listed, is_on_own_shard)
                return
            except DatabaseError as error:
                log.error("the database failed", cause=str(error))
            await asyncio.sleep(RECONCILE_RETRY_DELAY)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        try:
            await retention.bot_was_added(self.services, guild.id)
        except DatabaseError:
            await self._reconcile_guilds()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Record the bot's removal. Discord reports a server's outage with a different event."""
        try:
            await retention.bot_was_removed(self.services, guild.id)
        except DatabaseError:
            await self._reconcile_guilds()

    async def on_shard_connect(self, shard_id: int) -> None:
        self.leadership.note_shard(shard_id, connected=True)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.leadership.note_shard(shard_id, connected=False)

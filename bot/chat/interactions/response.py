"""The requests that answer one interaction, in the order that Discord demands."""

import asyncio
from contextlib import suppress
from typing import Any, Literal

import discord

from bot.chat.delivery.errors import DISCORD_ERRORS
from bot.chat.ui.attachments import Files
from bot.chat.ui.components import Layout
from engine.language.messages import _

ALREADY_ACKNOWLEDGED = 40060


class Response:
    """Sends an interaction's first response, and then its edits and follow-ups.

    The first response must arrive within 3 seconds, so it never carries an upload.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._lock = asyncio.Lock()  # An interaction takes one first response only.
        self._acknowledged = False
        self._loading: Literal["private", "lasting"] | None = None
        """The kind of loading message that a deferred command shows until its next answer."""

    async def defer(self) -> None:
        """Acknowledge the interaction. If that fails, the answer is sent as the first response."""
        async with self._lock:
            with suppress(*DISCORD_ERRORS):
                await self._defer(lasting=False)

    async def send(self, files: Files = (), lasting: bool = False, **message: Any) -> None:
        """Send a new message, which is private unless it is to be `lasting`."""
        interaction = self._interaction
        uploads = [file for file in files if isinstance(file, discord.File)]
        async with self._lock:
            if uploads:
                await self._defer(lasting)
            if lasting and self._loading == "private":
                # Whatever replaces a private loading message is private too.
                await self._replace_loading(content=_("Here it is, in a message that lasts."))
            if not self._acknowledged:
                await interaction.response.send_message(ephemeral=not lasting, **message)
                self._acknowledged = True
            elif self._loading:
                await self._replace_loading(attachments=uploads, **message)
            else:
                await interaction.followup.send(ephemeral=not lasting, files=uploads, **message)

    async def update(self, panel: Layout, files: Files = ()) -> None:
        """Replace the message that was clicked. It is left with the given files and no others."""
        message: dict[str, Any] = {"view": panel, "attachments": files}
        async with self._lock:
            if files and isinstance(files[0], discord.File):
                await self._defer(lasting=False)
            if self._acknowledged:
                await self._interaction.edit_original_response(**message)
            else:
                await self._interaction.response.edit_message(**message)
                self._acknowledged = True

    async def ask(self, form: discord.ui.Modal) -> None:
        """Open a form. Only an interaction's first response can."""
        async with self._lock:
            await self._interaction.response.send_modal(form)
            self._acknowledged = True

    async def _replace_loading(self, **message: Any) -> None:
        await self._interaction.edit_original_response(**message)
        self._loading = None

    async def _defer(self, lasting: bool) -> None:
        """Defer, and try once more after a failure, because only the reply may have been lost."""
        if self._acknowledged:
            return
        try:
            await self._request_defer(lasting)
        except DISCORD_ERRORS:
            await self._request_defer(lasting)
        self._acknowledged = True
        if self._interaction.message is None:
            self._loading = "lasting" if lasting else "private"

    async def _request_defer(self, lasting: bool) -> None:
        try:
            await self._interaction.response.defer(ephemeral=not lasting)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise

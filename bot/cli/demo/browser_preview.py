"""simcord's browser client, adapted for the demo.

The original shows one channel to all its viewers, rejects a click if the page was refreshed since
the browser last polled, and leaves a new turn below the edge of a small screen. This subclass gives
each viewer their own channel, accepts such clicks, and scrolls to the bot's new messages. It
overrides private methods to do so, which is why simcord's version is pinned exactly and a browser
test covers this module.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from simcord import ChannelHandle, Env, MemberActor, UserHandle
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.chat.messages.button_ids import StatsId
from bot.cli.demo.simulation import discord_locale

Viewer = tuple[MemberActor | UserHandle, ChannelHandle]


class BrowserPreview(Preview):
    _PAGE_LEASE_SECONDS = float("inf")  # The simulated clock can jump by hours.

    def __init__(
        self,
        env: Env,
        viewers: list[Viewer],
        port: int,
        width: int = 960,
        greeting_id: int | None = None,
        height: int = 720,
    ) -> None:
        """`greeting_id` is the message at which the first page opens, instead of the newest."""
        self._greeting_id = greeting_id
        self._newest_seen: dict[str, int] = {}
        """For each page, the id of the newest message that it has had reason to scroll to."""
        self._channels = {str(viewer.id): channel for viewer, channel in viewers}
        self.action_lock = asyncio.Lock()
        """simcord handles one action at a time. Hold this lock to act on the simulation."""
        super().__init__(
            env,
            viewers[0][1],
            tuple(viewer for viewer, _ in viewers),
            layout="channel",
            display="responsive",
            width=width,
            height=height,
            locale=discord_locale(),
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self._channels.get(str(viewer_id or self.viewers[0].id), self.channel)
        page = super()._open_page(viewer_id, target_id)
        self._show_message(page, self._greeting_id)
        self._greeting_id = None
        return page

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(body, Mapping):
            return await super()._action(context_id, body)
        async with self.action_lock:
            page = self._get_page(context_id)
            changes_viewer = body.get("kind") == "viewer"
            viewer_id = body.get("viewer_id") if changes_viewer else page.viewer.id
            self.channel = self._channels.get(str(viewer_id), self.channel)
            page.channel_id = self.channel.id
            result = await super()._action(
                context_id, {**body, "published_revision": page.revision}
            )
            if changes_viewer:
                self._show_message(page)
            return result

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        newest_first = reversed(self.env.backend.messages.get(page.channel_id, {}).values())
        newest = next((each.id for each in newest_first if self._scrolls_to(page, each)), 0)
        if reason != "navigation" and newest > self._newest_seen.get(page.id, newest):
            page.target_id, page.window_end_id = newest, None
        self._newest_seen[page.id] = newest
        super()._publish(page, reason=reason)

    def _scrolls_to(self, page: _Page, message: Message) -> bool:
        """Return whether a page scrolls to this message when it arrives.

        It does for a member's reply and for the bot's messages, except a debrief, which arrives
        while the visitor is reading the summary above it.
        """
        if not message.visible_to(page.viewer.id):
            return False
        if message.author_id != self.env.backend.bot_user.id:
            return message.reference is not None
        custom_ids = (each.get("custom_id", "") for each in walk_components(message.components))
        return not any(custom_id.startswith(f"{StatsId.prefix}:") for custom_id in custom_ids)

    def _show_message(self, page: _Page, message_id: int | None = None) -> None:
        """Scroll a page to a message, which by default is the bot's newest."""
        page.target_id = message_id or self._initial_target(page.viewer, page.channel_id)
        page.window_end_id = None
        self._publish(page, reason="navigation")

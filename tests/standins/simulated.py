"""A server on simcord, with the real bot in process. Tests reach simcord only through this."""

import re
from dataclasses import dataclass

import discord
from simcord import ResponseMessage

from bot.store.queries import runs
from tests.standins.messages import (
    buttons_of,
    check_limits,
    check_pictures_are_named,
    pictures_of,
    raw_text,
    text_of,
    vote_ids,
)


@dataclass
class Seen:
    """A message on the simulated server. Its properties always reflect the latest edit."""

    env: object
    channel_id: int
    id: int

    @property
    def _stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def payload(self):
        return {"content": self._stored.content, "components": self._stored.components}

    @property
    def text(self):
        return text_of(self.payload)

    @property
    def raw(self):
        return raw_text(self.payload)

    @property
    def buttons(self):
        return buttons_of(self.payload)

    @property
    def options(self):
        return vote_ids(self.payload)

    @property
    def private(self):
        return discord.MessageFlags._from_value(self._stored.flags).ephemeral

    @property
    def file(self):
        [attachment] = self._stored.attachments
        return self.env.backend.cdn.get(attachment["url"])

    @property
    def pictures(self):
        return pictures_of(self.payload)

    @property
    def deadline(self):
        shown = re.search(r"closes <t:(\d+):R>", self.text)
        return shown and int(shown[1])

    def control(self, which):
        """Return a button's custom id, given an option's index, the start of a label or the id."""
        if isinstance(which, int):
            return self.options[which]
        named = (c for c, label in self.buttons.items() if label.startswith(which))
        return next(named, which)


class Answer:
    """The messages with which the bot answered one interaction."""

    def __init__(self, env, result):
        assert result.acknowledged
        self.result = result
        messages = filter(None, [result.response, *result.followups])
        self.messages = [Seen(env, message.channel_id, message.id) for message in messages]
        self.seen = "\n".join(f"{each.text} {each.buttons}" for each in self.messages)
        """Every text and button of the answer, as they were before any later edit."""
        self.private = [message for message in self.messages if message.private]

    @property
    def text(self):
        """The text of the answer's private messages."""
        return "\n".join(message.text for message in self.private)


class Player:
    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel = server, actor, channel
        self.id = actor.id

    def at(self, channel):
        return Player(self.server, self.actor, channel)

    def speaking(self, locale):
        """Set this person's Discord locale, such as "es-ES", and return them."""
        self.server.world.locales[self.id] = locale
        return self

    def in_a_dm(self):
        return Player(self.server, self.actor.user, self.actor.user.dm_channel)

    async def command(self, name, **options):
        result = await self.actor.slash(*self._channel_argument, name, **options)
        return Answer(self.server.env, result)

    async def suggestions(self, name, option, typed="", **filled):
        choices = await self.actor.autocomplete(
            *self._channel_argument, name, option, typed, **filled
        )
        return {choice["value"]: choice["name"] for choice in choices}

    async def click(self, message, which):
        target = ResponseMessage(self.server.env, message._stored)
        result = await self.actor.click(target, custom_id=message.control(which))
        return Answer(self.server.env, result)

    async def submit(self, answer, **typed):
        """Fill in the form that an answer opened."""
        return Answer(self.server.env, await self.actor.submit_modal(answer.result, typed))

    async def vote(self, which=0):
        return await self.click(self.server.latest(self.channel), which)

    async def click_leftover(self, custom_id, **typed):
        """Click a button that this player's client still shows, though the bot has removed it.

        If it opens a form, the player fills that in with `typed`.
        """
        row = {
            "type": 1,
            "components": [{"type": 2, "style": 1, "label": "x", "custom_id": custom_id}],
        }
        backend = self.server.env.backend
        temporary = backend.create_message(self.channel.id, backend.bot_user.id, components=[row])
        answer = await self.click(Seen(self.server.env, self.channel.id, temporary.id), custom_id)
        if answer.result.modal:
            answer = await self.submit(answer, **typed)
        backend.delete_message(self.channel.id, temporary.id)
        return answer

    @property
    def _channel_argument(self):
        return [self.channel] if self.channel.guild else []


class Server:
    def __init__(self, world):
        self.world, self.env = world, world.env
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("trail")
        self.ana, self.ben, self.kai = map(self.member, ("Ana", "Ben", "Kai"))
        self.wait = world.pass_time

    async def set_locale(self, locale):
        """Set the server's Discord locale, such as "es-ES". Its members keep their own."""
        self.env.backend.edit_guild(self.guild.id, {"preferred_locale": locale})
        await self.env.settle()

    def member(self, name, **permissions):
        granted = discord.Permissions(**permissions)
        roles = [self.guild.create_role(name, permissions=granted)] if permissions else []
        actor = self.guild.add_member(self.env.create_user(name), roles=roles)
        return Player(self, actor, self.channel)

    def holder_of(self, role, name):
        actor = self.guild.add_member(self.env.create_user(name), roles=[role])
        return Player(self, actor, self.channel)

    def moderator(self):
        return self.member("Mod", manage_messages=True)

    def loner(self):
        """Return a player who is in no server, and plays in a DM."""
        user = self.env.create_user("Sol")
        return Player(self, user, user.dm_channel)

    def new_channel(self, **permissions):
        overwrite = {self.guild.me: discord.PermissionOverwrite(**permissions)}
        return self.guild.create_text_channel("other", overwrites=overwrite)

    def posts(self, channel=None):
        channel_id = (channel or self.channel).id
        stored = sorted(self.env.backend.messages.get(channel_id, {}))
        seen = [Seen(self.env, channel_id, message_id) for message_id in stored]
        return [message for message in seen if not message.private]

    def latest(self, channel=None):
        return self.posts(channel)[-1]

    def delete(self, message):
        self.env.backend.delete_message(message.channel_id, message.id)

    def fail(self, method, status, code=0, times=1):
        """Make the next `times` requests with this method to a channel's messages fail."""
        self.env.inject_error(
            method, "/channels/*/messages*", status=status, code=code, times=times
        )

    def requests(self, method):
        sent = self.env.http_requests
        return [each for each in sent if each.method == method and "/channels/" in each.path]

    def pings(self):
        """Return the ids of the users pinged, as one set for each message that pinged anybody."""
        sent = (each.json for each in self.env.http_requests if isinstance(each.json, dict))
        allowed = ((body.get("data") or body).get("allowed_mentions") or {} for body in sent)
        return [set(map(int, each["users"])) for each in allowed if each.get("users")]

    async def wait_until(self, moment):
        await self.wait(moment - self.world.now())

    async def stall(self):
        """Advance the clock until every campaign that nobody votes on has parked and stalled."""
        for hours in (12, 12, 72):
            await self.wait(hours * 3600)

    async def run(self, channel=None):
        async with self.world.bot.services.database.transaction() as db:
            return await runs.latest_in_channel(db, (channel or self.channel).id)

    async def start(self, **options):
        """Ana starts a live run that closes as soon as it has its quorum."""
        usual = {"tempo": "live", "min_open": "0", "seed": "1"}
        given = {name: value for name, value in (usual | options).items() if value is not None}
        return await self.ana.command("trail start", **given)

    async def start_with_a_crew_of_three(self, **options):
        """Start a run in which Ana, Ben and Kai vote once, leaving turn 2 open with no votes."""
        await self.start(**{"min_open": "1s"} | options)
        for player in (self.ana, self.ben, self.kai):
            await player.vote()
        await self.wait((await self.run()).schedule.min_open)
        if len(self.posts()) == 1:
            await self.ana.command("trail next")

    def check_everything_sent(self):
        assert not self.env.errors
        for request in self.env.http_requests:
            if isinstance(request.json, dict):
                message = request.json.get("data") or request.json
                check_limits(message)
                check_pictures_are_named(message)

"""The people in the demo's channel, and what they can see of its run."""

from dataclasses import dataclass
from typing import Self

import discord
from simcord import ChannelHandle, GuildHandle, MemberActor

from bot.cli.demo.simulation import Simulation
from bot.model.run import Run
from bot.runs.schedule.tempos import LIVE
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.queries import runs
from engine.language.locales import Locale, current_locale
from engine.language.messages import _, pgettext


@dataclass(frozen=True, slots=True)
class Cast:
    """The visitor is the person who is trying the demo. Ana, Ben and Kai are simulated."""

    simulation: Simulation
    locale: Locale
    channel: ChannelHandle
    visitor: MemberActor
    visitor_as_moderator: MemberActor
    ana: MemberActor
    """Ana is a moderator, so that she can pause or end a run whoever hosts it."""
    ben: MemberActor
    kai: MemberActor

    @classmethod
    def create(cls, simulation: Simulation, guild: GuildHandle) -> Self:
        """Add the channel and its people to a server. They all speak the current language."""
        may_moderate = discord.Permissions(manage_messages=True)
        role = guild.create_role(_("Moderator"), permissions=may_moderate)

        def member(name: str, moderator: bool = False) -> MemberActor:
            user = simulation.create_user(name)
            return guild.add_member(user, roles=[role] if moderator else [])

        return cls(
            simulation,
            current_locale(),
            guild.create_text_channel(pgettext("channel name", "game-night")),
            visitor=member(pgettext("user name", "You")),
            visitor_as_moderator=member(pgettext("user name", "A moderator"), moderator=True),
            ana=member("Ana", moderator=True),
            ben=member("Ben"),
            kai=member("Kai"),
        )

    @property
    def visitor_accounts(self) -> tuple[MemberActor, ...]:
        return self.visitor, self.visitor_as_moderator

    @property
    def simulated(self) -> tuple[MemberActor, ...]:
        return self.ana, self.ben, self.kai

    async def open_turn(self) -> TurnView | None:
        """Return the channel's open turn, or None if the channel has no open run."""
        services = self.simulation.bot.services
        async with services.database.read() as db:
            run = await runs.open_in_channel(db, self.channel.id)
            return await view_of_message(services, db, run.id, run.turn) if run else None


def clock_speed(run: Run) -> float:
    """Return the simulated seconds in a real second, so that no turn outlasts a live one."""
    return max(1, run.schedule.every / LIVE.every)

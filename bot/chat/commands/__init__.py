"""The slash commands. They hold no state: each finds its desk on the client that was called."""

import discord
from discord.app_commands import AppCommandContext, Group

from bot.chat.commands import (
    hosting,
    markers,
    moderating,
    personal,
    playing,
    saving,
    settings,
    starting,
    weekly,
)

TRAIL = Group(
    name="trail",
    description="Play the trail together.",
    allowed_contexts=AppCommandContext(guild=True, dm_channel=True),
)
for _command in (starting.start, *playing.COMMANDS, *weekly.COMMANDS, *hosting.COMMANDS):
    TRAIL.add_command(_command)
TRAIL.add_command(markers.epitaph)
TRAIL.add_command(saving.SAVE)
TRAIL.add_command(personal.ME)

TRAIL_MOD = Group(
    name="trail-mod",
    description="Look after this server's runs.",
    allowed_contexts=AppCommandContext(guild=True),
    default_permissions=discord.Permissions(manage_messages=True),
)
"""Discord decides who may use it: Manage Messages, unless a server changes that."""
for _command in (*moderating.COMMANDS, markers.markers, settings.settings):
    TRAIL_MOD.add_command(_command)

"""The groups that every slash command belongs to. Features add their commands to them."""

import discord
from discord.app_commands import AppCommandContext, Group

from engine.language.messages import N_

TRAIL = Group(
    name="trail",
    description=N_("Play the trail together."),
    allowed_contexts=AppCommandContext(guild=True, dm_channel=True),
)
SAVE = Group(name="save", description=N_("Keep, open, rewind or replay a run."), parent=TRAIL)
ME = Group(name="me", description=N_("Your part, reminders, record and data."), parent=TRAIL)

TRAIL_MOD = Group(
    name="trail-mod",
    description=N_("Look after this server's runs."),
    allowed_contexts=AppCommandContext(guild=True),
    default_permissions=discord.Permissions(manage_messages=True),
)
"""Discord decides who may use these: holders of Manage Messages, unless a server changes that."""

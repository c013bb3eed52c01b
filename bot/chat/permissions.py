"""What the bot needs in a channel, and the link that asks for it."""

import discord

from bot.runs.refusals import RefusalError

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
    embed_links=True,
)


def invite_link(application_id: int) -> str:
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH, scopes=scopes)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    if interaction.guild_id is None:
        return []
    held = interaction.app_permissions
    needed = {"View Channel": held.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = held.send_messages_in_threads
    else:
        needed["Send Messages"] = held.send_messages
    return [permission for permission, granted in needed.items() if not granted]


def require_posting(interaction: discord.Interaction) -> None:
    if missing := missing_permissions(interaction):
        raise RefusalError(
            f"I cannot post in this channel: I lack {' and '.join(missing)}. "
            "Ask an admin to grant that, or start in another channel or a DM."
        )

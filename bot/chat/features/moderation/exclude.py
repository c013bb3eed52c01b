"""`/trail-mod exclude`: striking the votes of a raider or a banned account."""

import discord
from discord import Interaction, app_commands

from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import Reason
from bot.chat.ui.text import mention
from bot.runs.admin import exclusions
from engine.language.messages import N_, _, ngettext
from engine.story.formatting import joined


@TRAIL_MOD.command(description=N_("Keep somebody out of this server's runs and off its boards."))
@app_commands.describe(
    member=N_("Who to exclude. For somebody who has left or been banned, paste their id."),
    undo=N_("True lets them play again."),
    reason=N_("For the log."),
)
async def exclude(
    interaction: Interaction,
    member: discord.User,
    undo: bool = False,
    reason: Reason | None = None,
) -> None:
    async with responding(interaction) as responder:
        services, request, who = responder.services, responder.request, mention(member.id)
        if undo:
            await exclusions.readmit(services, request, member.id, reason)
            await responder.say(
                _("{member} may play again, and their scores are back on the boards.", member=who)
            )
            return
        left = await exclusions.exclude(services, request, member.id, reason)
        dropped = ngettext(
            "Their votes are gone from {count} open run.",
            "Their votes are gone from {count} open runs.",
            left,
        )
        sentences = (
            _("{member} is excluded from this server's runs and boards.", member=who),
            dropped if left else None,
            _("To lift this, use the same command with undo set to True."),
        )
        await responder.say(joined(sentences, " "))
        await responder.outbox_worker.dispatch()

"""`/trail me remind`, and the buttons that turn reminders on and off."""

from discord import Interaction, app_commands

from bot.chat.interactions.command_groups import ME
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import RemindId
from bot.runs.play import reminders
from engine.language.messages import N_, _


@ME.command(description=N_("Get one ping before each deadline of this run, unless you have voted."))
@app_commands.describe(on=N_("False stops the pings."))
async def remind(interaction: Interaction, on: bool = True) -> None:
    async with responding(interaction) as responder:
        await _set_reminder(responder, on)


@on_click(RemindId)
async def remind_clicked(responder: Responder, clicked: RemindId) -> None:
    await _set_reminder(responder, False if clicked.action == "off" else None, clicked.run_id)


async def _set_reminder(
    responder: Responder, wanted: bool | None, run_id: str | None = None
) -> None:
    """Turn the user's reminders on or off, or toggle them if `wanted` is None."""
    if await reminders.set_reminder(responder.services, responder.request, wanted, run_id):
        text = _(
            "In this run I will ping you once before each deadline, unless you have voted. "
            "Press 🔔 "
            "again to stop."
        )
        await responder.say(f"🔔 {text}")
    else:
        await responder.say("🔕 " + _("I will not ping you in this run."))

"""`/trail-mod restore`, `pause`, `resume`, `extend`, `next` and `export`."""

from discord import Interaction, app_commands

from bot.chat.features.host.clock import confirm_clock, confirm_close
from bot.chat.features.moderation.run_option import (
    RUN_HELP,
    suggest_any_runs,
    suggest_ended_runs,
    suggest_open_runs,
)
from bot.chat.features.saves import send_export
from bot.chat.features.start.confirmation import announce
from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import Reason
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.messages.footer import unranked_notice
from bot.runs.admin import moderator
from bot.runs.context.authority import Authority
from bot.runs.play import clock_controls, close_turn
from bot.runs.saves import undo
from engine.language.messages import N_, _
from engine.story.formatting import joined

_REASON_HELP = N_("For the log.")


@TRAIL_MOD.command(description=N_("Bring a run that was ended back to life, in this channel."))
@app_commands.describe(run=RUN_HELP, reason=_REASON_HELP)
@app_commands.autocomplete(run=suggest_ended_runs)
async def restore(
    interaction: Interaction, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        await require_posting(interaction)
        restored = await undo.restore(responder.services, responder.request, run, reason)
        text = _("Run `{id}` goes on in this channel.", id=restored.run.id)
        await announce(responder, restored, joined((text, unranked_notice(restored.run)), " "))


@TRAIL_MOD.command(description=N_("Stop a run's clock. Only a moderator can start it again."))
@app_commands.describe(run=RUN_HELP, reason=_REASON_HELP)
@app_commands.autocomplete(run=suggest_open_runs)
async def pause(
    interaction: Interaction, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        view = await clock_controls.pause(_as_moderator(responder, run), reason)
        await confirm_clock(responder, view)


@TRAIL_MOD.command(description=N_("Start a paused run's clock again."))
@app_commands.describe(run=RUN_HELP, reason=_REASON_HELP)
@app_commands.autocomplete(run=suggest_open_runs)
async def resume(
    interaction: Interaction, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        view = await clock_controls.resume(_as_moderator(responder, run), reason)
        await confirm_clock(responder, view)


@TRAIL_MOD.command(description=N_("Give a run's open turn more time."))
@app_commands.describe(
    by=N_("From 10s to 7 days, such as 90m or 2 days."), run=RUN_HELP, reason=_REASON_HELP
)
@app_commands.autocomplete(run=suggest_open_runs)
async def extend(
    interaction: Interaction, by: str, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        view = await clock_controls.extend(_as_moderator(responder, run), by, reason)
        await confirm_clock(responder, view)


@TRAIL_MOD.command(name="next", description=N_("Close a run's vote now, however few have voted."))
@app_commands.describe(run=RUN_HELP, reason=_REASON_HELP)
@app_commands.autocomplete(run=suggest_open_runs)
async def close_early(
    interaction: Interaction, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        view = await close_turn.close_early(_as_moderator(responder, run), reason)
        await confirm_close(responder, view)


@TRAIL_MOD.command(description=N_("Take a run's save. One still under way becomes unranked."))
@app_commands.describe(run=RUN_HELP)
@app_commands.autocomplete(run=suggest_any_runs)
async def export(interaction: Interaction, run: str | None = None) -> None:
    async with responding(interaction) as responder:
        saved = await moderator.export(responder.services, responder.request, run)
        await send_export(responder, saved)


def _as_moderator(responder: Responder, run: str | None) -> Authority:
    return moderator.as_moderator(responder.services, responder.request, run)

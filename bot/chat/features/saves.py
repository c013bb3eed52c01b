"""`/trail save`, and the Continue and Replay buttons."""

import asyncio
from functools import partial

import discord
import structlog
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat.delivery.errors import DISCORD_ERRORS
from bot.chat.features.host.hosting import replace_absent_host
from bot.chat.features.start.confirmation import announce
from bot.chat.features.start.locale_options import locale_choice
from bot.chat.interactions.autocomplete import suggest_past_runs, suggest_zones
from bot.chat.interactions.command_groups import SAVE
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import CLOCK_HELP, TEMPO_HELP, TempoName
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import ContinueId, ReplayId
from bot.chat.messages.pictures import picture_of
from bot.chat.messages.turn import turn_boxes
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import Component, Layout, button, layout, row, text_display
from bot.chat.ui.text import small
from bot.runs.context.lookup import normalise_run_id
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.stop import RunSave
from bot.runs.play import views
from bot.runs.refusals import RefusalError
from bot.runs.saves import export, import_save, undo
from bot.runs.saves.export import ReplayFrame
from bot.runs.schedule.tempo_options import TempoOptions, default_schedule
from bot.runs.schedule.tempos import CAMPAIGN, SOLO
from engine.language.locales import using
from engine.language.messages import N_, _, pgettext

DOWNLOAD_TIMEOUT = 20

log = structlog.get_logger()


@SAVE.command(
    name="export",
    description=N_("Host: take the run's save. One still under way becomes unranked."),
)
@app_commands.describe(run=N_("An earlier run of this channel. The latest, unless set."))
@app_commands.autocomplete(run=suggest_past_runs)
async def export_run(interaction: Interaction, run: str | None = None) -> None:
    async with responding(interaction) as responder:
        await replace_absent_host(responder)
        saved = await export.export(responder.services, responder.request, normalise_run_id(run))
        await send_export(responder, saved)


@SAVE.command(name="import", description=N_("Begin an unranked run from a save or a share code."))
@app_commands.describe(
    file=N_("A save, to carry on from where it stopped."),
    code=N_("A share code, to play with the same luck from the start."),
    tempo=TEMPO_HELP,
    at=CLOCK_HELP["at"],
    timezone=CLOCK_HELP["timezone"],
)
@app_commands.autocomplete(timezone=suggest_zones)
async def import_run(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    code: str | None = None,
    tempo: TempoName | None = None,
    at: str | None = None,
    timezone: str | None = None,
) -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        await require_posting(interaction)
        options = TempoOptions.read(at=at, timezone=timezone)
        server = await new_game.check_start(services, request)
        schedule = options.base_schedule(tempo) or default_schedule(server) or CAMPAIGN
        schedule = options.apply_to(schedule, server) if server else SOLO
        wish = locale_choice(interaction)
        if file and not code:
            data = await _download(file)
            started = await import_save.import_save(services, request, data, schedule, wish)
        elif code and not file:
            started = await import_save.import_code(services, request, code, schedule, wish)
        else:
            raise RefusalError(_("Give either a save as file, or a share code as code."))
        await announce(responder, started)


@SAVE.command(description=N_("Step through a run of this channel that is over, privately."))
@app_commands.describe(turn=N_("Where to begin."), run=N_("The latest, unless set."))
@app_commands.autocomplete(run=suggest_past_runs)
async def replay(interaction: Interaction, turn: Range[int, 1] = 1, run: str | None = None) -> None:
    async with responding(interaction) as responder:
        await _show_replay(responder, normalise_run_id(run), turn)


@SAVE.command(
    name="undo", description=N_("Host: go back and choose again. The run becomes unranked.")
)
@app_commands.describe(to=N_("How far back. One turn, unless set."))
@app_commands.choices(
    to=[
        Choice(name=N_("the last turn"), value="turn"),
        Choice(name=N_("the last stop, or else the start"), value="town"),
    ]
)
async def undo_turns(interaction: Interaction, to: str = "turn") -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        await require_posting(interaction)
        await replace_absent_host(responder)
        started = await undo.undo(services, request, "town" if to == "town" else "turn")
        if to == "town":
            undone = _("Undone: an earlier turn is open again.")
        else:
            undone = _("Undone: the last turn is open again.")
        unranked = _("The run is unranked, and its luck is the same.")
        await announce(responder, started, f"{undone} {unranked}")
        if started.run.solo and started.run.revision:
            await responder.show_turn((await views.open_turn(services, request)).view)


@on_click(ContinueId)
async def continue_clicked(responder: Responder, clicked: ContinueId) -> None:
    await require_posting(responder.interaction)
    started = await undo.continue_from_town(responder.services, responder.request, clicked.run_id)
    await announce(responder, started)


@on_click(ReplayId)
async def replay_clicked(responder: Responder, clicked: ReplayId) -> None:
    await _show_replay(responder, clicked.run_id, clicked.step)


async def send_export(responder: Responder, saved: RunSave) -> None:
    text = _(
        "This is the save of run `{run}`. /trail save import opens it anywhere.", run=saved.run.id
    )
    if saved.run.status == "open":
        text += " " + _("The run goes on, unranked: a save holds the seed, which tells the future.")
    await responder.send_save(text, saved)


async def _download(file: discord.Attachment) -> bytes:
    import_save.require_small_enough(file.size)
    try:
        async with asyncio.timeout(DOWNLOAD_TIMEOUT):
            return await file.read()
    except DISCORD_ERRORS as error:
        log.warning("a file could not be downloaded", error=type(error).__name__)
        raise RefusalError(_("Discord would not give me that file. Attach it again.")) from None


async def _show_replay(responder: Responder, run_id: str | None, step: int) -> None:
    frame = await export.replay(responder.services, responder.request, run_id, step)
    with using(frame.view.run.locale):
        picture = picture_of(frame.view)
    await responder.show_pictured(partial(_replay_panel, frame), picture, in_place=True)


def _replay_panel(frame: ReplayFrame, picture: Picture | None) -> Layout:
    def step_button(name: str, label: str, step: int) -> Component:
        disabled = step == frame.step or not 1 <= step <= frame.steps
        return button(label, ReplayId(frame.view.run.id, step, name), disabled=disabled)

    with using(frame.view.run.locale):
        step_buttons = row(
            step_button("first", pgettext("replay", "First"), 1),
            step_button("back", pgettext("replay", "Back"), frame.step - 1),
            step_button("next", pgettext("replay", "Next"), frame.step + 1),
            step_button("last", pgettext("replay", "Last"), frame.steps),
        )
        position = small(_("Turn {turn} of {turns}", turn=frame.step, turns=frame.steps))
        return layout(*turn_boxes(frame.view, picture), text_display(position), step_buttons)

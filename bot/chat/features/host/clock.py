"""`/trail next`, `pause`, `resume` and `tempo`."""

from discord import Interaction, app_commands

from bot.chat.features.host.hosting import as_host
from bot.chat.interactions.autocomplete import suggest_zones
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import CLOCK_HELP, TEMPO_HELP, Reason, TempoName
from bot.chat.interactions.responder import Responder
from bot.chat.messages.schedule_text import describe_schedule
from bot.chat.ui.text import relative_time
from bot.runs.play import clock_controls, close_turn, views
from bot.runs.schedule.tempo_options import TempoOptions
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import N_, _


@TRAIL.command(name="next", description=N_("Host: close the vote now, or leave the lobby."))
async def close_early(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await confirm_close(responder, await close_turn.close_early(await as_host(responder)))


@TRAIL.command(description=N_("Host: stop the clock until you resume."))
@app_commands.describe(reason=N_("For the moderators' log."))
async def pause(interaction: Interaction, reason: Reason | None = None) -> None:
    async with responding(interaction) as responder:
        await confirm_clock(responder, await clock_controls.pause(await as_host(responder), reason))


@TRAIL.command(description=N_("Host: start the clock again."))
async def resume(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await confirm_clock(responder, await clock_controls.resume(await as_host(responder), None))


@TRAIL.command(name="tempo", description=N_("Host: change the clock. Anyone: see how it runs."))
@app_commands.describe(tempo=TEMPO_HELP, **CLOCK_HELP)
@app_commands.autocomplete(timezone=suggest_zones)
async def change_tempo(
    interaction: Interaction,
    tempo: TempoName | None = None,
    every: str | None = None,
    quorum: str | None = None,
    min_open: str | None = None,
    at: str | None = None,
    timezone: str | None = None,
    quiet: str | None = None,
    days: str | None = None,
) -> None:
    async with responding(interaction) as responder:
        options = TempoOptions.read(every, quorum, min_open, at, timezone, quiet, days)
        if tempo is None and options == TempoOptions():
            view = (await views.open_turn(responder.services, responder.request)).view
        else:
            view = await clock_controls.change_tempo(await as_host(responder), tempo, options)
        await confirm_clock(responder, view)


async def confirm_close(responder: Responder, view: TurnView) -> None:
    await responder.confirm(
        view, _("The run has begun.") if view.is_open else _("The vote is closed.")
    )


async def confirm_clock(responder: Responder, view: TurnView) -> None:
    await responder.confirm(view, _describe_clock(view, responder.services.now()))


def _describe_clock(view: TurnView, now: float) -> str:
    run, turn = view.run, view.turn
    if run.solo:
        return _("A solo run has no clock.")
    if run.paused_by:
        state = _("The run is paused: votes still count, and no turn closes until it is resumed.")
    elif turn.due_at:
        date, when = f"<t:{int(turn.due_at)}:f>", relative_time(turn.due_at)
        if run.in_lobby:
            state = _("The lobby closes {date}, {when}.", date=date, when=when)
        else:
            state = _("Turn {turn} closes {date}, {when}.", turn=turn.number, date=date, when=when)
    else:
        state = _("The clock starts with the next vote.") if turn.parked else ""
    return f"{state} {describe_schedule(run.schedule, now)}".strip()

"""Roadside markers: `/trail epitaph`, the summary's epitaph buttons, and `/trail-mod markers`."""

from collections.abc import Mapping, Sequence

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.interactions.autocomplete import suggest_past_runs
from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import EpitaphId, WriteEpitaphId
from bot.chat.ui.components import GREY, Layout, box, layout
from bot.chat.ui.forms import Field, answers_in, form
from bot.chat.ui.text import escape, fit, headline, small
from bot.model.results import Marker
from bot.runs.context.lookup import normalise_run_id
from bot.runs.crew.own_words import MAX_EPITAPH
from bot.runs.refusals import RefusalError
from bot.runs.results import epitaphs
from bot.runs.results.markers import MAX_PER_SERVER, list_markers
from engine.language.locales import current_locale
from engine.language.messages import N_, _, ngettext, quoted
from engine.pack.source.parsing import Pack
from engine.pack.translation.translation import translation_of

LIST_LIMIT = 3600


@TRAIL.command(description=N_("Vote on what your lost run's marker says."))
@app_commands.describe(
    choice=N_("Its place among the summary's."),
    run=N_("The latest, unless set."),
    text=N_("Write your own instead, if the server allows it."),
)
@app_commands.autocomplete(run=suggest_past_runs)
async def epitaph(
    interaction: Interaction,
    choice: Range[int, 1, epitaphs.LAST_CHOICE] | None = None,
    run: str | None = None,
    text: str | None = None,
) -> None:
    async with responding(interaction) as responder:
        if choice and text is None:
            await _vote(responder, normalise_run_id(run), choice)
        elif text and choice is None:
            await _write(responder, normalise_run_id(run), text)
        else:
            raise RefusalError(_("Give either the choice to vote for, or a text of your own."))


@TRAIL_MOD.command(description=N_("List the markers of this server's lost runs, or remove one."))
@app_commands.describe(remove=N_("The id of a marker to take down, from the list."))
async def markers(interaction: Interaction, remove: str | None = None) -> None:
    async with responding(interaction) as responder:
        server_markers = await list_markers(
            responder.services, responder.request, normalise_run_id(remove)
        )
        installed = responder.services.games.installed
        await responder.show(_list_panel(server_markers, installed, removed=remove is not None))


@on_click(EpitaphId)
async def epitaph_clicked(responder: Responder, clicked: EpitaphId) -> None:
    await _vote(responder, clicked.run_id, clicked.choice)


@on_click(WriteEpitaphId)
async def write_clicked(responder: Responder, clicked: WriteEpitaphId) -> None:
    if clicked.step == "ask":
        label, example = _("What should the marker say?"), _("We meant well.")
        field = Field("text", label, example, MAX_EPITAPH, True)
        await responder.ask(form(_("An epitaph"), WriteEpitaphId(clicked.run_id, "answer"), field))
    else:
        await _write(responder, clicked.run_id, answers_in(responder.interaction).get("text", ""))


async def _write(responder: Responder, run_id: str | None, typed: str) -> None:
    view, text = await epitaphs.write(responder.services, responder.request, typed, run_id)
    await responder.confirm(
        view, _("“{epitaph}” is on the summary, with your vote.", epitaph=escape(text))
    )


async def _vote(responder: Responder, run_id: str | None, choice: int) -> None:
    view, text = await epitaphs.vote(responder.services, responder.request, choice, run_id)
    await responder.confirm(view, _("Your vote for “{epitaph}” is counted.", epitaph=escape(text)))


def _list_panel(
    server_markers: Sequence[Marker], installed: Mapping[str, Pack], removed: bool
) -> Layout:
    def when(marker: Marker) -> str:
        pack = installed.get(marker.pack)
        day = translation_of(pack, current_locale().language).content.words.day if pack else None
        if day is None:
            return _("day {number}", number=marker.day)
        return escape(_("{day} {number}", day=day, number=marker.day))

    lines = [
        f"`{marker.run_id}` {escape(marker.cause)}, {when(marker)}, {escape(marker.place)}"
        + (f": {quoted(escape(marker.epitaph))}" if marker.epitaph else "")
        for marker in server_markers
    ]
    heading = headline(ngettext("{count} marker", "{count} markers", len(server_markers)))
    hint = _(
        "The newest {limit} stand. Give one's id as `remove` to take it down.", limit=MAX_PER_SERVER
    )
    removal_notice = _("That marker has been removed.") if removed else None
    return layout(box(GREY, removal_notice, fit([heading, *lines], LIST_LIMIT), small(hint)))

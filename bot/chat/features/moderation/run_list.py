"""`/trail-mod list` and `/trail-mod end`: finding runs, and ending one or all that have stalled."""

import asyncio
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

from discord import Interaction, app_commands
from pydantic import Field

from bot.chat.features.host.end import confirm_end
from bot.chat.features.moderation.run_option import state_of, suggest_open_runs
from bot.chat.interactions.autocomplete import word_meant
from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import PageNumber, Reason
from bot.chat.interactions.responder import Responder, save_filename
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import (
    GREY,
    RED,
    Component,
    Layout,
    box,
    button,
    layout,
    row,
    section,
    separator,
)
from bot.chat.ui.custom_ids import CustomId, Number, Word
from bot.chat.ui.terms import state_name, tempo_name
from bot.chat.ui.text import headline, relative_time, small
from bot.runs.admin import moderator
from bot.runs.admin.moderator import MAX_ENDED_AT_ONCE, RunListing
from bot.runs.lifecycle.stop import RunSave
from bot.runs.refusals import RefusalError
from bot.runs.schedule.durations import format_duration
from engine.language.messages import N_, _, ngettext, pgettext

RUNS_PER_PAGE = 5
STALLED = "stalled"
"""In place of a run's id, this means all the runs that have stalled."""


@dataclass(frozen=True)
class RunListId(CustomId):
    prefix = "mod:list"
    page: Number


@dataclass(frozen=True)
class AskToEndId(CustomId):
    prefix = "mod:ask"
    run_id: Word


@dataclass(frozen=True)
class EndRunId(CustomId):
    prefix = "mod:end"
    run_id: Word


@dataclass(frozen=True)
class EndStalledId(CustomId):
    prefix = f"mod:end:{STALLED}"
    asked_at: Annotated[int, Field(ge=0, lt=10**11)]


@TRAIL_MOD.command(name="list", description=N_("List this server's runs, stalled ones first."))
@app_commands.describe(page=N_("The first, unless set."))
async def list_runs(interaction: Interaction, page: PageNumber = 1) -> None:
    async with responding(interaction) as responder:
        await _show_list(responder, page)


@TRAIL_MOD.command(description=N_("End any run of this server, and take its save."))
@app_commands.describe(
    run=N_(
        "The run's id, or its #channel. This channel's, unless set. Or stalled, for all of those."
    ),
    reason=N_("Told to its channel."),
)
@app_commands.autocomplete(run=suggest_open_runs)
async def end(
    interaction: Interaction, run: str | None = None, reason: Reason | None = None
) -> None:
    async with responding(interaction) as responder:
        # Translators: This is typed in place of a run's id, to mean all the stalled runs.
        keyword = pgettext("choice", "stalled"), STALLED
        if run and word_meant([keyword], run) == STALLED:
            await _ask_before_ending(responder, STALLED, reason)
        else:
            await _end(responder, run, reason)


@on_click(RunListId, moderators_only=True)
async def list_clicked(responder: Responder, clicked: RunListId) -> None:
    await _show_list(responder, clicked.page)


@on_click(AskToEndId, moderators_only=True)
async def ask_to_end_clicked(responder: Responder, clicked: AskToEndId) -> None:
    await _ask_before_ending(responder, clicked.run_id)


@on_click(EndRunId, moderators_only=True)
async def end_clicked(responder: Responder, clicked: EndRunId) -> None:
    await _end(responder, clicked.run_id, reason=None)


@on_click(EndStalledId, moderators_only=True)
async def end_stalled_clicked(responder: Responder, clicked: EndStalledId) -> None:
    ended = await moderator.end_stalled(responder.services, responder.request, clicked.asked_at)
    await _show_list(responder, 1)
    text = ngettext(
        "{count} stalled run ended. The saves are in this file.",
        "{count} stalled runs ended. The saves are in this file.",
        len(ended),
    )
    if not all(each.save for each in ended):
        text += " " + _("Weekly runs are held: /trail-mod export gives them once the week closes.")
    await responder.attach(text, "backseat-saves.zip", await asyncio.to_thread(_zip_saves, ended))
    await responder.outbox_worker.dispatch()


async def _show_list(responder: Responder, page: int) -> None:
    listings = await moderator.list_runs(responder.services, responder.request)
    await responder.show_in_place(_list_panel(listings, page))


async def _ask_before_ending(responder: Responder, which: str, reason: str | None = None) -> None:
    asked_at = int(responder.services.now())
    listings = await moderator.list_runs(responder.services, responder.request)
    confirm: CustomId
    if which == STALLED:
        chosen = [listing for listing in listings if listing.stalled]
        confirm = EndStalledId(asked_at)
    else:
        chosen = [listing for listing in listings if listing.run.id == which]
        confirm = EndRunId(which)
    if not chosen:
        raise RefusalError(_("This server has no such run open now."))
    if reason:
        services, request = responder.services, responder.request
        await moderator.note_reason_to_end_stalled(services, request, asked_at, reason)
    await responder.show_in_place(_end_question(chosen, confirm))


async def _end(responder: Responder, run: str | None, reason: str | None) -> None:
    ended = await moderator.end(responder.services, responder.request, run, reason)
    if responder.on_private_message:
        await _show_list(responder, 1)
    await confirm_end(responder, ended)


def _zip_saves(ended: Sequence[RunSave]) -> bytes:
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for each in ended:
            if each.save:
                files.writestr(save_filename(each.run), each.save)
    return archive.getvalue()


def _list_panel(listings: Sequence[RunListing], wanted: int) -> Layout:
    if not listings:
        return layout(box(GREY, _("This server has no open runs.")))
    pages = -(-len(listings) // RUNS_PER_PAGE)
    number = min(max(wanted, 1), pages)
    entries: list[Component] = []
    for each in listings[(number - 1) * RUNS_PER_PAGE : number * RUNS_PER_PAGE]:
        # On a phone the button drops under its text, so a separator shows which run it ends.
        end_button = button(pgettext("button that ends a run", "End"), AskToEndId(each.run.id))
        entries += [section(_describe(each), end_button), separator()]
    title, buttons = ngettext("{count} open run", "{count} open runs", len(listings)), []
    if pages > 1:
        title = ngettext(
            "{count} open run, page {page} of {pages}",
            "{count} open runs, page {page} of {pages}",
            len(listings),
            page=number,
            pages=pages,
        )
        back, forward = pgettext("page", "Back"), pgettext("page", "Next")
        buttons.append(button(back, RunListId(number - 1), disabled=number == 1))
        buttons.append(button(forward, RunListId(number + 1), disabled=number == pages))
    if stalled := sum(each.stalled for each in listings):
        label = ngettext("End {count} stalled", "End {count} stalled", stalled)
        buttons.append(button(label, AskToEndId(STALLED), danger=True))
    wait = format_duration(listings[0].run.stall.stalled_after)
    hint = small(
        _(
            "Stalled means asleep or unreachable, with no move by anybody for {duration}.",
            duration=wait,
        )
    )
    return layout(box(GREY, headline(title), *entries, row(*buttons) if buttons else None, hint))


def _end_question(chosen: Sequence[RunListing], confirm: CustomId) -> Layout:
    batch = chosen[:MAX_ENDED_AT_ONCE]
    if len(chosen) == 1:
        question, label = _("End this run?"), _("End this run")
    else:
        question = ngettext("End {count} stalled run?", "End {count} stalled runs?", len(batch))
        label = ngettext("End {count} stalled run", "End {count} stalled runs", len(batch))
    lines = [headline(question), *map(_describe, batch[:RUNS_PER_PAGE])]
    if unlisted := len(batch[RUNS_PER_PAGE:]):
        lines.append(ngettext("…and {count} more.", "…and {count} more.", unlisted))
    if others := len(chosen) - len(batch):
        lines.append(
            ngettext(
                "The other {count} can be ended after these.",
                "The other {count} can be ended after these.",
                others,
            )
        )
    note = _("Each channel is told, you get each save, and /trail-mod restore brings a run back.")
    answers = row(button(label, confirm, danger=True), button(_("Cancel"), RunListId(1)))
    return layout(box(RED, "\n".join(lines), small(note), answers))


def _describe(listing: RunListing) -> str:
    run = listing.run
    facts = _(
        "{tempo}, turn {turn} · last move {when}",
        tempo=tempo_name(run.schedule.tempo),
        turn=run.turn,
        when=relative_time(run.last_move_at),
    )
    return f"`{run.id}` <#{run.channel_id}> · **{state_name(state_of(listing))}**\n{small(facts)}"

"""`/trail status`: a private copy of the open turn, or what a player missed."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from discord import Interaction, app_commands

from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.permissions import posting_problem
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import CatchUpId, StatusId
from bot.chat.messages.buttons import reminder_button
from bot.chat.messages.chapters import chapter_lines
from bot.chat.messages.pictures import picture_of_map
from bot.chat.messages.story_box import earlier_note
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import (
    AMBER,
    GREY,
    Component,
    Layout,
    box,
    gallery,
    layout,
    line,
)
from bot.chat.ui.text import escape, fit, fit_last, headline, small, utf16_length
from bot.runs.play import views
from bot.runs.play.views import CatchUp
from engine.language.locales import using
from engine.language.messages import N_, _
from engine.story.page import Line

PANEL_LIMIT, SHARED_SHEET_LIMIT = 3900, 2000


@TRAIL.command(description=N_("Get a private copy of the open turn."))
@app_commands.describe(catch_up=N_("Show what you missed, and the crew's sheet, instead."))
async def status(interaction: Interaction, catch_up: bool = False) -> None:
    async with responding(interaction) as responder:
        await (_catch_up if catch_up else show_open_turn)(responder)


@on_click(StatusId)
async def status_clicked(responder: Responder, clicked: StatusId) -> None:
    await show_open_turn(responder, clicked.run_id)


@on_click(CatchUpId)
async def catch_up_clicked(responder: Responder, clicked: CatchUpId) -> None:
    await _catch_up(responder, clicked.run_id)


async def show_open_turn(responder: Responder, run_id: str | None = None) -> None:
    """Show a private copy of the open turn, and check that its public message still exists.

    A user who asks for the turn may be doing so because that message was deleted or never sent.
    """
    services, outbox_worker = responder.services, responder.outbox_worker
    view = (await views.open_turn(services, responder.request, run_id)).view
    await responder.show_turn(view)
    if message_id := view.turn.message_id:
        worth_checking = outbox_worker.revisions.invalidate(message_id, services.now())
    else:
        worth_checking = not posting_problem(responder.interaction)
    if worth_checking:
        await views.check_turn_message(services, view.run)
        await outbox_worker.dispatch()


async def _catch_up(responder: Responder, run_id: str | None = None) -> None:
    missed = await views.catch_up(responder.services, responder.request, run_id)
    with using(missed.run.locale):
        await _show_missed(responder, missed)


async def _show_missed(responder: Responder, missed: CatchUp) -> None:
    """Show the story and then the sheet. A sheet that needs a whole message gets its own."""
    sheet, story = _sheet_text(missed), None
    if not missed.run.solo and utf16_length(sheet) > SHARED_SHEET_LIMIT:
        await responder.show(layout(_story_box(missed, PANEL_LIMIT)))
    elif not missed.run.solo:
        story = _story_box(missed, PANEL_LIMIT - utf16_length(sheet))

    def panel(route: Picture | None) -> Layout:
        picture = gallery(route) if route else None
        return layout(story, box(AMBER, sheet, picture, reminder_button(missed.run)))

    await responder.show_pictured(panel, picture_of_map(missed.map))


def _story_box(missed: CatchUp, room: int) -> Component | None:
    title = _("Since you were last here") if missed.voted_before else _("The story so far")
    earlier = earlier_note()
    told = (list(chapter_lines(missed.run, chapter)) for chapter in missed.chapters)
    story = [fit(lines, room - 2 * len(earlier)) + "\n" for lines in told if lines]
    return box(GREY, headline(title), fit_last(story, room, earlier).rstrip())


def _sheet_text(missed: CatchUp) -> str:
    page = missed.chapters[-1].page
    if not (page.sheet or missed.run.solo or page.strip):
        return ""
    blank = _("Nobody has set out yet.") if page.strip else _("There is nothing on it.")
    lines = list(_sheet_lines(page.sheet)) or [blank]
    return fit([headline(_("The crew's sheet")), *lines], PANEL_LIMIT)


def _sheet_lines(sheet: Sequence[Line]) -> Iterator[str]:
    for section, entries in groupby(sheet, attrgetter("section")):
        if section:
            yield small(escape(section.upper()))
        yield from (line(entry, ": ") for entry in entries)

"""`/trail status`: a private copy of the open turn, or what a player missed."""

from collections.abc import Iterator, Sequence
from functools import partial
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
from bot.chat.messages.story_box import EARLIER
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import AMBER, GREY, Layout, box, gallery, layout, line, text_length
from bot.chat.ui.text import escape, fit, fit_last, small
from bot.runs.play import views
from bot.runs.play.views import CatchUp
from engine.story.page import Line

PANEL_LIMIT, SHEET_LIMIT = 3900, 2200


@TRAIL.command(description="Get a private copy of the open turn.")
@app_commands.describe(catch_up="Show what you missed, and the crew's sheet, instead.")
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
    await responder.show_pictured(partial(_catch_up_panel, missed), picture_of_map(missed.map))


def _catch_up_panel(missed: CatchUp, route: Picture | None) -> Layout:
    run, page = missed.run, missed.chapters[-1].page
    sheet, text = list(_sheet_lines(page.sheet)), None
    if sheet or run.solo or page.strip:
        blank = "Nobody has set out yet." if page.strip else "There is nothing on it."
        limit = PANEL_LIMIT if run.solo else SHEET_LIMIT
        text = fit(["### The crew's sheet", *(sheet or [blank])], limit)
    sheet_box = box(AMBER, text, gallery(route) if route else None, reminder_button(run))
    if run.solo:
        return layout(sheet_box)
    heading = "### Since you were last here" if missed.voted_before else "### The story so far"
    room = PANEL_LIMIT - text_length(sheet_box)
    told = (list(chapter_lines(run, chapter)) for chapter in missed.chapters)
    story = [fit(lines, room - 2 * len(EARLIER)) + "\n" for lines in told if lines]
    return layout(box(GREY, heading, fit_last(story, room, EARLIER).rstrip()), sheet_box)


def _sheet_lines(sheet: Sequence[Line]) -> Iterator[str]:
    for section, entries in groupby(sheet, attrgetter("section")):
        if section:
            yield small(escape(section.upper()))
        yield from (line(entry, ": ") for entry in entries)

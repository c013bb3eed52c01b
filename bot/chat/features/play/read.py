"""`/trail read`: the documents that the crew has found, shown privately."""

from collections.abc import Sequence

from discord import Interaction, app_commands

from bot.chat.interactions.autocomplete import Choices, entry_choice
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding, services_of
from bot.chat.interactions.responder import Responder, request_of
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import ReadId
from bot.chat.ui.components import GREY, Layout, box, button, layout, row, rows
from bot.chat.ui.text import HALF_A_MESSAGE, clip, escape, headline, utf16_length
from bot.model.run import Run
from bot.runs.play import views
from bot.runs.turns.option_matching import find_entry, matching_entries
from engine.errors import BackseatError
from engine.language.locales import using
from engine.language.messages import N_, _
from engine.story.page import Entry, Menu
from engine.story.sections.documents import ReadableDocument

PANEL_LIMIT = 2 * HALF_A_MESSAGE
_PARAGRAPH_BREAK = "\n\n"


async def suggest_documents(interaction: Interaction, typed: str) -> Choices:
    try:
        _run, found = await views.readable_documents(
            services_of(interaction), request_of(interaction)
        )
    except BackseatError:
        return []
    return [entry_choice(entry, entry.id) for entry in matching_entries(_menu(found), typed)]


@TRAIL.command(description=N_("Read a document that the crew has found, privately."))
@app_commands.describe(document=N_("Its title or its number. Leave it out to see them all."))
@app_commands.autocomplete(document=suggest_documents)
async def read(interaction: Interaction, document: str | None = None) -> None:
    async with responding(interaction) as responder:
        await _show(responder, document)


@on_click(ReadId)
async def read_clicked(responder: Responder, clicked: ReadId) -> None:
    await _show(responder, clicked.document, clicked.run_id)


async def _show(responder: Responder, typed: str | None, run_id: str | None = None) -> None:
    run, found = await views.readable_documents(responder.services, responder.request, run_id)
    wanted = None if typed is None else find_entry("document", _menu(found), typed).id
    with using(run.locale):
        first, *others = _panels(run, found, wanted)
    await responder.show_in_place(first)
    for panel in others:
        await responder.show(panel)


def _panels(run: Run, found: Sequence[ReadableDocument], wanted: str | None) -> list[Layout]:
    if wanted is None and len(found) > 1:
        return [_list_panel(run, found)]
    *earlier, last = _texts(next(each for each in found if wanted in (None, each.id)))
    back = row(button(_("All documents"), ReadId(run.id))) if len(found) > 1 else None
    return [*(layout(box(GREY, text)) for text in earlier), layout(box(GREY, last, back))]


def _menu(found: Sequence[ReadableDocument]) -> Menu:
    """Return the documents as a menu. Each one's opening words tell apart titles that are alike."""
    entries = (Entry(each.id, each.title, next(iter(each.paragraphs), "")) for each in found)
    return Menu(tuple(entries), found[0].id)


def _list_panel(run: Run, found: Sequence[ReadableDocument]) -> Layout:
    buttons = [button(document.title, ReadId(run.id, document.id)) for document in found]
    text = headline(_("Documents")) + "\n" + _("Choose one to read.")
    return layout(box(GREY, text, *rows(buttons)))


def _texts(document: ReadableDocument) -> list[str]:
    """Return the text of each message. Escaping and names can make a document outgrow one."""
    texts = [f"### {escape(document.title)}"]
    for number, paragraph in enumerate(document.paragraphs):
        text = clip(escape(paragraph), PANEL_LIMIT)
        longer = (_PARAGRAPH_BREAK if number else "\n").join((texts[-1], text))
        if utf16_length(longer) <= PANEL_LIMIT:
            texts[-1] = longer
        else:
            texts.append(text)
    return texts

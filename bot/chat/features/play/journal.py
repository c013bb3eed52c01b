"""`/trail journal`: the story of a run, a page at a time."""

from collections.abc import Sequence

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import JournalId
from bot.chat.messages.chapters import chapter_lines
from bot.chat.ui.components import GREY, Layout, box, button, layout, row
from bot.chat.ui.text import clip, utf16_length
from bot.model.run import Run
from bot.runs.play import views
from bot.runs.play.views import Chapter
from engine.language.locales import using
from engine.language.messages import N_, _

PAGE_LENGTH = 2500


@TRAIL.command(description=N_("Read the whole story so far."))
@app_commands.describe(page=N_("The latest, unless set."))
async def journal(interaction: Interaction, page: Range[int, 1] | None = None) -> None:
    async with responding(interaction) as responder:
        await _show(responder, page)


@on_click(JournalId)
async def journal_clicked(responder: Responder, clicked: JournalId) -> None:
    await _show(responder, clicked.page, clicked.run_id)


async def _show(responder: Responder, page: int | None, run_id: str | None = None) -> None:
    run, chapters = await views.journal(responder.services, responder.request, run_id)
    with using(run.locale):
        await responder.show_in_place(_panel(run, chapters, page))


def _panel(run: Run, chapters: Sequence[Chapter], wanted: int | None) -> Layout:
    pages = _paginate(run, chapters) or [_("The story has not begun.")]
    number = min(max(wanted or len(pages), 1), len(pages))
    paging = row(
        button(_("Earlier"), JournalId(run.id, number - 1), disabled=number == 1),
        button(_("Later"), JournalId(run.id, number + 1), disabled=number == len(pages)),
    )
    title = _("Journal, page {page} of {pages}", page=number, pages=len(pages))
    text = f"### {title}\n{pages[number - 1]}"
    return layout(box(GREY, text, paging if len(pages) > 1 else None))


def _paginate(run: Run, chapters: Sequence[Chapter]) -> list[str]:
    """Fill pages with whole chapters. Only one that is longer than a page is split."""
    blocks: list[str] = []
    for chapter in chapters:
        lines = [clip(text, PAGE_LENGTH) for text in chapter_lines(run, chapter)]
        blocks += _packed(lines, "\n")
    return _packed(blocks, "\n\n")


def _packed(texts: Sequence[str], between: str) -> list[str]:
    packed: list[str] = []
    for text in texts:
        if packed and utf16_length(longer := f"{packed[-1]}{between}{text}") <= PAGE_LENGTH:
            packed[-1] = longer
        else:
            packed.append(text)
    return packed

"""`/trail-mod log`: who did what to the server's runs, and why."""

from dataclasses import dataclass

from discord import Interaction, app_commands

from bot.chat.features.moderation.log_sentences import sentence_for
from bot.chat.features.moderation.run_option import suggest_any_runs
from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import PageNumber
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import GREY, Layout, box, button, layout, row
from bot.chat.ui.custom_ids import CustomId, Number, Word
from bot.chat.ui.text import clip, escape, headline, relative_time, small
from bot.model.server import AuditEntry
from bot.runs.admin import moderator
from bot.runs.admin.moderator import LogPage
from engine.language.messages import N_, _
from engine.story.formatting import joined

MAX_SHOWN_REASON = 260


@dataclass(frozen=True)
class LogId(CustomId):
    prefix = "mod:log"
    run_id: Word | None
    page: Number


@TRAIL_MOD.command(description=N_("See who did what to this server's runs, and why."))
@app_commands.describe(
    run=N_("Only this run: its id, or its #channel."), page=N_("The newest, unless set.")
)
@app_commands.autocomplete(run=suggest_any_runs)
async def log(interaction: Interaction, run: str | None = None, page: PageNumber = 1) -> None:
    async with responding(interaction) as responder:
        await _show(responder, run, page)


@on_click(LogId, moderators_only=True)
async def log_clicked(responder: Responder, clicked: LogId) -> None:
    await _show(responder, clicked.run_id, clicked.page)


async def _show(responder: Responder, run: str | None, page: int) -> None:
    found = await moderator.read_log(responder.services, responder.request, run, page)
    await responder.show_in_place(_panel(found))


def _panel(page: LogPage) -> Layout:
    lines = [_describe(entry) for entry in page.entries] or [_("Nothing is on record here.")]
    paging = row(
        button(_("Newer"), LogId(page.run_id, page.number - 1), disabled=page.number <= 1),
        button(_("Older"), LogId(page.run_id, page.number + 1), disabled=page.is_last),
    )
    only_page = page.number <= 1 and page.is_last
    text = "\n".join([headline(_("Log, page {page}", page=page.number)), *lines])
    return layout(box(GREY, text, None if only_page else paging))


def _describe(entry: AuditEntry) -> str:
    reason = entry.reason and clip(escape(entry.reason), MAX_SHOWN_REASON)
    run = entry.run_id and _("run {id}", id=entry.run_id)
    when = small(joined((relative_time(entry.done_at), run)))
    return joined((sentence_for(entry), reason), ": ") + f"\n{when}"

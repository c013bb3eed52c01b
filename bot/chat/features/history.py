"""`/trail history`: the finished runs of a server or a DM, and the endings that they found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.interactions.channel_access import access_to
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import AMBER, GREY, Layout, box, button, layout, row
from bot.chat.ui.custom_ids import CustomId, Number
from bot.chat.ui.text import bold, clip, escape, fit, headline, relative_time, small
from bot.runs.context.services import Request
from bot.runs.results import past_runs
from bot.runs.results.past_runs import GameRecord, PastRun, PastRuns
from engine.language.messages import N_, _, ngettext, pgettext
from engine.pack.schema.scenes import LOST
from engine.story.formatting import joined
from engine.story.page import Member

MAX_GAMES, GAMES_LIMIT = 10, 1400
STORY_LIMIT = 220
"""This is for one run's ending and losses. Its small print takes up to 180 more."""


@dataclass(frozen=True)
class HistoryId(CustomId):
    prefix = "history"
    page: Number


@TRAIL.command(description=N_("See the finished runs here, and how many endings they have found."))
@app_commands.describe(page=N_("The newest runs, unless set."))
async def history(interaction: Interaction, page: Range[int, 1] = 1) -> None:
    async with responding(interaction) as responder:
        await _show(responder, page)


@on_click(HistoryId)
async def history_clicked(responder: Responder, clicked: HistoryId) -> None:
    await _show(responder, clicked.page)


async def _show(responder: Responder, page: int) -> None:
    services, request = responder.services, responder.request
    check_access = partial(access_to, responder.interaction, services.thread_parents)
    found = await past_runs.read(services, request, page, check_access)
    await responder.show_in_place(_panel(found, request))


def _panel(found: PastRuns, request: Request) -> Layout:
    page, pages = found.page, found.pages
    paging = row(
        button(_("Newer"), HistoryId(page - 1), disabled=page == 1),
        button(_("Older"), HistoryId(page + 1), disabled=page == pages),
    )
    heading = headline(ngettext("{count} finished run", "{count} finished runs", found.total))
    if not found.total:
        heading = headline(_("No finished runs yet")) + "\n" + _("/trail start begins one.")
    notes = (
        _("Page {page} of {pages}.", page=page, pages=pages) if pages > 1 else None,
        _("From the channels that you can see.")
        if request.guild_id
        else _("Your runs in this DM."),
        None if found.is_complete else _("Some old threads are not counted yet. Ask again soon."),
    )
    return layout(
        box(AMBER, fit([headline(_("Endings found")), *_game_lines(found.games)], GAMES_LIMIT)),
        box(
            GREY,
            heading,
            *(_describe_run(each, request) for each in found.runs),
            paging if pages > 1 else None,
            small(joined(notes, " ")),
        ),
    )


def _game_lines(games: Sequence[GameRecord]) -> Iterator[str]:
    """Count each game's endings, and name only those that have been found."""
    for game in games[:MAX_GAMES]:
        yield f"**{escape(game.title)}**: " + ngettext(
            "{found} of {count} ending",
            "{found} of {count} endings",
            game.endings,
            found=len(game.found),
        )
        if game.found:
            yield small(joined(map(escape, sorted(game.found))))
    if len(games) > MAX_GAMES:
        others = len(games) - MAX_GAMES
        yield small(ngettext("And {count} other game.", "And {count} other games.", others))


def _describe_run(past: PastRun, request: Request) -> str:
    run = past.run
    assert run.end
    address = f"{run.guild_id or '@me'}/{run.channel_id}/{past.message_id}"
    link_text = pgettext("link to a run's last message", "summary")
    facts = (
        relative_time(run.end.at),
        f"<#{run.channel_id}>" if run.guild_id else None,
        pgettext("run's state", "continued") if run.origin_id else None,
        f"[{link_text}](https://discord.com/channels/{address})" if past.message_id else None,
    )
    return f"{clip(_story(past, request), STORY_LIMIT)}\n{small(joined(facts))}"


def _story(past: PastRun, request: Request) -> str:
    game, page = escape(past.game or _("An imported game")), past.last_page
    if page is None:
        assert past.run.ranking.embargo_until
        closes = relative_time(past.run.ranking.embargo_until)
        held = _("Its ending is held until the week closes {when}.", when=closes)
        return bold(_("Weekly challenge")) + f" · {game}\n{held}"
    summary = page.summary
    assert summary
    # No moderator has chosen an imported pack's words, so they stay in the channel that played it.
    if past.game is None and past.run.channel_id != request.channel_id:
        return f"**{game}** · {summary.result}"
    ending = f"{'🏆 ' if summary.won else ''}**{escape(summary.title)}**"
    return joined((joined((ending, game, summary.result)), _losses(page.party)), "\n")


def _losses(party: Sequence[Member]) -> str | None:
    gone = [
        escape(each.name if each.fate == LOST else f"{each.name} ({each.fate})")
        for each in party
        if each.condition == "gone"
    ]
    if gone:
        return _("They lost {characters}.", characters=", ".join(gone))
    return _("They lost nobody.") if party else None

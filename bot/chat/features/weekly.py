"""`/trail weekly` and `/trail leaderboard`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.chat.delivery.members import current_names, has_left
from bot.chat.features.start.confirmation import announce
from bot.chat.features.start.locale_options import locale_choice
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import AMBER, Layout, box, button, layout, row
from bot.chat.ui.custom_ids import CustomId
from bot.chat.ui.text import display_name, escape, fit, relative_time, small
from bot.model.week import WeeklyEntry
from bot.runs.games.translations import readers_content
from bot.runs.weekly import leaderboards
from bot.runs.weekly.enter import Entered, enter
from bot.runs.weekly.leaderboards import Leaderboard, LeaderboardRow
from engine.language.messages import N_, _, ngettext, pgettext
from engine.language.numbers import number
from engine.pack.game import Game
from engine.rules.mechanics.score import keeps_score
from engine.story.formatting import joined

TABLE_LIMIT = 1500


Servers = Literal["this", "all"]
WhichWeek = Literal["this", "last"]


@dataclass(frozen=True)
class LeaderboardId(CustomId):
    prefix = "leaderboard"
    servers: Servers
    week: WhichWeek

    @classmethod
    def of(cls, everywhere: bool, last_week: bool) -> Self:
        return cls("all" if everywhere else "this", "last" if last_week else "this")


@TRAIL.command(
    description=N_("Take your one attempt at this week's challenge: live, or solo in a DM.")
)
async def weekly(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await require_posting(interaction)
        client = interaction.client
        wish = locale_choice(interaction)
        entered = await enter(
            responder.services, responder.request, partial(has_left, client), wish
        )
        guild = client.get_guild(entered.counts_for or 0)
        await announce(
            responder, entered.started, _confirmation(entered, guild.name if guild else None)
        )


@TRAIL.command(description=N_("See the weekly challenge's best crews and solo players."))
@app_commands.describe(
    servers=N_("This one, or all that have opted in."), week=N_("Last week's also shows its seed.")
)
@app_commands.choices(
    servers=[
        Choice(name=N_("this server"), value="this"),
        Choice(name=N_("all servers"), value="all"),
    ],
    week=[Choice(name=N_("this week"), value="this"), Choice(name=N_("last week"), value="last")],
)
async def leaderboard(
    interaction: Interaction, servers: Servers = "this", week: WhichWeek = "this"
) -> None:
    async with responding(interaction) as responder:
        await _show_leaderboard(responder, servers, week)


@on_click(LeaderboardId)
async def leaderboard_clicked(responder: Responder, clicked: LeaderboardId) -> None:
    await _show_leaderboard(responder, clicked.servers, clicked.week)


async def _show_leaderboard(responder: Responder, servers: Servers, week: WhichWeek) -> None:
    client = responder.interaction.client
    board = await leaderboards.read(
        responder.services,
        responder.request,
        everywhere=servers == "all",
        last_week=week == "last",
        has_left=partial(has_left, client),
        fetch_names=partial(current_names, client),
    )
    await responder.show_in_place(_leaderboard_panel(board))


def _confirmation(entered: Entered, server_name: str | None) -> str:
    run = entered.started.run
    assert run.ranking.embargo_until
    title = escape(readers_content(entered.started.pack).title)
    ready = _("This week's challenge is ready: **{title}**.", title=title)
    rules = _(
        "Everyone has one attempt, which counts from their first vote. To be ranked, finish "
        "before the week closes {when}. Saves and the debrief wait until then.",
        when=relative_time(run.ranking.embargo_until),
    )
    if not run.solo:
        crew = _(
            "You are its host. Its crew is fixed at Go, and a crew of one goes on the solo board."
        )
        return f"{ready} {crew} {rules}"
    return f"{ready} {rules} {_describe_board(entered, server_name)}"


def _describe_board(entered: Entered, server_name: str | None) -> str:
    if entered.counts_for is None:
        return _(
            "You have not played in a server that you are still in, so this will be on no board. "
            "To be on one, use /trail weekly in a server instead."
        )
    if server_name:
        return _(
            "Your name and score will be on the board of **{server}**, where you last joined a "
            "crew.",
            server=escape(server_name),
        )
    return _("Your name and score will be on the board of the server where you last joined a crew.")


def _leaderboard_panel(standings: Leaderboard) -> Layout:
    week = _("Last week's challenge") if standings.last_week else _("This week's challenge")
    where = _("all servers") if standings.everywhere else _("this server")
    other_scope = LeaderboardId.of(not standings.everywhere, standings.last_week)
    other_week = LeaderboardId.of(standings.everywhere, not standings.last_week)
    return layout(
        box(
            AMBER,
            f"### {week}: {where}",
            _describe_game(standings.game) if standings.game else None,
            _table(_("Crews"), standings.crews, standings),
            _table(pgettext("leaderboard", "Solo"), standings.solo, standings),
            "\n".join(_notes(standings)),
            row(
                button(_("This server") if standings.everywhere else _("All servers"), other_scope),
                button(_("This week") if standings.last_week else _("Last week"), other_week),
            ),
        )
    )


def _table(heading: str, places: list[LeaderboardRow], standings: Leaderboard) -> str:
    lines = [
        f"{rank}. {_result(place.entry, standings.game)} · {_describe_players(place, standings)}"
        for rank, place in enumerate(places, start=1)
    ]
    return fit([f"**{heading}**", *(lines or [_("No scores.")])], TABLE_LIMIT)


def _describe_game(game: Game) -> str:
    ranking = _("The highest score leads.") if keeps_score(game) else _("The first to win leads.")
    return f"**{escape(readers_content(game.pack).title)}** · {ranking}"


def _result(entry: WeeklyEntry, game: Game | None) -> str:
    """Give the score, and mark a win unless the game is played for score alone."""
    if game and not keeps_score(game):
        won, lost = pgettext("leaderboard", "Won"), pgettext("leaderboard", "Lost")
        return f"**{won}** 🏆" if entry.won else f"**{lost}**"
    rules = game.content.score if game else None
    trophy = " 🏆" if entry.won and not (rules and rules.objective) else ""
    return f"**{number(entry.score)}**{trophy}"


def _describe_players(place: LeaderboardRow, standings: Leaderboard) -> str:
    entry, who = place.entry, ", ".join(map(display_name, place.names.values()))
    others = entry.crew_size - len(place.names)
    if not who:
        who = _("a crew of {size}", size=others) if others > 1 else _("a player")
    elif others > 0:
        who = ngettext("{names} and {count} other", "{names} and {count} others", others, names=who)
    return f"{escape(entry.listed_as or '')}: {who}" if standings.everywhere else who


def _notes(standings: Leaderboard) -> Iterator[str]:
    if standings.published:
        seed, code = standings.published
        how = _(
            "Its seed was {seed}. To play it, give this as /trail start's seed:", seed=str(seed)
        )
        yield f"{how}\n`{code}`"
    when = relative_time(standings.closes_at)
    if standings.last_week:
        state = pgettext("week", "Closed {when}", when=when)
    else:
        state = _("/trail weekly plays it · closes {when}", when=when)
    seed_hash = standings.seed_hash and _("seed hash {hash}", hash=standings.seed_hash)
    yield small(joined((state, seed_hash, _("every score is verified by replay"))))
    if standings.everywhere and not standings.opted_in:
        yield small(_("A server joins these boards with /trail-mod settings `listed_as`."))

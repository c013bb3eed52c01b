"""`/trail me stats`: one person's record."""

from collections.abc import Iterator

from discord import Interaction

from bot.chat.interactions.command_groups import ME
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import StatsId
from bot.chat.messages.debrief import TITLES
from bot.chat.ui.components import GREY, Layout, box, layout
from bot.chat.ui.text import escape, fit, small
from bot.runs.results.stats import Stats, stats_of
from engine.story.formatting import counted

STATS_LIMIT = 3000
EVEN_LUCK = 0.05
"""Luck within this many successes of the expected number is reported as average."""


@ME.command(
    name="stats",
    description="See your runs, the endings that you found, your dice luck and titles.",
)
async def show_stats(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await _show(responder)


@on_click(StatsId)
async def stats_clicked(responder: Responder, _clicked: StatsId) -> None:
    await _show(responder)


async def _show(responder: Responder) -> None:
    await responder.show(_panel(await stats_of(responder.services, responder.request)))


def _panel(stats: Stats) -> Layout:
    if not stats.runs:
        return layout(
            box(GREY, "### Your record\nNo runs yet. Vote in one, or begin one with /trail start.")
        )
    best = "" if stats.best_score is None else f" · best score {stats.best_score:,}"
    endings = ", ".join(_with_count(escape(title), n) for title, n in stats.endings.most_common())
    titles = ", ".join(_with_count(TITLES[title], n) for title, n in stats.titles.most_common())
    lines = [
        "### Your record",
        f"**Runs**: {stats.runs} played · {stats.finished} finished · {stats.won} won{best}",
        f"**Endings found ({len(stats.endings)})**: {endings or 'none yet'}",
        f"**Dice luck**: {_describe_luck(stats)}",
        f"**Titles**: {titles or 'none yet'}",
        *_career(stats),
    ]
    note = "In every server, and alone. Luck and titles arrive with each run's debrief."
    return layout(box(GREY, fit(lines, STATS_LIMIT), small(note)))


def _career(stats: Stats) -> Iterator[str]:
    for label, characters in (("Played", stats.characters), ("Lost", stats.characters_lost)):
        if characters:
            names = (_with_count(escape(name), n) for name, n in characters.most_common())
            yield f"**{label}**: {', '.join(names)}"
    if stats.ambitions:
        yield f"**Ambitions fulfilled**: {stats.ambitions_fulfilled} of {stats.ambitions}"


def _with_count(text: str, count: int) -> str:
    return f"{text} ×{count}" if count > 1 else text


def _describe_luck(stats: Stats) -> str:
    if not stats.rolls:
        return "no rolls yet"
    rolls = counted(stats.rolls, "roll")
    if abs(stats.luck) < EVEN_LUCK:
        return f"just what the odds promised, in {rolls}"
    direction = "more" if stats.luck > 0 else "fewer"
    return f"{abs(stats.luck):.1f} {direction} successes than the odds promised, in {rolls}"

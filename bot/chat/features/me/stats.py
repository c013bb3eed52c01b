"""`/trail me stats`: one person's record."""

from collections import Counter
from collections.abc import Iterator

from discord import Interaction

from bot.chat.interactions.command_groups import ME
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import StatsId
from bot.chat.messages.debrief import title_name
from bot.chat.ui.components import GREY, Layout, box, layout
from bot.chat.ui.text import escape, fit, headline, small
from bot.runs.results.stats import Stats, stats_of
from engine.language.messages import N_, _, ngettext, npgettext, pgettext
from engine.language.numbers import number
from engine.story.formatting import joined

STATS_LIMIT = 3000
EVEN_LUCK = 0.05
"""Luck within this many successes of the expected number is reported as average."""


@ME.command(
    name="stats",
    description=N_("See your runs, the endings that you found, your dice luck and titles."),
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
    title = headline(_("Your record"))
    if not stats.runs:
        advice = _("No runs yet. Vote in one, or begin one with /trail start.")
        return layout(box(GREY, f"{title}\n{advice}"))
    lines = [title, *(f"**{label}**: {value}" for label, value in _facts(stats))]
    note = _("In every server, and alone. Luck and titles arrive with each run's debrief.")
    return layout(box(GREY, fit(lines, STATS_LIMIT), small(note)))


def _facts(stats: Stats) -> Iterator[tuple[str, str]]:
    titles = ", ".join(_with_count(title_name(title), n) for title, n in stats.titles.most_common())
    endings = _listed(stats.endings) or _("none yet")
    yield _("Runs"), _describe_runs(stats)
    yield _("Endings found ({count})", count=len(stats.endings)), endings
    yield _("Dice luck"), _describe_luck(stats)
    yield _("Titles"), titles or _("none yet")
    if stats.characters:
        yield pgettext("characters", "Played"), _listed(stats.characters)
    if stats.characters_lost:
        yield pgettext("characters", "Lost"), _listed(stats.characters_lost)
    if stats.ambitions:
        share = _("{part} of {whole}", part=stats.ambitions_fulfilled, whole=stats.ambitions)
        yield _("Ambitions fulfilled"), share


def _describe_runs(stats: Stats) -> str:
    best = stats.best_score
    counts = (
        npgettext("runs", "{count} played", "{count} played", stats.runs),
        npgettext("runs", "{count} finished", "{count} finished", stats.finished),
        npgettext("runs", "{count} won", "{count} won", stats.won),
        None if best is None else _("best score {score}", score=best),
    )
    return joined(counts)


def _listed(names: Counter[str]) -> str:
    return ", ".join(_with_count(escape(name), count) for name, count in names.most_common())


def _with_count(text: str, count: int) -> str:
    return f"{text} ×{count}" if count > 1 else text


def _describe_luck(stats: Stats) -> str:
    if not stats.rolls:
        return _("no rolls yet")
    if abs(stats.luck) < EVEN_LUCK:
        return ngettext(
            "just what the odds promised, in {count} roll",
            "just what the odds promised, in {count} rolls",
            stats.rolls,
        )
    successes = number(abs(stats.luck), 1)
    if stats.luck > 0:
        return ngettext(
            "{successes} more successes than the odds promised, in {count} roll",
            "{successes} more successes than the odds promised, in {count} rolls",
            stats.rolls,
            successes=successes,
        )
    return ngettext(
        "{successes} fewer successes than the odds promised, in {count} roll",
        "{successes} fewer successes than the odds promised, in {count} rolls",
        stats.rolls,
        successes=successes,
    )

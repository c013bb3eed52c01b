"""How a run's last message looks, whether it reached an ending or was ended."""

from discord import ui

from bot.chat import ids
from bot.chat.layouts.parts import GREEN, GREY, RED, Layout, Row, box, button, layout
from bot.chat.text import counted, fit, name, plain, small
from bot.runs.board import Board
from bot.store.records import Run

NAMED_CREW = 10
SUMMARY_LIMIT = 2400


def summary_box(board: Board) -> ui.Container[Layout] | None:
    run, summary, credits_ = board.run, board.page.summary, board.credits
    assert summary
    assert credits_
    lines = [
        f"## {'🏆 ' if summary.won else ''}{plain(summary.title)}",
        plain(summary.text),
        f"**{summary.result}** · {plain(summary.facts)}",
        small(plain(board.page.meters or "")),
    ]
    if not run.solo:
        lines.append(f"**Crew**, with their votes: {_crew(credits_.crew)}")
    lines.append(
        f"To drive the same road, give this as /trail start's seed:\n`{credits_.share_code}`"
    )
    unranked = f" · Unranked, because {run.unranked}" if run.unranked else ""
    lines.append(small(f"Run {run.id} · seed {run.seed}{unranked}"))
    return box(
        GREEN if summary.won else RED, fit(lines, SUMMARY_LIMIT), _afterwards(run, "Rematch")
    )


def ended_notice(board: Board) -> Layout:
    run = board.run
    who = f"<@{run.ended_by}>" if run.ended_by else "Whoever hosts the bot"
    lines = [
        "### This run has been ended",
        f"{who} ended it on turn {run.turn}, and has its save.",
        f"Reason: {plain(run.end_reason)}" if run.end_reason else "No reason was given.",
        small(f"Run {run.id} · {plain(board.page.position)}"),
    ]
    return layout(box(GREY, "\n".join(lines), _afterwards(run, "New run")))


def _crew(crew: list[tuple[str, int]]) -> str:
    named = ", ".join(f"{name(player)} ({votes})" for player, votes in crew[:NAMED_CREW])
    others = len(crew) - NAMED_CREW
    return f"{named} and {counted(others, 'other')}" if others > 0 else named or "nobody"


def _afterwards(run: Run, again: str) -> Row:
    return Row(
        button(again, ids.custom_id(ids.REMATCH, run.id), primary=True),
        button("Journal", ids.custom_id(ids.JOURNAL, run.id, 1)),
    )

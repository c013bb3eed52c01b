"""The summary, which follows a run's last turn."""

from collections.abc import Mapping, Sequence

from bot.chat.messages.button_ids import ContinueId, EpitaphId
from bot.chat.messages.buttons import past_run_buttons
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import GREEN, RED, Component, box, button, gallery, row
from bot.chat.ui.text import display_name, escape, fit, relative_time, small, utf16_length
from bot.model.run import Run
from bot.runs.turns.turn_view import TurnView
from engine.story.formatting import counted, joined

NAMED_CREW = 10
SUMMARY_LIMIT = 2400
EPILOGUE_LIMIT = 1500
"""The epilogue may take this much of `SUMMARY_LIMIT`."""


def summary_box(view: TurnView, poster: Picture | None) -> Component | None:
    run, summary, credits_ = view.run, view.page.summary, view.credits
    assert summary
    assert credits_
    lines = [
        f"## {'🏆 ' if summary.won else ''}{escape(summary.title)}",
        escape(summary.text),
        *_epilogue_lines(summary.epilogue),
        joined((f"**{summary.result}**", escape(summary.facts))),
    ]
    if view.page.meters:
        lines.append(small(escape(view.page.meters)))
    if not run.solo:
        lines.append(f"**Crew**, with their votes: {_describe_crew(credits_.crew)}")
    lines.append(_share_text(run, credits_.share_code, credits_.has_route))
    unranked = (
        f" · Unranked, because {run.ranking.unranked_because}"
        if run.ranking.unranked_because
        else ""
    )
    seed = "" if run.ranking.embargo_until else f" · seed {run.setup.seed}"
    lines.append(small(f"Run {run.id}{seed}{unranked}"))
    continue_button = button(f"Continue from {summary.restart_point}", ContinueId(run.id))
    return box(
        GREEN if summary.won else RED,
        gallery(poster) if poster else None,
        fit(lines, SUMMARY_LIMIT),
        past_run_buttons(run, "Rematch"),
        None if summary.won or run.is_weekly else row(continue_button),
        *_epitaph_vote(run.id, credits_.epitaphs),
    )


def _epilogue_lines(epilogue: Sequence[str]) -> list[str]:
    """Return the first lines of the epilogue that fit, as a quotation, and count the others.

    An empty line ends the quotation.
    """
    lines: list[str] = []
    room = EPILOGUE_LIMIT
    for text in epilogue:
        line = f"> {escape(text)}"
        room -= utf16_length(line) + 1
        if room < 0:
            others = counted(len(epilogue) - len(lines), "more line")
            return [*lines, "", small(f"The epilogue has {others}, in /trail journal.")]
        lines.append(line)
    return [*lines, ""] if lines else []


def _share_text(run: Run, share_code: str | None, has_route: bool) -> str:
    if run.ranking.embargo_until:
        return (
            "This was the weekly road: see /trail leaderboard. Its share code, save and debrief "
            f"follow when the week closes {relative_time(run.ranking.embargo_until)}."
        )
    again = "travel the same road" if has_route else "play with the same luck"
    return f"To {again}, give this as /trail start's seed:\n`{share_code}`"


def _describe_crew(crew: list[tuple[str, int]]) -> str:
    named = ", ".join(f"{display_name(player)} ({votes})" for player, votes in crew[:NAMED_CREW])
    others = len(crew) - NAMED_CREW
    return f"{named} and {counted(others, 'other')}" if others > 0 else named or "nobody"


def _epitaph_vote(run_id: str, epitaphs: Mapping[str, int]) -> tuple[str, Component] | tuple[()]:
    if not epitaphs:
        return ()
    buttons = (
        button(f"{text} · {votes}" if votes else text, EpitaphId(run_id, number))
        for number, (text, votes) in enumerate(epitaphs.items(), start=1)
    )
    return "🪦 Later crews will pass your marker. What should it say?", row(*buttons)

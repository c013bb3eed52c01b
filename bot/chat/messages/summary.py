"""The summary, which follows a run's last turn."""

from collections.abc import Iterator, Sequence

from bot.chat.messages.button_ids import ContinueId, EpitaphId, WriteEpitaphId
from bot.chat.messages.buttons import past_run_buttons
from bot.chat.messages.curtain_call import curtain_call
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import GREEN, RED, Component, box, button, gallery, row, rows
from bot.chat.ui.text import display_name, escape, fit, relative_time, small, utf16_length
from bot.model.run import Run
from bot.runs.turns.summary_credits import Credits
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import _, all_of, ngettext
from engine.story.formatting import joined
from engine.story.page import Member, Summary

NAMED_CREW = 10
SUMMARY_LIMIT = 3850
"""The summary shares this with the story box above it."""
EPILOGUE_LIMIT = 1500
_ROOM_FOR_A_POINTER = 70


def summary_box(view: TurnView, poster: Picture | None, story_length: int) -> Component | None:
    run, summary, credits_ = view.run, view.page.summary, view.credits
    assert summary
    assert credits_
    ending = [f"## {'🏆 ' if summary.won else ''}{escape(summary.title)}", escape(summary.text)]
    results = list(_result_lines(view, summary, credits_))
    room = SUMMARY_LIMIT - story_length
    spare = room - utf16_length("\n".join([*ending, *results])) - _ROOM_FOR_A_POINTER
    epilogue = _epilogue_lines(
        _without_the_gone(summary, view.page.party), min(spare, EPILOGUE_LIMIT)
    )
    lines = "\n".join([*ending, *epilogue, *results]).split("\n")
    label = _("Continue from {place}", place=summary.restart_point)
    continue_button = button(label, ContinueId(run.id))
    return box(
        GREEN if summary.won else RED,
        gallery(poster) if poster else None,
        fit(lines, room),
        *past_run_buttons(run, _("Rematch"), credits_.another_game),
        None if summary.won or run.is_weekly else row(continue_button),
        *_epitaph_vote(run.id, credits_),
    )


def _result_lines(view: TurnView, summary: Summary, credits_: Credits) -> Iterator[str]:
    run, why = view.run, view.run.ranking.unranked_because
    van = escape(run.van.text) if run.van else None
    yield joined((f"**{summary.result}**", van, escape(summary.facts)))
    if view.page.meters:
        yield small(escape(view.page.meters))
    yield from curtain_call(view.page.party, credits_, run.solo)
    if not run.solo:
        yield _("**Crew**, with their votes: {members}", members=_describe_crew(credits_.crew))
    yield _share_text(run, credits_.share_code)
    seed = None if run.ranking.embargo_until else _("seed {seed}", seed=str(run.setup.seed))
    reason = why and _(why)
    unranked = reason and _("Unranked, because {reason}", reason=reason)
    yield small(joined((_("Run {id}", id=run.id), seed, unranked)))


def _without_the_gone(summary: Summary, party: Sequence[Member]) -> Sequence[str]:
    """Return the epilogue without its list of who is gone, which "The party" would repeat.

    The narrator makes that list the last line whenever anybody is gone.
    """
    is_anybody_gone = any(each.condition == "gone" for each in party)
    return summary.epilogue[:-1] if is_anybody_gone else summary.epilogue


def _epilogue_lines(epilogue: Sequence[str], room: int) -> list[str]:
    """Return the first lines of the epilogue that fit, as a quotation, and count the others.

    An empty line ends the quotation.
    """
    lines: list[str] = []
    for text in epilogue:
        line = f"> {escape(text)}"
        room -= utf16_length(line) + 1
        if room < 0:
            pointer = ngettext(
                "The epilogue has {count} more line, in /trail journal.",
                "The epilogue has {count} more lines, in /trail journal.",
                len(epilogue) - len(lines),
            )
            return [*lines, "", small(pointer)]
        lines.append(line)
    return [*lines, ""] if lines else []


def _share_text(run: Run, share_code: str | None) -> str:
    if run.ranking.embargo_until:
        return _(
            "This was the weekly challenge: see /trail leaderboard. Its share code, save and "
            "debrief follow when the week closes {when}.",
            when=relative_time(run.ranking.embargo_until),
        )
    advice = _("To play with the same luck, give this as the seed of /trail start:")
    return f"{advice}\n`{share_code}`"


def _describe_crew(crew: list[tuple[str, int]]) -> str:
    named = [f"{display_name(player)} ({votes})" for player, votes in crew[:NAMED_CREW]]
    if others := len(crew) - len(named):
        return all_of([*named, ngettext("{count} other", "{count} others", others)])
    return ", ".join(named) or _("nobody")


def _epitaph_vote(run_id: str, credits_: Credits) -> list[str | Component]:
    if not credits_.epitaphs:
        return []
    buttons = [
        button(f"{text} · {votes}" if votes else text, EpitaphId(run_id, number))
        for number, (text, votes, _author) in credits_.epitaphs.items()
    ]
    if credits_.may_write_epitaph:
        buttons.append(button(_("Write one…"), WriteEpitaphId(run_id)))
    return ["🪦 " + _("Later crews will pass your marker. What should it say?"), *rows(buttons)]

"""The turn message: what happened, in grey, and what to decide, in amber."""

from collections.abc import Iterator

from discord import ui

from bot.chat import ids
from bot.chat.layouts import footer
from bot.chat.layouts.parts import AMBER, GREY, Button, Layout, Row, box, button, layout, rows
from bot.chat.layouts.story import story_box, verdict
from bot.chat.layouts.summary import summary_box
from bot.chat.text import clip, counted, fit, plain, small
from bot.runs.board import Board
from engine.story.page import Entry, Question
from engine.story.phrases import DEADLY, joined

# With the story's 1,500, these stay under Discord's 4,000 characters a message.
STATUS_LIMIT = 800
QUESTION_LIMIT = 1250
FOOTER_LIMIT = 420


def turn_message(board: Board) -> Layout:
    page = board.page
    if page.question is None:
        return layout(story_box(board), summary_box(board))
    decision = _open_box if board.is_open else _closed_box
    return layout(story_box(board), decision(board, page.question))


def question_lines(question: Question) -> list[str]:
    lines = [*_heading(question), *map(_option_line, question.options.entries)]
    if question.locked:
        lines.append(small(plain(question.locked)))
    return lines


def _open_box(board: Board, question: Question) -> ui.Container[Layout] | None:
    buttons = [_option_button(board, entry) for entry in question.options.entries]
    voting = None if board.run.solo else footer.voting_line(board, question)
    return box(
        AMBER,
        fit(list(_status(board)), STATUS_LIMIT),
        ui.Separator(),
        fit(question_lines(question), QUESTION_LIMIT),
        *rows(buttons),
        voting and small(clip(voting, FOOTER_LIMIT)),
        _panel_buttons(board),
    )


def _closed_box(board: Board, question: Question) -> ui.Container[Layout] | None:
    close, counts = board.close, board.tally.counts
    lines = list(_heading(question))
    for entry in question.options.entries:
        mark = "✓ " if close and close.option == entry.id else ""
        votes = counted(counts[entry.id], "vote") if entry.id in counts else None
        lines.append(joined((mark + _option_line(entry), votes and f"**{votes}**")))
    result = "The run was ended before this was decided"
    if close:
        result = verdict(close, question.options[close.option].label)
        result += ", closed early by the host" if close.cause == "next" else ""
    return box(
        GREY,
        small(plain(board.page.position)),
        fit(lines, QUESTION_LIMIT),
        small(clip(joined((result, footer.voters(board))), FOOTER_LIMIT)),
    )


def _status(board: Board) -> Iterator[str]:
    page = board.page
    if notice := footer.clock_notice(board):
        yield notice
    yield f"**{plain(page.position)}**"
    yield from map(plain, page.warnings)
    if page.meters:
        yield small(plain(page.meters))
    yield from (small(plain(note)) for note in page.standing_notes)
    moment = "with your next choice" if board.run.solo else "when this vote closes"
    for setting, choice in board.tally.pending(page).items():
        label = plain(page.settings[setting][choice].label)
        yield f"🔄 The {setting} changes to **{label}** {moment}."


def _heading(question: Question) -> tuple[str, str]:
    return f"### {plain(question.title)}", plain(question.text)


def _option_line(entry: Entry) -> str:
    return f"**{plain(entry.label)}**: {plain(entry.text)}"


def _option_button(board: Board, entry: Entry) -> Button:
    votes = board.tally.counts.get(entry.id)
    label = f"{DEADLY} {entry.label}" if entry.deadly else entry.label
    return button(
        f"{label} · {votes}" if votes else label,
        ids.custom_id(ids.VOTE, board.run.id, board.turn.number, entry.id),
        primary=True,
        danger=entry.deadly,
    )


def _panel_buttons(board: Board) -> Row | None:
    if board.page.meters is None:
        return None
    standing = joined(menu[menu.default].label for menu in board.page.settings.values())
    return Row(
        button(standing, ids.custom_id(ids.SETTINGS, board.run.id)),
        button(
            "Sheet" if board.run.solo else "Catch up",
            ids.custom_id(ids.CATCH_UP, board.run.id),
        ),
    )

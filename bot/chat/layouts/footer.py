"""The small print under the buttons: who has voted, and when the turn closes."""

from bot.chat.text import counted, name, plain, when
from bot.runs.board import Board
from bot.runs.durations import MINUTE
from bot.runs.pacing import votes_needed
from bot.store.records import Run
from engine.story.page import Question
from engine.story.phrases import joined


def voters(board: Board) -> str:
    """Newest first, so that a voter sees their own name arrive."""
    names = ", ".join(name(voter) for voter in board.newest_voters)
    others = board.tally.votes - len(board.newest_voters)
    return f"{names} and {others} more" if others else names


def voting_line(board: Board, question: Question) -> str:
    default = plain(question.options[question.options.default].label)
    previous = board.previous
    if board.tally.votes or board.turn.parked:
        fallback = None
    elif previous and not previous.votes:
        fallback = "no votes: the van parks"
    else:
        fallback = f"no votes: {default}"
    return joined((voters(board), _clock(board), fallback))


def clock_notice(board: Board) -> str | None:
    """What is unusual about this turn's clock."""
    if board.turn.parked:
        return "🅿️ **The van is parked**, because nobody voted twice running. Any vote wakes it."
    if board.turn.reopened:
        return "⏳ I was offline when this vote fell due, so it is open a little longer."
    return unreachable_notice(board.run)


def unreachable_notice(run: Run) -> str | None:
    return run.unreachable and f"⚠ I cannot post in this channel: {plain(run.unreachable)}"


def _clock(board: Board) -> str | None:
    run, turn = board.run, board.turn
    if turn.deadline is None or turn.opened_at is None:
        return None
    if board.quorate and turn.due_at:
        return f"enough have voted: closes {when(turn.due_at)}"
    closes = f"closes {when(turn.deadline)}"
    needed = votes_needed(run, board.tally.active)
    earliest = turn.opened_at + run.min_open
    if needed is None or earliest >= turn.deadline:
        return closes
    if run.quorum != "all":
        closes += f", or at {counted(needed, 'vote')}"
    else:
        closes += f", or once {f'all {needed} have' if needed > 1 else 'the crew has'} voted"
    return f"{closes} (not before <t:{int(earliest)}:t>)" if run.min_open > MINUTE else closes

"""The turn message: what happened, in grey, and what to decide, in amber."""

from collections.abc import Hashable, Iterator

from cachetools import LRUCache, cached

from bot.chat.messages import buttons, footer
from bot.chat.messages.density import FULL_SIZE, Density, density_of, step_for_warning
from bot.chat.messages.lobby import lobby_box
from bot.chat.messages.story_box import describe_result, story_box
from bot.chat.messages.summary import summary_box
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import (
    AMBER,
    GREY,
    Component,
    Layout,
    box,
    layout,
)
from bot.chat.ui.text import clip, escape, fit, small
from bot.runs.games.pages import CACHED_PAGES
from bot.runs.turns.turn_view import TurnView
from engine.story.formatting import counted, joined
from engine.story.page import Entry, Page, Question

# Together with the story box's limit, these stay under Discord's 4,000 characters a message.
STATUS_LIMIT = 800
QUESTION_LIMIT = 1250
FOOTER_LIMIT = 420

Lines = tuple[str, ...]

_CLOSED_EARLY = {"next": ", closed early by the host", "moderator": ", closed by a moderator"}


def turn_message(view: TurnView, picture: Picture | None = None) -> Layout:
    return layout(*turn_boxes(view, picture))


def turn_boxes(view: TurnView, picture: Picture | None) -> list[Component | None]:
    question = view.page.question
    if question is None:
        return [story_box(view, None, FULL_SIZE), summary_box(view, picture)]
    if not view.is_open:
        return [story_box(view, picture, FULL_SIZE), _closed_box(view, question)]
    story, text = _render_text(
        view, picture, question, tuple(_notices(view)), tuple(_pending_changes(view))
    )
    return [story, lobby_box(view) if view.run.in_lobby else _open_box(view, question, text)]


def _cache_key(view: TurnView, picture: Picture | None, _: Question, *lines: Lines) -> Hashable:
    """Return the cache key for `_render_text`, which leaves out the votes on the turn."""
    turn = view.turn
    return turn.run_id, turn.number, turn.page, view.previous, view.roller, bool(picture), lines


@cached(LRUCache(CACHED_PAGES), key=_cache_key)
def _render_text(
    view: TurnView, picture: Picture | None, question: Question, notices: Lines, changes: Lines
) -> tuple[Component | None, str]:
    """Return the story box and the decision's text, cached because votes rarely change them."""
    density = density_of(view.page, question)
    status = fit([*notices, *_status(view.page, density), *changes], STATUS_LIMIT)
    question_text = fit(question_lines(question, density), QUESTION_LIMIT)
    return story_box(view, picture, density), joined((status, question_text), "\n")


def question_lines(question: Question, density: Density = FULL_SIZE) -> list[str]:
    # An option without costs or odds has no line, which would only repeat its button.
    priced = (entry for entry in question.options.entries if entry.text)
    options = (density.set("options", _option_line(entry)) for entry in priced)
    lines = [*_heading(question, density), *options]
    if question.locked:
        lines.append(small(escape(question.locked)))
    return lines


def _open_box(view: TurnView, question: Question, text: str) -> Component | None:
    voting = None if view.run.solo else footer.voting_line(view, question)
    return box(
        AMBER,
        text,
        *buttons.option_buttons(view, question),
        voting and small(clip(voting, FOOTER_LIMIT)),
        buttons.panel_buttons(view),
        buttons.end_vote_buttons(view.run),
    )


def _closed_box(view: TurnView, question: Question) -> Component | None:
    close, counts = view.close, view.tally.as_counted(view.turn)
    lines = _heading(question, FULL_SIZE)
    for entry in question.options.entries:
        mark = "✓ " if close and close.option == entry.id else ""
        votes = counted(counts[entry.id], "vote") if entry.id in counts else None
        lines.append(joined((mark + _option_line(entry), votes and f"**{votes}**")))
    result = None
    if close:
        result = describe_result(close, question.options[close.option].label)
        result += _CLOSED_EARLY.get(close.cause, "")
    elif view.turn.undone:
        result = "The run has moved on without this vote"
    elif view.turn.number == view.run.turn:
        result = "The run was ended before this was decided"
    with_bots = footer.bot_votes(view, question) if view.tally.votes else None
    note = joined((result, footer.voters(view), with_bots))
    return box(
        GREY,
        view.page.position and small(escape(view.page.position)),
        fit(lines, QUESTION_LIMIT),
        note and small(clip(note, FOOTER_LIMIT)),
    )


def _notices(view: TurnView) -> Iterator[str]:
    if notice := footer.clock_notice(view):
        yield notice
    if news := footer.change_notice(view):
        yield small(news)
    if view.run.end_vote:
        why = f" ({escape(view.run.end_vote.reason)})" if view.run.end_vote.reason else ""
        yield f"🛑 **The host proposes to end this run.** {footer.end_vote_count(view)}{why}."


def _status(page: Page, density: Density) -> Iterator[str]:
    if page.position:
        yield density.set("position", f"**{escape(page.position)}**")
    yield from (
        density.set(step_for_warning(each), escape(each)) for each in density.warnings(page)
    )
    yield from (small(escape(text)) for text in density.status(page))


def _pending_changes(view: TurnView) -> Iterator[str]:
    """Yield a line for each change of pace or diet that is about to take effect."""
    page = view.page
    moment = "with your next choice" if view.run.solo else "when this vote closes"
    for setting, choice in view.tally.pending(page).items():
        menu = page.settings[setting]
        what = escape(menu.title.lower() or setting)
        yield f"🔄 The {what} changes to **{escape(menu[choice].label)}** {moment}."


def _heading(question: Question, density: Density) -> list[str]:
    text = escape(density.text(question))
    return [f"### {escape(question.title)}", *([density.set("text", text)] if text else [])]


def _option_line(entry: Entry) -> str:
    return joined((f"**{escape(entry.label)}**", escape(entry.text)), ": ")

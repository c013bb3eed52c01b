"""The turn message: what happened, in grey, and what to decide, in amber."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.chat.messages import buttons, footer
from bot.chat.messages.lobby import lobby_box
from bot.chat.messages.players import players_by_character, with_players
from bot.chat.messages.story_box import describe_result, story_box
from bot.chat.messages.summary import summary_box
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import AMBER, GREY, Component, Layout, box, layout, text_length
from bot.chat.ui.text import bold, clip, escape, fit, small, some_names
from bot.runs.games.pages import CACHED_PAGES
from bot.runs.turns.cast import ballot_of
from bot.runs.turns.turn_view import BACKERS_AN_OPTION, TurnView
from engine.language.locales import using
from engine.language.messages import N_, _, any_of, ngettext
from engine.story.formatting import CLUE, DEADLY, DIE, KNACK, WARNING, WINS, joined
from engine.story.page import Entry, Menu, Question

# With the story box and the backers' names, these stay under Discord's 4,000 characters a message.
STATUS_LIMIT = 600
QUESTION_LIMIT = 1250
FOOTER_LIMIT = 300

Lines = tuple[str, ...]

_MARK_AND_SPACE = re.compile(f"([{CLUE}{DEADLY}{DIE}{KNACK}{WARNING}{WINS}]) (?=\\w)")
"""A mark belongs to the words after it, so a line must not break between them."""
_CLOSED_EARLY = {"next": N_("closed early by the host"), "moderator": N_("closed by a moderator")}


class _Text(NamedTuple):
    """The parts of an open turn that a vote leaves as they are."""

    story: Component | None
    above_options: str
    options: list[str]
    below_options: list[str]


def turn_message(view: TurnView, picture: Picture | None = None) -> Layout:
    return layout(*turn_boxes(view, picture))


def turn_boxes(view: TurnView, picture: Picture | None) -> list[Component | None]:
    with using(view.run.locale):
        return _boxes(view, picture)


def _boxes(view: TurnView, picture: Picture | None) -> list[Component | None]:
    question = view.page.question
    if question is None:
        story = story_box(view, None)
        return [story, summary_box(view, picture, text_length(story))]
    if not view.is_open:
        return [story_box(view, picture), _closed_box(view, question)]
    text = _render_text(view, picture, tuple(_notices(view)), tuple(_pending_changes(view)))
    return [text.story, lobby_box(view) if view.run.in_lobby else _open_box(view, question, text)]


def question_lines(question: Question) -> list[str]:
    """Return a question's lines with every option on the ballot, before anybody has voted."""
    options = (option_line(entry) for entry in question.options.entries if entry.text)
    return [*_heading(question), *options, *_locked(question)]


def option_line(entry: Entry) -> str:
    text = _MARK_AND_SPACE.sub("\\1\N{NO-BREAK SPACE}", entry.text)
    return joined((f"**{escape(entry.label)}**", escape(text)), ": ")


def _cache_key(view: TurnView, picture: Picture | None, *lines: Lines) -> Hashable:
    """Return the cache key for `_render_text`, which leaves out the votes on the turn."""
    turn, people = view.turn, (view.roller, view.named, view.epitaph, view.run.van)
    shown = turn.page, turn.withheld, view.previous, bool(picture)
    return turn.run_id, turn.number, view.run.locale, shown, people, lines


@cached(LRUCache(CACHED_PAGES), key=_cache_key)
def _render_text(view: TurnView, picture: Picture | None, notices: Lines, changes: Lines) -> _Text:
    question, ballot = view.page.question, ballot_of(view.turn)
    assert question
    title, *text = _heading(question)
    heading = [title, *with_players(text, players_by_character(view))]
    below = [*_knack_hints(view, question), *_locked(question)]
    lines = fit([*heading, *map(option_line, ballot.entries), *below], QUESTION_LIMIT).split("\n")
    first, last = len(heading), len(heading) + len(ballot.entries)
    status = fit([*notices, *_status(view, question, bool(picture)), *changes], STATUS_LIMIT)
    above = joined((status, *lines[:first]), "\n")
    return _Text(story_box(view, picture), above, lines[first:last], lines[last:])


def _open_box(view: TurnView, question: Question, text: _Text) -> Component | None:
    ballot = ballot_of(view.turn)
    # An option without costs, odds or backers has no line, which would only repeat its button.
    options = (
        joined((line, _backers(view, entry)))
        for entry, line in zip(ballot.entries, text.options, strict=True)
        if entry.text or entry.id in view.backers
    )
    voting = None if view.run.solo else footer.voting_line(view, question)
    return box(
        AMBER,
        "\n".join((text.above_options, *options, *text.below_options)),
        *buttons.option_buttons(view, ballot),
        voting and small(clip(voting, FOOTER_LIMIT)),
        buttons.panel_buttons(view),
        buttons.end_vote_buttons(view.run),
    )


def _backers(view: TurnView, entry: Entry) -> str | None:
    if not (names := view.backers.get(entry.id)):
        return None
    return f"*{some_names(names, BACKERS_AN_OPTION, view.tally.counts.get(entry.id))}*"


def _knack_hints(view: TurnView, question: Question) -> Iterator[str]:
    """Yield a line about the knacks that fit and have not been offered, if there are any."""
    held = [question.options[option].knack_of for option in view.turn.withheld]
    if names := [escape(member.name) for member in view.page.party if member.id in held]:
        who = any_of(with_players(names, players_by_character(view)))
        yield f"{KNACK} " + ngettext(
            "{characters} can add an option, from My part",
            "{characters} can add an option, from My part",
            len(names),
            characters=who,
        )


def _closed_box(view: TurnView, question: Question) -> Component | None:
    close, ballot = view.close, ballot_of(view.turn)
    result = None
    if close:
        result = describe_result(close, question.options[close.option].label)
        if early := _CLOSED_EARLY.get(close.cause):
            result = joined((result, _(early)), ", ")
    elif view.turn.undone:
        result = _("The run has moved on without this vote")
    elif view.turn.number == view.run.turn:
        result = _("The run was ended before this was decided")
    note = joined((result, footer.bot_votes(view, question) if view.tally.votes else None))
    place = view.page.headline or view.page.position
    return box(
        GREY,
        place and small(escape(place)),
        "\n".join(_final_tally(view, question, ballot)),
        note and small(clip(note, FOOTER_LIMIT)),
    )


def _final_tally(view: TurnView, question: Question, ballot: Menu) -> Iterator[str]:
    heading, counts = _heading(question), view.tally.as_counted(view.turn)
    lines = fit([*heading, *map(option_line, ballot.entries)], QUESTION_LIMIT).split("\n")
    yield from lines[: len(heading)]
    for entry, line in zip(ballot.entries, lines[len(heading) :], strict=True):
        mark = "✓ " if view.close and view.close.option == entry.id else ""
        count = counts.get(entry.id)
        votes = None if count is None else bold(ngettext("{count} vote", "{count} votes", count))
        yield joined((mark + line, votes, _backers(view, entry)))


def _notices(view: TurnView) -> Iterator[str]:
    if notice := footer.clock_notice(view):
        yield notice
    if news := footer.change_notice(view):
        yield small(news)
    if view.run.end_vote:
        proposal = _("The host proposes to end this run.")
        yield f"🛑 **{proposal}** {footer.end_vote_count(view, view.run.end_vote.reason)}"


def _status(view: TurnView, question: Question, pictured: bool) -> Iterator[str]:
    """Yield the position and the warnings, and whichever meters the picture leaves to be said."""
    page, van = view.page, view.run.van
    if position := joined((van.text if van else None, page.headline or page.position)):
        yield f"**{escape(position)}**"
    yield from map(escape, page.warnings)
    has_gauges = pictured and page.strip and page.strip.gauges
    levels = (question.at_stake,) if has_gauges else (page.meters, *page.standing_notes)
    yield from (small(escape(text)) for text in levels if text)
    if page.documents:
        yield small(f"📄 {escape(joined(page.documents, ', '))}: /trail read")


def _pending_changes(view: TurnView) -> Iterator[str]:
    """Yield a line for each change of pace or diet that is about to take effect."""
    page = view.page
    if view.run.solo:
        text = N_("The {setting} changes to **{choice}** with your next choice.")
    else:
        text = N_("The {setting} changes to **{choice}** when this vote closes.")
    for setting, choice in view.tally.pending(page).items():
        menu = page.settings[setting]
        what = escape(menu.title.lower() or setting)
        yield "🔄 " + _(text, setting=what, choice=escape(menu[choice].label))


def _heading(question: Question) -> list[str]:
    text = escape(question.text)
    return [f"### {escape(question.title)}", *([text] if text else [])]


def _locked(question: Question) -> list[str]:
    return [small(escape(question.locked))] if question.locked else []

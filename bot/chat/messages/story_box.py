"""The grey box of a turn's message, which tells what has happened since the previous turn."""

from bot.chat.messages.players import players_by_character, with_players
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import GREY, Component, box, gallery, line
from bot.chat.ui.text import clip, display_name, escape, fit, fit_last, small, utf16_length
from bot.model.turn import Close
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import N_, _, pgettext, quoted
from engine.rules.share_codes import seed_fingerprint
from engine.story.formatting import DIE, joined
from engine.story.page import Recap

STORY_LIMIT = 1250
RECAP_LIMIT = 500
_DECISION_LIMIT = _ROLL_LIMIT = 250


def earlier_note() -> str:
    return small(_("Earlier entries are in /trail journal."))


def story_box(view: TurnView, strip: Picture | None) -> Component | None:
    page, picture = view.page, gallery(strip) if strip else None
    players, days = players_by_character(view), [*map(line, page.brief or page.story)]
    if page.recap is None:
        opening = fit(with_players(days, players), STORY_LIMIT)
        seed = _("seed hash {hash}", hash=seed_fingerprint(view.run.setup.seed))
        run_note = joined((_("Run {id}", id=view.run.id), seed))
        return box(GREY, picture, f"{opening}\n{small(run_note)}")
    roll = _roll_line(view, page.recap, players)
    if roll:
        players.pop(page.recap.roller or "", None)
    result, *days = with_players([escape(page.recap.result), *days], players)
    if view.epitaph:
        days.append("🪦 " + _("The marker reads “{epitaph}”", epitaph=escape(view.epitaph)))
    decision = decision_line(page.recap.title, page.recap, None if view.run.solo else view.previous)
    head = joined(
        (clip(decision, _DECISION_LIMIT), clip(roll, _ROLL_LIMIT), clip(result, RECAP_LIMIT)), "\n"
    )
    room = STORY_LIMIT - utf16_length(head)
    return box(GREY, picture, head, fit_last(days, room, earlier_note()))


def decision_line(title: str, recap: Recap, close: Close | None) -> str:
    """Give the question that was answered, the choice, and the vote if there was one."""
    chosen = describe_result(close, recap.choice) if close else quoted(escape(recap.choice))
    return joined((title and f"**{escape(title)}**", chosen))


def describe_result(close: Close, choice: str) -> str:
    """Describe how a vote was decided: by the count, by a coin toss or by default."""
    if not close.votes:
        text = N_("Nobody voted, so it was “{option}”")
    elif close.votes == close.runner_up:
        text = N_("Tied {votes} to {others}: the coin gave “{option}”")
    else:
        text = N_("“{option}” won {votes} to {others}")
    return _(text, option=escape(choice), votes=close.votes, others=close.runner_up)


def _roll_line(view: TurnView, recap: Recap, players: dict[str, str]) -> str:
    if not recap.roll:
        return ""
    voter = display_name(view.roller) if view.roller and not view.run.solo else None
    character = recap.roller and escape(recap.roller)
    who = character or voter
    if character and voter and recap.roller in players:
        text, who = N_("{who} rolls {roll}"), f"{character} ({voter})"
    elif character and voter and _means_you(voter):
        text = N_("For {who}, you roll {roll}")
    elif character and voter:
        text = N_("For {who}, {player} rolls {roll}")
    elif who and not _means_you(who):
        text = N_("{who} rolls {roll}")
    elif who or view.run.solo:
        text = N_("You roll {roll}")
    else:
        text = N_("The crew rolls {roll}")
    return f"{DIE} " + _(text, who=who, player=voter, roll=escape(recap.roll))


def _means_you(name: str) -> bool:
    # Translators: A character or a member who has this name is spoken to in the second person.
    return name.casefold() == pgettext("name", "You").casefold()

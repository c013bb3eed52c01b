"""The small print under the buttons: when the turn closes, and what happens with no votes."""

from bot.chat.messages.unreachable import unreachable_notice
from bot.chat.ui.text import bot_name, escape, mention, relative_time
from bot.model.run import Run
from bot.model.schedule import QuorumRule
from bot.runs.schedule.deadlines import after_quiet_hours, votes_needed
from bot.runs.schedule.durations import MINUTE
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import N_, NPN_, _, ngettext, npgettext
from engine.story.formatting import joined
from engine.story.page import Question

_NEWS = {
    "tempo": N_("The tempo has been changed."),
    "extended": N_("A moderator has extended this turn."),
    "resumed": N_("The run has been resumed."),
    "undone": N_("↩️ Rewound to this turn, so the run is unranked."),
    "restored": N_("A moderator has restored this run."),
    "imported": N_("Carried on from a save, so the run is unranked."),
}

_CLOSING = {
    (False, False): NPN_(
        "footer", "closes {when}, or at {count} vote", "closes {when}, or at {count} votes"
    ),
    (False, True): NPN_(
        "footer",
        "closes {when}, or at {count} vote (not before {time})",
        "closes {when}, or at {count} votes (not before {time})",
    ),
    (True, False): NPN_(
        "footer",
        "closes {when}, or once the crew has voted",
        "closes {when}, or once all {count} have voted",
    ),
    (True, True): NPN_(
        "footer",
        "closes {when}, or once the crew has voted (not before {time})",
        "closes {when}, or once all {count} have voted (not before {time})",
    ),
}
"""The keys say whether everybody must vote, and whether the turn stays open for a while even so."""


def bot_votes(view: TurnView, question: Question) -> str:
    picks = zip(view.run.admission.bots, view.turn.bot_votes, strict=False)
    return joined(
        f"{bot_name(policy)}: {escape(question.options[pick].label)}" for policy, pick in picks
    )


def voting_line(view: TurnView, question: Question) -> str:
    default = escape(question.options[question.options.default].label)
    previous = view.previous
    if view.tally.votes or view.turn.parked or view.run.paused_by:
        fallback = None
    elif view.run.is_weekly or (previous and not previous.votes):
        fallback = _("no votes: the run sleeps")
    else:
        fallback = _("no votes: {option}", option=default)
    return joined(
        (
            ngettext("{count} secret vote so far", "{count} secret votes so far", view.tally.votes)
            if view.is_blind
            else bot_votes(view, question),
            _closing_text(view),
            fallback,
            _admission_text(view.run),
        )
    )


def clock_notice(view: TurnView) -> str | None:
    """Return a notice if the run is paused, parked or unreachable, or the turn was reopened."""
    run = view.run
    if run.paused_by == "host":
        return "⏸️ " + _("**Paused** by the host. Votes count, and nothing closes until it resumes.")
    if run.paused_by:
        return "⏸️ " + _(
            "**Paused** by a moderator. Votes count, and nothing closes until it resumes."
        )
    if view.turn.parked and run.is_weekly:
        return "💤 " + _("**The run is asleep**, because nobody voted. Any vote wakes it.")
    if view.turn.parked:
        return "💤 " + _(
            "**The run is asleep**, because nobody voted twice running. Any vote wakes it."
        )
    if view.turn.reopened:
        return "⏳ " + _("I was offline when this vote fell due, so it is open a little longer.")
    return unreachable_notice(run)


def change_notice(view: TurnView) -> str | None:
    run, news = view.run, view.turn.news
    if news == "host":
        return _("{member} is now the host.", member=mention(run.host_id)) if run.host_id else None
    if news == "restored":
        return joined((_(_NEWS[news]), unranked_notice(run)), " ")
    return news and _(_NEWS[news])


def unranked_notice(run: Run) -> str | None:
    if not run.ranking.unranked_because:
        return None
    why = _(run.ranking.unranked_because)
    return _("It is unranked, because {reason}.", reason=why)


def _admission_text(run: Run) -> str:
    role_id, seats = run.admission.role_id, run.admission.seats
    return joined(
        (
            _("{role} only", role=f"<@&{role_id}>") if role_id else None,
            ngettext("{count} seat", "{count} seats", seats) if seats else None,
        )
    )


def _closing_text(view: TurnView) -> str | None:
    run, turn = view.run, view.turn
    if turn.deadline is None or turn.opened_at is None or run.paused_by:
        return None
    if view.quorate and turn.due_at:
        return _("enough have voted: closes {when}", when=relative_time(turn.due_at))
    when, needed = relative_time(turn.deadline), votes_needed(run, view.tally.active)
    earliest = after_quiet_hours(run, turn.opened_at + run.schedule.min_open)
    if needed is None or earliest >= turn.deadline:
        return _("closes {when}", when=when)
    waits = run.schedule.min_open > MINUTE or earliest > turn.opened_at + run.schedule.min_open
    singular, plural = _CLOSING[run.schedule.quorum is QuorumRule.ALL, waits]
    return npgettext("footer", singular, plural, needed, when=when, time=f"<t:{int(earliest)}:t>")


def end_vote_count(view: TurnView, reason: str | None = None) -> str:
    votes, needed = view.tally.for_ending, view.tally.recent // 2 + 1
    if reason:
        # Translators: "It" is the proposal to end the run, and the reason is the host's own.
        return ngettext(
            "It has {votes} of the {count} vote that it needs ({reason}).",
            "It has {votes} of the {count} votes that it needs ({reason}).",
            needed,
            votes=votes,
            reason=escape(reason),
        )
    return ngettext(
        "It has {votes} of the {count} vote that it needs.",
        "It has {votes} of the {count} votes that it needs.",
        needed,
        votes=votes,
    )

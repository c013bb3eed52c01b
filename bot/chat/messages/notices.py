"""Short messages about a run: reminders, stall warnings, end notices and links to its turn."""

from collections.abc import Sequence

from bot.chat.messages.button_ids import RemindId
from bot.chat.messages.buttons import open_turn_buttons, past_run_buttons
from bot.chat.messages.unreachable import unreachable_notice
from bot.chat.ui.components import AMBER, GREY, Layout, PlainButtons, box, button, layout, row
from bot.chat.ui.text import (
    MAX_CONTENT,
    escape,
    headline,
    mention,
    relative_time,
    small,
    utf16_length,
)
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import N_, _, any_of


def reminder(
    view: TurnView, player_ids: Sequence[int]
) -> tuple[str, PlainButtons] | tuple[None, Layout]:
    """Return a reminder's content and its components.

    A ping inside a layout gives a push notification with no text. A layout holds twice as much as
    the content does, so it is used only if the pings do not fit there, which takes about 80 people.
    """
    run, turn, question = view.run, view.turn, view.page.question
    assert question
    title = escape(question.title)
    if turn.deadline:
        when = relative_time(turn.deadline)
        news = _("The vote on **{question}** closes {when}.", question=title, when=when)
    else:
        news = _("The vote on **{question}** is open.", question=title)
    text = " ".join(("🔔", news, *map(mention, player_ids)))
    stop = button(_("Stop reminding me"), RemindId(run.id, "off"))
    buttons = row(*open_turn_buttons(run, turn), stop)
    if utf16_length(text) > MAX_CONTENT:
        return None, layout(box(AMBER, text, buttons))
    return text, PlainButtons(buttons)


def ping(view: TurnView) -> str:
    """Return the text that tells a run's role of a new turn. Only plain text is pushed."""
    run, question = view.run, view.page.question
    assert question
    if run.in_lobby:
        news = _("A crew is gathering")
    else:
        news = _("New vote: **{question}**", question=escape(question.title))
    return f"<@&{run.presentation.ping_role_id}> {news}"


def warning(view: TurnView) -> Layout:
    run = view.run
    assert run.stall.review_at
    title = _("This run will be ended {when}", when=relative_time(run.stall.review_at))
    why = _(
        "Its last move was {when}, and this server ends runs that have stalled. Any vote keeps it "
        "going.",
        when=relative_time(run.last_move_at),
    )
    return layout(box(AMBER, f"### {title}\n{why}", row(*open_turn_buttons(run, view.turn))))


def ended(view: TurnView) -> Layout:
    run = view.run
    reason = run.end and run.end.reason
    lines = [
        headline(_("This run has been ended")),
        _how_it_ended(run),
        _("Reason: {reason}", reason=escape(reason)) if reason else _("No reason was given."),
        small(_("Run {id}", id=run.id) + f" · {escape(view.page.position)}"),
    ]
    return layout(box(GREY, "\n".join(lines), *past_run_buttons(run, _("New run"))))


def _how_it_ended(run: Run) -> str:
    member = mention(run.end.by) if run.end and run.end.by else None
    if run.ranking.embargo_until and member:
        text = N_("{member} ended it on turn {turn}. Its save is held until the week closes.")
    elif run.ranking.embargo_until:
        text = N_("It was ended on turn {turn}. Its save is held until the week closes.")
    elif member:
        text = N_("{member} ended it on turn {turn}, and has its save.")
    elif run.solo:
        text = N_("It was ended on turn {turn}. /trail save export gives you its save.")
    else:
        text = N_("It was ended on turn {turn}, and a moderator can restore it.")
    return _(text, member=member, turn=run.turn)


def moved(run: Run) -> Layout:
    title = _("This run goes on in {channel}", channel=f"<#{run.channel_id}>")
    text = f"### {title}\n" + _("A moderator has restored it there.")
    return layout(box(GREY, text, small(_("Run {id}", id=run.id))))


def ended_under_embargo(run: Run) -> str:
    assert run.ranking.embargo_until
    commands = any_of(("/trail save export", None if run.solo else "/trail-mod export"))
    return _(
        "Run `{id}` has been ended. It is a weekly challenge, so its save is held until the week "
        "closes {when}. Then {command} gives it.",
        id=run.id,
        when=relative_time(run.ranking.embargo_until),
        command=commands,
    )


def open_turn_pointer(problem: str, run: Run, turn: Turn) -> Layout:
    text = f"{problem} " + _("Turn {turn} is open.", turn=turn.number)
    return layout(box(GREY, text, unreachable_notice(run), row(*open_turn_buttons(run, turn))))

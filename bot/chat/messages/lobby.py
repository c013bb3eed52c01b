"""The lobby, which is shown in place of the first turn's question until the run starts."""

from bot.chat.messages.button_ids import LobbyId
from bot.chat.messages.footer import clock_notice
from bot.chat.messages.schedule_text import describe_admission
from bot.chat.ui.components import AMBER, Component, box, button, row
from bot.chat.ui.text import bot_name, display_name, headline, mention, relative_time, small
from bot.runs.schedule.durations import format_duration
from bot.runs.turns.turn_view import TurnView
from engine.language.messages import N_, _, ngettext

NAMED_IN_THE_LOBBY = 20

_WEEKLY_NOTE = N_(
    "This is the weekly challenge: the crew is fixed at Go, and your first vote spends your "
    "attempt."
)


def lobby_box(view: TurnView) -> Component | None:
    run, deadline, host = view.run, view.turn.deadline, mention(view.run.host_id)
    bots = [bot_name(policy) for policy in run.admission.bots]
    joined = len(view.joined) + len(bots)
    names = [*map(display_name, view.joined[:NAMED_IN_THE_LOBBY]), *bots]
    if others := joined - len(names):
        names.append(ngettext("{count} other", "{count} others", others))
    if run.admission.seats:
        count = _("Joined ({count} of {seats})", count=joined, seats=run.admission.seats)
    else:
        count = _("Joined ({count})", count=joined)
    if deadline and not run.paused_by:
        when = relative_time(deadline)
        start = _("{host} presses Go, or it starts by itself {when}.", host=host, when=when)
    else:
        start = _("{host} presses Go.", host=host)
    instructions = (
        _("Turns last up to {duration}.", duration=format_duration(run.schedule.every)),
        _(_WEEKLY_NOTE)
        if run.is_weekly
        else describe_admission(run.admission) or _("Latecomers join by voting."),
        start,
    )
    return box(
        AMBER,
        clock_notice(view),
        headline(_("Who is playing?")) + f"\n**{count}**: {', '.join(names)}",
        row(
            button(_("Join"), LobbyId(run.id, "join"), primary=True),
            button(_("Leave"), LobbyId(run.id, "leave")),
            button(_("Go"), LobbyId(run.id, "go")),
        ),
        small(" ".join(instructions)),
    )

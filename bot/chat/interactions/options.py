"""Options that several commands share."""

from typing import Literal

from discord import app_commands

from bot.runs.context.audit import MAX_REASON
from engine.language.messages import N_

Reason = app_commands.Range[str, 1, MAX_REASON]
PageNumber = app_commands.Range[int, 1, 9999]
TempoName = Literal["campaign", "daily", "live"]

TEMPO_HELP = N_("campaign: a turn every 12 hours. daily: at set times. live: every 90 seconds.")
CLOCK_HELP = {
    "every": N_("How long a turn lasts, from 10s to 7 days, such as 45m or 1h30."),
    "quorum": N_("Whose votes close a turn early: all, majority, a number, or off."),
    "min_open": N_("How long a turn stays open even with its quorum, such as 0, 30s or 2h."),
    "at": N_("For daily: when turns close, such as 8pm or 9:30am, 18:00."),
    "timezone": N_(
        "Whose clock at, quiet and days go by, such as new york, Europe/Berlin or UTC+2."
    ),
    "quiet": N_("Hours in which no turn closes and nobody is pinged, such as 11pm-8am, or off."),
    "days": N_("The days on which turns close, such as weekdays, mon-fri, or Sat, Sun. Or all."),
}

"""`/trail me privacy`: seeing, downloading and erasing what is stored about a person."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from typing import Literal

from discord import Interaction, app_commands

from bot.chat.interactions.command_groups import ME
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import GREY, RED, Layout, box, button, layout, row
from bot.chat.ui.custom_ids import CustomId
from bot.chat.ui.text import headline, small
from bot.runs.admin import privacy
from bot.runs.jobs.retention import KEEP_AFTER_REMOVAL
from bot.runs.schedule.durations import format_duration
from engine.language.messages import N_, NP_, _
from engine.language.numbers import number

_LABEL_BY_KIND = {
    "crews": N_("Crews that you joined, with the name and the part that you had"),
    "parts_played": N_("Characters that you played"),
    "named_on_turns": N_("Turns that name you beside a character"),
    "votes": N_("Votes"),
    "standing_votes": N_("Standing votes"),
    "rolls": N_("Dice that you were named as rolling"),
    "results": N_("Results of your runs"),
    "luck_and_titles": N_("Runs with your dice luck or a title"),
    "epitaph_votes": N_("Votes on epitaphs"),
    "epitaphs_written": N_("Epitaphs that you wrote"),
    "vans_named": N_("Crews that you named"),
    "weekly_entries": N_("Runs of the weekly challenge"),
    "weekly_attempts": N_("Weekly attempts, kept under a token until a day after the week closes"),
    "reminders": N_("Runs that remind you"),
    "runs_hosted": N_("Runs that you host or play alone"),
    "runs_ended": N_("Runs that you ended, with your reason"),
    "proposals_to_end": N_("Runs that you proposed to end, with your reason"),
    "exclusions": N_("Servers whose moderators have excluded you"),
    "log_entries": N_("Entries in moderators' logs"),
    "primer_shown": N_("Notes that you have seen the primer"),
}

_EFFECTS_OF_ERASING = (
    N_(
        "Shared runs go on. Your past votes count as “Somebody”, and you lose your seats and "
        "hosting."
    ),
    N_(
        "Your solo runs are ended and can no longer be found. Take `/trail save export` first to "
        "keep one."
    ),
    N_("Your stats, parts, own words and solo scores go. A weekly attempt stays spent."),
    N_("If a server has excluded you, that stays too, under a keyed hash in place of your id."),
    N_("Messages that are already in a channel stay as they are."),
)

Action = Literal["show", "export", "erase"]
ACTIONS = NP_("choice", "show"), NP_("choice", "export"), NP_("choice", "erase")


@dataclass(frozen=True)
class PrivacyId(CustomId):
    prefix = "privacy"
    action: Action


class ConfirmEraseId(CustomId):
    prefix = "privacy:erase:yes"


@ME.command(name="privacy", description=N_("See, download or erase what is stored about you."))
@app_commands.describe(action=N_("Erasing asks before it acts."))
async def manage_data(interaction: Interaction, action: Action = "show") -> None:
    async with responding(interaction) as responder:
        await _act(responder, action)


@on_click(PrivacyId)
async def privacy_clicked(responder: Responder, clicked: PrivacyId) -> None:
    await _act(responder, clicked.action)


@on_click(ConfirmEraseId)
async def erase_confirmed(responder: Responder, _clicked: ConfirmEraseId) -> None:
    remaining = await privacy.erase(responder.services, responder.request)
    await responder.say_in_place(_erased_text(remaining))
    await responder.outbox_worker.dispatch()


async def _act(responder: Responder, action: Action) -> None:
    services, request = responder.services, responder.request
    if action == "export":
        text = _("This is all that I store about you.")
        await responder.attach(text, "backseat-you.json", await privacy.export(services, request))
    elif action == "erase":
        await responder.show_in_place(_erase_question())
    else:
        await responder.show_in_place(_summary_panel(await privacy.stored_about(services, request)))


def _summary_panel(stored: Mapping[str, Sized]) -> Layout:
    counts = {_(_LABEL_BY_KIND[kind]): len(rows) for kind, rows in stored.items() if len(rows)}
    lines = [f"- {label}: **{number(count)}**" for label, count in counts.items()]
    policy = _(
        "I never read messages. A server's data is deleted {duration} after I am removed from it.",
        duration=format_duration(KEEP_AFTER_REMOVAL),
    )
    if not lines:
        return layout(box(GREY, headline(_("I store nothing about you")), small(policy)))
    buttons = row(
        button(_("Download it"), PrivacyId("export")),
        button(_("Erase it"), PrivacyId("erase"), danger=True),
    )
    text = "\n".join([headline(_("What I store about you")), _("Under your Discord id:"), *lines])
    return layout(box(GREY, text, buttons, small(policy)))


def _erase_question() -> Layout:
    answers = row(
        button(_("Erase it all"), ConfirmEraseId(), danger=True),
        button(_("Cancel"), PrivacyId("show")),
    )
    lines = (
        headline(_("Erase what is stored about you?")),
        _("Your id and name go from every run, in every server. This cannot be undone."),
        *("- " + _(effect) for effect in _EFFECTS_OF_ERASING),
    )
    return layout(box(RED, "\n".join(lines), answers))


def _erased_text(remaining: set[str]) -> str:
    if remaining >= {"weekly_attempts", "exclusions"}:
        return _(
            "It is done. All that is left is a token which says that your weekly attempt is spent, "
            "until a day after that week closes, and a token which says that a server has excluded "
            "you, until it lifts that."
        )
    if "weekly_attempts" in remaining:
        return _(
            "It is done. All that is left is a token which says that your weekly attempt is spent, "
            "until a day after that week closes."
        )
    if "exclusions" in remaining:
        return _(
            "It is done. All that is left is a token which says that a server has excluded you, "
            "until it lifts that."
        )
    return _("It is done: I store nothing about you now.")

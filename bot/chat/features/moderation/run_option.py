"""The `run` option that most of the moderators' commands take, and its autocomplete."""

from discord import Interaction

from bot.chat.interactions.autocomplete import MAX_CHOICES, Choices, matching_choices, run_choice
from bot.chat.interactions.handler import services_of
from bot.chat.interactions.responder import request_of
from bot.model.run import Status
from bot.runs.admin import moderator
from bot.runs.admin.moderator import RunListing
from engine.language.messages import N_, NP_

RUN_HELP = N_("The run's id, or its #channel. This channel's, unless set.")


async def suggest_open_runs(interaction: Interaction, typed: str) -> Choices:
    found = await moderator.list_runs(services_of(interaction), request_of(interaction))
    return matching_choices(
        (run_choice(interaction, each.run, state_of(each)) for each in found), typed
    )


async def suggest_ended_runs(interaction: Interaction, typed: str) -> Choices:
    return await _suggest_past(interaction, typed, "ended")


async def suggest_any_runs(interaction: Interaction, typed: str) -> Choices:
    found = await suggest_open_runs(interaction, typed)
    return (found + await _suggest_past(interaction, typed, "ended", "finished"))[:MAX_CHOICES]


async def _suggest_past(interaction: Interaction, typed: str, *statuses: Status) -> Choices:
    services, request = services_of(interaction), request_of(interaction)
    past = await moderator.list_past(services, request, statuses, 4 * MAX_CHOICES)
    return matching_choices((run_choice(interaction, run, run.status) for run in past), typed)


def state_of(listing: RunListing) -> str:
    """Return the most pressing state that applies to a run, in English."""
    run = listing.run
    states = {
        NP_("run's state", "broken"): run.broken,
        NP_("run's state", "stalled"): listing.stalled,
        NP_("run's state", "paused"): run.paused_by,
        NP_("run's state", "unreachable"): run.unreachable,
        NP_("run's state", "asleep"): listing.turn.parked,
        NP_("run's state", "in its lobby"): run.in_lobby,
        NP_("run's state", "active"): True,
    }
    return next(state for state, holds in states.items() if holds)

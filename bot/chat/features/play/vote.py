"""`/trail vote`, the buttons of the options, and those of the lobby."""

import re
from contextlib import suppress

from discord import Interaction, app_commands

from bot.chat.features.host.hosting import as_host
from bot.chat.features.me.part import describe_deal
from bot.chat.features.play.help import primer
from bot.chat.features.play.status import show_open_turn
from bot.chat.interactions.autocomplete import (
    Choices,
    entry_choice,
    matching_choices,
    open_turn_here,
    word_meant,
)
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.permissions import posting_problem
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import LobbyId, VoteId, WithdrawId
from bot.chat.messages.buttons import my_part_button, withdraw_button
from bot.chat.ui.components import AMBER, GREY, Layout, box, layout, row
from bot.chat.ui.text import escape
from bot.model.errors import DatabaseError
from bot.runs.crew import lobby
from bot.runs.play import close_turn, voting
from bot.runs.play.voting import VoteReceipt
from bot.runs.refusals import InLobbyError, RefusalError
from bot.runs.turns.cast import ballot_of
from bot.runs.turns.option_matching import matching_entries
from engine.language.locales import using
from engine.language.messages import N_, _, pgettext


async def suggest_options(interaction: Interaction, typed: str) -> Choices:
    """Suggest the open turn's options.

    Each value includes the turn's number, so that a choice sent late cannot count on the next turn.
    """
    view = await open_turn_here(interaction)
    if view is None or view.page.question is None:
        return []
    if view.run.in_lobby:
        return matching_choices(_lobby_actions(), typed)
    entries = matching_entries(ballot_of(view.turn), typed)
    return [entry_choice(entry, f"{view.turn.number}:{entry.id}") for entry in entries]


@TRAIL.command(description=N_("Vote on the open turn, or get a copy of it to vote on."))
@app_commands.describe(
    option=N_("Its name or its number. In a lobby: join or leave."),
    withdraw=N_("Take back your vote on this turn."),
)
@app_commands.autocomplete(option=suggest_options)
async def vote(interaction: Interaction, option: str | None = None, withdraw: bool = False) -> None:
    async with responding(interaction) as responder:
        if withdraw and option is not None:
            raise RefusalError(_("Give an option to vote for it, or withdraw alone."))
        if withdraw:
            await _withdraw(responder)
        elif option is None:
            await show_open_turn(responder)
        elif suggested := re.fullmatch(r"([0-9]{1,9}):(\w+)", option):
            await _vote(responder, suggested[2], turn=int(suggested[1]))
        else:
            await _vote_or_join(responder, option)


# The use case applies the rate limit itself, because a first vote on a turn is exempt from it.
@on_click(VoteId, rate_limited=False)
async def vote_clicked(responder: Responder, clicked: VoteId) -> None:
    await _vote(responder, clicked.option, clicked.run_id, clicked.turn)


@on_click(WithdrawId)
async def withdraw_clicked(responder: Responder, clicked: WithdrawId) -> None:
    await _withdraw(responder, clicked.run_id, clicked.turn)


@on_click(LobbyId)
async def lobby_clicked(responder: Responder, clicked: LobbyId) -> None:
    if clicked.action == "go":
        authority = await as_host(responder, clicked.run_id)
        await responder.update_turn(await close_turn.start_from_lobby(authority))
    else:
        await _join_or_leave(responder, clicked.action == "join", clicked.run_id)


async def _vote(
    responder: Responder, option: str, run_id: str | None = None, turn: int | None = None
) -> None:
    receipt = await voting.vote(responder.services, responder.request, option, run_id, turn)
    view, label = receipt.view, escape(receipt.entry.label)
    if responder.interaction.message:
        await responder.update_turn(view)
        if receipt.unchanged and not receipt.closed:
            text = _(
                "Your vote for **{option}** was already counted, and still stands.", option=label
            )
            await responder.show(layout(box(GREY, text, row(withdraw_button(view)))))
    elif view.run.solo:
        await responder.show_turn(view)
    else:
        await responder.say(_("Your vote for **{option}** is counted.", option=label))
    if receipt.closed:
        with suppress(DatabaseError):  # The next sweep sends the turn, and logs any failure.
            await responder.outbox_worker.dispatch()
    if receipt.close_problem:
        await responder.say(_("Your vote is counted.") + " " + escape(receipt.close_problem))
    if cause := posting_problem(responder.interaction):
        await responder.say(_("The next turn will have to wait.") + f" {cause}")
    if receipt.first_ever or receipt.deal:
        await responder.show(_welcome(receipt))


def _welcome(receipt: VoteReceipt) -> Layout:
    """Return the one follow-up that a vote may bring: a new part, the primer, or both."""
    run, deal = receipt.view.run, receipt.deal
    with using(run.locale):
        part = box(AMBER, describe_deal(deal), row(my_part_button(run.id))) if deal else None
    return layout(part, primer(receipt.view) if receipt.first_ever else None)


async def _withdraw(
    responder: Responder, run_id: str | None = None, turn: int | None = None
) -> None:
    await voting.withdraw(responder.services, responder.request, run_id, turn)
    await responder.say_in_place(_("Your vote is withdrawn. You can vote again until the close."))
    await responder.outbox_worker.dispatch()


def _lobby_actions() -> list[tuple[str, str]]:
    return [(pgettext("choice", "join"), "join"), (pgettext("choice", "leave"), "leave")]


async def _vote_or_join(responder: Responder, typed: str) -> None:
    try:
        await _vote(responder, typed)
    except InLobbyError:
        if (action := word_meant(_lobby_actions(), typed)) not in ("join", "leave"):
            raise
        await _join_or_leave(responder, action == "join")


async def _join_or_leave(responder: Responder, joins: bool, run_id: str | None = None) -> None:
    use_case = lobby.join if joins else lobby.leave
    view = await use_case(responder.services, responder.request, run_id)
    await responder.confirm(view, _("You have joined.") if joins else _("You have left the lobby."))

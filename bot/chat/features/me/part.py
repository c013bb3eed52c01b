"""`/trail me part` and My part: a member's character, knack and secret ambition."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord import Interaction, app_commands

from bot.chat.interactions.autocomplete import Choices, entry_choice, open_turn_here
from bot.chat.interactions.command_groups import ME
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import MyPartId, VoteId
from bot.chat.messages.buttons import withdraw_button
from bot.chat.messages.turn import option_line
from bot.chat.ui.components import AMBER, Component, Layout, box, button, layout, line, row, rows
from bot.chat.ui.custom_ids import CustomId, Number, Word
from bot.chat.ui.text import HALF_A_MESSAGE, escape, fit, small
from bot.runs.crew.dealing import Deal
from bot.runs.play import own_part
from bot.runs.play.own_part import PartView, characters_aboard
from bot.runs.turns.option_matching import matching_entries
from engine.language.locales import using
from engine.story.formatting import KNACK
from engine.story.page import Line, Member


@dataclass(frozen=True)
class OfferId(CustomId):
    prefix = "offer"
    run_id: Word
    turn: Number


@dataclass(frozen=True)
class PlayId(CustomId):
    prefix = "play"
    run_id: Word
    character: Word


async def suggest_characters(interaction: Interaction, typed: str) -> Choices:
    view = await open_turn_here(interaction)
    entries = matching_entries(characters_aboard(view.page), typed) if view else []
    return [entry_choice(entry, entry.id) for entry in entries]


@ME.command(description="See your character and your secret ambition, or offer your knack.")
@app_commands.describe(
    offer="Put your character's knack on this turn's ballot.",
    character="Play this character instead.",
)
@app_commands.autocomplete(character=suggest_characters)
async def part(interaction: Interaction, offer: bool = False, character: str | None = None) -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        if offer or character:
            await _show_change(responder, await own_part.act(services, request, character, offer))
        else:
            await responder.show(_panel(await own_part.look(services, request)))


@on_click(MyPartId)
async def my_part_clicked(responder: Responder, clicked: MyPartId) -> None:
    found = await own_part.look(responder.services, responder.request, clicked.run_id)
    await responder.show(_panel(found))


@on_click(OfferId)
async def offer_clicked(responder: Responder, clicked: OfferId) -> None:
    services, request = responder.services, responder.request
    found = await own_part.act(services, request, None, True, clicked.run_id, clicked.turn)
    await _show_change(responder, found)


@on_click(PlayId)
async def play_clicked(responder: Responder, clicked: PlayId) -> None:
    services, request = responder.services, responder.request
    found = await own_part.act(services, request, clicked.character, False, clicked.run_id)
    await _show_change(responder, found)


def describe_deal(deal: Deal) -> str:
    """Tell a voter what they have been dealt, in a few lines."""
    lines = []
    if lost := deal.lost:
        lines.append(f"You have lost **{escape(lost.name)}**: {escape(lost.fate or 'gone')}.")
    if who := deal.character:
        lines.append(f"You {'now ' if lost else ''}play **{escape(who.name)}**, {escape(who.job)}.")
        if who.knack and who.knack_is_ready:
            lines.append(f"{KNACK} {line(who.knack, ': ')}")
    if deal.ambition and not lost:
        lines.append(_ambition_line(deal.ambition))
    return fit(lines, HALF_A_MESSAGE)


async def _show_change(responder: Responder, found: PartView) -> None:
    await responder.show_in_place(_panel(found))
    await responder.outbox_worker.dispatch()


def _panel(found: PartView) -> Layout:
    with using(found.view.run.locale):
        return _part_panel(found)


def _part_panel(found: PartView) -> Layout:
    view = found.view
    if not (view.page.party or view.page.ambitions or found.ambition):
        return layout(box(AMBER, "This game has no parts to play. Voting is all there is to it."))
    if not (found.character or found.ambition):
        return layout(box(AMBER, "### Your part\nYour first vote in this run gives you one."))
    actions = list(_actions(found))
    others = list(_other_characters(found))
    return layout(
        box(
            AMBER,
            fit(list(_part_lines(found)), 2 * HALF_A_MESSAGE),
            row(*actions) if actions else None,
            small("Or play somebody else, until you have offered a knack:") if others else None,
            *(rows(others) if others else ()),
        )
    )


def _part_lines(found: PartView) -> Iterator[str]:
    who = found.character
    if who is None:
        yield "### Your part"
    elif who.condition == "gone":
        yield f"### You played {escape(who.name)}: {escape(who.fate or 'gone')}"
        if characters_aboard(found.view.page).entries:
            yield "Your next vote gives you another character."
    else:
        yield f"### You play {escape(who.name)}, {escape(who.job)}"
        yield from (escape(text) for text in (who.text, who.abilities) if text)
        yield from _knack_lines(found, who)
    if found.ambition:
        yield _ambition_line(found.ambition)
    if found.vote:
        yield f"Your vote on this turn is **{escape(found.vote.label)}**."


def _knack_lines(found: PartView, who: Member) -> Iterator[str]:
    if who.knack is None:
        return
    yield f"{KNACK} {line(who.knack, ': ')}"
    if found.knack:
        is_held = found.knack.id in found.view.turn.withheld
        state = "It fits this turn, if you offer it" if is_held else "It is on this turn's ballot"
        yield f"{state}. {option_line(found.knack)}"
    else:
        yield small("It is no use on this turn." if who.knack_is_ready else "It has been spent.")


def _ambition_line(ambition: Line) -> str:
    return f"🤫 Your secret ambition is {line(ambition, ': ')}"


def _actions(found: PartView) -> Iterator[Component]:
    view, knack = found.view, found.knack
    run_id, number = view.run.id, view.turn.number
    if knack and knack.id in view.turn.withheld:
        yield button(f"{KNACK} Offer it", OfferId(run_id, number), primary=True)
    elif knack and found.vote != knack and not view.run.solo:
        yield button("Vote for it", VoteId(run_id, number, knack.id), primary=True)
    if found.vote:
        yield withdraw_button(view)


def _other_characters(found: PartView) -> Iterator[Component]:
    own = found.character.id if found.character else None
    for entry in characters_aboard(found.view.page).entries if found.may_change else ():
        if entry.id != own:
            players = found.players.get(entry.id)
            label = f"{entry.label} · {players}" if players else entry.label
            yield button(label, PlayId(found.view.run.id, entry.id))

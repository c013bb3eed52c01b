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
from bot.chat.ui.text import HALF_A_MESSAGE, escape, fit, headline, small
from bot.runs.crew.dealing import Deal
from bot.runs.play import own_part
from bot.runs.play.own_part import PartView, characters_aboard
from bot.runs.turns.option_matching import matching_entries
from engine.language.locales import using
from engine.language.messages import N_, _, pgettext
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


@ME.command(description=N_("See your character and your secret ambition, or offer your knack."))
@app_commands.describe(
    offer=N_("Put your character's knack on this turn's ballot."),
    character=N_("Play this character instead."),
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
        lines.append(
            _("You have lost **{name}**: {fate}.", name=escape(lost.name), fate=_fate(lost))
        )
    if who := deal.character:
        text = N_("You now play **{name}**, {job}.") if lost else N_("You play **{name}**, {job}.")
        lines.append(_(text, name=escape(who.name), job=escape(who.job)))
        if who.knack and who.knack_is_ready:
            lines.append(f"{KNACK} {line(who.knack, ': ')}")
    if deal.ambition and not lost:
        lines.append(_ambition_line(deal.ambition))
    return fit(lines, HALF_A_MESSAGE)


def _fate(gone: Member) -> str:
    return escape(gone.fate) or pgettext("fate of a character of any gender", "gone")


async def _show_change(responder: Responder, found: PartView) -> None:
    await responder.show_in_place(_panel(found))
    await responder.outbox_worker.dispatch()


def _panel(found: PartView) -> Layout:
    with using(found.view.run.locale):
        return _part_panel(found)


def _part_panel(found: PartView) -> Layout:
    view = found.view
    if not (view.page.party or view.page.ambitions or found.ambition):
        return layout(
            box(AMBER, _("This game has no parts to play. Voting is all there is to it."))
        )
    if not (found.character or found.ambition):
        advice = _("Your first vote in this run gives you one.")
        return layout(box(AMBER, headline(_("Your part")) + f"\n{advice}"))
    actions = list(_actions(found))
    others = list(_other_characters(found))
    return layout(
        box(
            AMBER,
            fit(list(_part_lines(found)), 2 * HALF_A_MESSAGE),
            row(*actions) if actions else None,
            small(_("Or play somebody else, until you have offered a knack:")) if others else None,
            *(rows(others) if others else ()),
        )
    )


def _part_lines(found: PartView) -> Iterator[str]:
    who = found.character
    if who is None:
        yield headline(_("Your part"))
    elif who.condition == "gone":
        yield headline(_("You played {name}: {fate}", name=escape(who.name), fate=_fate(who)))
        if characters_aboard(found.view.page).entries:
            yield _("Your next vote gives you another character.")
    else:
        yield headline(_("You play {name}, {job}", name=escape(who.name), job=escape(who.job)))
        yield from (escape(text) for text in (who.text, who.abilities) if text)
        yield from _knack_lines(found, who)
    if found.ambition:
        yield _ambition_line(found.ambition)
    if found.vote:
        yield _("Your vote on this turn is **{option}**.", option=escape(found.vote.label))


def _knack_lines(found: PartView, who: Member) -> Iterator[str]:
    if who.knack is None:
        return
    yield f"{KNACK} {line(who.knack, ': ')}"
    if found.knack:
        if found.knack.id in found.view.turn.withheld:
            state = _("It fits this turn, if you offer it.")
        else:
            state = _("It is on this turn's ballot.")
        yield f"{state} {option_line(found.knack)}"
    else:
        yield small(
            _("It is no use on this turn.") if who.knack_is_ready else _("It has been spent.")
        )


def _ambition_line(ambition: Line) -> str:
    return "🤫 " + _("Your secret ambition is {ambition}", ambition=line(ambition, ": "))


def _actions(found: PartView) -> Iterator[Component]:
    view, knack = found.view, found.knack
    run_id, number = view.run.id, view.turn.number
    if knack and knack.id in view.turn.withheld:
        yield button(f"{KNACK} " + _("Offer it"), OfferId(run_id, number), primary=True)
    elif knack and found.vote != knack and not view.run.solo:
        yield button(_("Vote for it"), VoteId(run_id, number, knack.id), primary=True)
    if found.vote:
        yield withdraw_button(view)


def _other_characters(found: PartView) -> Iterator[Component]:
    own = found.character.id if found.character else None
    for entry in characters_aboard(found.view.page).entries if found.may_change else ():
        if entry.id != own:
            players = found.players.get(entry.id)
            label = f"{entry.label} · {players}" if players else entry.label
            yield button(label, PlayId(found.view.run.id, entry.id))

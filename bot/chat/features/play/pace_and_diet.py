"""`/trail pace`, `/trail diet`, and the private panel on which both are voted."""

from dataclasses import dataclass

from discord import Interaction, app_commands

from bot.chat.interactions.autocomplete import Choices, entry_choice, open_turn_here
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import PaceAndDietId
from bot.chat.ui.components import AMBER, Component, Layout, box, button, layout, row
from bot.chat.ui.custom_ids import CustomId, Word
from bot.chat.ui.text import HALF_A_MESSAGE, bold, escape, fit, small
from bot.runs.play import views, voting
from bot.runs.play.views import PlayerView
from bot.runs.turns.option_matching import matching_entries, menu_of_setting
from bot.runs.turns.tally import backers_needed
from bot.runs.turns.turn_view import TurnView
from engine.language.locales import using
from engine.language.messages import N_, _, ngettext, pgettext
from engine.rules.intents import Setting
from engine.story.formatting import joined

_CHOICE_HELP = N_("Your vote stands until you change it.")


@dataclass(frozen=True)
class PaceId(CustomId):
    prefix = "pace"
    run_id: Word
    choice: Word


@dataclass(frozen=True)
class DietId(CustomId):
    prefix = "diet"
    run_id: Word
    choice: Word


async def suggest_paces(interaction: Interaction, typed: str) -> Choices:
    return await _suggest(interaction, "pace", typed)


async def suggest_diets(interaction: Interaction, typed: str) -> Choices:
    return await _suggest(interaction, "diet", typed)


@TRAIL.command(description=N_("Vote on how fast to go, or compare the paces."))
@app_commands.describe(choice=_CHOICE_HELP)
@app_commands.autocomplete(choice=suggest_paces)
async def pace(interaction: Interaction, choice: str | None = None) -> None:
    async with responding(interaction) as responder:
        await _compare_or_vote(responder, "pace", choice)


@TRAIL.command(description=N_("Vote on how well to eat, or compare the diets."))
@app_commands.describe(choice=_CHOICE_HELP)
@app_commands.autocomplete(choice=suggest_diets)
async def diet(interaction: Interaction, choice: str | None = None) -> None:
    async with responding(interaction) as responder:
        await _compare_or_vote(responder, "diet", choice)


@on_click(PaceAndDietId)
async def panel_clicked(responder: Responder, clicked: PaceAndDietId) -> None:
    player_view = await views.open_turn(responder.services, responder.request, clicked.run_id)
    await responder.show(_panel(player_view))


@on_click(PaceId)
async def pace_clicked(responder: Responder, clicked: PaceId) -> None:
    await _vote(responder, "pace", clicked.choice, clicked.run_id)


@on_click(DietId)
async def diet_clicked(responder: Responder, clicked: DietId) -> None:
    await _vote(responder, "diet", clicked.choice, clicked.run_id)


async def _suggest(interaction: Interaction, setting: Setting, typed: str) -> Choices:
    view = await open_turn_here(interaction)
    menu = view.page.settings.get(setting) if view else None
    entries = matching_entries(menu, typed) if menu else []
    return [entry_choice(entry, entry.id) for entry in entries]


async def _compare_or_vote(responder: Responder, setting: Setting, choice: str | None) -> None:
    if choice is not None:
        await _vote(responder, setting, choice)
        return
    player_view = await views.open_turn(responder.services, responder.request)
    menu_of_setting(player_view.view.page, setting)  # This refuses if the game lacks the setting.
    await responder.show(_panel(player_view))


async def _vote(
    responder: Responder, setting: Setting, choice: str, run_id: str | None = None
) -> None:
    services, request = responder.services, responder.request
    player_view = await voting.vote_standing(services, request, setting, choice, run_id)
    await responder.show_in_place(_panel(player_view))


def _panel(player_view: PlayerView) -> Layout:
    view = player_view.view
    with using(view.run.locale):
        parts = (part for setting in view.page.settings for part in _section(player_view, setting))
        return layout(box(AMBER, *parts, small(_rule(view))))


def _rule(view: TurnView) -> str:
    if view.run.solo:
        return _(
            "A change takes effect with your next choice, and holds until you change it again."
        )
    return ngettext(
        "Your choice stands while you play. A change needs the lead and {count} vote, which is "
        "a third of those who are voting.",
        "Your choice stands while you play. A change needs the lead and {count} votes, which is "
        "a third of those who are voting.",
        backers_needed(view.tally.recent),
    )


def _section(player_view: PlayerView, setting: Setting) -> tuple[str, Component]:
    view, id_type = player_view.view, PaceId if setting == "pace" else DietId
    menu = view.page.settings[setting]
    counts = {} if view.run.solo or view.is_blind else view.tally.standing.get(setting, {})
    marks = {
        view.tally.pending(view.page).get(setting): pgettext("pace or diet", "(next)"),
        menu.default: pgettext("pace or diet", "(now)"),
    }
    lines, buttons = [f"### {escape((menu.title or setting).capitalize())}"], []
    for entry in menu.entries:
        name = joined((bold(escape(entry.label)), marks.get(entry.id)), " ")
        lines.append(f"{name}: {escape(entry.text)}")
        label = f"{entry.label} · {counts[entry.id]}" if entry.id in counts else entry.label
        own = player_view.own_votes.get(setting) == entry.id
        custom_id = id_type(view.run.id, entry.id)
        buttons.append(button(f"✓ {label}" if own else label, custom_id, primary=own))
    return fit(lines, HALF_A_MESSAGE), row(*buttons)

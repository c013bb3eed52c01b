"""`/trail start`, `/trail rematch`, and the summary's buttons that start a run."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.features.start.chooser import chooser, start_id
from bot.chat.features.start.confirmation import announce, variant_labels
from bot.chat.features.start.launch import Extras, launch
from bot.chat.features.start.locale_options import UNIT_CHOICES, locale_choice, suggest_languages
from bot.chat.interactions.autocomplete import (
    MAX_CHOICE_LENGTH,
    Choices,
    matching_choices,
    suggest_past_runs,
    suggest_zones,
    word_meant,
)
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding, services_of
from bot.chat.interactions.options import CLOCK_HELP, TEMPO_HELP, TempoName
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import AnotherGameId, RematchId
from bot.chat.ui.text import clip
from bot.model.run import Admission
from bot.runs.context.lookup import normalise_run_id
from bot.runs.crew.seats import MAX_SEATS, MIN_SEATS
from bot.runs.games.translations import readers_content
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.new_game import GameChoice
from bot.runs.schedule.tempo_options import TempoOptions, default_schedule
from bot.runs.schedule.tempos import CAMPAIGN, LIVE
from engine.errors import BackseatError
from engine.language.locales import Units
from engine.language.messages import N_
from engine.locale_options import parse_language
from engine.pack.game import Settings
from engine.pack.schema.content import MAX_LEG_DAYS
from engine.pack.source.parsing import Pack


async def suggest_packs(interaction: Interaction, typed: str) -> Choices:
    """Suggest each pack by its title, or by its name if the title would not find it again."""

    def label(pack: Pack) -> str:
        title = readers_content(pack).title
        is_whole = title == clip(title.strip(), MAX_CHOICE_LENGTH)
        return title if is_whole and games.named(title) is pack else pack.content.name

    games = services_of(interaction).games
    return matching_choices(((label(pack), name) for name, pack in games.installed.items()), typed)


async def suggest_families(interaction: Interaction, typed: str) -> Choices:
    pack = _chosen_pack(interaction)
    return matching_choices(variant_labels(pack, pack.families), typed)


async def suggest_strategies(interaction: Interaction, typed: str) -> Choices:
    pack = _chosen_pack(interaction)
    return matching_choices(variant_labels(pack, pack.strategies), typed)


@TRAIL.command(description=N_("Begin a run in this channel, or alone in a DM."))
@app_commands.describe(
    tempo=TEMPO_HELP,
    pack=N_("Which game to play."),
    lobby=N_("Wait in a Join / Go lobby before the first turn."),
    role=N_("Only those who hold this role may vote."),
    seats=N_("Only this many may vote: the first to take a seat."),
    family=N_("The family of rules."),
    strategy=N_("How the game is balanced."),
    leg_days=N_("The most days between two turns. 1 plays day by day."),
    seed=N_("A number, some words or a share code, to choose the luck. The run is unranked."),
    thread=N_("Play in a new thread, with one message here that links to it."),
    blind=N_("Show only how many have voted, until each turn closes."),
    ping=N_("Mention this role when a turn opens."),
    language=N_("The run's language. The server's, unless set."),
    units=N_("Miles or kilometres, pounds or kilograms, °F or °C."),
    **CLOCK_HELP,
)
@app_commands.choices(units=UNIT_CHOICES)
@app_commands.autocomplete(
    pack=suggest_packs,
    family=suggest_families,
    strategy=suggest_strategies,
    timezone=suggest_zones,
    language=suggest_languages,
)
async def start(
    interaction: Interaction,
    tempo: TempoName | None = None,
    pack: str | None = None,
    every: str | None = None,
    quorum: str | None = None,
    min_open: str | None = None,
    at: str | None = None,
    timezone: str | None = None,
    quiet: str | None = None,
    lobby: bool = False,
    role: discord.Role | None = None,
    seats: Range[int, MIN_SEATS, MAX_SEATS] | None = None,
    family: str | None = None,
    strategy: str | None = None,
    leg_days: Range[int, 1, MAX_LEG_DAYS] | None = None,
    seed: str | None = None,
    days: str | None = None,
    thread: bool = False,
    blind: bool = False,
    ping: discord.Role | None = None,
    language: str | None = None,
    units: Units | None = None,
) -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        await require_posting(interaction)
        options = TempoOptions.read(every, quorum, min_open, at, timezone, quiet, days)
        admission = Admission(role.id if role and not role.is_default() else None, seats)
        server = await new_game.check_start(services, request, in_a_new_thread=thread)
        settings = _typed_settings(interaction, family, strategy, leg_days)
        game, seed_number = await new_game.plan_game(services, pack, settings, seed)
        schedule = options.base_schedule(tempo) or (LIVE if lobby else default_schedule(server))
        extras = Extras(thread, blind, ping)
        languages = services.games.languages
        wish = locale_choice(interaction, language and parse_language(language, languages), units)
        chosen = start_id(game, seed_number, options, seats, extras, wish)
        # The chooser's buttons have no room to carry a role, a zone, quiet hours or days.
        has_room = chosen.fits and not (admission.role_id or ping or timezone or quiet or days)
        if server and has_room and not schedule:
            named_a_game = pack or seed or family or strategy or leg_days
            offered = () if named_a_game else services.games.installed.values()
            await responder.show(
                chooser(game, chosen, offered, wish.language_in(server, languages))
            )
            return
        schedule = (schedule or CAMPAIGN)._replace(lobby=lobby)
        choice = GameChoice.of(game, seed_number, wish)
        await launch(responder, choice, schedule, options, admission, extras)


@TRAIL.command(description=N_("Play again, or play another game, with an earlier run's tempo."))
@app_commands.describe(pack=N_("The same game, unless set."), run=N_("The latest, unless set."))
@app_commands.autocomplete(pack=suggest_packs, run=suggest_past_runs)
async def rematch(
    interaction: Interaction, pack: str | None = None, run: str | None = None
) -> None:
    async with responding(interaction) as responder:
        await _rematch(responder, normalise_run_id(run), pack)


@on_click(RematchId)
async def rematch_clicked(responder: Responder, clicked: RematchId) -> None:
    await _rematch(responder, clicked.run_id, None)


@on_click(AnotherGameId)
async def another_game_clicked(responder: Responder, clicked: AnotherGameId) -> None:
    await _rematch(responder, clicked.run_id, clicked.pack)


async def _rematch(responder: Responder, run_id: str | None, pack: str | None) -> None:
    await require_posting(responder.interaction)
    started = await new_game.rematch(responder.services, responder.request, run_id, pack)
    await announce(responder, started)


def _chosen_pack(interaction: Interaction) -> Pack:
    games = services_of(interaction).games
    try:
        return games.named(interaction.namespace.pack or "")
    except BackseatError:
        return games.default


def _typed_settings(
    interaction: Interaction, family: str | None, strategy: str | None, leg_days: int | None
) -> Settings:
    """Read a family and a strategy by their ids, or by the labels that were suggested."""
    pack = _chosen_pack(interaction)
    return Settings(
        family and word_meant(variant_labels(pack, pack.families), family),
        strategy and word_meant(variant_labels(pack, pack.strategies), strategy),
        leg_days,
    )

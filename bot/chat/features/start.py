"""`/trail start`, the panel on which it offers a choice of tempo, and the Rematch button."""

from dataclasses import dataclass
from typing import Annotated, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from pydantic import Field

from bot.chat.interactions.autocomplete import (
    MAX_CHOICE_LENGTH,
    Choices,
    matching_choices,
    name_choices,
    suggest_zones,
)
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding, services_of
from bot.chat.interactions.options import CLOCK_HELP, TEMPO_HELP, TempoName
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import RematchId
from bot.chat.messages.schedule_text import describe_admission, describe_schedule
from bot.chat.ui.components import AMBER, Component, Layout, box, button, layout, section
from bot.chat.ui.custom_ids import CustomId, Word
from bot.chat.ui.text import clip, escape, small
from bot.model.run import Admission, GameSetup
from bot.model.schedule import QuorumRule, Schedule
from bot.runs.crew.seats import MAX_SEATS, MIN_SEATS
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.create import Started
from bot.runs.lifecycle.new_game import GameChoice
from bot.runs.schedule.deadlines import MAX_TURN_SECONDS
from bot.runs.schedule.durations import format_duration, rough_duration
from bot.runs.schedule.tempo_options import MAX_QUORUM, TempoOptions, default_schedule
from bot.runs.schedule.tempos import CAMPAIGN, GAME_NIGHT, LIVE
from engine.errors import BackseatError
from engine.pack.game import Game, Settings
from engine.pack.schema.content import MAX_LEG_DAYS
from engine.pack.source.parsing import Pack
from engine.story.formatting import counted, joined

TYPICAL_SHARE = 0.9
"""The share of its pack's calendar that a typical run takes, for estimating its turns."""
SECONDS_PER_TURN_ALONE = 24
FORMAT_1_TURNS = 50
"""A format 1 pack that gives no `typical_turns` is taken to have this many."""

Preset = Literal["try", "night", "long"]
PRESETS: dict[Preset, Schedule] = {"try": LIVE, "night": GAME_NIGHT, "long": CAMPAIGN}

_Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{1,16}$")]
_Seconds = Annotated[int, Field(ge=0, le=MAX_TURN_SECONDS)]


@dataclass(frozen=True)
class StartId(CustomId):
    """A button of the tempo chooser, which carries the options given to `/trail start`.

    The pack and the seed are in hexadecimal, to keep the id within Discord's 100 characters.
    """

    prefix = "start"
    preset: Preset
    pack: _Hex | None
    family: Word
    strategy: Word
    leg_days: int
    seed: _Hex | None
    every: _Seconds | None
    quorum: QuorumRule | Annotated[int, Field(ge=1, le=MAX_QUORUM)] | None
    min_open: _Seconds | None
    seats: Annotated[int, Field(ge=MIN_SEATS, le=MAX_SEATS)] | None


async def suggest_packs(interaction: Interaction, typed: str) -> Choices:
    """Suggest each pack by its title, or by its name if the title would not find it again."""

    def label(pack: Pack) -> str:
        title = pack.content.title
        is_whole = title == clip(title.strip(), MAX_CHOICE_LENGTH)
        return title if is_whole and games.named(title) is pack else pack.content.name

    games = services_of(interaction).games
    return matching_choices(((label(pack), name) for name, pack in games.installed.items()), typed)


async def suggest_families(interaction: Interaction, typed: str) -> Choices:
    pack = _chosen_pack(interaction)
    return name_choices(_variants(pack, pack.families), typed)


async def suggest_strategies(interaction: Interaction, typed: str) -> Choices:
    pack = _chosen_pack(interaction)
    return name_choices(_variants(pack, pack.strategies), typed)


@TRAIL.command(description="Begin a run in this channel, or alone in a DM.")
@app_commands.describe(
    tempo=TEMPO_HELP,
    pack="Which game to play.",
    lobby="Wait in a Join / Go lobby before the first turn.",
    role="Only those who hold this role may vote.",
    seats="Only this many may vote: the first to take a seat.",
    family="The family of rules.",
    strategy="How the journey is balanced.",
    leg_days="The most days between two turns. 1 plays day by day.",
    seed="A number, some words or a share code, to choose the road. The run is unranked.",
    **CLOCK_HELP,
)
@app_commands.autocomplete(
    pack=suggest_packs, family=suggest_families, strategy=suggest_strategies, timezone=suggest_zones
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
) -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        await require_posting(interaction)
        options = TempoOptions.read(every, quorum, min_open, at, timezone, quiet)
        admission = Admission(role.id if role and not role.is_default() else None, seats)
        server = await new_game.check_start(services, request)
        settings = Settings(family, strategy, leg_days)
        game, seed_number = await new_game.plan_game(services, pack, settings, seed)
        schedule = options.base_schedule(tempo) or (LIVE if lobby else default_schedule(server))
        # The chooser's buttons have no room to carry a role, a zone or quiet hours.
        if server and not (schedule or admission.role_id or timezone or quiet):
            await responder.show(_tempo_chooser(game, seed_number, options, seats))
            return
        choice = GameChoice.of(game, seed_number)
        schedule = (schedule or CAMPAIGN)._replace(lobby=lobby)
        started = await new_game.start_run(services, request, choice, schedule, options, admission)
        await announce(responder, started)


@on_click(StartId)
async def preset_clicked(responder: Responder, clicked: StartId) -> None:
    await require_posting(responder.interaction)
    settings = Settings(clicked.family, clicked.strategy, clicked.leg_days)
    started = await new_game.start_run(
        responder.services,
        responder.request,
        GameChoice(settings, int(clicked.seed, 16) if clicked.seed else None, clicked.pack),
        PRESETS[clicked.preset],
        TempoOptions(clicked.every, clicked.quorum, clicked.min_open),
        Admission(seats=clicked.seats),
    )
    await announce(responder, started)


@on_click(RematchId)
async def rematch_clicked(responder: Responder, clicked: RematchId) -> None:
    await require_posting(responder.interaction)
    started = await new_game.rematch(responder.services, responder.request, clicked.run_id)
    await announce(responder, started)


async def announce(responder: Responder, started: Started, text: str | None = None) -> None:
    """Confirm a new run to whoever started it, and have its first message sent."""
    await responder.say_in_place(text or _confirmation(started, responder.services.now()))
    if old := started.replaced:
        note = "The run that was here had stalled, so it has been ended. This is its save."
        await responder.send_save(note, old)
    await responder.outbox_worker.dispatch()


def _chosen_pack(interaction: Interaction) -> Pack:
    games = services_of(interaction).games
    try:
        return games.named(interaction.namespace.pack or "")
    except BackseatError:
        return games.default


def _variants(pack: Pack, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return a pack's families or strategies, unless it has only one and need not have named it."""
    return names if len(names) > 1 or pack.content.format == 1 else ()


def _typical_turns(game: Game) -> int | None:
    """Return about how many turns a run takes, or None if the pack does not say."""
    content = game.content
    turns = content.typical_turns or (FORMAT_1_TURNS if content.format == 1 else None)
    if turns and content.open_road and content.calendar:
        return max(turns, int(content.calendar.last_day * TYPICAL_SHARE) // game.leg_days)
    return turns


def _tempo_chooser(
    game: Game, seed: int | None, options: TempoOptions, seats: int | None
) -> Layout:
    content, turns = game.content, _typical_turns(game)
    every = {preset: options.apply_to(schedule).every for preset, schedule in PRESETS.items()}
    game_fields = GameChoice.of(game, seed).pack, game.family, game.strategy, game.leg_days
    clock_fields = options.every, options.quorum, options.min_open

    def preset_section(
        preset: Preset, label: str, description: str, seconds_per_turn: int
    ) -> Component:
        length = f": about {rough_duration(turns * seconds_per_turn)}" if turns else ""
        text = f"**{label}**{length}\nUp to {format_duration(every[preset])} a turn. {description}"
        custom_id = StartId(
            preset, *game_fields, None if seed is None else f"{seed:x}", *clock_fields, seats
        )
        return section(text, button(label, custom_id, primary=True))

    who = f"The first {seats}" if seats else "Anyone in this channel"
    seconds_alone = min(every["try"], SECONDS_PER_TURN_ALONE)
    return layout(
        box(
            AMBER,
            f"### {escape(content.title)}: how do you want to play?",
            preset_section(
                "try", "Try it now", "Starts at once, and is fine alone.", seconds_alone
            ),
            preset_section(
                "night", "Game night", "A lobby waits for people to join.", every["night"]
            ),
            preset_section("long", "Campaign", "People drop in when they can.", every["long"]),
            small(f"{who} can join by voting. To play alone, start in a DM."),
        )
    )


def _describe_game(pack: Pack, setup: GameSetup) -> str:
    """Return the game's title, with those of the run's settings that its pack uses."""
    content = pack.content
    legs = f"legs of up to {counted(setup.leg_days, content.words.day, content.words.days)}"
    settings = (
        setup.family if _variants(pack, pack.families) else None,
        setup.strategy.replace("_", " ") if _variants(pack, pack.strategies) else None,
        legs if content.open_road else None,
    )
    return joined((content.title, joined(settings, ", ")), ": ")


def _confirmation(started: Started, now: float) -> str:
    run = started.run
    game = escape(_describe_game(started.pack, run.setup))
    why = run.ranking.unranked_because
    unranked = f" It is unranked, because {why}." if why else ""
    if run.status == "finished":
        return f"That run ({game}) had reached its ending. /trail save replay steps through it."
    if run.solo:
        return (
            f"Your run has begun ({game}).{unranked} There is no clock: each choice moves you "
            "on. 🎲 is a dice roll, and ☠ can end the run."
        )
    begun = f"The run has begun ({game}), and you are its host.{unranked}"
    sentences = begun, describe_schedule(run.schedule, now), describe_admission(run.admission)
    return " ".join(filter(None, sentences))

"""The private panel on which a bare `/trail start` offers the games and the tempos."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Literal

import pydantic

from bot.chat.features.start.launch import Extras, launch
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.ui.components import AMBER, GREY, Component, Layout, box, button, layout, row, section
from bot.chat.ui.custom_ids import CustomId, Word
from bot.chat.ui.forms import Field, answers_in, form
from bot.chat.ui.text import clip, escape, small
from bot.model.run import Admission
from bot.model.schedule import QuorumRule, Schedule
from bot.runs.crew.seats import MAX_SEATS, MIN_SEATS
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.new_game import GameChoice
from bot.runs.schedule.deadlines import MAX_TURN_SECONDS
from bot.runs.schedule.durations import format_duration, rough_duration
from bot.runs.schedule.tempo_options import MAX_QUORUM, TempoOptions
from bot.runs.schedule.tempos import CAMPAIGN, GAME_NIGHT, LIVE
from engine.pack.game import Game, Settings
from engine.pack.source.parsing import Pack
from engine.story.formatting import joined, unconditional

TYPICAL_SHARE = 0.9
"""The share of its pack's calendar that a typical run takes, for estimating its turns."""
SECONDS_PER_TURN_ALONE = 24
FORMAT_1_TURNS = 50
"""A format 1 pack that gives no `typical_turns` is taken to have this many."""
MAX_GAMES, BLURB_LIMIT = 7, 200
"""More games would take a message past Discord's 40 components."""

Action = Literal["try", "night", "long", "game", "more", "form"]
PRESETS: dict[Action, Schedule] = {"try": LIVE, "night": GAME_NIGHT, "long": CAMPAIGN}

_FORM_FIELDS = (
    Field("every", "How long does a turn last?", "12h, 45m or 2 days"),
    Field("at", "Or at what times do turns close?", "8pm, or 9:30am, 18:00"),
    Field("timezone", "By whose clock?", "new york, Europe/Berlin or UTC+2"),
    Field("days", "On which days?", "weekdays, mon-fri, or Sat, Sun"),
    Field("quiet", "In which hours should nothing close?", "11pm-8am"),
)
_Hex = Annotated[str, pydantic.Field(pattern=r"^[0-9a-f]{1,16}$")]
_Seconds = Annotated[int, pydantic.Field(ge=0, le=MAX_TURN_SECONDS)]
_THREAD, _BLIND = 1, 2


@dataclass(frozen=True)
class StartId(CustomId):
    """A button or the form of the chooser, which carries the options given to `/trail start`.

    The pack and the seed are in hexadecimal, to keep the id within Discord's 100 characters.
    """

    prefix = "start"
    preset: Action
    pack: _Hex | None
    family: Word
    strategy: Word
    leg_days: int
    seed: _Hex | None
    every: _Seconds | None
    quorum: QuorumRule | Annotated[int, pydantic.Field(ge=1, le=MAX_QUORUM)] | None
    min_open: _Seconds | None
    seats: Annotated[int, pydantic.Field(ge=MIN_SEATS, le=MAX_SEATS)] | None
    flags: Annotated[int, pydantic.Field(ge=0, le=_THREAD | _BLIND)] = 0


def start_id(
    game: Game, seed: int | None, options: TempoOptions, seats: int | None, extras: Extras
) -> StartId:
    return StartId(
        "game",
        *_game_fields(game),
        None if seed is None else f"{seed:x}",
        *(options.every, options.quorum, options.min_open),
        seats,
        _THREAD * extras.thread | _BLIND * extras.blind,
    )


def chooser(game: Game, chosen: StartId, offered: Collection[Pack]) -> Layout:
    turns, options = _typical_turns(game), _options_of(chosen)

    def tempo(preset: Action, label: str, description: str) -> Component:
        every = options.apply_to(PRESETS[preset]).every
        seconds = min(every, SECONDS_PER_TURN_ALONE) if preset == "try" else every
        length = f": about {rough_duration(turns * seconds)}" if turns else ""
        text = f"**{label}**{length}\nUp to {format_duration(every)} a turn. {description}"
        return section(text, button(label, replace(chosen, preset=preset)))

    who = f"The first {chosen.seats}" if chosen.seats else "Anyone in this channel"
    return layout(
        box(GREY, *_games(game, chosen, offered)) if len(offered) > 1 else None,
        box(
            AMBER,
            f"### {escape(game.content.title)}: how do you want to play?",
            tempo("try", "Try it now", "Starts at once, and is fine alone."),
            tempo("night", "Game night", "A lobby waits for people to join."),
            tempo("long", "Campaign", "People drop in when they can."),
            row(button("More options", replace(chosen, preset="more"))),
            small(f"{who} can join by voting. To play alone, start in a DM."),
        ),
    )


@on_click(StartId)
async def chooser_used(responder: Responder, clicked: StartId) -> None:
    if clicked.preset == "more":
        answer = replace(clicked, preset="form")
        await responder.ask(form("When do turns close?", answer, *_FORM_FIELDS))
        return
    services, settings = (
        responder.services,
        Settings(clicked.family, clicked.strategy, clicked.leg_days),
    )
    choice = GameChoice(settings, int(clicked.seed, 16) if clicked.seed else None, clicked.pack)
    if clicked.preset == "game":
        game = await new_game.game_of(services, choice)
        await responder.show_in_place(chooser(game, clicked, services.games.installed.values()))
        return
    await require_posting(responder.interaction)
    options = _options_of(clicked)
    if clicked.preset == "form":
        typed = TempoOptions.read(**answers_in(responder.interaction))
        every = typed.every or (None if typed.times else options.every)
        options = replace(typed, every=every, quorum=options.quorum, min_open=options.min_open)
    schedule = PRESETS.get(clicked.preset) or options.base_schedule(None) or CAMPAIGN
    extras = Extras(bool(clicked.flags & _THREAD), bool(clicked.flags & _BLIND))
    await launch(responder, choice, schedule, options, Admission(seats=clicked.seats), extras)


def _options_of(chosen: StartId) -> TempoOptions:
    return TempoOptions(chosen.every, chosen.quorum, chosen.min_open)


def _game_fields(game: Game) -> tuple[str | None, str, str, int]:
    return GameChoice.of(game, None).pack, game.family, game.strategy, game.leg_days


def _games(current: Game, chosen: StartId, offered: Collection[Pack]) -> Iterator[str | Component]:
    for pack in islice(offered, MAX_GAMES):
        is_current = pack.hash == current.pack.hash
        game = current if is_current else Game(pack)
        turns, (pack_id, family, strategy, leg_days) = _typical_turns(game), _game_fields(game)
        title = f"**{escape(pack.content.title)}**" + (f": about {turns} turns" if turns else "")
        blurb = escape(unconditional(pack.content.opening.intro))
        text = joined((title, clip(blurb, BLURB_LIMIT)), "\n")
        pick = replace(chosen, pack=pack_id, family=family, strategy=strategy, leg_days=leg_days)
        yield section(
            text, button("✓ Chosen" if is_current else "Choose", pick, disabled=is_current)
        )
    if len(offered) > MAX_GAMES:
        yield small("The pack option of /trail start has the other games.")


def _typical_turns(game: Game) -> int | None:
    """Return about how many turns a run takes, or None if the pack does not say."""
    content = game.content
    turns = content.typical_turns or (FORMAT_1_TURNS if content.format == 1 else None)
    if turns and content.open_road and content.calendar:
        return max(turns, int(content.calendar.last_day * TYPICAL_SHARE) // game.leg_days)
    return turns

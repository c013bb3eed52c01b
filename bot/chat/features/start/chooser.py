"""The private panel on which a bare `/trail start` offers the games and the tempos."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Literal

import pydantic

from bot.chat.features.start.launch import Extras, launch
from bot.chat.features.start.locale_options import locale_choice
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
from bot.runs.games.translations import readers_content
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.locale_choice import LocaleChoice
from bot.runs.lifecycle.new_game import GameChoice
from bot.runs.schedule.deadlines import MAX_TURN_SECONDS
from bot.runs.schedule.durations import format_duration, rough_duration
from bot.runs.schedule.tempo_options import MAX_QUORUM, TempoOptions
from bot.runs.schedule.tempos import CAMPAIGN, GAME_NIGHT, LIVE
from engine.language.locales import Units
from engine.language.messages import _, ngettext, pgettext
from engine.pack.game import Game, Settings
from engine.pack.source.parsing import Pack
from engine.pack.translation.translation import translation_of
from engine.rules.share_codes import HASH_DIGITS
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

_Hex = Annotated[str, pydantic.Field(pattern=r"^[0-9a-f]{1,16}$")]
_Seconds = Annotated[int, pydantic.Field(ge=0, le=MAX_TURN_SECONDS)]
_THREAD, _BLIND = 1, 2
_UNIT_FLAGS: dict[Units | None, int] = {"imperial": 4, "metric": 8, None: 0}
_MAX_FLAGS = _THREAD | _BLIND | max(_UNIT_FLAGS.values())
_MAX_ID_LENGTH = 100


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
    flags: Annotated[int, pydantic.Field(ge=0, le=_MAX_FLAGS)] = 0
    language: Word | None = None

    @property
    def units(self) -> Units | None:
        return next((units for units, flag in _UNIT_FLAGS.items() if self.flags & flag), None)

    @property
    def fits(self) -> bool:
        """Whether every button has room. Only a seed with the longest of options takes too much."""
        return len(str(replace(self, preset="night"))) <= _MAX_ID_LENGTH


def start_id(
    game: Game,
    seed: int | None,
    options: TempoOptions,
    seats: int | None,
    extras: Extras,
    wish: LocaleChoice,
) -> StartId:
    return StartId(
        "game",
        *_game_fields(game),
        None if seed is None else f"{seed:x}",
        *(options.every, options.quorum, options.min_open),
        seats,
        _THREAD * extras.thread | _BLIND * extras.blind | _UNIT_FLAGS[wish.units],
        wish.language,
    )


def chooser(game: Game, chosen: StartId, offered: Collection[Pack], language: str) -> Layout:
    """`language` is the run's, which need not be the reader's."""
    turns, options = _typical_turns(game), _options_of(chosen)

    def tempo(preset: Action, label: str, description: str) -> Component:
        every = options.apply_to(PRESETS[preset]).every
        seconds = min(every, SECONDS_PER_TURN_ALONE) if preset == "try" else every
        length = _("about {duration}", duration=rough_duration(turns * seconds)) if turns else None
        heading = joined((f"**{label}**", length), ": ")
        limit = _("Up to {duration} a turn.", duration=format_duration(every))
        return section(
            f"{heading}\n{limit} {description}", button(label, replace(chosen, preset=preset))
        )

    who = _("Anyone in this channel can join by voting.")
    if chosen.seats:
        who = ngettext(
            "The first {count} can join by voting.",
            "The first {count} can join by voting.",
            chosen.seats,
        )
    title = escape(readers_content(game.pack).title)
    lists_games = len(offered) > 1
    return layout(
        box(GREY, *_games(game, chosen, offered, language)) if lists_games else None,
        box(
            AMBER,
            "### " + _("{title}: how do you want to play?", title=title),
            None if lists_games else _english_only_note(game.pack, language),
            tempo("try", _("Try it now"), _("Starts at once, and is fine alone.")),
            tempo("night", _("Game night"), _("A lobby waits for people to join.")),
            tempo("long", _("Campaign"), _("People drop in when they can.")),
            row(button(_("More options"), replace(chosen, preset="more"))),
            small(joined((who, _("To play alone, start in a DM.")), " ")),
        ),
    )


@on_click(StartId)
async def chooser_used(responder: Responder, clicked: StartId) -> None:
    if clicked.preset == "more":
        answer = replace(clicked, preset="form")
        await responder.ask(form(_("When do turns close?"), answer, *_form_fields()))
        return
    services, settings = (
        responder.services,
        Settings(clicked.family, clicked.strategy, clicked.leg_days),
    )
    wish = locale_choice(responder.interaction, clicked.language, clicked.units)
    choice = GameChoice(
        settings, int(clicked.seed, 16) if clicked.seed else None, clicked.pack, wish
    )
    if clicked.preset == "game":
        games, server = services.games, await new_game.settings_here(services, responder.request)
        game = await new_game.game_of(services, choice, server)
        language = wish.language_in(server, games.languages)
        await responder.show_in_place(chooser(game, clicked, games.installed.values(), language))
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


def _form_fields() -> tuple[Field, ...]:
    return (
        Field("every", _("How long does a turn last?"), _("12h, 45m or 2 days")),
        Field("at", _("Or at what times do turns close?"), _("8pm, or 9:30am, 18:00")),
        Field("timezone", _("By whose clock?"), _("new york, Europe/Berlin or UTC+2")),
        Field("days", _("On which days?"), _("weekdays, mon-fri, or Sat, Sun")),
        Field("quiet", _("In which hours should nothing close?"), _("11pm-8am")),
    )


def _options_of(chosen: StartId) -> TempoOptions:
    return TempoOptions(chosen.every, chosen.quorum, chosen.min_open)


def _game_fields(game: Game) -> tuple[str | None, str, str, int]:
    return game.pack.hash[:HASH_DIGITS], game.family, game.strategy, game.leg_days


def _games(
    current: Game, chosen: StartId, offered: Collection[Pack], language: str
) -> Iterator[str | Component]:
    for pack in islice(offered, MAX_GAMES):
        is_current = pack.hash == current.pack.hash
        game = current if is_current else Game(pack)
        turns, (pack_id, family, strategy, leg_days) = _typical_turns(game), _game_fields(game)
        content = readers_content(pack)
        length = ngettext("about {count} turn", "about {count} turns", turns) if turns else None
        title = joined((f"**{escape(content.title)}**", length), ": ")
        blurb = clip(escape(unconditional(content.opening.intro)), BLURB_LIMIT)
        text = joined((title, blurb, _english_only_note(pack, language)), "\n")
        pick = replace(chosen, pack=pack_id, family=family, strategy=strategy, leg_days=leg_days)
        label = "✓ " + pgettext("game", "Chosen") if is_current else pgettext("game", "Choose")
        yield section(text, button(label, pick, disabled=is_current))
    if len(offered) > MAX_GAMES:
        yield small(_("The pack option of /trail start has the other games."))


def _english_only_note(pack: Pack, language: str) -> str | None:
    return None if translation_of(pack, language).tells_the_story else small(_("In English only"))


def _typical_turns(game: Game) -> int | None:
    """Return about how many turns a run takes, or None if the pack does not say."""
    content = game.content
    turns = content.typical_turns or (FORMAT_1_TURNS if content.format == 1 else None)
    if turns and content.open_road and content.calendar:
        return max(turns, int(content.calendar.last_day * TYPICAL_SHARE) // game.leg_days)
    return turns

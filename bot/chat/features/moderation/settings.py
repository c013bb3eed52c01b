"""`/trail-mod settings`: a server's settings, each shown beside the option that changes it."""

from collections import Counter
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.chat.features.start.locale_options import (
    UNIT_CHOICES,
    UNIT_NAMES,
    locale_choice,
    suggest_languages,
)
from bot.chat.interactions.autocomplete import (
    MAX_CHOICES,
    Choices,
    matching_choices,
    suggest_zones,
    value_of,
)
from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.chat.messages.schedule_text import describe_zone
from bot.chat.ui.components import GREY, Layout, box, layout
from bot.chat.ui.terms import tempo_name
from bot.chat.ui.text import escape, small
from bot.model.server import Server, Starters
from bot.runs.lifecycle import server_settings
from bot.runs.lifecycle.server_settings import AUTOMATIC, MODERATORS
from bot.runs.schedule.durations import format_duration
from bot.runs.schedule.tempos import TEMPOS
from bot.runs.schedule.times_of_day import format_times
from engine.language.installed import language_name
from engine.language.locales import Locale
from engine.language.messages import N_, NP_, _

_ASK = NP_("choice", "ask")


async def suggest_language_settings(interaction: Interaction, typed: str) -> Choices:
    automatic = matching_choices([(_("automatic"), AUTOMATIC)], typed)
    return [*automatic, *await suggest_languages(interaction, typed)][:MAX_CHOICES]


async def suggest_starters(interaction: Interaction, typed: str) -> Choices:
    return matching_choices(_starter_labels(interaction), typed)


@TRAIL_MOD.command(description=N_("See or change this server's settings."))
@app_commands.describe(
    channels=N_("Where runs may start: one or more #channels, or all."),
    starters=N_("Who may start a run: anyone, moderators, or a @role."),
    tempo=N_("What /trail start begins when it is given no tempo."),
    at=N_("When a daily run's turns close unless it says otherwise, such as 8pm. Or off."),
    timezone=N_("The zone of a run that names none, such as new york or UTC+2. Or off."),
    stalled_after=N_("How long a stuck run may go without a move, from 1 hour to 90 days."),
    auto_end=N_("End a stalled run this long after warning its channel, such as 1 day. Or off."),
    listed_as=N_("Join the weekly boards across servers, under this name. Or off."),
    own_words=N_("Whether hosts may name their crew, and crews write their own epitaphs."),
    language=N_("The language of new runs. Or automatic, to follow the server's in Discord."),
    units=N_("Miles or kilometres in new runs. Or automatic, to follow their language."),
)
@app_commands.choices(
    tempo=[Choice(name=tempo, value=tempo) for tempo in (_ASK, *TEMPOS)],
    own_words=[Choice(name=N_("on"), value="on"), Choice(name=N_("off"), value="off")],
    units=[Choice(name=N_("automatic"), value=AUTOMATIC), *UNIT_CHOICES],
)
@app_commands.autocomplete(
    timezone=suggest_zones, starters=suggest_starters, language=suggest_language_settings
)
async def settings(
    interaction: Interaction,
    channels: str | None = None,
    starters: str | None = None,
    tempo: Literal["ask", "campaign", "daily", "live"] | None = None,
    at: str | None = None,
    timezone: str | None = None,
    stalled_after: str | None = None,
    auto_end: str | None = None,
    listed_as: str | None = None,
    own_words: Literal["on", "off"] | None = None,
    language: str | None = None,
    units: str | None = None,
) -> None:
    async with responding(interaction) as responder:
        services, typed = responder.services, dict(iter(interaction.namespace))
        if starters:
            typed["starters"] = value_of(_starter_labels(interaction), starters)
        if language:
            typed["language"] = value_of([(_("automatic"), AUTOMATIC)], language)
        server = await server_settings.change_settings(services, responder.request, typed)
        locale = locale_choice(interaction).settle(services.games, server)
        await responder.show(_panel(server, locale, services.now()))


def _starter_labels(interaction: Interaction) -> list[tuple[str, str]]:
    """Return the label and the value of each choice. Roles with one name are told apart by id."""
    roles = interaction.guild.roles if interaction.guild else []
    uses = Counter("everyone" if role.is_default() else role.name for role in roles)
    named = [
        (f"@{role.name}" if uses[role.name] == 1 else f"{role.id} · @{role.name}", role.mention)
        for role in reversed(roles[1:])
    ]
    return [(_("anyone"), "anyone"), (_("moderators"), MODERATORS), *named]


def _panel(server: Server, locale: Locale, now: float) -> Layout:
    """`locale` is the one that a new run would have."""
    channels = " ".join(f"<#{channel}>" for channel in server.channels)
    tempo = tempo_name(server.tempo) if server.tempo else _("ask each time")
    zone = server.timezone and describe_zone(server.timezone, now)
    stalled_after = _("{duration} without a move", duration=format_duration(server.stalled_after))
    auto_end = _("only by a person")
    if server.auto_end:
        auto_end = _("{duration} after a warning", duration=format_duration(server.auto_end))
    listed_as = escape(server.listed_as or _("not listed"))
    own_words = _("on") if server.own_words else _("off")
    language = _chosen_or_automatic(language_name(locale.language), server.language)
    units = _chosen_or_automatic(_(UNIT_NAMES[locale.units]), server.units)
    rows = (
        ("channels", _("Runs start in"), channels or _("any channel")),
        ("starters", _("Started by"), _describe_starters(server.starters)),
        ("tempo", _("Default tempo"), tempo),
        ("at", _("Daily runs close at"), format_times(server.times)),
        ("timezone", _("Default time zone"), zone),
        ("stalled_after", _("Stalled after"), stalled_after),
        ("auto_end", _("Stalled runs are ended"), auto_end),
        ("listed_as", _("Name on the boards across servers"), listed_as),
        ("own_words", _("Crews name themselves and write epitaphs"), own_words),
        ("language", _("Language of new runs"), language),
        ("units", _("Units of new runs"), units),
    )
    not_set = _("not set")
    lines = [f"**{label}** `{option}`\n{value or not_set}" for option, label, value in rows]
    heading = _("This server's settings")
    hint = _(
        "Change one by giving its option to /trail-mod settings. "
        "Runs under way keep their clock and their language."
    )
    return layout(box(GREY, f"### {heading}", "\n".join(lines), small(hint)))


def _chosen_or_automatic(in_effect: str, setting: str | None) -> str:
    return in_effect if setting else _("automatic, now {value}", value=in_effect)


def _describe_starters(starters: Starters | None) -> str:
    if starters is None:
        return _("anyone")
    return f"<@&{starters.role_id}>" if starters.role_id else _("moderators")

"""The `language` and `units` options, and what Discord says about the language of a new run."""

from discord import Interaction
from discord.app_commands import Choice

from bot.chat.interactions.autocomplete import MAX_CHOICES, Choices
from bot.chat.interactions.handler import services_of
from bot.runs.lifecycle.locale_choice import LocaleChoice
from engine.language.installed import language_name
from engine.language.locales import SOURCE_LANGUAGE, Units, current_locale
from engine.language.messages import N_
from engine.locale_options import folded

UNIT_NAMES: dict[Units, str] = {"imperial": N_("imperial"), "metric": N_("metric")}
UNIT_CHOICES: Choices = [Choice(name=name, value=units) for units, name in UNIT_NAMES.items()]


async def suggest_languages(interaction: Interaction, typed: str) -> Choices:
    """Suggest languages by their own names. The reader's names for them find them too."""

    def matches(code: str) -> bool:
        readers = code, current_locale().language, SOURCE_LANGUAGE
        names = code, *(language_name(code, reader) for reader in readers)
        return any(folded(typed) in folded(name) for name in names)

    found = filter(matches, services_of(interaction).games.languages)
    return [Choice(name=language_name(code), value=code) for code in found][:MAX_CHOICES]


def locale_choice(
    interaction: Interaction, language: str | None = None, units: Units | None = None
) -> LocaleChoice:
    in_discord = interaction.guild_locale if interaction.guild_id else interaction.locale
    return LocaleChoice(language, units, in_discord.value if in_discord else None)

"""The locale in which a person is answered."""

import discord

from engine.language.installed import languages, nearest_language
from engine.language.locales import ENGLISH, Locale


def locale_of(interaction: discord.Interaction) -> Locale:
    """Return the person's own locale, else their server's, else English."""
    for offered in filter(None, (interaction.locale, interaction.guild_locale)):
        if language := nearest_language(offered.value, languages()):
            return Locale.of(language)
    return ENGLISH

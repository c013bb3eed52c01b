"""Translating the slash commands' descriptions and choices. Their names stay as they are."""

import discord
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.chat.ui.terms import CHOICE
from bot.chat.ui.text import utf16_length
from engine.language.installed import interface_catalogue, languages, nearest_language

MAX_LENGTH = 100
"""Discord refuses every command if one description or choice is longer than this."""

_CONTEXTS = {
    Location.command_description: (None,),
    Location.group_description: (None,),
    Location.parameter_description: (None,),
    Location.choice_name: (CHOICE, None),
}
"""The contexts under which each kind of text is looked up, in order."""


class CatalogueTranslator(Translator):
    def __init__(self) -> None:
        self._catalogues = {
            locale: interface_catalogue(language)
            for locale in discord.Locale
            if (language := nearest_language(locale.value, languages()))
        }

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        """Return the translation, or None to have Discord show the English."""
        if catalogue := self._catalogues.get(locale):
            for kind in _CONTEXTS.get(context.location, ()):
                if entry := catalogue.entries.get((kind, string.message)):
                    text = entry.forms[0].strip()
                    return text if utf16_length(text) <= MAX_LENGTH else None
        return None

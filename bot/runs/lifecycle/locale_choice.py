"""Choosing the language and the units of a new run."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.server import Server
from bot.runs.games.game_cache import GameCache
from bot.runs.games.translations import playable_language
from engine.language.installed import nearest_language
from engine.language.locales import SOURCE_LANGUAGE, Locale, Units
from engine.pack.source.parsing import Pack


class LocaleChoice(NamedTuple):
    """What the starter asked for. The server's settings, and then Discord, fill in the rest."""

    language: str | None = None
    units: Units | None = None
    discord_locale: str | None = None
    """Discord's locale for the server or, in a DM, for the player."""

    def language_in(self, server: Server | None, installed: Collection[str]) -> str:
        wishes = self.language, server.language if server else None, self.discord_locale
        found = (nearest_language(wish, installed) for wish in wishes if wish)
        return next(filter(None, found), SOURCE_LANGUAGE)

    def settle(self, games: GameCache, server: Server | None, pack: Pack | None = None) -> Locale:
        """Return the run's locale. A language that only other packs have gives way to English."""
        language = self.language_in(server, games.languages)
        language = playable_language(pack, language) if pack else language
        return Locale.of(language, self.units or (server.units if server else None))

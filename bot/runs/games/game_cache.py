"""The packs, games and states of runs, behind bounded caches. A state is rebuilt by replay."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.games.playthroughs import Playthrough
from bot.runs.games.translations import Folders, playable_locale
from bot.store.db.transaction import Transaction
from bot.store.queries import packs, turns
from engine.errors import BackseatError, SettingsError, quote, with_suggestion
from engine.language.installed import languages
from engine.language.locales import Locale
from engine.language.messages import _
from engine.locale_options import folded
from engine.pack.game import Game, Settings
from engine.pack.loading import installed_packs
from engine.pack.source.archive import archived_name, archived_versions, load_archived
from engine.pack.source.parsing import Pack, parse_pack
from engine.pack.translation.catalogues import translation_files
from engine.pack.translation.translation import translation_of
from engine.rules.intents import Intent
from engine.rules.play import play_turns
from engine.rules.saves import Save, write_save
from engine.rules.view import View, view

T = TypeVar("T")

CACHED_PACKS = 16
CACHED_NAMES = 10_000
CACHED_GAMES = 64
CACHED_RUNS = 1000

SECONDS_BETWEEN_YIELDS = 0.005
"""A replay lets the event loop run after the first turn that ends this long after its last rest."""


class DriftError(BackseatError):
    """A run does not replay to the state that was recorded for it."""


class Recording(NamedTuple):
    """Everything that is needed to rebuild a run's state at one turn, without the database."""

    run: Run
    turn: Turn
    game: Game
    intents: list[Intent]

    async def replay(self) -> Playthrough:
        run, turn = self.run, self.turn
        playthrough = Playthrough.begin(self.game, run.setup.seed, run.setup.memory)
        playthrough.narrator.retell(view(playthrough.state), [])
        rested_at = time.process_time()
        for events in play_turns(playthrough.state, self.intents):
            playthrough.narrator.retell(view(playthrough.state), events)
            if time.process_time() - rested_at > SECONDS_BETWEEN_YIELDS:
                await asyncio.sleep(0)
                rested_at = time.process_time()
        if playthrough.state.digest() != turn.digest:
            raise DriftError(
                _(
                    "Run {run} no longer replays to turn {turn} as it was recorded. "
                    "A moderator can end it, and keep its save, with /trail-mod end.",
                    run=run.id,
                    turn=turn.number,
                )
            )
        return playthrough


class _NotCachedError(Exception):
    """`working_copy` raises this to make `with_replays` replay a run outside the transaction."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording


class GameCache:
    def __init__(self, default: Pack, *others: Pack) -> None:
        self.default = default
        self.installed = {pack.content.name: pack for pack in (default, *others)}
        self.bundled = sorted(self.installed.keys() & installed_packs().keys())
        """The names of the installed packs that come with Backseat, and not from its operator."""
        self.folders: Folders = {
            name: pack.folder for name, pack in self.installed.items() if pack.folder
        }
        self._names: LRUCache[str, str] = LRUCache(CACHED_NAMES)
        self._packs: LRUCache[str, Pack] = LRUCache(CACHED_PACKS)
        self._games: LRUCache[tuple[str, Settings, Locale], Game] = LRUCache(CACHED_GAMES)
        self._runs: LRUCache[tuple[str, int], Playthrough] = LRUCache(CACHED_RUNS)

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The languages of the interface, with English first, and then those of only some packs."""
        of_packs = (code for pack in self.installed.values() for code in translation_files(pack))
        return tuple(dict.fromkeys((*languages(), *of_packs)))

    def named(self, typed: str) -> Pack:
        """Find an installed pack by its name, or by its title in any language."""
        for language in self.languages:
            for name, pack in self.installed.items():
                if folded(typed) in (name, folded(translation_of(pack, language).content.title)):
                    return pack
        problem = _("There is no pack {name}.", name=quote(typed))
        raise SettingsError(with_suggestion(problem, typed, self.installed))

    def trusted_hashes(self) -> set[str]:
        """Return the hashes of the packs that are installed, or that a release has carried."""
        return {*(pack.hash for pack in self.installed.values()), *archived_versions()}

    async def pack(self, db: Transaction, hash_start: str) -> Pack | None:
        """Find an installed, archived or pinned pack by its hash or the start of it."""
        for pack in self.installed.values():
            if pack.hash.startswith(hash_start):
                return pack
        if hash_start not in self._packs:
            # The archive is searched first, so that an imported pack whose hash starts the same
            # cannot take over a released version's share codes.
            found = load_archived(hash_start) or await _load_pinned_pack(db, hash_start)
            if found is None:
                return None
            # Any version of a pack is translated by the files of the installed one.
            folder = self.folders.get(found.content.name)
            self._packs[hash_start] = replace(found, folder=folder) if folder else found
        return self._packs[hash_start]

    async def name_of(self, db: Transaction, pack_hash: str) -> str | None:
        """Return the name that all versions of a pinned pack share, or None if it was imported.

        An imported pack can claim any name, so it is never taken for a version of another.
        """
        for name, installed in self.installed.items():
            if installed.hash == pack_hash:
                return name
        if known := archived_name(pack_hash) or self._names.get(pack_hash):
            return known
        if await packs.was_imported(db, pack_hash) or not (pack := await self.pack(db, pack_hash)):
            return None
        self._names[pack_hash] = pack.content.name
        return pack.content.name

    async def game(self, db: Transaction, run: Run) -> Game:
        pack = await self.pack(db, run.setup.pack_hash)
        assert pack, "a foreign key keeps every pinned pack"
        if (key := (pack.hash, settings_of(run), run.locale)) not in self._games:
            self._games[key] = Game(pack, settings_of(run), playable_locale(pack, run.locale))
        return self._games[key]

    async def with_replays(self, use_case: Callable[[], Awaitable[T]]) -> T:
        """Run a use case whose transaction calls `working_copy`.

        If the state is not cached, the transaction rolls back, the run is replayed while no lock
        is held, and the use case starts again.
        """
        while True:
            try:
                return await use_case()
            except _NotCachedError as miss:
                recording = miss.recording
            self._runs[_cache_key(recording.turn)] = await recording.replay()

    async def working_copy(self, db: Transaction, run: Run, turn: Turn) -> Playthrough:
        """Return a private copy of the run's state at its open turn. See `with_replays`."""
        if cached := self._runs.get(_cache_key(turn)):
            return cached.copy()
        raise _NotCachedError(await self.recording(db, run, turn))

    async def player_view(self, db: Transaction, run: Run) -> View:
        """Return what players may know at the run's latest turn. See `with_replays`."""
        return view((await self.working_copy(db, run, await turns.get(db, run.id, run.turn))).state)

    def advance(self, closed: Turn, opened: Turn, playthrough: Playthrough) -> None:
        """Replace a run's cached state. Call this only after the close has been committed."""
        self._runs.pop(_cache_key(closed), None)
        if playthrough.state.ending is None:
            self._runs[_cache_key(opened)] = playthrough

    async def recording(self, db: Transaction, run: Run, turn: Turn) -> Recording:
        return Recording(run, turn, await self.game(db, run), await turns.intents_of(db, run.id))

    async def save(self, db: Transaction, run: Run) -> bytes:
        """Write a save without replaying, so that even a run that has drifted can be kept."""
        digests = [turn.digest for turn in await turns.since(db, run.id, 1)]
        intents = await turns.intents_of(db, run.id)
        return write_save(Save(await self.game(db, run), run.setup.seed, intents, digests))


async def was_imported(db: Transaction, pack_hash: str) -> bool:
    """Return whether a pack came from somebody's save, and no release has carried it since."""
    return pack_hash not in archived_versions() and await packs.was_imported(db, pack_hash)


def settings_of(run: Run) -> Settings:
    return Settings(run.setup.family, run.setup.strategy, run.setup.leg_days)


def _cache_key(turn: Turn) -> tuple[str, int]:
    return turn.run_id, turn.number


async def _load_pinned_pack(db: Transaction, hash_start: str) -> Pack | None:
    """Load a pack from the copy that the database keeps for the runs that use it."""
    source = await packs.source_of(db, hash_start)
    return None if source is None else parse_pack(json.loads(source))

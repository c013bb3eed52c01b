"""The jobs that replay a whole save. They are slow, so they run in a worker process."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from bot.runs.games import bot_players, history
from bot.runs.games.history import History
from bot.runs.games.import_limits import require_small_pack
from bot.runs.games.translations import Folders, told_in
from bot.runs.refusals import RefusalError
from engine.errors import SaveError
from engine.language.locales import ENGLISH, Locale
from engine.language.messages import _, ngettext
from engine.rules.saves import Save, read_save

UndoTarget = Literal["turn", "town"]

MAX_IMPORTED_TURNS = 1000

_TOWN_PROMPTS = ("outfitting", "town")


class Rewind(NamedTuple):
    position: int
    """The place in the run's history, counted from 1, of the turn to ask again."""
    bot_votes: tuple[str, ...]


def read_import(
    data: bytes,
    trusted_packs: Collection[str],
    locale: Locale = ENGLISH,
    folders: Folders | None = None,
) -> History:
    """Check, replay and narrate a save that somebody has uploaded."""
    save = read_save(data)
    if (turns := len(save.digests)) > MAX_IMPORTED_TURNS:
        raise SaveError(
            ngettext(
                "That save has {count} turn. I import {limit}.",
                "That save has {count} turns. I import {limit}.",
                turns,
                limit=MAX_IMPORTED_TURNS,
            )
        )
    if save.game.pack.hash not in trusted_packs:
        require_small_pack(save.game)
    return history.retell(told_in(save, locale, folders))


def branch(
    data: bytes,
    target: UndoTarget,
    memory: str | None,
    bots: Sequence[str],
    locale: Locale,
    folders: Folders,
) -> History:
    """Return a finished run's history up to the turn that a copy of the run goes back to."""
    save = told_in(read_save(data), locale, folders)
    return history.retell(save, memory, bots, _position_of(save, target))


def rewind(data: bytes, target: UndoTarget, bots: Sequence[str], new_turn: int) -> Rewind:
    """Find the turn that an open run goes back to, and the bots' votes when it is asked again."""
    save = read_save(data)
    position = _position_of(save, target)
    *_earlier, (state, _events) = islice(save.turns(), position)
    return Rewind(position, bot_players.choose_votes(bots, new_turn, state))


def _position_of(save: Save, target: UndoTarget) -> int:
    """Return the position, from 1, of the last decided turn or of the last turn in a town."""
    *earlier, _open = (state.prompt and state.prompt.kind for state, _events in save.turns())
    if not earlier:
        raise RefusalError(_("Nothing has been decided yet, so there is nothing to undo."))
    towns = [position for position, kind in enumerate(earlier, start=1) if kind in _TOWN_PROMPTS]
    return len(earlier) if target == "turn" else max(towns, default=1)

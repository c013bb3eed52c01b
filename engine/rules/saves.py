"""Reading and writing saves. A save is one JSON file with a run and its whole pack."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from engine.errors import IllegalIntentError, PackError, SaveError, SettingsError
from engine.language.locales import Locale
from engine.language.messages import _
from engine.pack.diagnostics.problems import format_address, format_problems, validation_problems
from engine.pack.diagnostics.strict_json import JsonError, parse_object
from engine.pack.game import Game, Settings
from engine.pack.schema.base import Model
from engine.pack.source.parsing import parse_pack
from engine.rules import RULES_VERSION
from engine.rules.intents import Intent
from engine.rules.model.events import Event
from engine.rules.model.rng import SEED_LIMIT
from engine.rules.model.state import State
from engine.rules.play import play_turns, start

SAVE_FORMAT = 1
LARGEST_SAVE_BYTES = 8_000_000
MOST_INTENTS = 20_000
MOST_COMMAS = 250_000
"""Counting a file's commas limits its number of values before any of them is parsed."""


class _SaveFile(Model):
    backseat_save: Literal[1]
    rules: Annotated[int, Field(ge=1)]
    family: str
    strategy: str
    leg_days: int
    seed: Annotated[int, Field(ge=0, lt=SEED_LIMIT)]
    intents: tuple[Intent, ...] = Field(max_length=MOST_INTENTS, fail_fast=True)
    digests: tuple[str, ...] = Field(max_length=MOST_INTENTS + 1, fail_fast=True)
    pack_hash: str
    pack: dict[str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Save:
    """Everything that is needed to replay a run and to verify the replay."""

    game: Game
    seed: int
    intents: Sequence[Intent]
    digests: Sequence[str]
    """The state's digest at the start of the run and after each turn."""

    @classmethod
    def of(cls, state: State) -> "Save":
        """Return a save of the run. This replays the run to compute its digests."""
        replayed = start(state.game, state.seed)
        digests = [replayed.digest()]
        digests += [replayed.digest() for _events in play_turns(replayed, state.intents)]
        return cls(state.game, state.seed, tuple(state.intents), digests)

    def in_locale(self, locale: Locale, installed: Mapping[str, Path] | None = None) -> "Save":
        """Return the save with its game told in a locale.

        A save carries no translations. They are taken from the folder that `installed` gives for
        its pack's name, or else from the bundled pack of that name.
        """
        pack = self.game.pack
        if installed and (folder := installed.get(pack.content.name)):
            pack = replace(pack, folder=folder)
        return replace(self, game=Game(pack, self.game.settings, locale))

    def turns(self) -> Iterator[tuple[State, list[Event]]]:
        """Replay the run, and yield the state and its new events at the start and after each turn.

        The same `State` object is yielded every time. A move that is illegal, or a digest that does
        not match, raises `SaveError`.
        """
        state = start(self.game, self.seed)
        turn = 1
        self._check(state, turn)
        yield state, []
        try:
            for events in play_turns(state, self.intents):
                turn += 1
                self._check(state, turn)
                yield state, events
        except IllegalIntentError as error:
            raise _with_detail(
                _("The save has an illegal move on turn {turn}.", turn=turn), error
            ) from None
        if turn != len(self.digests):
            raise SaveError(
                _(
                    "The save's moves stop at turn {turn} of {last}.",
                    turn=turn,
                    last=len(self.digests),
                )
            )

    def _check(self, state: State, turn: int) -> None:
        if turn > len(self.digests) or self.digests[turn - 1] != state.digest():
            raise SaveError(
                _("The save has been edited: turn {turn} does not replay as recorded.", turn=turn)
            )


def write_save(save: Save) -> bytes:
    """Return the contents of the save file."""
    game = save.game
    document = {
        "backseat_save": SAVE_FORMAT,
        "rules": RULES_VERSION,
        "family": game.family,
        "strategy": game.strategy,
        "leg_days": game.leg_days,
        "seed": str(save.seed),  # The seed is text because JavaScript would round a 64-bit number.
        "intents": save.intents,
        "digests": save.digests,
        "pack_hash": game.pack.hash,
        "pack": game.pack.files(),
    }
    fields = (f'"{key}": {json.dumps(value)}' for key, value in document.items())
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def read_save(data: bytes) -> Save:
    """Parse an untrusted save file and check its shape and pack, or raise `SaveError`.

    The moves are not checked until `Save.turns` replays them.
    """
    file = _parse(data)
    try:
        pack = parse_pack(file.pack)
        game = Game(pack, Settings(file.family, file.strategy, file.leg_days))
    except (PackError, SettingsError) as error:
        raise _with_detail(_("The save is damaged."), error) from None
    if pack.hash != file.pack_hash:
        raise SaveError(_("The save has been edited: its pack does not match its pack_hash."))
    return Save(game, file.seed, file.intents, file.digests)


def _parse(data: bytes) -> _SaveFile:
    if len(data) > LARGEST_SAVE_BYTES:
        raise SaveError(
            _("This is not a save: it is over {limit} bytes.", limit=LARGEST_SAVE_BYTES)
        )
    if not data.strip():
        raise SaveError(_("The save is damaged. It is empty."))
    if data.count(b",") > MOST_COMMAS:
        raise SaveError(
            _("This is not a save: it holds far more values than any run and its pack.")
        )
    try:
        document = parse_object(data)
    except JsonError as error:
        raise _with_detail(_("The save is damaged."), error) from None
    if "backseat_save" not in document:
        raise SaveError(_('This is not a Backseat save: it has no "backseat_save" field.'))
    for field, newest in (("backseat_save", SAVE_FORMAT), ("rules", RULES_VERSION)):
        if isinstance(version := document.get(field), int) and version > newest:
            raise SaveError(_("The save was made by a newer Backseat. Upgrade to open it."))
    try:
        return TypeAdapter(_SaveFile).validate_python(document)
    except ValidationError as error:
        problems = (
            f"{format_address(path)}: {cause}" for path, cause in validation_problems(error)
        )
        raise SaveError(f"{_('The save is damaged:')}\n{format_problems(problems)}") from None


def _with_detail(sentence: str, cause: Exception) -> SaveError:
    """Add the cause, which names a part of the file for its author, and so is in English."""
    return SaveError(f"{sentence} {cause}")

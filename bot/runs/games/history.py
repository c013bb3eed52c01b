"""The turns that a new run is created with."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bot.model.run import GameSetup
from bot.runs.games import bot_players
from bot.runs.games.playthroughs import NarratedTurn, Playthrough
from engine.pack.game import Game
from engine.pack.source.parsing import Pack
from engine.rules import RULES_VERSION
from engine.rules.intents import Intent
from engine.rules.saves import Save


@dataclass(frozen=True, slots=True)
class History:
    pack: Pack
    setup: GameSetup
    turns: list[NarratedTurn]
    decided: list[list[Intent]]
    """What was decided on each turn but the last."""
    finished: bool
    bot_votes: tuple[str, ...]
    """The seated bots' votes on the last turn."""


def begin(game: Game, seed: int, memory: str | None, bots: Sequence[str] = ()) -> History:
    """Return the history of a run that has only its first turn."""
    playthrough = Playthrough.begin(game, seed, memory)
    return _history(playthrough, memory, [playthrough.narrate()], [], bots)


def retell(
    save: Save, memory: str | None = None, bots: Sequence[str] = (), length: int | None = None
) -> History:
    """Replay and narrate a save, or its first `length` turns, checking each against its digest."""
    playthrough = Playthrough.begin(save.game, save.seed, memory)
    turns, decided, intents_seen = [], [], 0
    for playthrough.state, events in islice(save.turns(), length):
        if intents := playthrough.state.intents[intents_seen:]:
            intents_seen += len(intents)
            decided.append(intents)
        turns.append(playthrough.narrate(events))
    return _history(playthrough, memory, turns, decided, bots)


def _history(
    playthrough: Playthrough,
    memory: str | None,
    turns: list[NarratedTurn],
    decided: list[list[Intent]],
    bots: Sequence[str],
) -> History:
    state, game = playthrough.state, playthrough.state.game
    settings = game.family, game.strategy, game.leg_days
    setup = GameSetup(game.pack.hash, RULES_VERSION, *settings, state.seed, memory, *game.locale)
    votes = bot_players.choose_votes(bots, len(turns), state)
    return History(game.pack, setup, turns, decided, state.ending is not None, votes)

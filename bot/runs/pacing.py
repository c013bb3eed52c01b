"""The turn clock: tempos, quorum and deadlines."""

import math
import re
from dataclasses import dataclass, replace

from bot.runs.durations import DAY, HOUR, MINUTE, read_duration, spell_duration
from bot.store.records import Run, Tempo, Turn
from engine.errors import SettingsError, quote

SHORTEST_TURN, LONGEST_TURN = 10, 7 * DAY
LARGEST_QUORUM = 9999
STALLED_AFTER = 3 * DAY
LONGEST_REOPENING = 15 * MINUTE

_QUORUM_WORDS = {
    "all": "all",
    "everyone": "all",
    "everybody": "all",
    "majority": "majority",
    "most": "majority",
    "off": "off",
    "none": "off",
    "no": "off",
}


@dataclass(frozen=True, slots=True)
class Pacing:
    tempo: Tempo
    every: int
    quorum: str
    min_open: int
    gathers: bool = False


CAMPAIGN = Pacing("campaign", every=12 * HOUR, quorum="all", min_open=2 * HOUR)
LIVE = Pacing("live", every=90, quorum="all", min_open=10)
GAME_NIGHT = replace(LIVE, gathers=True)
SOLO = Pacing("solo", every=0, quorum="all", min_open=0)


@dataclass(frozen=True, slots=True)
class Overrides:
    every: int | None = None
    quorum: str | None = None
    min_open: int | None = None

    @classmethod
    def read(cls, every: str | None, quorum: str | None, min_open: str | None) -> "Overrides":
        return cls(
            None if every is None else _read_span("every", every, SHORTEST_TURN),
            None if quorum is None else _read_quorum(quorum),
            None if min_open is None else _read_span("min_open", min_open, 0),
        )

    def over(self, pacing: Pacing) -> Pacing:
        return replace(
            pacing,
            every=self.every or pacing.every,
            quorum=self.quorum or pacing.quorum,
            min_open=pacing.min_open if self.min_open is None else self.min_open,
        )


def pacing_of(run: Run) -> Pacing:
    return Pacing(run.tempo, run.every, run.quorum, run.min_open, run.gathers)


def votes_needed(run: Run, active: int) -> int | None:
    """How many votes close the open turn early, or `None` if none do."""
    if run.quorum == "off" or (run.gathers and run.turn == 1):
        return None
    if run.quorum == "all":
        return max(active, 1)
    return active // 2 + 1 if run.quorum == "majority" else int(run.quorum)


def has_quorum(run: Run, votes: int, active: int) -> bool:
    needed = votes_needed(run, active)
    return needed is not None and votes >= needed


def next_deadline(run: Run, now: float) -> float | None:
    """For a turn whose clock starts now: the first grid time at least half a period away."""
    if run.solo:
        return None
    if run.tempo == "live" or run.grid_origin is None:
        return now + run.every
    periods = math.ceil((now + run.every / 2 - run.grid_origin) / run.every)
    return run.grid_origin + periods * run.every


def due_time(run: Run, turn: Turn, quorate: bool, now: float) -> float | None:
    """When the turn should close as things stand. Its clock starts when it is delivered."""
    if run.solo:
        return now if quorate else None
    if turn.opened_at is None or turn.deadline is None:
        return None
    return min(turn.deadline, turn.opened_at + run.min_open) if quorate else turn.deadline


def reopening(run: Run) -> int:
    """How long a turn that fell due during an outage stays open after it."""
    return min(run.every, LONGEST_REOPENING)


def is_stalled(run: Run, turn: Turn, now: float) -> bool:
    stuck = turn.parked or run.unreachable is not None
    return stuck and now - run.last_move_at >= STALLED_AFTER


def _read_span(option: str, typed: str, shortest: int) -> int:
    seconds = read_duration(option, typed)
    if not shortest <= seconds <= LONGEST_TURN:
        allowed = f"{spell_duration(shortest)} to {spell_duration(LONGEST_TURN)}"
        raise SettingsError(f"{option}: {quote(typed)} is out of range. It takes {allowed}.")
    return seconds


def _read_quorum(typed: str) -> str:
    text = typed.strip().lower()
    number = re.fullmatch(r"([0-9]{1,9})( ?(vote|voter|player)s?| people)?", text)
    if number and 1 <= int(number[1]) <= LARGEST_QUORUM:
        return str(int(number[1]))
    if text not in _QUORUM_WORDS:
        raise SettingsError(
            f"quorum: {quote(typed)} is not one. "
            f"It takes all, majority, off, or a number of votes from 1 to {LARGEST_QUORUM}."
        )
    return _QUORUM_WORDS[text]

"""The limit on each person's clicks and commands. A first vote on a turn is exempt."""

from cachetools import LRUCache

from bot.runs.refusals import RefusalError
from bot.runs.schedule.durations import format_duration
from engine.language.messages import _

MAX_REQUESTS, WINDOW_SECONDS = 60, 30
TRACKED_PEOPLE = 10_000


class TooFastError(RefusalError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "That is over {limit} clicks and commands in {duration}, so wait a moment. "
                "Your first vote on a turn always counts.",
                limit=MAX_REQUESTS,
                duration=format_duration(WINDOW_SECONDS),
            )
        )


class RateLimiter:
    def __init__(self) -> None:
        self._windows: LRUCache[int, tuple[float, int]] = LRUCache(TRACKED_PEOPLE)

    def count(self, player_id: int, now: float) -> None:
        """Count one request, or raise `TooFastError` if the person has reached the limit."""
        window_start, requests = self._windows.get(player_id, (now, 0))
        if not 0 <= now - window_start < WINDOW_SECONDS:
            window_start, requests = now, 0
        if requests >= MAX_REQUESTS:
            raise TooFastError
        self._windows[player_id] = window_start, requests + 1

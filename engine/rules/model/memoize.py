"""Caches for results that depend on a game, which free those results when the game is freed.

`functools.lru_cache` holds on to its arguments, so it would keep every imported pack in memory.
"""

import weakref
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

from engine.pack.game import Game

F = TypeVar("F", bound=Callable[..., Any])
V = TypeVar("V")


class GameCache(Generic[V]):
    """The cache is emptied after `limit` results, counted over all games.

    Its size therefore does not grow with the number of games. A result must not be None, and must
    not refer to its game, or the game is never freed.
    """

    def __init__(self, limit: int) -> None:
        self._limit, self._stored = limit, 0
        # A `WeakKeyDictionary` would be too slow for the day's rates.
        self._by_game: dict[object, dict[Hashable, V]] = {}

    def results(self, game: Game) -> dict[Hashable, V]:
        """Return the game's results, which stay in the same dictionary. Add to them with `put`."""
        results = self._by_game.get(game.cache_key)
        if results is None:
            weakref.finalize(game, self._by_game.pop, game.cache_key, None)
            results = self._by_game.setdefault(game.cache_key, {})
        return results

    def get(self, game: Game, key: Hashable) -> V | None:
        results = self._by_game.get(game.cache_key)
        return None if results is None else results.get(key)

    def put(self, game: Game, key: Hashable, result: V) -> V:
        """Store the result, and return it."""
        if self._stored >= self._limit:
            self._stored = 0
            for results in self._by_game.copy().values():
                results.clear()
        self._stored += 1
        self.results(game)[key] = result
        return result


def memoize_per_game(limit: int) -> Callable[[F], F]:
    """Cache a function that takes a game and then other hashable, positional arguments."""

    def decorate(function: F) -> F:
        cache: GameCache[Any] = GameCache(limit)

        @wraps(function)
        def memoized(game: Game, *arguments: Hashable) -> Any:
            result = cache.get(game, arguments)
            if result is None:
                return cache.put(game, arguments, function(game, *arguments))
            return result

        return cast(F, memoized)

    return decorate

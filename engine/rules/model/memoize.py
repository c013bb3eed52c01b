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
        # The key is the game's id, because a `WeakKeyDictionary` is too slow for the day's rates.
        self._by_game: dict[int, dict[Hashable, V]] = {}

    def get(self, game: Game, key: Hashable) -> V | None:
        results = self._by_game.get(id(game))
        return results.get(key) if results else None

    def put(self, game: Game, key: Hashable, result: V) -> None:
        self.count_one_more()
        if id(game) not in self._by_game:
            weakref.finalize(game, self._by_game.pop, id(game), None)
        self._by_game.setdefault(id(game), {})[key] = result

    def count_one_more(self) -> None:
        """Count a new result, or the growth of one that is stored, towards the limit."""
        if self._stored >= self._limit:
            self._stored = 0
            for results in self._by_game.copy().values():
                results.clear()
        self._stored += 1


def memoize_per_game(limit: int) -> Callable[[F], F]:
    """Cache a function that takes a game and then other hashable, positional arguments."""

    def decorate(function: F) -> F:
        cache: GameCache[Any] = GameCache(limit)

        @wraps(function)
        def memoized(game: Game, *arguments: Hashable) -> Any:
            result = cache.get(game, arguments)
            if result is None:
                result = function(game, *arguments)
                cache.put(game, arguments, result)
            return result

        return cast(F, memoized)

    return decorate

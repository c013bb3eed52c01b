"""The one router that takes every component click."""

import re
from collections.abc import Awaitable, Callable

from bot.chat import actions, ids
from bot.chat.exchange import Exchange
from bot.chat.layouts.guides import CHOICES
from bot.runs.refusals import RefusalError
from engine.rules.intents import Setting

_RUN, _NUMBER, _ID = r"(\w{1,32})", r"([0-9]{1,9})", r"(\w{1,32})"


async def _vote(exchange: Exchange, run_id: str, turn: str, option: str) -> None:
    await actions.vote(exchange, option, run_id, int(turn))


async def _standing(exchange: Exchange, setting: Setting, run_id: str, choice: str) -> None:
    await actions.vote_standing(exchange, setting, choice, run_id)


async def _journal(exchange: Exchange, run_id: str, page: str) -> None:
    await actions.show_journal(exchange, int(page), run_id)


async def _start(exchange: Exchange, *parts: str) -> None:
    choice, road, overrides = ids.read_start_id(*parts)
    await actions.start(exchange, road, overrides.over(CHOICES[choice]))


_ROUTES: dict[str, Callable[..., Awaitable[None]]] = {
    f"{ids.VOTE}:{_RUN}:{_NUMBER}:{_ID}": _vote,
    f"(pace|diet):{_RUN}:{_ID}": _standing,
    f"{ids.SETTINGS}:{_RUN}": actions.show_settings,
    f"{ids.CATCH_UP}:{_RUN}": actions.catch_up,
    f"{ids.STATUS}:{_RUN}": actions.show_turn,
    f"{ids.JOURNAL}:{_RUN}:{_NUMBER}": _journal,
    f"{ids.REMATCH}:{_RUN}": actions.rematch,
    ids.START_PATTERN: _start,
}


async def route(exchange: Exchange, custom_id: str) -> None:
    for pattern, handler in _ROUTES.items():
        if match := re.fullmatch(pattern, custom_id):
            await handler(exchange, *match.groups())
            return
    raise RefusalError("I do not know that button. /trail status shows the open turn.")

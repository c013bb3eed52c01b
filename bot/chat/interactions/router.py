"""Routing each button click and submitted form to the handler of its custom id."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.chat.interactions.permissions import require_moderators_panel
from bot.chat.interactions.responder import Responder
from bot.chat.ui.custom_ids import CustomId
from bot.runs.refusals import RefusalError
from engine.language.messages import _

Id = TypeVar("Id", bound=CustomId)
ClickHandler = Callable[[Responder, Id], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Route:
    handler: ClickHandler[Any]
    moderators_only: bool
    rate_limited: bool


ROUTES: dict[type[CustomId], Route] = {}
_KINDS_BY_FIRST_WORD: dict[str, list[type[CustomId]]] = {}


def on_click(
    kind: type[Id], *, moderators_only: bool = False, rate_limited: bool = True
) -> Callable[[ClickHandler[Id]], ClickHandler[Id]]:
    """Register the function as the handler of every button or form with this kind of id."""

    def register(handler: ClickHandler[Id]) -> ClickHandler[Id]:
        if taken := next((other for other in ROUTES if other.prefix == kind.prefix), None):
            raise TypeError(f"{kind.__name__} has the same prefix as {taken.__name__}.")
        ROUTES[kind] = Route(handler, moderators_only, rate_limited)
        _KINDS_BY_FIRST_WORD.setdefault(kind.prefix.partition(":")[0], []).append(kind)
        return handler

    return register


def parse(custom_id: str) -> CustomId | None:
    for kind in _KINDS_BY_FIRST_WORD.get(custom_id.partition(":")[0], ()):
        if parsed := kind.parse(custom_id):
            return parsed
    return None


async def route(responder: Responder, custom_id: str) -> None:
    """Apply the rate limit and the moderator check, and then call the button's handler."""
    clicked, services = parse(custom_id), responder.services
    if clicked is None or ROUTES[type(clicked)].rate_limited:
        services.rate_limiter.count(responder.request.player_id, services.now())
    if clicked is None:
        raise RefusalError(_("I do not know that button. /trail status shows the open turn."))
    found = ROUTES[type(clicked)]
    if found.moderators_only:
        require_moderators_panel(responder.interaction, custom_id)
    await found.handler(responder, clicked)

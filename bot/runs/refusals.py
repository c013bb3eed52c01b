"""The errors that refuse a request. Nothing is changed when one of them is raised."""

from bot.model.run import Run
from bot.model.turn import Turn
from engine.errors import BackseatError
from engine.language.messages import _


class RefusalError(BackseatError):
    """The request is understood but not allowed. The message is shown to its sender."""


class NoRunError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("No run is under way here. Begin one with /trail start."))


class DuplicateInteractionError(RefusalError):
    """Discord delivered the same interaction a second time."""

    def __init__(self) -> None:
        super().__init__(_("That arrived twice. It was counted once."))


class SeeOpenTurnError(RefusalError):
    """The request is refused, and the reply should point its sender to the open turn."""

    def __init__(self, message: str, run: Run, turn: Turn) -> None:
        super().__init__(message)
        self.run = run
        self.turn = turn


class InLobbyError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("The run is still in its lobby. Join it, and the host will start it."))


class WrongChannelError(RefusalError):
    """A refusal whose remedy is another channel, which the reply should link to."""

    def __init__(self, message: str, allowed: tuple[int, ...]) -> None:
        super().__init__(message)
        self.allowed = allowed


class ExcludedError(RefusalError):
    def __init__(self) -> None:
        super().__init__(_("This server's moderators have excluded you from its runs."))

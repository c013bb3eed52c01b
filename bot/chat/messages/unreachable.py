"""Why a run's channel cannot be posted in. The cause is stored in English."""

from bot.chat.ui.stored_text import message_behind
from bot.chat.ui.text import escape
from bot.model.run import Run
from engine.language.messages import N_, _
from engine.language.placeholders import fill

_CAUSE_BY_ERROR_CODE = {
    10003: N_("the channel is gone."),
    50001: N_(
        "I cannot see it. An admin can give me View Channel, or mention me in a private thread."
    ),
    50013: N_("I lack permission. An admin can give me Send Messages."),
    50007: N_("your DMs are closed to me."),
    50278: N_("we no longer share a server."),
    160005: N_("the thread is locked."),
    200000: N_("AutoMod blocks my messages."),
}
_OTHER_CAUSE = N_("Discord answers {status}, {code}.")


def cause_to_store(status: int, code: int) -> str:
    cause = _CAUSE_BY_ERROR_CODE.get(code, _OTHER_CAUSE)
    return fill(cause, {"status": str(status), "code": str(code)})


def unreachable_notice(run: Run) -> str | None:
    if not run.unreachable:
        return None
    message, values = message_behind(run.unreachable, [_OTHER_CAUSE])
    cause = escape(_(message, **values))
    return "⚠ " + _("I cannot post in this channel: {cause}", cause=cause)

"""Logs: one structured line an event, on stderr."""

import logging
import sys
from collections.abc import Iterable

import structlog
from prometheus_client import Counter
from structlog.typing import EventDict, Processor, WrappedLogger

from bot.ops.redaction import Redactor

_EVENTS = Counter("backseat_log_events", "Lines that were logged, by level.", ["level"])


def configure_logs(secrets: Iterable[str] = (), as_json: bool = False) -> None:
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        # Plain tracebacks, because richer ones print local variables: the token, or a live seed.
        structlog.processors.format_exc_info,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    console = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
    )
    render = structlog.processors.JSONRenderer() if as_json else console
    redact = Redactor(secrets)

    def finish(logger: WrappedLogger, method: str, event: EventDict) -> str:
        _EVENTS.labels(event["level"]).inc()
        # Values go as text, so that hiding one leaves a JSON line well formed.
        fields = {key: str(value) for key, value in event.items()}
        return redact(str(render(logger, method, fields)))

    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(finish, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    # Voice is never used, so its missing libraries are no fault.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
    # A sweep that is skipped because the last is still running is no fault.
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A gateway that is out of reach is retried for ever. Each try needs only its cause."""
    if record.exc_info and isinstance(error := record.exc_info[1], OSError):
        remedy = "Check the network, and BACKSEAT_DISCORD_GATEWAY_URL if it is set."
        record.msg, record.args = f"{record.getMessage()} ({error}) {remedy}", ()
        record.exc_info = None
    return True

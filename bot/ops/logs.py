"""Logs: one structured line an event, on stderr."""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure_logs() -> None:
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    # Plain tracebacks, because richer ones print local variables: the token, or a live seed.
    renderer = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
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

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

"""The Jinja2 environment for the HTML pages that commands write, and helpers for them."""

import base64

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.language.messages import _, ngettext, pgettext


def data_url(data: bytes, media_type: str) -> str:
    """Return a URL that holds the data itself, so that a page needs no other file."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


# Packs and saves are untrusted, so every value is escaped unless a template marks it `safe`.
environment = Environment(
    loader=PackageLoader("bot.cli", "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
# These return plain text, so a translation is escaped like any other value.
environment.globals.update(_=_, ngettext=ngettext, pgettext=pgettext)

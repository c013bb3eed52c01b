"""Making the slash commands that a text names clickable. A mention needs the command's id."""

import re
from collections.abc import Mapping

_COMMAND = re.compile(r"(?<![\w<])(`?)/(trail(?:-mod)?(?: save| me)? \w+)\1")
_ids: dict[str, int] = {}


def remember(ids: Mapping[str, int]) -> None:
    """Take the id under which Discord holds each command, by the command's whole name."""
    _ids.clear()
    _ids.update(ids)


def with_mentions(text: str, limit: int) -> str:
    """Return the text with its commands as mentions, or as it is if it would outgrow `limit`."""
    if "/trail" not in text:
        return text
    linked = _COMMAND.sub(_mention, text)
    return linked if len(linked) <= limit else text


def _mention(found: re.Match[str]) -> str:
    name = found[2]
    return f"</{name}:{_ids[name]}>" if name in _ids else found[0]

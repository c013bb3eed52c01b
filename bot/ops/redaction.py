"""Taking secrets out of a finished log line, whichever library put them there."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote

HIDDEN = "[hidden]"

_SECRETS_BY_SHAPE = re.compile(
    r"""
      (?P<seed> \bseed [\\'"]* \s* [=:] \s* [\\'"]* ) [0-9]+
    | (?P<interaction_token> /(?:interactions|webhooks)/[0-9]+/ ) [\w.-]+
    | (?P<postgres_row> Failing\ row\ contains\ ) \( .* \)
    """,
    re.VERBOSE,
)


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        spellings = {
            spelling
            for secret in secrets
            for quoted in (secret, repr(secret)[1:-1], quote(secret, safe=""))
            for spelling in (quoted, json.dumps(quoted)[1:-1])
        }
        self._spellings = sorted(spellings, key=len, reverse=True)

    def __call__(self, line: str) -> str:
        for spelling in self._spellings:
            line = line.replace(spelling, HIDDEN)
        return _SECRETS_BY_SHAPE.sub(lambda found: found[found.lastindex or 0] + HIDDEN, line)

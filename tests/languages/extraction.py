"""Finds the interface's messages in the source.

Python is read from its syntax tree, because Babel's own reader misses the calls within an f-string
before Python 3.12.
"""

import ast
from itertools import takewhile
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[2]
PACKAGES = ("engine", "bot")
TEMPLATES = "**/templates/replay/**.html"
KEYWORDS = {
    "_": (1,),
    "N_": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "NP_": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
    "NPN_": ((1, "c"), 2, 3),
}
COMMENT_TAG = "Translators:"


def extract(root=ROOT):
    """Return a template of every message."""
    template = Catalog(project="Backseat", header_comment="", fuzzy=False)
    methods = [("**.py", _python_messages), (TEMPLATES, "jinja2.ext:babel_extract")]
    options = {TEMPLATES: {"silent": "false"}}
    for package in PACKAGES:
        found = extract_from_dir(
            root / package, methods, options, KEYWORDS, [COMMENT_TAG], strip_comment_tags=True
        )
        for file, _line, message, comments, context in found:
            location = (f"{package}/{Path(file).as_posix()}", None)
            template.add(message, locations=[location], auto_comments=comments, context=context)
    return template


def gettext_calls(tree):
    """Return the calls whose message is written out, in the order of the source."""
    calls = (
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KEYWORDS
    )
    written = (call for call in calls if all(texts_of(call)))
    return sorted(written, key=lambda call: (call.lineno, call.col_offset))


def texts_of(call):
    """Return a call's context and message. Each is None if it is not a literal."""
    arguments = call.args[: len(KEYWORDS[call.func.id])]
    return [each.value if isinstance(each, ast.Constant) else None for each in arguments]


def _python_messages(file, _keywords, _comment_tags, options):
    source = file.read().decode()
    if "engine.language" not in source:
        return
    lines = [line.strip() for line in source.split("\n")]
    for call in gettext_calls(ast.parse(source)):
        above = takewhile(lambda line: line.startswith("#"), reversed(lines[: call.lineno - 1]))
        comment = " ".join(line.removeprefix("# ") for line in reversed(list(above)))
        comments = [comment] if comment.startswith(COMMENT_TAG) else []
        yield call.lineno, call.func.id, tuple(texts_of(call)), comments

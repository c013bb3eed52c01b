"""Reading and updating gettext's `.po` files."""

import re
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

SUFFIX = ".po"
MAX_BYTES = 8_000_000
HEADER_LINE = 1
COUNTS = range(200)
"""The plural forms of these counts tell all the others, which repeat with each hundred."""

_LINE = re.compile(
    r'\s*(#.*|((msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\]) \s*)?"[^"\\]*(\\.[^"\\]*)*")?\s*'
)
_TOO_MANY_FORMS = re.compile(r"Plural-Forms:\s*nplurals\s*=\s*\d\d")
_NOT_A_LINE = (
    'It is not a comment, or a keyword and "text". A quote within the text is written \\".'
)


class DamagedFileError(ValueError):
    """A `.po` file cannot be read. The message gives its path, the line and the cause."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")


def read_po_file(path: Path, language: str) -> Catalog:
    lines = re.split(r"\r\n?|\n", _read_text(path))
    # Babel reads a string that lacks its closing quote as if it had one.
    for number, line in enumerate(lines, start=1):
        if not _LINE.fullmatch(line):
            raise DamagedFileError(path, number, _NOT_A_LINE)
        if _TOO_MANY_FORMS.search(line):
            raise DamagedFileError(path, number, "No language has so many plural forms.")
    try:
        return read_po(lines, locale=language, abort_invalid=True)
    except PoFileError as error:
        cause = str(error).removesuffix(f" on {error.lineno}")
        raise DamagedFileError(path, error.lineno + 1, f"The entry is damaged: {cause}.") from None
    except (ValueError, LookupError) as error:
        raise DamagedFileError(path, HEADER_LINE, f"The header is damaged: {error}.") from None


def updated_po_file(path: Path, language: str, template: Catalog) -> bytes:
    """Return the file with the template's messages, keeping every translation that it has.

    A translation whose English has changed is marked as fuzzy, and one whose English is gone is
    kept as a comment. The file need not exist yet.
    """
    catalog = read_po_file(path, language) if path.exists() else _new_catalog(language, template)
    retired = dict(catalog.obsolete)
    for key, message in retired.items():
        if template.get(message.id, message.context) and not catalog.get(
            message.id, message.context
        ):
            catalog[message.id] = message
            del catalog.obsolete[key]
    catalog.update(template, update_creation_date=False)
    catalog.obsolete = {key: old for key, old in catalog.obsolete.items() if any(old.string or "")}
    return po_file_contents(catalog)


def po_file_contents(catalog: Catalog) -> bytes:
    # Babel takes our placeholders for Python's, and editors would then refuse `{who:o|a}`.
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}
    catalog.charset = "utf-8"
    write_po(contents := BytesIO(), catalog, width=0)
    return contents.getvalue()


def _new_catalog(language: str, template: Catalog) -> Catalog:
    catalog = Catalog(language, project=template.project, header_comment="", fuzzy=False)
    # Some languages have a form for whole millions, which no message here ever needs.
    form = c2py(catalog.plural_expr)
    if all((form(count) == form(1)) == (count == 1) for count in COUNTS) and (
        len(set(map(form, COUNTS))) == 2
    ):
        catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    return catalog


def _read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise DamagedFileError(path, None, "It is not a plain file.")
        if path.stat().st_size > MAX_BYTES:
            raise DamagedFileError(path, None, f"It is over {MAX_BYTES:,} bytes.")
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise DamagedFileError(path, None, f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DamagedFileError(path, line, "It is not UTF-8. Save it as UTF-8.") from None

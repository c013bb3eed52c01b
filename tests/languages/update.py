"""`make catalogues`: writes the interface's template, and brings each language's file up to date.

Each argument names a language to add.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

from engine.language import installed
from engine.language.po_files import SUFFIX, po_file_contents, updated_po_file

ROOT = Path(__file__).parents[2]
TEMPLATE = installed.FOLDER / "backseat.pot"
PACKAGES = ("engine", "bot")
METHODS = [("**.py", "python"), ("**/templates/replay/**.html", "jinja2.ext:babel_extract")]
KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "NP_": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
    "NPN_": ((1, "c"), 2, 3),
}
COMMENT_TAG = "Translators:"


def extract():
    """Return a template of every message in the source."""
    template = Catalog(project="Backseat", header_comment="", fuzzy=False)
    options = {METHODS[1][0]: {"silent": "false"}}
    for package in PACKAGES:
        found = extract_from_dir(
            ROOT / package, METHODS, options, KEYWORDS, [COMMENT_TAG], strip_comment_tags=True
        )
        for file, _line, message, comments, context in found:
            location = (f"{package}/{Path(file).as_posix()}", None)
            template.add(message, locations=[location], auto_comments=comments, context=context)
    return template


def main(new_languages):
    template, files = extract(), installed.catalogue_files(installed.FOLDER)
    for typed in new_languages:
        code = installed.language_code(typed) or sys.exit(f'"{typed}" is not a language code.')
        files.setdefault(code, installed.FOLDER / f"{code}{SUFFIX}")
    TEMPLATE.write_bytes(po_file_contents(template))
    for code, path in files.items():
        path.write_bytes(updated_po_file(path, code, template))
        print(f"Updated {path}")


if __name__ == "__main__":
    main(sys.argv[1:])

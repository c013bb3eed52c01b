"""`make catalogues`: writes the interface's template, and brings each language's file up to date.

Each argument names a language to add.
"""

import sys

from engine.language import installed
from engine.language.po_files import SUFFIX, po_file_contents, updated_po_file
from tests.languages.extraction import extract

TEMPLATE = installed.FOLDER / "backseat.pot"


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

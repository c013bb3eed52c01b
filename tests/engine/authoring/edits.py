"""Ways to edit a sample pack, and to list what `pack check` then finds."""

from engine.authoring.checks.checking import find_problems
from engine.pack.source.folders import FolderContents
from tests.games import put

GONE = object()


def files_after(pack, edits):
    """Each key is a path within pack.json. `GONE` removes a field, and "+" adds to a list."""
    files = pack.files()
    for path, value in edits.items():
        *steps, last = path.split()
        parent = files["pack.json"]
        for step in steps:
            parent = parent[int(step) if isinstance(parent, list) else step]
        if last == "+":
            parent += value
        elif value is GONE:
            del parent[int(last) if isinstance(parent, list) else last]
        else:
            put(last, value)(parent)
    return files


def problems_after(pack, edits):
    found = find_problems(FolderContents(documents=files_after(pack, edits)))
    return [f"{problem.field}: {problem.cause}" for problem in found]


def scene(name, *outcomes, **fields):
    options = [
        {"id": f"o{n}", "label": "Go", "outcome": {"text": "You go."} | outcome}
        for n, outcome in enumerate(outcomes)
    ]
    return {"id": name, "title": "A Scene", "text": "Choose.", "options": options} | fields

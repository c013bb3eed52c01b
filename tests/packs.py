"""A pack for tests of packs. It is a golden save's, so no change to a bundled one moves it."""

import json
from pathlib import Path

_SAVE = (Path(__file__).parent / "golden/deep_endgame.json").read_bytes()


def sound_files():
    return json.loads(_SAVE)["pack"]


def write_pack(folder):
    for name, document in sound_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(document, indent=1))
    return folder

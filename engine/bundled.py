"""Folders that a wheel carries inside a package and a checkout keeps at its root."""

from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent


def bundled_folder(package: str, name: str) -> Path:
    installed = _ROOT / package / f"_{name}"
    return installed if installed.is_dir() else _ROOT / name

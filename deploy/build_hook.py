"""Hatch runs this hook around every build of a wheel. It matters only to the compiled build."""

import os
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledBuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Forbid fused multiply-adds, which round differently from Python and would change runs.

        A C compiler uses them by default on processors that have them, such as every ARM64.
        """
        if os.name == "posix":
            os.environ["CFLAGS"] = f"{os.environ.get('CFLAGS', '')} -ffp-contract=off"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Delete the extensions that mypyc left beside the source, where they would shadow it."""
        if version == "editable" or build_data["pure_python"]:
            return
        root = Path(self.root)
        for suffix in ("so", "pyd"):
            for extension in (
                *root.glob(f"engine/**/*.{suffix}"),
                *root.glob(f"*__mypyc.*{suffix}"),
            ):
                extension.unlink()

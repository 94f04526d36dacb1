"""Has pip and pipx refuse the Pythons that run.py refuses, most of which `requires-python` cannot name."""

import importlib.util
import runpy
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class PythonCheck(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        if importlib.util.find_spec("numba"):
            return  # A distribution builds with its own packages, and needs no wheels.
        pythons = runpy.run_path(str(Path(self.root, "packaging/common/pythons.py")))
        if refusal := pythons["refusal"](pythons["this_python"]()):
            raise SystemExit(refusal)

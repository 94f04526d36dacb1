"""import-linter keeps the layers in order. This keeps the modules within them in order too."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other():
    """Imports inside functions and under TYPE_CHECKING count, and so do longer rings."""
    graph = grimp.build_graph("lifesaver", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_one_another_in_a_ring():
    """Imports inside functions count too. A ring raises `CycleError`, which lists it."""
    graph = grimp.build_graph("analysis", "smalt", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules

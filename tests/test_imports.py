"""import-linter finds circles among siblings. This finds those through a package's own `__init__`."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_leads_back_to_itself():
    graph = grimp.build_graph("cli", "engine", "netplay", "untrusted", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100

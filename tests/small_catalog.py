"""A catalog with few public views, for tests that publish or upgrade dozens of times."""

from contextlib import contextmanager

from warehouse.db import catalog, descriptions

_FAMILIES = ("files", "logic", "pruning", "profiles", "requests", "shapes", "sizes", "reroutes")


@contextmanager
def small_catalog(*more_families):
    known = catalog.definitions()
    whole = dict(known)
    wanted = [item.name for item in known.values() if item.type == "TABLE" or item.family in _FAMILIES + more_families]
    wanted += ["_workload_pairs", "_trace_pairs"]
    needed = catalog.in_creation_order([*wanted, *catalog.mentioned("\n".join(catalog.load_scripts()))])
    for name in whole.keys() - {item.name for item in needed}:
        del known[name]
    descriptions.public.cache_clear()
    try:
        yield
    finally:
        known.clear()
        known.update(whole)
        descriptions.public.cache_clear()

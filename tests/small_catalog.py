"""A catalog with few public views, for tests that publish or upgrade dozens of times."""

from contextlib import contextmanager

from warehouse.db import catalog, descriptions

_FAMILIES = ("files", "logic", "pruning", "profiles", "requests", "shapes", "sizes", "reroutes")


def forget_descriptions():
    """Clear the caches, and never replace them: a module that is imported meanwhile would keep the replacement."""
    descriptions.public.cache_clear()
    descriptions._all_column_types.cache_clear()


@contextmanager
def small_catalog(*more_families):
    known = catalog.definitions()
    whole = dict(known)
    wanted = [item.name for item in known.values() if item.type == "TABLE" or item.family in _FAMILIES + more_families]
    wanted += ["_workload_pairs", "_trace_pairs"]
    needed = catalog.in_creation_order([*wanted, *catalog.mentioned("\n".join(catalog.load_scripts()))])
    for name in whole.keys() - {item.name for item in needed}:
        del known[name]
    forget_descriptions()
    try:
        yield
    finally:
        known.clear()
        known.update(whole)
        forget_descriptions()

"""Have the views read only a part of the warehouse.

DuckDB looks a name up among the temporary objects first, also from inside a view. So a temporary object that is named
like one of ours narrows every view above it, and works in a read-only warehouse.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from warehouse.db import catalog
from warehouse.db.database import Database, identifier, literal
from warehouse.storage.collection import find_collection

# Each view of pairs, with the kind of file that its column `<kind>_collection` has.
_PAIRS = {"_workload_pairs": "logic", "_trace_pairs": "profile"}
_TYPED_TABLES = "SELECT table_name FROM csv_tables INTERSECT SELECT table_name FROM information_schema.tables"


def only_collections(database: Database, names: Sequence[str]) -> AbstractContextManager[None]:
    """Inside the block, the views have only the rows of these collections."""
    chosen = f"collection IN ({', '.join(literal(find_collection(database, name).name) for name in names)})"
    # A history belongs to a repository, and to no collection.
    conditions = dict.fromkeys(catalog.file_tables(), "file_id IN (SELECT file_id FROM raw_files)")
    typed = [name for (name,) in database.execute(_TYPED_TABLES)]
    conditions |= dict.fromkeys(("raw_files", "raw_collections", *catalog.request_tables(), *typed), chosen)
    return _narrowed(database, conditions)


def only_files(database: Database, file_ids: Iterable[int]) -> AbstractContextManager[None]:
    """Inside the block, the views have only the rows of these files."""
    chosen = f"file_id IN ({', '.join(f'{file_id:d}' for file_id in file_ids)})"
    return _narrowed(database, dict.fromkeys(catalog.file_tables(), chosen))


def _narrowed(database: Database, conditions: Mapping[str, str]) -> AbstractContextManager[None]:
    stored = f"{identifier(database.value('SELECT current_database()'))}.main"
    queries = {table: f"FROM {stored}.{table} WHERE {condition}" for table, condition in conditions.items()}
    return _hiding(database, "VIEW", queries)


def recent_pairs(database: Database, notes: list[str]) -> AbstractContextManager[None]:
    """Inside the block, workloads and traces are compared with a few collections only. Notes if some are left out."""
    queries = {}
    for view, kind in _PAIRS.items():
        other, newest = f"{kind}_collection", f"FROM _recent_collections('{kind}')"
        kept = f"{other} = collection OR {other} IN ({newest})"
        queries[view] = f"FROM {view} WHERE {kept}"
        if left_out := database.value(f"SELECT count(DISTINCT {other}) FROM {view} WHERE NOT ({kept})"):
            recent = ", ".join(name for (name,) in database.execute(newest))
            notes.append(
                f"coverage compares with each file's own collection and with {recent}, but not with {left_out:,} "
                "that were synced earlier; choose others with --collection"
            )
    return _hiding(database, "TABLE", queries)


def chosen_scope(database: Database, collections: Sequence[str], notes: list[str]) -> AbstractContextManager[None]:
    """What `publish` and `report` read. Comparing all collections with each other would grow with their square."""
    return only_collections(database, collections) if collections else recent_pairs(database, notes)


@contextmanager
def _hiding(database: Database, kind: str, queries: Mapping[str, str]) -> Iterator[None]:
    database.prepare(" ".join(queries))
    try:
        database.execute("".join(f"CREATE TEMP {kind} {name} AS {query};" for name, query in queries.items()))
        yield
    finally:
        database.execute("".join(f"DROP {kind} IF EXISTS temp.main.{name};" for name in queries))

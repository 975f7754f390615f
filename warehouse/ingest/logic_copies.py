"""Copy loaded logic files to another collection or database, which is much faster than parsing them again."""

from collections.abc import Collection, Mapping

from warehouse.db import catalog
from warehouse.db.database import Database, literal
from warehouse.ingest import store


def logic_paths(database: Database, collection: str) -> dict[str, int]:
    """The `file_id` of each loaded logic file, by path."""
    listed = "SELECT path, file_id FROM raw_files SEMI JOIN raw_logic_libraries USING (file_id) WHERE collection = ?"
    return dict(database.execute(listed, [collection]))


def copy_logic(
    source: Database,
    target: Database,
    copies: Mapping[str, Mapping[str, int]],
    *,
    with_parameters: Collection[int] = (),
) -> None:
    """`copies` has, for each collection of `target`, the files that it gets: a part of `logic_paths` of `source`.

    The parameters of solutions are most of the bytes. They are left empty, except in the files `with_parameters`.
    """
    rows = [(old, store.file_id(name, path), name) for name, files in copies.items() for path, old in files.items()]
    if not rows:
        return
    target.execute("CREATE OR REPLACE TEMP TABLE copied_files (file_id BIGINT, new_id BIGINT, name VARCHAR)")
    target.append("copied_files", rows)
    staged = target.scratch / "copy.parquet"
    chosen, whole = (", ".join(map(str, ids)) for ids in ({row[0] for row in rows}, with_parameters))
    parameters = f"CASE WHEN file_id IN ({whole}) THEN parameters ELSE '{{}}' END" if whole else "'{}'"
    for table in ("raw_files", *(name for name in catalog.file_tables() if name.startswith("raw_logic_"))):
        columns = f"* REPLACE ({parameters} AS parameters)" if table == "raw_logic_solutions" else "*"
        source.write_parquet(f"SELECT {columns} FROM {table} WHERE file_id IN ({chosen})", staged)
        renamed = "c.new_id AS file_id" + (", c.name AS collection" if table == "raw_files" else "")
        target.execute(
            f"INSERT INTO {table} BY NAME SELECT t.* REPLACE ({renamed}) "
            f"FROM read_parquet({literal(str(staged))}, hive_partitioning = false) AS t "
            "JOIN copied_files AS c ON c.file_id = t.file_id"
        )

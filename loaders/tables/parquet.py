"""A Parquet file. Only its columns are noted here: its table is filled from the stored bytes."""

from warehouse.loaders.core.headings import distinct, named
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.tables.cells import SEPARATOR


def recognises(source: Source) -> bool:
    return source.name.lower().endswith(".parquet")


def load(source: Source, rows: Rows) -> None:
    if source.is_lfs_pointer:
        source.require_text()
    import duckdb

    link = rows.stage()
    link.symlink_to(source.location.absolute())
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1}) as connection:
            file = connection.read_parquet(str(link), hive_partitioning=False)
            # Every value is read, so that a damaged file fails now and not when its table is filled.
            file.aggregate("max(hash(*COLUMNS(*)))").fetchall()
            headings, types = distinct(named(file.columns)), [str(kind) for kind in file.types]
    except (duckdb.Error, UnicodeDecodeError) as error:
        cause = str(error).splitlines()[0].replace(str(link), source.label)
        raise source.error(None, f"not a whole Parquet file ({cause}); write or fetch it again") from error
    rows.add("raw_csv_files", [(None, None, SEPARATOR.join(headings), SEPARATOR.join(types), None)])

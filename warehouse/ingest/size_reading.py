"""Read one file into `gemm_sizes`, for the commands that take a list of sizes."""

import re
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.reading import read_files
from warehouse.loaders.gemm.dtypes import DTYPES, parse_dtype
from warehouse.loaders.registry import KINDS, RESULT_KINDS, SIZE_LIST_KINDS

ANY_KIND_WITH_SIZES = tuple(kind for kind in KINDS if kind in ("logic", *RESULT_KINDS, *SIZE_LIST_KINDS))

_AS_SIZE_LIST = """
    INSERT INTO raw_gemm_sizes BY NAME
    SELECT file_id, sizes.* EXCLUDE (collection, path), false AS logged, false AS transposes_from_name
    FROM gemm_file_sizes AS sizes JOIN raw_files USING (collection, path)
"""
_OTHER_ENTRIES = "SELECT min(line), count(*) FROM raw_logic_sizes WHERE more_indices IS NOT NULL"
_OTHER_PROBLEMS = "SELECT min(line), count(*) FROM raw_bench_problems WHERE m IS NULL"


def read_sizes(
    database: Database,
    path: Path,
    kinds: tuple[str, ...] = SIZE_LIST_KINDS,
    *,
    transposes: str | None = None,
    dtype: str | None = None,
    first_four: bool = False,
) -> list[Diagnostic]:
    """Call it on an empty database. A file that none of `kinds` recognises is read as the last, to name a line."""
    if transposes is not None and not re.fullmatch(r"[NTC][, ]*[NTC]", transposes.upper()):
        raise WarehouseError(f"--transposes: {transposes!r} is not two of N, T and C; write TN, for example")
    if dtype is not None and parse_dtype(dtype) is None:
        raise WarehouseError(f"--dtype: unknown type {dtype!r}; choose from {', '.join(DTYPES)}")
    if path.is_dir():
        raise WarehouseError(f"{path}: is a folder; name one list of sizes")
    options = {"first_four": first_four}
    # Bench output has columns m, n and k too, and would pass for a CSV of sizes.
    tried = tuple(dict.fromkeys((*kinds[:-1], *RESULT_KINDS, kinds[-1]))) if kinds[-1] == "size_list" else kinds
    reading = read_files(
        database, "/sizes", [path], kinds=tried, what="size list", default_kind=kinds[-1], options=options
    )
    warnings = reading.warnings
    kind = database.value("SELECT kind FROM raw_files")
    if kind not in kinds:
        raise WarehouseError(f"{path}: holds benchmark results; `warehouse convert FILE -o full_csv` lists their sizes")
    if kind not in SIZE_LIST_KINDS:
        database.execute(_AS_SIZE_LIST)
        [(line, count)] = database.execute(_OTHER_ENTRIES if kind == "logic" else _OTHER_PROBLEMS)
        if count:
            warnings.append(Diagnostic.warning(str(path), line, f"skipped sizes that are not a plain GEMM: {count:,}"))

    [(count, named)] = database.execute(
        "SELECT count(*), min(trans_a || trans_b) FILTER (transposes_from_name) FROM raw_gemm_sizes"
    )
    if not count and warnings:
        raise WarehouseError(f"{warnings[0]}; no size is left, so check the file and its format")
    if not count and kind not in SIZE_LIST_KINDS:
        raise WarehouseError(f"{path}: this {kind} file names no GEMM size; choose one with a table of sizes")
    if transposes:
        database.execute(
            """
            UPDATE raw_gemm_sizes SET
                trans_a = CASE WHEN trans_a IS NULL OR transposes_from_name THEN ? ELSE trans_a END,
                trans_b = CASE WHEN trans_b IS NULL OR transposes_from_name THEN ? ELSE trans_b END
            """,
            [transposes[0].upper(), transposes[-1].upper()],
        )
    elif named:
        warnings.append(Diagnostic.warning(str(path), None, f"transposes {named} taken from the file or folder name"))
    if dtype:
        database.execute("UPDATE raw_gemm_sizes SET dtype = ? WHERE dtype IS NULL", [parse_dtype(dtype)])
    return warnings

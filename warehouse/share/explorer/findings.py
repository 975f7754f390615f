"""The findings of all files. After a sync, only the files whose findings can have changed are checked again."""

from collections import defaultdict
from contextlib import nullcontext
from typing import Any

from warehouse.share.explorer.reading import Reader, Result
from warehouse.share.scope import only_files

ENTRIES_CHECKED_AT_ONCE = 100_000

_COLUMNS = ["severity", "rule", "message", "collection", "path", "line", "arch", "dtype"]
_BY_FAMILY = {
    "logic": """SELECT severity, rule, message, collection, path, line, arch, dtype
        FROM logic_findings LEFT JOIN logic_libraries USING (collection, path)""",
    "aiter": """SELECT severity, rule, message, collection, path, line, gfx, dtype
        FROM aiter_findings LEFT JOIN aiter_rows USING (collection, path, line)""",
    "dump": """SELECT severity, rule, message, collection, path || '/' || file_name, line, NULL, NULL
        FROM dump_findings""",
}
FINDINGS = """
    SELECT {columns} FROM (
        {families}
    )
    ORDER BY severity = 'note', severity, rule, collection, path, line, message
""".format(columns=", ".join(_COLUMNS), families="\n        UNION ALL\n        ".join(_BY_FAMILY.values()))


def is_quick(reader: Reader) -> bool:
    return sum(file["entry_count"] for file in _unchecked(reader)) <= ENTRIES_CHECKED_AT_ONCE


def check(reader: Reader) -> None:
    """Afterwards, the reader knows the answer to `FINDINGS`."""
    if reader.knows(FINDINGS):
        return
    database = reader.database  # Opened first: that discards the list of files, if a sync has just ended.
    files, unchecked, kept = _files(reader), _unchecked(reader), reader.findings
    is_all = len(unchecked) == len(files)
    found: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    with nullcontext() if is_all or not unchecked else only_files(database, [f["file_id"] for f in unchecked]):
        for family in {file["family"] for file in unchecked}:
            members = [file for file in unchecked if file["family"] == family]
            by_path = {(file["collection"], file["path"]): file["stamp"] for file in members}
            by_collection = {file["collection"]: file["stamp"] for file in members}
            for row in reader.run(_BY_FAMILY[family], whole=True).rows:
                found[by_path[row[3:5]] if family == "logic" else by_collection[row[3]]].append(row)
    current = {stamp: kept.get(stamp, found[stamp]) for stamp in {file["stamp"] for file in files}}
    kept.clear()
    kept.update(current)
    rows = sorted((row for part in current.values() for row in part), key=_place)
    reader.keep(Result(_COLUMNS, rows, FINDINGS))


def _files(reader: Reader) -> list[dict[str, Any]]:
    return list(reader.rows("FROM _finding_stamps", whole=True))


def _unchecked(reader: Reader) -> list[dict[str, Any]]:
    return [file for file in _files(reader) if file["stamp"] not in reader.findings]


def _place(row: tuple[Any, ...]) -> tuple[Any, ...]:
    severity, rule, message, collection, path, line, *_ = row
    return severity == "note", severity, rule, collection, path is None, path, line is None, line, message

"""Which forms the cells of each CSV column have. Every cell is checked, most by one pattern for a whole row."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import duckdb

from warehouse.db.database import Database, literal
from warehouse.loaders.core.rows import Batch, Script
from warehouse.loaders.tables.cells import SEPARATOR
from warehouse.loaders.tables.forms import FORMS, READINGS, trimmed

_SAMPLE_ROWS = 10_000
_LONGEST_PATTERN = 20_000
_ALL_MATCH = "SELECT bool_and(regexp_full_match(content, ?)) FROM read_text(['/dev/null'] || ?)"  # See `_staged_texts`.


class Seen(NamedTuple):
    """The first cell of a form in a column."""

    line: int
    cell: str
    cells: int


Column = dict[str, Seen]


def forms_seen(
    database: Database, widths: Mapping[int, int], familiar: Mapping[int, Sequence[range]]
) -> dict[tuple[int, int], Column]:
    """By file and column. `familiar` has the result of `FamiliarRows` for some files."""
    seen: dict[tuple[int, int], Column] = defaultdict(dict)
    ids = f"file_id IN ({', '.join(map(str, widths))})"

    def look(*conditions: str) -> None:
        rows = f"(FROM raw_csv_rows WHERE {' AND '.join(conditions)}) JOIN raw_csv_files USING (file_id)"
        for file_id, place, form, *first in database.execute(_forms_query(rows)):
            old = seen[file_id, place].get(form)
            seen[file_id, place][form] = old._replace(cells=old.cells + first[2]) if old else Seen(*first)

    look(ids, f"row_no <= {_SAMPLE_ROWS}")
    longer = f"SELECT DISTINCT file_id FROM raw_csv_rows WHERE {ids} AND row_no > {_SAMPLE_ROWS}"
    for (file_id,) in database.execute(longer):
        unchecked = [f"(row_no < {rows.start} OR row_no >= {rows.stop})" for rows in familiar.get(file_id, ())]
        pattern = _row_pattern(seen[file_id, place] for place in range(1, widths[file_id] + 1))
        has_news = f"NOT regexp_full_match(joined_cells, {literal(pattern)})" if pattern else "true"
        look(f"file_id = {file_id}", f"row_no > {_SAMPLE_ROWS}", *unchecked, has_news)
    return seen


class FamiliarRows:
    """Finds the rows of large files that have only the forms of the first rows, while another core stores them."""

    def __init__(self, database: Database, aside: duckdb.DuckDBPyConnection) -> None:
        self.found: dict[int, list[range]] = defaultdict(list)
        """Ranges of `row_no`, by file id."""
        self._database, self._aside = database, aside
        self._patterns: dict[int, str] = {}

    def learn(self, step: Batch | Script) -> None:
        """Call it before each step, while the database is idle."""
        if not (given := _plain_blocks(step)) or (file_id := given["file_id"]) in self._patterns:
            return
        rows = f"(SELECT *, ? AS header FROM raw_csv_rows WHERE file_id = {file_id} AND row_no <= {_SAMPLE_ROWS})"
        forms = defaultdict(list)
        for _, place, form, *_ in self._database.execute(_forms_query(rows), [given["header"]]):
            forms[place].append(form)
        self._patterns[file_id] = _row_pattern((forms[place + 1] for place in range(given["width"])), but="\n")

    def check(self, step: Batch | Script) -> None:
        if not (given := _plain_blocks(step)) or not (pattern := self._patterns[given["file_id"]]):
            return
        with self._database.translating_errors():
            [(all_match,)] = self._aside.execute(_ALL_MATCH, [f"(?:{pattern}\n)*", given["paths"]]).fetchall()
        if all_match:
            rows, found = given["row_nos"], self.found[given["file_id"]]
            found.append(range(found.pop().start, rows.stop) if found and found[-1].stop == rows.start else rows)


def _plain_blocks(step: Batch | Script) -> Mapping[str, Any]:
    return step.parameters if isinstance(step, Script) and step.name == "csv_rows" else {}


def _row_pattern(columns: Iterable[Collection[str]], but: str = "") -> str:
    """Matches a row whose cells have these forms, where text has no character of `but`. Empty if that is too long."""
    cells = []
    for forms in columns:
        known = "|".join(FORMS[form] for form in forms if form not in ("text", "named date"))
        cells.append(f"[^{SEPARATOR}{but}]*" if "text" in forms else rf"[ \t]*(?:{known})?[ \t]*")
    pattern = SEPARATOR.join(cells)
    return pattern if len(pattern) < _LONGEST_PATTERN else ""


def _forms_query(rows: str) -> str:
    no_such_day = f"{READINGS['named date'].sql.format('cell')} IS NULL"
    cases = " ".join(f"WHEN regexp_full_match(cell, {literal(FORMS[form])}) THEN '{form}'" for form in FORMS)
    cases = cases.replace("THEN 'named date'", f"THEN if({no_such_day}, 'text', 'named date')")
    return f"""
        WITH data_rows AS (
            SELECT file_id, line, string_split(joined_cells, chr(31)) AS texts
            FROM {rows}
            WHERE joined_cells IS DISTINCT FROM header
        ),
        every_cell AS (
            SELECT file_id, line, generate_subscripts(texts, 1) AS place, {trimmed("unnest(texts)")} AS cell
            FROM data_rows
        )
        SELECT
            file_id, place,
            CASE WHEN length(cell) > 60 THEN 'text' {cases} ELSE 'text' END AS form,
            min(line), arg_min(cell, line), count(*)
        FROM every_cell WHERE cell <> '' GROUP BY ALL
    """

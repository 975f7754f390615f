"""The filters that every page has."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from warehouse.db.database import literal
from warehouse.share.explorer.reading import Reader, Result


def sql_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(literal, texts))}]"


@dataclass(frozen=True)
class Filters:
    chosen: dict[str, list[str]] = field(default_factory=dict)
    """The values for the columns `collection`, `arch` and `dtype`. No value means all."""

    def on(self, *columns: str) -> str:
        """A condition on these columns, which may name their table, as in `l.arch`. Without any, on all three."""
        picked = {column: self.chosen.get(column.rpartition(".")[2]) for column in columns or self.chosen}
        return " AND ".join(f"{column} IN {sql_list(values)}" for column, values in picked.items() if values) or "true"

    def narrow(self, reader: Reader, sql: str) -> Result:
        """Run a query once and filter its rows, for one that takes as long with the filters as without."""
        result = reader.rows(sql)
        wanted = [(result.columns.index(column), values) for column, values in self.chosen.items() if values]
        if not wanted:
            return result
        filtered = f"FROM ({sql}) WHERE {self.on()}"
        if result.is_cut:
            return reader.rows(filtered)
        rows = [row for row in result.rows if all(row[place] in values for place, values in wanted)]
        return replace(result, rows=rows, sql=filtered)

    def prefer(self, result: Result, column: str) -> list[dict[str, Any]]:
        """The rows of the chosen collections, or all if they have none. For a page that needs two kinds of file."""
        return [row for row in result if row[column] in self.chosen.get("collection", ())] or list(result)

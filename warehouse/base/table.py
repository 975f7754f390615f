"""Rows as the package hands them to callers."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from warehouse.base.errors import WarehouseError

_SHOWN_ROWS = 50
_QUOTED_ROWS = 10


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[Any, ...]]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        """A notebook stores this text too, so it has only the first rows."""
        rest = f" and {len(self) - _QUOTED_ROWS:,} more" if len(self) > _QUOTED_ROWS else ""
        return f"Table(columns={self.columns!r}, rows={self.rows[:_QUOTED_ROWS]!r}{rest})"

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row as a mapping by column name."""
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def to_pandas(self) -> Any:
        """A pandas DataFrame. A column of integers with gaps stays one of integers."""
        pandas = _library("pandas")
        frame = pandas.DataFrame(dict(enumerate(map(pandas.array, self._by_column()))))
        return frame.set_axis(self.columns, axis="columns")

    def to_polars(self) -> Any:
        """A Polars DataFrame."""
        return _library("polars").DataFrame(self.rows, schema=self.columns, orient="row", infer_schema_length=None)

    def to_arrow(self) -> Any:
        """A PyArrow table."""
        return _library("pyarrow").table(self._by_column(), names=self.columns)

    def _by_column(self) -> list[list[Any]]:
        return [[row[place] for row in self.rows] for place in range(len(self.columns))]

    def _repr_html_(self) -> str:
        """What Jupyter shows."""

        def line(cells: Iterable[Any], tag: str) -> str:
            texts = ("" if cell is None else html.escape(str(cell)) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        body = "".join(line(row, "td") for row in self.rows[:_SHOWN_ROWS])
        rest = f"<p>The first {_SHOWN_ROWS} of {len(self):,} rows.</p>" if len(self) > _SHOWN_ROWS else ""
        # The classes keep Jupyter from reading text between two `$` as a formula.
        head = f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line(self.columns, "th")}</thead>'
        return f"{head}<tbody>{body}</tbody></table>{rest}"


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise WarehouseError(f"this needs {name}; install it with `pip install {name}`") from error

"""The view reference of the docs, made from the SQL files: `python -m warehouse.cli.reference > docs/views.md`."""

from collections.abc import Iterator
from itertools import groupby

from warehouse.db.descriptions import column_types, public
from warehouse.exporters.tables import Format, format_rows

_OPENING = """\
# Views

Made from the comments in `sql/` by `make docs`; change those, not this page. The same text is stored in the database
as comments, and `warehouse describe VIEW` adds where each column comes from. Names that start with `raw_` or `_` are
internal, and may change in any release.
"""


def reference_page() -> str:
    return "".join(_parts())


def _parts() -> Iterator[str]:
    items = sorted(public().values(), key=lambda item: (item.family, item.name))
    families = {family: list(members) for family, members in groupby(items, key=lambda item: item.family)}
    yield f"{_OPENING}\n"
    index = [(family, ", ".join(f"[`{item.name}`](#{item.name})" for item in families[family])) for family in families]
    yield from format_rows(["Family", "Views, tables and macros"], index, Format.MARKDOWN)
    for family, members in families.items():
        yield f"\n## Family: {family}\n"
        for item in members:
            yield f"\n### {item.name}\n\n{item.summary}\n"
            if item.columns:
                yield f"\nGrain: {item.grain}\n\n"
                types = column_types(item.name)
                rows = [(f"`{column}`", types[column], meaning) for column, meaning in item.columns.items()]
                yield from format_rows(["Column", "Type", "Meaning"], rows, Format.MARKDOWN)


if __name__ == "__main__":
    print(reference_page(), end="")

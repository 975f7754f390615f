"""The generated pages of the docs. `python -m warehouse.cli.reference` writes them into docs/."""

from itertools import groupby
from pathlib import Path

from typer.testing import CliRunner

from warehouse.cli import COMMANDS, build_app
from warehouse.db.descriptions import column_types, public
from warehouse.exporters.tables import Format, format_rows
from warehouse.share.parquet import data_views

_OPENING = """\
# Views

Made from the comments in `sql/` by `make docs`; change those, not this page. The same text is stored in the database
as comments, and `warehouse describe VIEW` adds where each column comes from. Names that start with `raw_` or `_` are
internal, and may change in any release.
"""


def commands_page() -> str:
    app = build_app()
    page = "# Commands\n\nMade from `--help` by `make docs`; change the help in `warehouse/cli/`, not this page.\n"
    for words in ([], *([name] for name in COMMANDS)):
        text = CliRunner().invoke(app, [*words, "--help"], prog_name="warehouse", terminal_width=110).output
        page += f"\n## {' '.join(['warehouse', *words])}\n\n```\n{text}```\n"
    return page


def views_page() -> str:
    items = sorted(public().values(), key=lambda item: (item.family, item.name))
    families = {family: list(members) for family, members in groupby(items, key=lambda item: item.family)}
    index = [(family, ", ".join(f"[`{item.name}`](#{item.name})" for item in families[family])) for family in families]
    page = f"{_OPENING}\n" + "".join(format_rows(["Family", "Views, tables and macros"], index, Format.MARKDOWN))
    for family, members in families.items():
        page += f"\n## Family: {family}\n"
        for item in members:
            page += f"\n### {item.name}\n\n{item.summary}\n"
            if item.columns:
                page += f"\nGrain: {item.grain}\n\n"
                types = column_types(item.name)
                rows = [(f"`{column}`", types.get(column, ""), meaning) for column, meaning in item.columns.items()]
                page += "".join(format_rows(["Column", "Type", "Meaning"], rows, Format.MARKDOWN))
    names = "".join(f"- [`{name}`](#{name})\n" for name in sorted(data_views()))
    return f"{page}\n## Published as data\n\n[Spark](spark.md) reads the published rows of these views:\n\n{names}"


if __name__ == "__main__":
    Path("docs/views.md").write_text(views_page(), encoding="utf-8")
    Path("docs/commands.md").write_text(commands_page(), encoding="utf-8")

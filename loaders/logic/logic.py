"""Tensile and TensileLite library logic files."""

import re

from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source

_OPENING = r"(?:[ \t]*(?:#.*|%YAML.*|---[ \t]*(?:#.*)?)?\n)*+[ \t]*"
_LIST_LAYOUT = re.compile(_OPENING + r"""(?:-|\[)[\s{"']*MinimumRequiredVersion\b(?P<rest>(?s:.{0,200}))""")
_MAPPING_LAYOUT = re.compile(
    r"""^(?:ArchitectureName|ScheduleName|MinimumRequiredVersion):"""
    r"""|\A\s*\{[\s"']*(?:ArchitectureName|MinimumRequiredVersion)["']?:""",
    re.MULTILINE,
)


def recognises(source: Source) -> bool:
    if start := _LIST_LAYOUT.match(source.head):
        return "ProblemSizes" not in start["rest"]  # A solutions file starts alike.
    return source.suffix in (".yaml", ".yml", ".json") and bool(_MAPPING_LAYOUT.search(source.head))


def load(source: Source, rows: Rows) -> None:
    from warehouse.loaders.logic import logic_rows  # PyYAML is slow to import, and most files do not need it.

    logic_rows.add_rows(source, rows)

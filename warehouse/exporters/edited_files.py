"""Apply a plan to one file. It needs no database, so a worker process can do it."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from warehouse.base.errors import Diagnostic, WarehouseError, about_file
from warehouse.exporters.plans import Plan
from warehouse.exporters.splices import spliced, unified_diff
from warehouse.loaders.core.source import Source


class Edited(NamedTuple):
    is_changed: bool
    diff: str
    warnings: list[Diagnostic]


def _edit(source: Source, plan: Plan, temporary: Path, diff_label: str | None) -> Edited:
    """Write the new bytes, if there are any, to `temporary`. With `diff_label`, the name of the result, make a diff."""
    text = source.text()
    splices = plan.splices(replace(source, parsed=source.parsed or {}), text)
    try:
        content = source.encode(spliced(text, splices))
    except UnicodeEncodeError as error:
        fault = f"{error.object[error.start]!r} does not exist in {source.codec}"
        raise source.error(None, f"{fault}; save the file as UTF-8 first") from error
    diff = unified_diff(text, splices, source.label, diff_label) if diff_label else ""
    if splices:
        with about_file(temporary.parent.parent, "write temporary files"):
            temporary.write_bytes(content)
    return Edited(bool(splices), diff, plan.warnings)


def edit_or_refuse(source: Source, plan: Plan, temporary: Path, diff_label: str | None) -> Edited | WarehouseError:
    """An error is returned, so that it does not end the edits of other files."""
    try:
        return _edit(source, plan, temporary, diff_label)
    except WarehouseError as error:
        return error

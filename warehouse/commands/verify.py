"""Check the dependencies in a PyPTO dump. The views of `sql/views/dumps/` hold the rules."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.atomic import write_file
from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.outputs import check_outputs
from warehouse.base.paths import require
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.exporters.tables import csv_text
from warehouse.ingest.loading import as_given, enclosing_file_set, set_members
from warehouse.ingest.reading import read_files
from warehouse.loaders import registry

REPORT_NAME = "dep_check_report.csv"

_DUMP = "dump"
# PyPTO's headings, and the columns of `dump_findings` that fill them.
_REPORT_COLUMNS = {
    "category": "category",
    "rule": "rule",
    "slot": "slot",
    "tensor": "tensor_names",
    "func": "func_names",
    "cell": "cell",
    "message": "message",
}


@dataclass
class VerifyReport:
    findings: Table
    """The rows of `dump_findings` in their order, without collection and path."""
    checked: list[str]
    """The rules that were checked."""
    unchecked: dict[str, str]
    """The others, each with what the dump lacks for it."""
    report: Path
    """The CSV file that was written."""
    warnings: list[Diagnostic]


def verify(
    dump: str | PathLike[str],
    report: str | PathLike[str] | None = None,
    *,
    op_bits: int | None = None,
    raw: bool = False,
    progress: bool = False,
) -> VerifyReport:
    """Check a dump, given as its folder or one of its files, and write PyPTO's report, by default into that folder.

    Raises if no rule can be checked. `raw` turns the report's guard against spreadsheet formulas off.
    """
    folder, files = _dump_files(Path(dump))
    target = folder / REPORT_NAME if report is None else Path(report)
    reason = "is a file of the dump; give --report another file"
    check_outputs([target], protected={folder / name: reason for name in registry.FILE_SETS[_DUMP]})
    with Database() as database:
        options = {"op_bits": op_bits}
        reading = read_files(database, _DUMP, files, kinds=(_DUMP,), what="dump", options=options, progress=progress)
        lacks = dict(database.execute("SELECT rule, lacks FROM dump_checks ORDER BY rule"))
        unchecked = {rule: what for rule, what in lacks.items() if what}
        if unchecked == lacks:
            needs = "; ".join(f"{rule} needs {what}" for rule, what in unchecked.items())
            cure = "run PyPTO with runtime_debug_mode=3, and keep its CSV files in dep_verify_dump/"
            raise WarehouseError(f"{dump}: no rule can be checked ({needs}); {cure}")
        findings = database.table("SELECT * EXCLUDE (collection, path) FROM dump_findings ORDER BY finding_no")
    rows = [list(_REPORT_COLUMNS), *([row[column] for column in _REPORT_COLUMNS.values()] for row in findings)]
    try:
        write_file(target, [csv_text(rows, raw=raw).encode("utf-8-sig")])  # PyPTO writes a byte-order mark too.
    except WarehouseError as error:
        raise WarehouseError(f"{error}{'; name another file with --report' if report is None else ''}") from error
    return VerifyReport(
        findings, [rule for rule in lacks if rule not in unchecked], unchecked, target, reading.warnings
    )


def _dump_files(given: Path) -> tuple[Path, list[Path]]:
    """The dump's folder and its own files: other files and dumps below it are not read."""
    require(given)
    found = enclosing_file_set(given)
    folder = as_given(found[1], given) if found and found[0] == _DUMP else given
    files = [folder / name for name in set_members(_DUMP, folder)]
    if not files:
        raise WarehouseError(f"{given}: not a dump; name the folder that holds dyn_topo.txt and dep_verify_dump/")
    return folder, files

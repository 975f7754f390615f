"""Check the dependencies in PyPTO dumps. The views of `sql/views/dumps/` hold the rules."""

from collections import defaultdict
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import require
from warehouse.base.table import Table
from warehouse.commands.verify.finding_dumps import ITSELF, KIND, find_dumps
from warehouse.commands.verify.report_file import REPORT_NAME, ReportFiles, remove_report
from warehouse.db.database import Database
from warehouse.ingest.loading import set_members
from warehouse.ingest.reading import read_sources
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source

# The views that several others read, each after those that it reads.
_SHARED_VIEWS = (
    *("_dump_repeated_tasks", "_dump_missing_successors", "_dump_sequence_ends", "_dump_contents", "_dump_gaps"),
    *("dump_checks", "_dump_knot_steps", "_dump_places", "_dump_cell_users", "_dump_broken_links", "dump_findings"),
)
_VERDICTS = """
    SELECT * EXCLUDE (collection) REPLACE (
        CASE
            WHEN $strict AND unread_row_count > 0 THEN 'incomplete'
            WHEN $strict AND verdict = 'pass' AND warning_count > 0 THEN 'fail'
            ELSE verdict
        END AS verdict,
        CASE WHEN $strict AND unread_row_count > 0 THEN concat_ws('; ', reason, note) ELSE reason END AS reason
    )
    FROM dump_verdicts
"""
_JUDGED = ("pass", "fail")


@dataclass
class VerifyReport:
    findings: Table
    """The rows of `dump_findings` in their order, without collection. Only a folder of dumps has `path`."""
    checked: list[str]
    """The rules that were checked, in every dump."""
    unchecked: dict[str, str]
    """The others, each with what the first such dump lacks for it."""
    report: Path
    """The file that was written. For a folder of dumps without `report`, that folder: each dump has its own."""
    warnings: list[Diagnostic]
    dumps: Table
    """A row of `dump_verdicts` for each dump, without collection.

    With `strict`, a warning makes the verdict `fail`, and a row that could not be read makes it `incomplete`.
    """

    @property
    def passed(self) -> bool:
        return all(dump["verdict"] == "pass" for dump in self.dumps)

    @property
    def is_complete(self) -> bool:
        """False if a dump of the folder is incomplete or unreadable."""
        return all(dump["verdict"] in _JUDGED for dump in self.dumps)


def verify(
    dump: str | PathLike[str],
    report: str | PathLike[str] | None = None,
    *,
    op_bits: int | None = None,
    strict: bool = False,
    raw: bool = False,
    progress: bool = False,
) -> VerifyReport:
    """Check a dump or a folder of dumps, and write PyPTO's report, by default into each dump's folder.

    A dump is given as its folder or one of its files. A single dump that is incomplete or unreadable raises; in a
    folder, its verdict says so. Either way, its earlier report is removed. With `strict`, an unordered read fails a
    dump, and a row that cannot be read makes it incomplete. `raw` turns the report's guard against spreadsheet
    formulas off.
    """
    given = Path(dump)
    folders = find_dumps(given)
    paths = [folder / REPORT_NAME for folder in folders.values()] if report is None else [Path(report)]
    if not folders and report is None and given.is_dir():
        paths = [given / REPORT_NAME]
    reports = ReportFiles(paths, is_default=report is None, raw=raw)
    reports.check(folder / name for folder in folders.values() for name in registry.FILE_SETS[KIND])
    with reports.removed_on_failure():
        require(given)
        if not folders:
            raise WarehouseError(f"{given}: not a dump; name the folder that holds dyn_topo.txt and dep_verify_dump/")
        with Database() as database:
            result = _judge(database, given, folders, op_bits, strict=strict, progress=progress)
        if ITSELF in folders:
            return _report_one(result, reports)
        return _report_many(result, reports)


def _judge(
    database: Database, given: Path, folders: dict[str, Path], op_bits: int | None, *, strict: bool, progress: bool
) -> VerifyReport:
    sources, dump_of = {}, {}
    for path, folder in folders.items():
        for name in set_members(KIND, folder):
            source = replace(Source.at(folder / name), options={"op_bits": op_bits})
            sources[name if path == ITSELF else f"{path}/{name}"] = source
            dump_of[source.label] = path
    reading = read_sources(
        database, KIND, sources, kinds=(KIND,), what="dump", keep_going=ITSELF not in folders, progress=progress
    )
    database.compute_once(*_SHARED_VIEWS)
    findings = database.table("SELECT * EXCLUDE (collection) FROM dump_findings ORDER BY path, finding_no")
    lacks = "SELECT rule, arg_min(lacks, path) FROM dump_checks JOIN _dump_rules USING (rule) GROUP BY rule, rule_no"
    rules = dict(database.execute(f"{lacks} ORDER BY rule_no"))

    loaded = database.table(_VERDICTS, {"strict": strict})
    causes = {dump_of[problem.path]: str(problem._replace(severity="error")) for problem in reading.unread}
    verdicts = {row["path"]: row for row in loaded}
    for path in folders.keys() - verdicts.keys():
        verdicts[path] = {"path": path, "verdict": "unreadable", "reason": causes.get(path)}
    dumps = Table(loaded.columns, [tuple(map(verdicts[path].get, loaded.columns)) for path in folders])
    warnings = [warning for warning in reading.warnings if warning not in reading.unread]
    checked = [rule for rule, what in rules.items() if not what]
    return VerifyReport(findings, checked, {rule: what for rule, what in rules.items() if what}, given, warnings, dumps)


def _report_one(result: VerifyReport, reports: ReportFiles) -> VerifyReport:
    [dump], [path] = result.dumps, reports.paths
    if not result.is_complete:
        cure = "copy it again, or run PyPTO again with runtime_debug_mode=3"
        raise WarehouseError(f"{result.report}: the dump is incomplete: {dump['reason']}; {cure}")
    reports.write(path, result.findings)
    without_path = Table(result.findings.columns[1:], [row[1:] for row in result.findings.rows])
    return replace(result, findings=without_path, report=path)


def _report_many(result: VerifyReport, reports: ReportFiles) -> VerifyReport:
    by_dump: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for finding in result.findings:
        by_dump[finding["path"]].append(finding)
    if reports.is_default:
        for dump, path in zip(result.dumps, reports.paths, strict=True):
            if dump["verdict"] in _JUDGED:
                reports.write(path, by_dump[dump["path"]])
            else:
                remove_report(path)
        return result
    rows = []
    for dump in result.dumps:
        if dump["verdict"] not in _JUDGED:  # Or a report without rows could mean that nothing was checked.
            blank = dict.fromkeys(result.findings.columns)
            rows.append(blank | {"path": dump["path"], "category": "DumpNotChecked", "message": dump["reason"]})
        rows += by_dump[dump["path"]]
    reports.write(reports.paths[0], rows, name_dumps=True)
    return replace(result, report=reports.paths[0])

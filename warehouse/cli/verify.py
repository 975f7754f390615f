from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.options import OpBits, command
from warehouse.cli.printer import Printer
from warehouse.exporters.tables import Format, format_rows

_FIRST_FINDINGS = 20


@command("form", "verbose")
def verify(
    printer: Printer,
    dump: Annotated[
        Path, Argument(metavar="DUMP", help="The folder that holds dyn_topo.txt, or a folder of such dumps.")
    ],
    report: Annotated[
        Path | None, Option(metavar="FILE", help="The CSV to write. Default: dep_check_report.csv in each dump.")
    ] = None,
    op_bits: OpBits = None,
    strict: Annotated[
        bool,
        Option("--strict", help="Also fail if a read and a write of a cell have no order, or a row cannot be read."),
    ] = False,
) -> int:
    """Check the dependencies in PyPTO dumps.

    It checks the graph of tasks, and then looks for missing dependencies, illegal stitches and races. It prints PASS,
    or the findings with exit code 1. A folder of dumps gets one row for each. The exit code is 2 if a dump is
    incomplete or cannot be read.

    Example: warehouse verify output/run_1 --report findings.csv
    """
    result = warehouse.verify(dump, report, op_bits=op_bits, strict=strict, raw=printer.raw, progress=True)
    printer.notes(result.warnings)
    if "path" in result.findings.columns:
        _print_many(printer, result)
    else:
        _print_one(printer, dump, result)
    return 2 if not result.is_complete else 0 if result.passed else 1


def _print_one(printer: Printer, dump: Path, result: "warehouse.VerifyReport") -> None:
    [verdict] = result.dumps
    passed = ["\nPASS\n" if result.findings else "PASS\n"] if result.passed else []
    printer.table(result.findings, default=chain(_by_category(result.findings, printer.verbose), passed))
    for rule, lacks in result.unchecked.items():
        printer.note(f"{dump}: {rule} was not checked, because it needs {lacks}")
    if verdict["note"]:
        printer.note(f"{dump}: {verdict['note']}")
    rules = f"{verdict['rules_checked']} of {verdict['rule_count']} rules checked"
    allowed = " (an unordered read fails only with --strict)" if result.passed and result.findings else ""
    printer.note(
        f"{rules}, {counted(len(result.findings), 'finding')}{allowed}{_unread(result)}; wrote {result.report}"
    )


def _print_many(printer: Printer, result: "warehouse.VerifyReport") -> None:
    headings = ["dump", "verdict", "errors", "warnings", "rules checked", "note"]
    rows = (
        [
            *(dump[column] for column in ("path", "verdict", "error_count", "warning_count")),
            dump["rule_count"] and f"{dump['rules_checked']} of {dump['rule_count']}",
            _remark(dump),
        ]
        for dump in result.dumps
    )
    printer.table(result.dumps, default=format_rows(headings, rows, Format.TABLE))
    printer.notes([dump["reason"] for dump in result.dumps if dump["verdict"] == "unreadable"])
    verdicts = Counter(dump["verdict"] for dump in result.dumps)
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(verdicts.items()))
    written = "a report into each dump that was checked" if result.report.is_dir() else result.report
    printer.note(f"{counted(len(result.dumps), 'dump')}: {counts}{_unread(result)}; wrote {written}")


def _remark(dump: dict[str, Any]) -> str:
    """With --strict, the reason may hold the note already."""
    reason, note = dump["reason"] or "", dump["note"] or ""
    return reason if note in reason else f"{reason}; {note}".removeprefix("; ")


def _unread(result: "warehouse.VerifyReport") -> str:
    rows = sum(dump["unread_row_count"] or 0 for dump in result.dumps)
    allowed = " (an error only with --strict)" if result.passed else ""
    return f"; {counted(rows, 'row')} not read{allowed}" if rows else ""


def _by_category(findings: Table, verbose: bool) -> Iterator[str]:
    for number, (category, group) in enumerate(groupby(findings, key=lambda finding: finding["category"])):
        members = list(group)
        shown = members if verbose else members[:_FIRST_FINDINGS]
        columns = {"line": "line", "slot": "slot", "cell": "cell", "tensor": "tensor_names", "message": "message"}
        filled = {name: column for name, column in columns.items() if any(row[column] is not None for row in shown)}
        yield "\n" if number else ""
        yield f"{category}: {counted(len(members), 'finding')} in {members[0]['file_name']}\n"
        yield from format_rows(list(filled), ([row[key] for key in filled.values()] for row in shown), Format.TABLE)
        if len(shown) < len(members):
            yield f"... and {len(members) - len(shown):,} more; -v lists them all\n"

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.cli.options import OpBits, command
from warehouse.cli.printer import Printer, counted
from warehouse.exporters.tables import Format, format_rows

_FIRST_FINDINGS = 20


@command("form", "verbose")
def verify(
    printer: Printer,
    dump: Annotated[Path, Argument(metavar="DUMP", help="The folder that holds dyn_topo.txt.")],
    report: Annotated[
        Path | None, Option(metavar="FILE", help="The CSV to write. Default: DUMP/dep_check_report.csv.")
    ] = None,
    op_bits: OpBits = None,
) -> int:
    """Check the dependencies in a PyPTO dump.

    It looks for missing dependencies, illegal stitches and writes that race. It prints PASS, or the findings with exit
    code 1. The exit code is 2 if the dump is broken, or if no rule can be checked.

    Example: warehouse verify output/run_1 --report findings.csv
    """
    result = warehouse.verify(dump, report, op_bits=op_bits, raw=printer.raw, progress=True)
    printer.notes(result.warnings)
    text = _by_category(result.findings, printer.verbose) if result.findings else ["PASS\n"]
    printer.table(result.findings, default=text)
    for rule, lacks in result.unchecked.items():
        printer.note(f"{dump}: {rule} was not checked, because it needs {lacks}")
    rules = f"{len(result.checked)} of {len(result.checked) + len(result.unchecked)} rules checked"
    printer.note(f"{rules}, {counted(len(result.findings), 'finding')}; wrote {result.report}")
    return 1 if result.findings else 0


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

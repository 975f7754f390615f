"""The command that checks a PyPTO dump."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from warehouse.cli.common import OpBits, Raw, Verbose, counted, print_note, print_notes, print_text
from warehouse.exporters.tables import Format, format_rows

if TYPE_CHECKING:
    from warehouse.base.table import Table


_FIRST_FINDINGS = 20


def verify(
    dump: Annotated[Path, typer.Argument(metavar="DUMP", help="The folder that holds dyn_topo.txt.")],
    report: Annotated[
        Path | None,
        typer.Option("--report", metavar="FILE", help="Where the CSV goes. Default: DUMP/dep_check_report.csv."),
    ] = None,
    op_bits: OpBits = None,
    raw: Raw = False,
    verbose: Verbose = False,
) -> None:
    """Check the dependencies in a PyPTO dump.

    It looks for missing dependencies, illegal stitches and racing writes.

    Prints PASS, or the findings and exits 1. Exits 2 if the dump is broken, or allows no rule to be checked.

    Example: warehouse verify output/run_1 --report findings.csv
    """
    from warehouse.commands import verify as command

    result = command.verify(dump, report, op_bits=op_bits, raw=raw, progress=True)
    print_notes(result.warnings, verbose=verbose)
    print_text(_by_category(result.findings, verbose) if result.findings else ["PASS\n"])
    for rule, lacks in result.unchecked.items():
        print_note(f"{dump}: {rule} was not checked, for lack of {lacks}")
    rules = f"{len(result.checked)} of {len(result.checked) + len(result.unchecked)} rules checked"
    print_note(f"{rules}, {counted(len(result.findings), 'finding')}; wrote {result.report}")
    if result.findings:
        raise typer.Exit(1)


def _by_category(findings: "Table", verbose: bool) -> Iterator[str]:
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

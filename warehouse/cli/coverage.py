"""The command that finds a workload's untuned GEMMs."""

from pathlib import Path
from typing import Annotated, Any

import typer

from warehouse.base.paths import refuse_overwriting
from warehouse.cli.common import (
    Db,
    Dtype,
    FormatOption,
    Output,
    Raw,
    Transposes,
    Verbose,
    counted,
    print_note,
    print_notes,
    print_rows,
    print_text,
)
from warehouse.exporters.tables import Format

_BRIEF = (
    *("arch", "cu_count", "m", "n", "batch", "k", "trans", "dtype"),
    *("calls", "work_pct", "covered", "nearest", "distance"),
)


def coverage(
    workload: Annotated[Path, typer.Argument(metavar="WORKLOAD", help="Any file that `convert` reads.")],
    logic: Annotated[
        str, typer.Argument(metavar="LOGIC", help="A logic file, a folder of them, or a collection of the warehouse.")
    ],
    arch: Annotated[
        str | None, typer.Option("--arch", metavar="NAME", help="Only this architecture, such as gfx942.")
    ] = None,
    cu_count: Annotated[
        int | None,
        typer.Option(
            "--cu-count", metavar="N", min=0, help="Only the files for this many CUs; 0 for the general ones."
        ),
    ] = None,
    missing: Annotated[
        str | None,
        typer.Option("--missing", metavar="FORMAT", help="Print the untuned sizes instead, in a format of `convert`."),
    ] = None,
    transposes: Transposes = None,
    dtype: Dtype = None,
    form: FormatOption = Format.TABLE,
    output: Output = None,
    raw: Raw = False,
    db: Db = None,
    verbose: Verbose = False,
) -> None:
    """Find which GEMMs of a workload are tuned.

    A GEMM is covered if a library with its transposes and types has an entry of exactly its size. The others get the
    nearest tuned size, and its distance in doublings. The most work (calls times FLOPs) comes first.

    Example: warehouse coverage workload.yaml Logic/ --arch gfx942
    """
    from warehouse.commands import coverage as command
    from warehouse.storage.opening import default_path

    refuse_overwriting(output, workload, db or default_path())
    report = command.coverage(
        workload,
        logic,
        arch=arch,
        cu_count=cu_count,
        missing=missing,
        transposes=transposes,
        dtype=dtype,
        db=db,
        progress=True,
    )
    refuse_overwriting(output, *report.logic_files)
    if report.missing:
        print_text([report.missing.text], output)
    elif form == Format.TABLE and not verbose:
        print_rows(_BRIEF, map(_brief, report.problems), form, output=output)
    else:
        print_rows(report.problems.columns, report.problems.rows, form, raw=raw, output=output)
    print_notes(report.warnings + (report.missing.warnings if report.missing else []), verbose=verbose)
    for row in report.summary:
        target = command.target_name(row["arch"], row["cu_count"])
        tuned = f"{row['covered']:,} of {counted(row['problems'], 'GEMM')} tuned"
        percent = row["covered_work_pct"] if row["covered"] == row["problems"] else min(row["covered_work_pct"], 99.9)
        share = f"{tuned}, {percent:.1f}% of the work"
        lacking = f"; no library of their transposes and types for {row['without_library']:,}"
        print_note(f"{target}: {share}{lacking if row['without_library'] else ''}")
    if report.missing and len(report.summary) > 1:
        print_note("wrote the sizes that none of these has tuned; --arch and --cu-count choose one")


def _brief(row: dict[str, Any]) -> list[Any]:
    """A row that fits a terminal."""
    shown: dict[str, Any] = row | {"trans": f"{row['trans_a'] or '?'}{row['trans_b'] or '?'}", "nearest": None}
    if row["dest_dtype"] not in (None, row["dtype"]):
        shown["dtype"] = f"{row['dtype'] or '?'}->{row['dest_dtype']}"
    if row["distance"] is not None:
        shown["nearest"] = ",".join(str(row[f"nearest_{size}"]) for size in ("m", "n", "batch", "k"))
    return [round(shown[name], 2) if isinstance(shown[name], float) else shown[name] for name in _BRIEF]

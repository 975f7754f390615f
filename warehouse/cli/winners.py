"""The command that ranks benchmark results."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from warehouse.cli.common import FormatOption, Raw, Verbose, counted, print_note, print_notes, print_rows
from warehouse.exporters.tables import Format

if TYPE_CHECKING:
    from warehouse.commands.winners import WinnersReport


def winners(
    logs: Annotated[
        list[Path],
        typer.Argument(metavar="LOG...", help="Client logs, wide CSVs, TunableOp files, bench output, or folders."),
    ],
    top: Annotated[
        int,
        typer.Option("--print_winners", "--print-winners", "-w", metavar="N", help="Top N per problem; -1 for all."),
    ] = 1,
    problems: Annotated[
        list[int] | None,
        typer.Option(
            "--problem_progress", "--problem-progress", "-p", metavar="I", help="Only problem I, from 0. Repeatable."
        ),
    ] = None,
    summary: Annotated[
        bool,
        typer.Option("--print_summary", "--print-summary", "-s", help="Then list every usable row, fastest first."),
    ] = False,
    solution_filter: Annotated[
        str, typer.Option("--filter", "-k", metavar="TEXT", help="Only solutions with this text; GSU1 is not GSU16.")
    ] = "",
    ops: Annotated[
        int,
        typer.Option("--ops-per-cu-per-cycle", "-o", metavar="OPS", help="Adds model-alu-us; 128 for vega20 in f32."),
    ] = 0,
    mem_width: Annotated[
        int,
        typer.Option(
            "--mem-width",
            "-m",
            metavar="BYTES",
            help="Bytes per memory clock, not bits: 1024 for a 4096-bit double-rate bus. 0: no model-mem columns.",
        ),
    ] = 1024,
    mem_eff: Annotated[
        int, typer.Option("--mem-eff", "-e", metavar="PERCENT", help="Share of peak bandwidth, from 1 to 100.")
    ] = 85,
    details: Annotated[
        bool, typer.Option("--details", help="Add the file, line, transposes, type, features and runs.")
    ] = False,
    form: FormatOption = Format.PLAIN,
    raw: Raw = False,
    verbose: Verbose = False,
) -> None:
    """Print the fastest solutions in benchmark results.

    Rows that failed validation or never ran cannot win. A solution timed several times ranks by its median run.

    Example: warehouse winners tuning.log -w 3 -k GSU1
    """
    from warehouse.commands.winners import Selection, streamed_winners

    as_written = form not in (Format.JSON, Format.YAML)
    selection = Selection(top, problems or (), solution_filter, summary, ops, mem_width, mem_eff, details, as_written)
    with streamed_winners(logs, selection, progress=True) as (report, rows):
        if as_written and form != Format.CSV:
            rows = (tuple("-" if cell is None else cell for cell in row) for row in rows)
        print_rows(report.rows.columns, rows, form, raw=raw)
    folder = logs[0] if len(logs) == 1 and logs[0].is_dir() else Path()
    print_notes(report.warnings, verbose=verbose)
    print_notes([_no_winner(folder, row) for row in report.without_winner], verbose=verbose)
    print_note(_summary(report))


def _no_winner(folder: Path, row: dict[str, Any]) -> str:
    parts = (row["sizes"], (row["trans_a"] or "") + (row["trans_b"] or ""), row["dtype"], row["features"])
    return f"{folder / row['path']}:{row['line']}: no usable row for {' '.join(filter(None, parts))}"


def _summary(report: "WinnersReport") -> str:
    text = f"read {counted(report.results, 'row')} of {counted(report.problems, 'problem')}"
    if report.files > 1:
        text += f" in {report.files:,} files"
    if report.excluded:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.excluded.items())
        text += f"; excluded {sum(report.excluded.values()):,}: {reasons}"
    return text

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.cli.options import command
from warehouse.cli.printer import Printer, counted
from warehouse.exporters.tables import Format

_OPS = "Add the column model-alu-us. For vega20 in f32, give 128."
_MEM_WIDTH = "Bytes (not bits) per memory clock: 1024 for a 4096-bit double-rate bus. 0 hides the model-mem columns."


@command("form", "verbose")
def winners(
    printer: Printer,
    logs: Annotated[
        list[Path],
        Argument(metavar="LOG...", help="Client logs, wide CSVs, TunableOp files, bench output, or folders."),
    ],
    top: Annotated[
        int, Option("--print_winners", "--print-winners", "-w", metavar="N", help="Top N per problem; -1 for all.")
    ] = 1,
    problems: Annotated[
        list[int] | None,
        Option(
            "--problem_progress", "--problem-progress", "-p", metavar="I", help="Only problem I, from 0. Repeatable."
        ),
    ] = None,
    summary: Annotated[
        bool, Option("--print_summary", "--print-summary", "-s", help="Then list every usable row, fastest first.")
    ] = False,
    solution_filter: Annotated[
        str, Option("--filter", "-k", metavar="TEXT", help="Only names with this text. GSU1 does not match GSU16.")
    ] = "",
    ops: Annotated[int, Option("--ops-per-cu-per-cycle", "-o", metavar="OPS", help=_OPS)] = 0,
    mem_width: Annotated[int, Option("--mem-width", "-m", metavar="BYTES", help=_MEM_WIDTH)] = 1024,
    mem_eff: Annotated[
        int, Option("--mem-eff", "-e", metavar="PERCENT", help="Share of peak bandwidth, from 1 to 100.")
    ] = 85,
    details: Annotated[
        bool, Option("--details", help="Add the file, line, transposes, type, features and runs.")
    ] = False,
) -> None:
    """Print the fastest solutions in benchmark results.

    Rows that failed validation or never ran cannot win. A solution with several runs is ranked by its median run.

    Example: warehouse winners tuning.log -w 3 -k GSU1
    """
    from warehouse.commands.winners import Selection, streamed_winners

    printer.form = form = printer.form or Format.PLAIN
    as_written = form not in (Format.JSON, Format.YAML)
    selection = Selection(top, problems or (), solution_filter, summary, ops, mem_width, mem_eff, details, as_written)
    with streamed_winners(logs, selection, progress=True) as (report, rows):
        if as_written and form != Format.CSV:
            rows = (tuple("-" if cell is None else cell for cell in row) for row in rows)
        printer.rows(report.rows.columns, rows)
    folder = logs[0] if len(logs) == 1 and logs[0].is_dir() else Path()
    printer.notes(report.warnings)
    printer.notes([_no_winner(folder, row) for row in report.without_winner])
    printer.note(_summary(report))


def _no_winner(folder: Path, row: dict[str, Any]) -> str:
    parts = (row["sizes"], (row["trans_a"] or "") + (row["trans_b"] or ""), row["dtype"], row["features"])
    return f"{folder / row['path']}:{row['line']}: no usable row for {' '.join(filter(None, parts))}"


def _summary(report: "warehouse.WinnersReport") -> str:
    text = f"read {counted(report.results, 'row')} of {counted(report.problems, 'problem')}"
    if report.files > 1:
        text += f" in {report.files:,} files"
    if report.excluded:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.excluded.items())
        text += f"; excluded {sum(report.excluded.values()):,}: {reasons}"
    return text

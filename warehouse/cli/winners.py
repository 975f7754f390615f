from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import warehouse
from warehouse.base.errors import WarehouseError
from warehouse.base.words import counted
from warehouse.cli.options import Raw, command
from warehouse.cli.printer import Printer
from warehouse.exporters.tables import Format

_OPS = "Add the column model-alu-us. For vega20 in f32, give 128."
_MEM_WIDTH = "Bytes (not bits) per memory clock: 1024 for a 4096-bit double-rate bus. 0 hides the model-mem columns."


_FORMAT = "Print rows in this format, or an override file from bench output that has solution indices."
_REVISION = "For hipblaslt_override: the library's git version, if the results do not name it."
_VARIABLES = {"hipblaslt": "HIPBLASLT_TUNING_OVERRIDE_FILE", "rocblas": "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH"}
_FORMATS = [*map(str, Format), *(f"{library}_override" for library in _VARIABLES)]
WinnersFormat = StrEnum("WinnersFormat", _FORMATS)  # type: ignore[misc]


@command("output", "verbose")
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
    chosen: Annotated[WinnersFormat | None, Option("--format", help=_FORMAT)] = None,
    raw: Raw = False,
    revision: Annotated[str | None, Option(metavar="TEXT", help=_REVISION)] = None,
) -> int:
    """Print the fastest solutions in benchmark results.

    Rows that failed validation or never ran cannot win. A solution with several runs is ranked by its median run.

    Example: warehouse winners tuning.log -w 3 -k GSU1
    """
    from warehouse.commands.winners import Selection, streamed_winners

    printer.raw = raw
    printer.protect(*(file for log in logs for file in (log.rglob("*") if log.is_dir() and printer.output else [log])))
    if chosen and chosen.endswith("_override"):
        if top != 1 or problems or summary or solution_filter or details or ops:
            raise WarehouseError(
                f"--format {chosen} writes one winner for each call; leave out -w, -p, -s, -k, -o and --details"
            )
        _write_overrides(printer, logs, "rocblas" if chosen == "rocblas_override" else "hipblaslt", revision)
        return 0
    if revision is not None:
        raise WarehouseError("--revision is for --format hipblaslt_override; add that, or leave it out")
    printer.form = Format(chosen) if chosen else printer.form
    if not chosen and printer.for_terminal:
        printer.form = Format.PLAIN
    form = printer.form
    as_written = form not in ("json", "jsonl", "yaml", None)
    selection = Selection(top, problems or (), solution_filter, summary, ops, mem_width, mem_eff, details, as_written)
    with streamed_winners(logs, selection, progress=True) as (report, rows):
        if as_written and form not in ("csv", "tsv"):
            rows = (tuple("-" if cell is None else cell for cell in row) for row in rows)
        printer.rows(report.rows.columns, rows)
    _print_summary(printer, logs, report)
    if not report.results:
        printer.note("no results to rank; check that the run got as far as its first result")
    return 0 if report.results else 2


def _write_overrides(
    printer: Printer, logs: list[Path], library: Literal["hipblaslt", "rocblas"], revision: str | None
) -> None:
    written = warehouse.override_file(logs, library, revision=revision, progress=True)
    printer.text([written.text])
    _print_summary(printer, logs, written.results)
    build = f"hipBLASLt {written.revision}" if written.revision else "rocBLAS"
    printer.note(
        f"wrote {counted(written.overrides, 'override')} for {_VARIABLES[library]}. The file is valid only for the "
        f"build of {build} and the GPU that were measured: each build has other solution numbers"
    )


def _print_summary(printer: Printer, logs: list[Path], report: "warehouse.WinnersReport") -> None:
    folder = logs[0] if len(logs) == 1 and logs[0].is_dir() else Path()
    printer.notes(report.warnings)
    printer.notes([_no_winner(folder, row) for row in report.without_winner])
    printer.summary(_summary(report), report.unread)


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

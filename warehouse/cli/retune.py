from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.effects import print_effects
from warehouse.cli.options import DryRun, FailOn, NoReroutes, Workload, command
from warehouse.cli.printer import Printer

_OUTCOMES = ("repointed", "added", "rescored", "kept", "skipped")


@command("form", "verbose")
def retune(
    printer: Printer,
    logic: Annotated[Path, Argument(metavar="LOGIC", help="A logic file, or a folder of them.")],
    results: Annotated[Path, Argument(metavar="RESULTS", help="A file of benchmark results, or a folder of them.")],
    destination: Annotated[str, Argument(metavar="OUT", help="Where to write the result; may be LOGIC.")],
    min_gain: Annotated[
        float, Option(metavar="PCT", help="Change an entry only for a solution that is this much faster.")
    ] = 2.0,
    max_loss: Annotated[
        float | None, Option(metavar="PCT", help="Drop solutions, so that no measured size loses more than this.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Ignore the stored score of an entry whose solution was not measured.")
    ] = False,
    arch: Annotated[str | None, Option(metavar="NAME", help="The architecture, if RESULTS do not state it.")] = None,
    cu_count: Annotated[
        int | None,
        Option(
            metavar="N", min=0, max=2**31, help="The CU count, if RESULTS do not state it; 0 for the general files."
        ),
    ] = None,
    workload: Workload = None,
    fail_on: FailOn = None,
    no_reroutes: NoReroutes = False,
    dry_run: DryRun = False,
) -> int:
    """Point each measured size at the fastest solution that the library has.

    A size without an entry is added. A failed or wrong run never wins, and a name that fits several solutions is not
    used. Other lines do not change. With --format, it prints one row for each measured size, and no diff.

    It reports what gets another kernel. If --fail-on hits, nothing is written and the exit code is 1.

    Example: warehouse retune Logic/ 2_BenchmarkData/ retuned/ --max-loss 2
    """
    from warehouse.edits.pruning import size_text

    report = warehouse.retune(
        logic,
        results,
        destination,
        min_gain=min_gain,
        max_loss=max_loss,
        force=force,
        arch=arch,
        cu_count=cu_count,
        workload=workload,
        fail_on=fail_on or (),
        reroutes=not no_reroutes,
        dry_run=dry_run,
        progress=True,
    )
    printer.table(report.sizes, default=[report.diff])
    printer.notes(report.warnings)
    for outcomes in (("unknown",), ("ambiguous", "fits")):
        doubtful = (row for row in report.names if row["message"] and row["outcome"] in outcomes)
        printer.notes([f"{_place(results, row['results_path'], row['line'])}: {row['message']}" for row in doubtful])
    for outcome in _OUTCOMES:
        shown = (row for row in report.sizes if row["outcome"] == outcome and (outcome != "kept" or row["reason"]))
        printer.notes([f"{_place(logic, r['path'], r['line'])}: {outcome} {size_text(r)}: {_change(r)}" for r in shown])

    printer.note(_names_line(report))
    counts = Counter(row["outcome"] for row in report.sizes)
    summary = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in _OUTCOMES)
    summary = f"sizes: {summary}, {report.unmeasured:,} not measured"
    if max_loss is not None:
        summary += f"\n{_savings(report)}"
    elif spare := sum(not row["is_used"] for row in report.solutions):
        summary += f"; `prune --drop-unused` would remove {counted(spare, 'solution')} without an entry"
    printer.summary(f"{summary}{'; nothing was written' if dry_run else ''}", report.unread)
    return print_effects(printer, report.effects, logic if logic.is_dir() else Path())


def _place(given: Path, path: str, line: int | None) -> str:
    return f"{given / path if given.is_dir() else path}{f':{line}' if line else ''}"


def _change(row: dict[str, Any]) -> str:
    if row["outcome"] in ("kept", "skipped"):
        return str(row["reason"])
    text = f"solution {row['solution_position']} at {row['score']}"
    if row["outcome"] != "added":
        text = f"solution {row['old_solution_position']} at {row['old_score']} -> {text}"
    if row["outcome"] == "repointed" and row["gain_pct"] is not None:
        text += f" ({row['gain_pct']:+.1f}%)"
    return f"{text}; {row['reason']}" if row["reason"] else text


def _names_line(report: "warehouse.RetuneReport") -> str:
    counts = Counter(outcome for _, _, outcome in {(r["results_path"], r["name"], r["outcome"]) for r in report.names})
    line = "names: {fits:,} fit one solution, {ambiguous:,} are ambiguous, {unknown:,} fit none".format_map(counts)
    return f"{line}, {counts['refused']:,} refused" if counts["refused"] else line


def _savings(report: "warehouse.RetuneReport") -> str:
    def kernels(rows: Iterable[dict[str, Any]]) -> int:
        return len({(row["path"], row["kernel_name"] or row["solution_position"]) for row in rows})

    kept = [row for row in report.solutions if row["is_used"]]
    losses = [row["loss_pct"] for row in report.sizes if row["loss_pct"] is not None] or [0.0]
    return (
        f"kernels: {kernels(report.solutions):,} -> {kernels(kept):,}; "
        f"solutions: {len(report.solutions):,} -> {len(kept):,}; "
        f"loss: worst {max(losses):.2f}%, mean {fmean(losses):.2f}%"
    )

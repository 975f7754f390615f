"""How the commands show their results for AITER's tables."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from warehouse.base.device_names import device_name
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.printer import Printer

if TYPE_CHECKING:
    from warehouse import CoverageReport, DedupeReport, MergeReport

FamilyName = Annotated[
    str | None, Option("--family", metavar="NAME", help="Only this family of AITER's tables, such as bf16_tuned_gemm.")
]

_BRIEF = ("family", "gfx", "cu_num", "times_logged", "covered", "padded_tokens", "tokens_to_tune", "call")


def print_dedupe(printer: Printer, report: "DedupeReport", folder: Path, done: str) -> None:
    if done == "would remove":
        printer.text([report.diff])
    elif done == "removed" and printer.for_terminal:
        remark = "removed: {key} stays at {kept_path}:{kept_line}"
        printer.notes([f"{folder / row['path']}:{row['line']}: {remark.format(**row)}" for row in report.duplicates])
    else:
        printer.findings(report.duplicates)
    keys = len({(row["kept_path"], row["kept_line"]) for row in report.duplicates})
    found = f"{done} {counted(len(report.duplicates), 'duplicate')} of {counted(keys, 'key')}"
    among = f"among {counted(report.rows, 'row')} of {counted(report.files, 'AITER table')}"
    printer.summary(f"{found} {among}", report.unread)


def print_merge(printer: Printer, report: "MergeReport", folder: Path, dry_run: bool) -> None:
    printer.notes(report.warnings)
    lines = []
    for row in report.sizes:
        place = f"{folder / row['path']}{':' + str(row['line']) if row['line'] else ''}"
        times = " -> ".join(f"{time} us" for time in (row["base_us"], row["increment_us"]) if time)
        if row["outcome"] != "kept":
            lines.append(f"{place}: {row['outcome']} {row['key']}: {times or 'not measured'}")
    printer.notes(lines)
    counts = Counter(dict.fromkeys(("added", "improved", "kept"), 0))
    counts.update(row["outcome"] for row in report.sizes)
    files = f"; {counted(len(report.copied), 'new file')}" if report.copied else ""
    keys = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
    printer.note(f"keys: {keys}{files}{'; nothing was written' if dry_run else ''}")


def print_coverage(printer: Printer, report: "CoverageReport", workload: Path, folder: Path | None) -> None:
    """With a `folder`, each family's missing rows go into a file of their own."""
    from warehouse.edits.guard import check_outputs, write_same_kind

    if report.missing and folder:
        check_outputs([folder / name for name in report.untuned], [workload, *report.logic_files], db=printer.db)
        for name, text in report.untuned.items():
            write_same_kind(folder / name, [text.encode()], ["aiter_untuned"])
    elif report.missing:
        printer.text([report.missing.text], kind="aiter_untuned")
    elif printer.brief:
        is_traced = any(row["traced_us"] is not None for row in report.problems)
        columns = ["traced_us" if is_traced and name == "times_logged" else name for name in _BRIEF]
        printer.rows(columns, ([row[name] for name in columns] for row in report.problems))
    else:
        printer.table(report.problems)
    printer.notes(report.warnings + (report.missing.warnings if report.missing else []))
    for row in report.summary:
        share = f"{row['covered']:,} of {counted(row['problems'], 'call')} tuned"
        if (percent := row["covered_work_pct"]) is not None:
            share += f", {percent if percent == 100 else min(percent, 99.9):.1f}% of the measured time"
        printer.summary(f"{device_name(row['gfx'], row['cu_num'])}: {share}", report.unread)
    if not report.summary:
        printer.summary("no call to look up", report.unread)
    if report.missing:
        printer.note(
            f"{counted(report.missing.sizes, 'new row')} for {counted(report.missing.calls, 'miss', 'misses')}"
        )
        if len(report.summary) > 1:
            printer.note("a call is missing if any of these devices misses it; choose one with --arch and --cu-count")
        if len(report.untuned) > 1 and not folder:
            printer.note("a tuner takes one family; give --family, or --out FOLDER for one file each")


def paragraphs(answers: Table) -> Iterator[str]:
    for row in answers:
        yield f"line {row['line']}: {row['call']} on {device_name(row['gfx'], row['cu_num'])}: {row['match']}\n"
        details = {
            "family": row["family"],
            "row": row["logic_path"] and f"{row['logic_path']}:{row['logic_line']}",
            "key": row["key"],
            "kernel": " ".join(filter(None, (row["libtype"], row["solution_name"]))),
            "reason": row["reason"],
        }
        yield from (f"  {name:<8}{value}\n" for name, value in details.items() if value)

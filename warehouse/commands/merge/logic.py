"""Merge newly tuned sizes into logic files. The macros of `sql/views/merge/` decide."""

import filecmp
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.commands.merge.job import MergeJob, MergeReport
from warehouse.db.database import Database
from warehouse.edits.writer import FileTask, checked_destination, rewrite, target_of
from warehouse.exporters.logic import LogicPlan, NewSolution
from warehouse.exporters.plans import Plans
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import read_logic
from warehouse.storage.inputs import name_file
from warehouse.storage.review import Review


def merge(job: MergeJob) -> MergeReport:
    base, increment, force, dry_run, progress = job.base, job.increment, job.force, job.dry_run, job.progress
    if increment.is_dir() and not base.is_dir():
        raise WarehouseError(f"{increment}: is a folder, but {base} is a file; name the one file to merge into it")
    destination = checked_destination(base, job.destination)
    checked_destination(increment, destination)  # Its new files go there too.

    with Database() as database:
        review = Review(database, "base", job.workload, job.fail_on, reroutes=job.reroutes, progress=progress)
        old = read_files(database, "base", [base], kinds=("logic",), what="logic file", to_edit=True, progress=progress)
        new = read_files(database, "increment", [increment], kinds=("logic",), what="logic file", progress=progress)
        if not increment.is_dir():
            [given] = new.sources
            path = storable(increment.name) if base.is_dir() else next(iter(old.sources))
            name_file(database, "increment", path)
            new.sources = {path: new.sources[given]}
        files = database.table("FROM logic_merge_files('base', 'increment') ORDER BY increment_path")
        _check_files(files, old, new)
        if not dry_run:
            _refuse_swapped(job, destination, old, new)
        arguments = f"('base', 'increment', {force})"
        report = MergeReport(
            sizes=database.table(f"FROM logic_merge_entries{arguments} ORDER BY path, increment_entry_no, entry_no"),
            solutions=database.table(
                f"FROM logic_merge_solutions{arguments} ORDER BY path, outcome, solution_position"
            ),
            copied=[row["increment_path"] for row in files if row["path"] is None],
            warnings=old.warnings + new.warnings,
            unread=old.unread + new.unread,
        )
        _check_scores(report, files, new)
        plans, copies = _plans(report, files, new), []
        for file in (new.sources[path] for path in report.copied):
            name = file.location.relative_to(increment) if increment.is_dir() else increment.name
            _check_place(file, base, Path(name), old)
            copies.append(FileTask(file, destination / name))
        report.diff = rewrite(
            database,
            base,
            destination,
            old,
            plans,
            dry_run=dry_run,
            progress=progress,
            copies=copies,
            inputs=[file.location for file in new.sources.values()],
            review=review,
        )
        report.effects = review.effects
    report.warnings += [warning for plan in plans.values() for warning in plan.warnings]
    return report


def _check_files(files: Table, old: Reading, new: Reading) -> None:
    for row in files:
        label = new.sources[row["increment_path"]].label
        if row["refusal"]:
            into = f" into {old.sources[row['path']].label}" if row["path"] else ""
            raise WarehouseError(f"{label}: cannot be merged{into}: {row['refusal']}")
        if row["path"] is None and (other := old.others.get(row["increment_path"])):
            for warning in old.unread:
                if warning.path == storable(str(other)):
                    raise WarehouseError(f"{label}: cannot be merged, because its partner cannot be read: {warning}")
            raise WarehouseError(f"{label}: would replace {other}, which is not a logic file; rename one of them")


def _refuse_swapped(job: MergeJob, destination: Path, old: Reading, new: Reading) -> None:
    """With a copy of the base in the increment's place, the real increment, named last, would be overwritten."""

    def same(path: str, other: Path) -> bool:
        return filecmp.cmp(old.sources[path].location, other, shallow=False)

    if old.sources.keys() == new.sources.keys() and all(same(path, new.sources[path].location) for path in old.sources):
        for path, file in old.sources.items():
            target = target_of(file, job.base, destination)
            if target.is_file() and target.stat().st_size and not same(path, target):
                cause = f"{job.increment} equals {job.base}; the arguments are BASE INCREMENT OUT"
                raise WarehouseError(f"{target}: would be replaced by a plain copy, because {cause}")


def _check_place(file: Source, base: Path, name: Path, old: Reading) -> None:
    """A file is new only if we have seen the whole base. Its partner may be unreadable, or behind a linked folder."""
    unseen = [base / folder for folder in name.parents[:-1] if (base / folder).is_symlink()]
    unseen += [
        base / path for path in sorted(old.unread_paths) if (base / path).is_dir() or Path(path).name == name.name
    ]
    if unseen and unseen[0].is_dir():
        raise WarehouseError(
            f"{file.label}: may belong in {unseen[0]}, a link to a folder, which is not followed; "
            f"merge into {unseen[0].resolve()} itself"
        )
    if unseen:
        raise WarehouseError(f"{file.label}: may belong in {unseen[0]}, which cannot be read; fix that file first")


def _check_scores(report: MergeReport, files: Table, new: Reading) -> None:
    """Refuse to compare scores of different units, and warn where a comparison is not certain."""
    by_path = {row["increment_path"]: row for row in files}
    notes: dict[tuple[str, str], int | None] = {}
    for row in report.sizes:
        path = row["increment_path"]
        file = by_path[path]
        if row["outcome"] == "refused":
            raise WarehouseError(
                f"{new.sources[path].label}:{row['increment_line']}: the scores of {row['size']} have different units "
                f"in base and increment ({file['units']}); pass --force to take the increment's"
            )
        if row["caveat"]:
            notes.setdefault((path, row["caveat"]), row["increment_line"])
    for path, file in by_path.items():
        if file["left_out"]:
            notes[path, f"its {file['left_out']} is not merged; the base's stays as it is"] = None
        if file["caveat"]:
            notes[path, file["caveat"]] = None
    report.warnings += [Diagnostic.warning(new.sources[path].label, line, note) for (path, note), line in notes.items()]


def _plans(report: MergeReport, files: Table, new: Reading) -> Plans:
    entries, solutions, plans = defaultdict(list), defaultdict(list), Plans()
    for row in report.sizes:
        if row["applies"]:
            entries[row["path"]].append(row)
    for row in report.solutions:
        solutions[row["path"]].append(row)
    for row in files:
        if (path := row["path"]) in entries or path in solutions:
            new.require_unchanged(row["increment_path"])
            plans.add(path, _plan(new.sources[row["increment_path"]], entries[path], solutions[path]))
    return plans


def _plan(source: Source, entries: list[dict[str, Any]], solutions: list[dict[str, Any]]) -> LogicPlan:
    """The plan for the base, from rows of `logic_merge_entries` and `logic_merge_solutions`.

    Values come from the increment's YAML (`source`), because the JSON in the views loses the order and type of keys.
    """
    increment, plan = read_logic(source, source.text()), LogicPlan()
    for row in solutions:
        position = row["solution_position"]
        if row["outcome"] == "dropped":
            plan.removed_solutions.add(position)
            continue
        own = increment.part("solutions")[position]
        values = own | {key: value for key, value in (increment.part("defaults") or {}).items() if key not in own}
        line = increment.document.line(*increment.addresses["solutions"], position)
        if row["new_uid"]:
            used = values["SolutionUID"]
            values["SolutionUID"] = int(row["new_uid"]) if isinstance(used, int) else row["new_uid"]
            message = f"SolutionUID {used} is already in use, so this solution gets {row['new_uid']}"
            plan.warnings.append(Diagnostic.warning(source.label, line, message))
        plan.added_solutions[row["fingerprint"]] = NewSolution(values, source.label, line)
    table, seen = increment.part("table"), Counter[tuple[int, ...]]()
    for row in entries:
        size, (_, score) = table[row["increment_entry_no"] - 1]
        choice = (row["fingerprint"] if row["fingerprint"] in plan.added_solutions else row["equal_position"], score)
        if row["outcome"] == "displaced":
            plan.removed_entries.add(row["entry_no"])
        elif row["outcome"] == "added":
            plan.added_entries[tuple(size), seen[tuple(size)]] = choice
            seen[tuple(size)] += 1
        else:
            plan.new_choices[row["entry_no"]] = choice
    return plan

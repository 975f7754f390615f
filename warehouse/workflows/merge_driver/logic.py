"""Merge three versions of a logic file by meaning."""

import re
from dataclasses import dataclass, replace
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError, excerpt
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.writer import FileTask, write_files
from warehouse.exporters.logic import LogicPlan
from warehouse.ingest.reading import read_sources
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import LogicFile, read_logic
from warehouse.workflows.merge_driver.plans import Decisions, unstored_header
from warehouse.workflows.merge_driver.text import marked, with_notes

CONFLICT_COLUMNS = ["subject", "item", "base", "ours", "theirs"]
_COMMENT = re.compile(r"#(?<!\S#).*")


@dataclass
class Merged:
    content: bytes
    conflicts: list[tuple[Any, ...]]
    warnings: list[Diagnostic]


def load(database: Database, side: str, source: Source) -> None:
    read_sources(database, f"/{side}", {side: source}, kinds=("logic",), what="logic file", named=[side])


def merge(database: Database, sources: dict[str, Source], label: str) -> Merged:
    """The sources are loaded, and `_three_way_solutions` is computed. An error means that the merge is not safe."""
    if not database.value("SELECT is_mergeable FROM _three_way_limits"):
        raise WarehouseError("a version names a missing solution, or has no size table")
    database.compute_once("_three_way_edits", "_three_way_entries")
    texts = {side: source.text() for side, source in sources.items()}
    files = {side: read_logic(source, texts[side]) for side, source in sources.items()}
    comments = {side: set(_COMMENT.findall(texts.get(side, ""))) for side in ("base", "ours", "theirs")}
    unstored = [unstored_header(files[side]) if side in files else None for side in ("base", "ours", "theirs")]
    header = database.value("FROM _three_way_header(?::VARCHAR, ?, ?)", unstored)

    # The side that changed the header, or else the comments, keeps its text.
    keeps_theirs = header == "theirs" or (
        header == "both" and comments["base"] == comments["ours"] != comments["theirs"]
    )
    kept, other = ("theirs", "ours") if keeps_theirs else ("ours", "theirs")
    decisions = Decisions(
        kept,
        other,
        files,
        database.table("FROM _three_way_entries ORDER BY side, entry_no"),
        database.table("FROM _three_way_parameters ORDER BY ALL"),
        database.table("FROM _three_way_outcomes(?) ORDER BY side, solution_position", [kept]),
    )
    conflicts, notes = _conflicts(decisions)
    plan = decisions.plan(conflicts_too=False)
    versions = dict.fromkeys((kept, other), _edited(database, sources[kept], plan, "merged"))
    if conflicts or header == "conflict":
        second = decisions.plan(conflicts_too=True)
        if header == "conflict":
            conflicts.insert(0, ("header", _header_keys(files), None, None, None))
            second.header = decisions.other_header()
        versions[other] = _edited(database, sources[kept], second, "other")
        if header == "conflict" and not _same_header(versions[other], files[other]):
            versions = sources
            notes.append("The headers conflict, so nothing is merged. Take one side as a whole: their numbers differ.")
        text = marked(versions["ours"], versions["theirs"], database.scratch)
        if versions["ours"].text() == versions["theirs"].text():
            notes += [f"Both sides changed the {subject} {item}; check it." for subject, item, *_ in conflicts]
    else:
        text = versions[kept].text()
        for rule, message in _new_defects(database, versions[kept]):
            conflicts.append(("defect", f"{rule}: {message}", None, None, None))
            notes.append(f"The changes of both sides together give a defect: {message}. Fix it.")
    lost = sorted(comment for comment in comments[other] - comments["base"] if comment not in text)
    warnings = [Diagnostic.warning(label, None, f"a comment of {other} is not merged: {excerpt(c, 200)}") for c in lost]
    warnings += [] if conflicts else _revived(decisions, label)
    try:
        return Merged(sources[kept].encode(with_notes(text, notes)), conflicts, plan.warnings + warnings)
    except UnicodeEncodeError as error:
        raise WarehouseError("the versions have different encodings") from error


def _edited(database: Database, source: Source, plan: LogicPlan, name: str) -> Source:
    target = source.location.with_stem(name)
    write_files([FileTask(source, target, plan)], database.scratch, dry_run=False, progress=False)
    return replace(Source.at(target), parsed=source.parsed)


def _conflicts(decisions: Decisions) -> tuple[list[tuple[Any, ...]], list[str]]:
    """Their rows, and a note for each that has no lines to mark."""
    names = {row["solution_id"]: row["name"] or f"number {row['solution_position']}" for row in decisions.solutions}
    sizes: dict[str, dict[str, list[str]]] = {}
    for row in decisions.entries:
        if row["winner"] == "conflict":
            position = decisions.files[row["side"]].part("table")[row["entry_no"] - 1][1][0]
            tuning = f" ({row['tuning']})" if row["tuning"] else ""
            choice = f"solution {position}{tuning} with score {row['score']}"
            sizes.setdefault(row["numbers"], {}).setdefault(row["side"], []).append(choice)
    rows: list[tuple[Any, ...]] = [
        ("size", size, *(" and ".join(choices.get(side, ["no entry"])) for side in CONFLICT_COLUMNS[2:]))
        for size, choices in sizes.items()
    ]
    keys = [(row["parameter"], row["solution_id"]) for row in decisions.parameters if row["winner"] == "conflict"]
    rows += [("parameter", f"{key} of solution {names[solution]}", None, None, None) for key, solution in keys]
    disputed = [names[row["solution_id"]] for row in decisions.solutions if row["is_disputed"]]
    rows += [("solution", name, None, None, None) for name in disputed]
    return rows, [
        f"One side edited solution {name}, and the other removed it. Keep it or remove it." for name in disputed
    ]


def _revived(decisions: Decisions, label: str) -> list[Diagnostic]:
    """A solution may have been removed because it was unused, or because it is faulty. The files do not say which."""
    return [
        Diagnostic.warning(
            label,
            None,
            f"one side removed solution {row['name'] or row['solution_position']}, but {row['side']} gives it a size, "
            "so it stays; if it is faulty, retire it again",
        )
        for row in decisions.solutions
        if row["is_revived"] and row["is_first"]
    ]


def _header_keys(files: dict[str, LogicFile]) -> str:
    ours, theirs = (
        file.header() | {f"ProblemType.{key}": value for key, value in file.part("problem_type").items()}
        for file in (files["ours"], files["theirs"])
    )
    keys = [key for key in ours | theirs if repr(ours.get(key)) != repr(theirs.get(key))]
    return ", ".join(keys) or "its layout, DefaultSolution or tree"


def _same_header(source: Source, wanted: LogicFile) -> bool:
    """Whether the markers will show all of the other side's header."""
    logic = read_logic(source, source.text())
    first, second = ((file.layout, file.header(), unstored_header(file)) for file in (logic, wanted))
    return first == second and not any(wanted.references())


def _new_defects(database: Database, merged: Source) -> list[tuple[str, str]]:
    """The rules that the merged file breaks, although neither side does. Each comes with its first message."""
    load(database, "merged", merged)
    found: Table = database.table("""
        SELECT rule, arg_min(message, (line, message)) AS message FROM logic_findings
        WHERE severity = 'defect' AND collection <> '/base'
        GROUP BY rule HAVING bool_and(collection = '/merged') ORDER BY rule
    """)
    return found.rows

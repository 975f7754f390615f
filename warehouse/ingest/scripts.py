"""Run the scripts of `sql/tables/load/`, for many files at once where a script allows it.

A statement takes milliseconds to plan, which is more than a small file takes to read. So a script can name
`$each_file_id` in place of `$file_id`. Each `$each_NAME` is then the list of the files' values of `NAME`, and one run
serves all files that agree in the other parameters. The rows that such a script selects start with their `file_id`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import duckdb

from warehouse.base.errors import Diagnostic, LoadError
from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.loaders.core.rows import MAX_WARNINGS, MORE_WARNINGS, Script

_EACH = "each_"


def run_scripts(database: Database, scripts: Iterable[Script]) -> dict[int, list[Diagnostic]]:
    """Run one script for each of several files, in any order. Return the warnings by file id."""
    alike: dict[tuple[str, str], list[Script]] = defaultdict(list)
    for script in scripts:
        listed = _listed_parameters(script.name)
        alike[script.name, repr([item for item in script.parameters.items() if item[0] not in listed])].append(script)
    return {file_id: found for group in alike.values() for file_id, found in _run(database, group).items()}


@cache
def _listed_parameters(name: str) -> frozenset[str]:
    return frozenset(re.findall(rf"\${_EACH}(\w+)", catalog.load_script(name)))


def _run(database: Database, scripts: Sequence[Script]) -> dict[int, list[Diagnostic]]:
    first = scripts[0]
    sql, listed = catalog.load_script(first.name), _listed_parameters(first.name)
    values = dict(first.parameters)
    values.update({_EACH + name: [script.parameters[name] for script in scripts] for name in listed})
    labels = {script.parameters["file_id"]: script.label for script in scripts}
    warnings: dict[int, list[Diagnostic]] = {file_id: [] for file_id in labels}
    database.prepare(sql)
    with database.translating_errors():
        for statement in database.connection.extract_statements(sql):
            parameters = {name: values[name] for name in statement.named_parameters}
            try:
                rows = database.connection.execute(statement, parameters or None).fetchall()
            except duckdb.InvalidInputException as error:
                # Among several files, the caller finds the bad one by trying them in parts.
                if first.explain is None or len(scripts) > 1:
                    raise
                raise LoadError(first.label, *first.explain()) from error
            for row in rows if statement.type == duckdb.StatementType.SELECT else ():
                file_id, line, severity, message = row if listed else (values["file_id"], *row)
                if severity == "error":
                    raise LoadError(labels[file_id], line, message)
                warnings[file_id].append(Diagnostic(labels[file_id], line, severity, message))
    for found in warnings.values():
        if len(found) > MAX_WARNINGS:
            found[MAX_WARNINGS:] = [found[MAX_WARNINGS]._replace(message=MORE_WARNINGS)]
    return warnings

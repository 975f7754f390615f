"""The edit that `dedupe` and `lint --fix` share. The view `_aiter_duplicates` decides."""

from warehouse.db.database import Database
from warehouse.exporters.csv_edits import CsvPlan
from warehouse.exporters.plans import Plans


def plan_duplicate_removals(database: Database, plans: Plans) -> None:
    losers = "SELECT path, list(line) FROM _aiter_duplicates WHERE has_fix GROUP BY path ORDER BY path"
    for path, lines in database.execute(losers):
        plans.add(path, CsvPlan(kind="aiter_table", removed_rows=set(lines)))

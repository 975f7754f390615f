"""A SQL warehouse for GPU and NPU kernel-tuning files.

with Warehouse("tuning.duckdb") as wh:
    wh.sync("Logic/")
    wh.sql("FROM logic_sizes WHERE m = ?", [4096]).fetchall()
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warehouse.api import Warehouse as Warehouse
    from warehouse.base.errors import WarehouseError as WarehouseError
    from warehouse.base.limits import limits as limits
    from warehouse.base.table import Table as Table
    from warehouse.commands.aggregate import AggregateReport as AggregateReport
    from warehouse.commands.aggregate import aggregate as aggregate
    from warehouse.commands.convert import convert as convert
    from warehouse.commands.coverage import CoverageReport as CoverageReport
    from warehouse.commands.coverage import coverage as coverage
    from warehouse.commands.dedupe import DedupeReport as DedupeReport
    from warehouse.commands.dedupe import dedupe as dedupe
    from warehouse.commands.diff import DiffReport as DiffReport
    from warehouse.commands.diff import diff as diff
    from warehouse.commands.extend import ExtendReport as ExtendReport
    from warehouse.commands.extend import extend as extend
    from warehouse.commands.lint import LintReport as LintReport
    from warehouse.commands.lint import lint as lint
    from warehouse.commands.merge import MergeReport as MergeReport
    from warehouse.commands.merge import merge as merge
    from warehouse.commands.prune import PruneReport as PruneReport
    from warehouse.commands.prune import prune as prune
    from warehouse.commands.verify import VerifyReport as VerifyReport
    from warehouse.commands.verify import verify as verify
    from warehouse.commands.winners import Selection as Selection
    from warehouse.commands.winners import WinnersReport as WinnersReport
    from warehouse.commands.winners import winners as winners
    from warehouse.db.descriptions import ViewDetails as ViewDetails
    from warehouse.db.descriptions import describe as describe
    from warehouse.db.descriptions import describe_all as describe_all
    from warehouse.share.size_lists import ConvertReport as ConvertReport
    from warehouse.share.spark import SparkWarehouse as SparkWarehouse
    from warehouse.storage.export import ExportReport as ExportReport
    from warehouse.storage.sync import SyncReport as SyncReport

# Names load on first use, so that `warehouse --help` does not wait for DuckDB.
# No module may be named like one of them: importing it would replace the name.
_MODULES = {
    "AggregateReport": "commands.aggregate",
    "ConvertReport": "share.size_lists",
    "CoverageReport": "commands.coverage",
    "DedupeReport": "commands.dedupe",
    "DiffReport": "commands.diff",
    "ExportReport": "storage.export",
    "ExtendReport": "commands.extend",
    "LintReport": "commands.lint",
    "MergeReport": "commands.merge",
    "PruneReport": "commands.prune",
    "Selection": "commands.winners",
    "SparkWarehouse": "share.spark",
    "SyncReport": "storage.sync",
    "Table": "base.table",
    "VerifyReport": "commands.verify",
    "ViewDetails": "db.descriptions",
    "Warehouse": "api",
    "WarehouseError": "base.errors",
    "WinnersReport": "commands.winners",
    "aggregate": "commands.aggregate",
    "convert": "commands.convert",
    "coverage": "commands.coverage",
    "dedupe": "commands.dedupe",
    "describe": "db.descriptions",
    "describe_all": "db.descriptions",
    "diff": "commands.diff",
    "extend": "commands.extend",
    "limits": "base.limits",
    "lint": "commands.lint",
    "merge": "commands.merge",
    "prune": "commands.prune",
    "verify": "commands.verify",
    "winners": "commands.winners",
}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'warehouse' has no attribute {name!r}")
    return getattr(import_module(f"warehouse.{_MODULES[name]}"), name)

"""Run a query on Apache Spark over published Parquet files. The views are the same files, translated by sqlglot."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

from warehouse.base import limits
from warehouse.base.errors import WarehouseError
from warehouse.db import catalog
from warehouse.db.database import identifier
from warehouse.share.parquet import data_views, open_parquet, published_files, published_typed_tables
from warehouse.share.spark_sql import translate


class SparkWarehouse(AbstractContextManager["SparkWarehouse"]):
    """The views over a folder that `publish --parquet` wrote, in a Spark session. Every worker must see the folder."""

    def __init__(self, folder: str | PathLike[str], master: str) -> None:
        self._files = published_files(Path(folder))
        self._typed = published_typed_tables(Path(folder))
        self._created: set[str] = set()
        self.session = _start(master)
        self._duckdb = open_parquet(Path(folder))  # It reads no rows; it only tells names and types.

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._duckdb.close()
        self.session.stop()

    def sql(self, query: str, *, name: str = "query") -> Any:
        """Spark's DataFrame for a query in DuckDB's dialect."""
        views = [one for one in catalog.mentioned(query) if catalog.definitions()[one].type in ("TABLE", "VIEW")]
        typed = self._typed.keys() & set(catalog.words(query))
        translated = translate(
            query, name, {one: dict(self._columns(f"FROM {identifier(one)}", name)) for one in (*views, *typed)}
        )
        columns = [column for column, _ in self._columns(query, name)]
        with _translating_errors(name):
            for needed in catalog.mentioned(query):
                self._create(needed)
            for table in typed:
                frames = (self.session.read.parquet(_pattern(path)) for path in self._typed[table])
                reduce(lambda one, other: one.unionByName(other, True), frames).createOrReplaceTempView(
                    exp.to_identifier(table, quoted=True).sql("spark")
                )
            return self.session.sql(translated).toDF(*columns)

    def run(self, query: str, *, name: str = "query") -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        """The columns and rows of a query."""
        frame = self.sql(query, name=name)

        def rows() -> Iterator[tuple[Any, ...]]:
            with _translating_errors(name):
                yield from map(tuple, frame.toLocalIterator())

        return frame.columns, rows()

    def _columns(self, query: str, name: str) -> list[tuple[str, str]]:
        self._duckdb.prepare(query)
        with self._duckdb.translating_errors(name):
            relation = self._duckdb.connection.sql(query)
            return list(zip(relation.columns, map(str, relation.types), strict=True))

    def _create(self, name: str) -> None:
        definition = catalog.definitions()[name]
        if name in self._created or (definition.type == "MACRO" and definition.is_portable):
            return
        if name in self._files:
            frame = self._read(name)
        elif definition.is_portable:
            for needed in definition.needs:
                self._create(needed)
            frame = self.session.sql(translate(definition.sql, name))
        elif name in data_views():
            raise WarehouseError(f"{name}: not published for every collection; publish again with this release")
        else:
            raise WarehouseError(f"{name}: exists only in DuckDB; run the query without --spark")
        frame.createOrReplaceTempView(name)
        self._created.add(name)

    def _read(self, table: str) -> Any:
        """The published rows, with the columns of this release. A column that a file lacks is NULL."""
        paths = [_pattern(path) for path in self._files[table]]
        frame = self.session.read.parquet(*paths, mergeSchema=True) if paths else self.session.range(0).select()
        columns = [
            identifier(name) if name in frame.columns else f"CAST(NULL AS {kind}) AS {identifier(name)}"
            for name, kind in self._columns(f"FROM {table}", table)
        ]
        return frame.selectExpr(*(sqlglot.transpile(column, "duckdb", "spark")[0] for column in columns))


def _pattern(path: Path) -> str:
    """Spark reads a path as a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", str(path))


def _start(master: str) -> Any:
    try:
        from pyspark.sql import SparkSession
    except ImportError as error:
        raise WarehouseError('--spark needs pyspark; install the extra with `pip install ".[spark]"`') from error
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise WarehouseError("--spark needs Java 17 or later; install it, or set JAVA_HOME")
    settings = {"spark.log.level": "OFF", "spark.ui.showConsoleProgress": "false", "spark.sql.session.timeZone": "UTC"}
    settings["spark.sql.variable.substitute"] = "false"  # A text such as '${env:HOME}' stays text.
    settings["spark.sql.ansi.enabled"] = "true"  # An overflow is an error, also on a cluster that turns this off.
    # Our files are so well compressed that Spark takes a large table for a small one. Let it decide by the real rows.
    settings |= {"spark.sql.autoBroadcastJoinThreshold": "-1", "spark.sql.adaptive.autoBroadcastJoinThreshold": "10MB"}
    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        settings |= {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.sql.shuffle.partitions": str(limits.threads()),
        }
    # pyspark would log each failed query as a page of JSON, beside our one line.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    with _translating_errors(f"--spark {master}"):
        return SparkSession.builder.master(master).appName("kernel-warehouse").config(map=dict(settings)).getOrCreate()


@contextmanager
def _translating_errors(subject: str) -> Iterator[None]:
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    try:
        yield
    except (PySparkException, Py4JError) as error:
        lines = str(error).strip().splitlines()
        # A Java error opens with the call that failed, and gives its cause next.
        cause = lines[1].lstrip(": ") if isinstance(error, Py4JError) and len(lines) > 1 else lines[0]
        raise WarehouseError(f"{subject}: Spark: {cause}") from error

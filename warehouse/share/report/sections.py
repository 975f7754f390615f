"""What the report shows: summaries of the public views, a section for each family that has data."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from warehouse.base.table import Table
from warehouse.db.database import Database, literal
from warehouse.loaders.registry import RESULT_KINDS, SIZE_LIST_KINDS
from warehouse.share.report import charts
from warehouse.share.scope import chosen_scope, only_collections

_TABLE_ROWS = 10
_BARS = 16
_COLLECTIONS = 4
_HAVING_KINDS = """
    SELECT collection FROM raw_files WHERE kind IN (SELECT unnest(?))
    GROUP BY collection ORDER BY max(synced_at) DESC, collection DESC
"""
_FILE_NAME = "regexp_extract(path, '[^/]*/?[^/]*$')"
_SIZE = "concat_ws(' \N{MULTIPLICATION SIGN} ', m, n, batch, k)"


@dataclass
class Listing:
    title: str
    table: Table
    total: int


@dataclass
class Section:
    title: str
    figures: dict[str, int | float | None]
    note: str = ""
    charts: dict[str, str] = field(default_factory=dict)
    """SVG by title."""
    listings: list[Listing] = field(default_factory=list)

    def add_listing(self, database: Database, title: str, sql: str) -> None:
        """The first rows of an ordered query."""
        if table := database.table(f"{sql} LIMIT {_TABLE_ROWS}"):
            total = database.value(f"SELECT count(*) FROM ({sql})") if len(table) == _TABLE_ROWS else len(table)
            self.listings.append(Listing(title, table, total))

    def add_bars(
        self, database: Database, title: str, sql: str, unit: str, colours: dict[str, str] | None = None
    ) -> None:
        """The largest bars of a query for label, series and value."""
        rows = database.execute(f"""
            SELECT label, series, value, dense_rank() OVER (ORDER BY total DESC, label) AS place
            FROM (SELECT *, sum(value) OVER (PARTITION BY label) AS total FROM ({sql}) AS bars (label, series, value))
            WHERE isfinite(total) ORDER BY place, value DESC, series
        """)
        if rows:
            title += f" (the largest {_BARS} of {rows[-1][3]:,})" if rows[-1][3] > _BARS else ""
            self.charts[title] = charts.bars([row[:3] for row in rows if row[3] <= _BARS], unit, colours)


def _section(database: Database, title: str, figures: str, note: str = "") -> Section | None:
    """None if all of its headline figures are zero."""
    [values] = database.table(figures)
    return Section(title, values, note) if any(values.values()) else None


def _files(database: Database) -> Section:
    [figures] = database.table("""
        SELECT count(DISTINCT collection) AS collections, count(*) FILTER (status = 'loaded') AS "files loaded",
            count(*) FILTER (status = 'failed') AS "files failed",
            count(*) FILTER (status = 'skipped') AS "files skipped"
        FROM files
    """)
    section = Section("Files", figures)
    collections = """
        SELECT collection, loaded, failed, skipped, bytes / 1e6 AS MB, requests, synced_at AS "last read (UTC)"
        FROM collections ORDER BY bytes DESC, collection
    """
    section.add_listing(database, "Collections", collections)
    errors = "SELECT collection, path, line, message FROM load_messages WHERE severity = 'error' ORDER BY ALL"
    section.add_listing(database, "Files that failed", errors)
    return section


def _logic(database: Database) -> Section | None:
    figures = """
        SELECT count(*) AS "logic files", count(DISTINCT arch) AS architectures, sum(solution_count) AS solutions,
            sum(entry_count) AS "table entries"
        FROM logic_libraries
    """
    note = "Speeds count only the libraries whose scores are known to be GFLOPS. Very low ones are often placeholders."
    if section := _section(database, "Tuned sizes", figures, note):
        entries = "SELECT arch, library_type, count(*) FROM logic_sizes GROUP BY ALL"
        section.add_bars(database, "Size entries by architecture", entries, "entries")
        # Not the maximum, which is often a wrong measurement.
        speeds = database.execute(f"""
            WITH cells AS (
                SELECT arch, dtype, quantile_disc(gflops, 0.95) / 1000 AS tflops, count(*) AS entries
                FROM gemm_performance WHERE source = 'logic' AND dtype IS NOT NULL GROUP BY ALL
            ),
            archs AS (SELECT arch FROM cells GROUP BY arch ORDER BY sum(entries) DESC, arch LIMIT {_BARS}),
            dtypes AS (SELECT dtype, sum(entries) AS total FROM cells GROUP BY ALL ORDER BY total DESC, dtype LIMIT 8)
            SELECT arch, dtype, tflops FROM cells JOIN archs USING (arch) JOIN dtypes USING (dtype)
            ORDER BY (SELECT sum(entry_count) FROM logic_libraries AS l WHERE l.arch = cells.arch) DESC,
                arch, dtypes.total DESC, dtype
        """)
        if speeds:
            section.charts["TFLOPS by architecture and type (95th percentile of entries)"] = charts.heat_map(speeds)
    return section


def _lint(database: Database) -> Section | None:
    if not database.value("SELECT count(*) FROM logic_libraries"):
        return None
    database.execute("CREATE OR REPLACE TEMP TABLE report_findings AS FROM logic_findings")
    [figures] = database.table("""
        SELECT count(*) FILTER (severity = 'defect') AS defects, count(*) FILTER (severity = 'warning') AS warnings,
            count(*) FILTER (severity = 'note') AS notes, count(*) FILTER (fixable) AS "that lint --fix can fix"
        FROM report_findings
    """)
    section = Section("Lint findings", figures)
    colours = {"defect": charts.RED, "warning": charts.ORANGE, "note": charts.GREY}
    by_rule = "SELECT rule, severity, count(*) FROM report_findings GROUP BY ALL"
    section.add_bars(database, "Findings by rule", by_rule, "findings", colours)
    by_arch = """
        SELECT l.arch, severity, count(*) FROM report_findings
        JOIN logic_libraries AS l USING (collection, path) GROUP BY ALL
    """
    section.add_bars(database, "Findings by architecture", by_arch, "findings", colours)
    files = """
        SELECT collection, path, count(*) AS defects, string_agg(DISTINCT rule, ', ' ORDER BY rule) AS rules
        FROM report_findings WHERE severity = 'defect' GROUP BY ALL ORDER BY defects DESC, collection, path
    """
    section.add_listing(database, "Files with the most defects", files)
    return section


def _winners(database: Database) -> Section | None:
    figures = """
        SELECT count(*) AS measurements, count(*) FILTER (NOT usable) AS "not usable",
            (SELECT count(*) FROM bench_winners) AS "problems won",
            (SELECT median(margin_pct) FROM bench_winners) AS "% median margin"
        FROM bench_results
    """
    note = "The margin is how much faster a winner is than the second-best solution. A small one may be noise."
    if section := _section(database, "Benchmark winners", figures, note):
        margins = database.execute("""
            SELECT label, count(margin_pct)
            FROM (VALUES ('under 0.5', 0, 0.5), ('0.5 to 1', 0.5, 1), ('1 to 2', 1, 2), ('2 to 5', 2, 5),
                ('5 to 10', 5, 10), ('10 to 20', 10, 20), ('20 and up', 20, 'inf'::DOUBLE)) AS bins (label, low, high)
            LEFT JOIN bench_winners ON margin_pct >= low AND margin_pct < high GROUP BY label, low ORDER BY low
        """)
        if any(count for _, count in margins):
            section.charts["Margins"] = charts.columns(margins, "margin over the second best, %", "problems")
        by_file = f"SELECT {_FILE_NAME}, 'problems', count(*) FROM bench_winners GROUP BY ALL"
        section.add_bars(database, "Problems won, by file", by_file, "problems")
        clearest = f"""
            SELECT {_FILE_NAME} AS file, {_SIZE} AS "m, n, batch, k", trans_a || trans_b AS trans, dtype, solution,
                gflops AS GFLOPS, margin_pct AS "margin %"
            FROM bench_winners ORDER BY margin_pct DESC NULLS LAST, gflops DESC, collection, path, problem_no
        """
        section.add_listing(database, "Winners, widest margin first", clearest)
    return section


def _coverage(database: Database, collection: str) -> Section | None:
    database.execute(f"""
        CREATE OR REPLACE TEMP TABLE report_coverage AS
        WITH pairs AS (
            SELECT *, {_FILE_NAME} AS workload, nullif(logic_collection, collection) AS release,
                coalesce(sum(work_pct) FILTER (covered) OVER pair, 0) AS covered_pct, sum(libraries) OVER pair AS served
            FROM gemm_coverage WHERE collection = {literal(collection)}
            WINDOW pair AS (PARTITION BY collection, path, logic_collection, arch, cu_count, is_apu, device_id)
        )
        SELECT *, if(covered_pct > 0, concat_ws(' ', release, arch, device_id, cu_count || ' CU'), NULL) AS target
        FROM pairs
        QUALIFY dense_rank() OVER (
            PARTITION BY collection, path
            ORDER BY covered_pct DESC, served DESC, logic_collection, arch, cu_count, is_apu, device_id
        ) = 1
    """)
    figures = """
        SELECT count(DISTINCT (collection, path)) AS workloads, count(*) AS "distinct GEMMs",
            count(*) FILTER (covered) AS tuned, count(*) FILTER (NOT covered) AS "not tuned"
        FROM report_coverage
    """
    note = "Each size list, on the architecture that covers most of its work (calls times FLOPs) with exact entries."
    if section := _section(database, "Workload coverage", figures, note):
        work = """
            SELECT concat_ws(' on ', regexp_extract(path, '[^/]*$'), target) AS label, 'not tuned',
                100 - min(covered_pct)
            FROM report_coverage WHERE NOT covered GROUP BY label
        """
        section.add_bars(database, "Work that is not tuned", work, "% of the work", {"not tuned": charts.ORANGE})
        counts = """
            SELECT regexp_extract(path, '[^/]*$'), if(covered, 'tuned', 'not tuned'), count(*)
            FROM report_coverage GROUP BY ALL
        """
        section.add_bars(
            database, "Distinct GEMMs", counts, "GEMMs", {"tuned": charts.GREEN, "not tuned": charts.ORANGE}
        )
        gaps = f"""
            SELECT workload, target AS "on", {_SIZE} AS "m, n, batch, k", trans_a || trans_b AS trans, dtype, calls,
                work_pct AS "% of its work"
            FROM report_coverage WHERE NOT covered ORDER BY work_pct DESC, collection, path, size_no
        """
        section.add_listing(database, "Untuned GEMMs with the most work", gaps)
    return section


def _operators(database: Database) -> Section | None:
    figures = """
        SELECT (SELECT count(*) FROM trace_kernels) AS "kernel launches",
            (SELECT sum(duration_us) / 1000 FROM trace_kernels) AS "ms of kernel time",
            count(*) AS "profile cases", count(*) FILTER (latency_us IS NULL) AS "not measured"
        FROM profile_unique
    """
    if section := _section(database, "Operators", figures):
        time = """
            SELECT coalesce(operator, '(no type recorded)'), 'time', sum(duration_us) / 1000
            FROM trace_kernels WHERE duration_us >= 0 GROUP BY ALL
        """
        section.add_bars(database, "Kernel time in all traces", time, "ms")
        cases = """
            SELECT operator, if(latency_us IS NULL, 'not measured', 'measured'), count(*)
            FROM profile_unique GROUP BY ALL
        """
        section.add_bars(
            database, "Profile cases", cases, "cases", {"measured": charts.BLUE, "not measured": charts.ORANGE}
        )
        unmeasured = f"""
            SELECT {_FILE_NAME} AS file, line, input_shapes AS "input shapes", output_shapes AS "output shapes"
            FROM profile_unique WHERE latency_us IS NULL ORDER BY collection, path, row_no
        """
        section.add_listing(database, "Shapes that wait for a measurement", unmeasured)
    return section


def _dumps(database: Database) -> Section | None:
    database.execute("CREATE OR REPLACE TEMP TABLE report_dump_findings AS FROM dump_findings")
    figures = """
        SELECT count(DISTINCT (collection, path)) AS dumps, (SELECT count(*) FROM dump_tasks) AS tasks,
            (SELECT count(*) FROM report_dump_findings) AS findings,
            count(*) FILTER (NOT checked) AS "checks that lack a file or column"
        FROM dump_checks
    """
    if section := _section(database, "PyPTO dumps", figures):
        for title, label in (("Findings by category", "category"), ("Findings by dump", "collection || '/' || path")):
            counts = f"SELECT {label}, 'findings', count(*) FROM report_dump_findings GROUP BY ALL"
            section.add_bars(database, title, counts, "findings", {"findings": charts.RED})
        findings = """
            SELECT path AS dump, category, tensor_names AS tensors, message FROM report_dump_findings
            ORDER BY row_number() OVER (PARTITION BY collection, path, category ORDER BY finding_no),
                collection, path, finding_no
        """
        section.add_listing(database, "Findings, the first of each kind", findings)
    return section


def all_sections(database: Database, chosen: Sequence[str], notes: list[str]) -> list[Section]:
    """Each collection has sections of its own, so that two releases are never added up."""
    sections = []
    for build, kinds in _FAMILIES:
        names = [name for (name,) in database.execute(_HAVING_KINDS, [list(kinds)]) if not chosen or name in chosen]
        if not chosen and len(names) > _COLLECTIONS:
            notes.append(
                f"the report shows the {_COLLECTIONS} newest collections of a kind; choose others with --collection"
            )
        for name in names if chosen else names[:_COLLECTIONS]:
            if build:
                with only_collections(database, [name]):
                    section = build(database)
            else:
                with chosen_scope(database, chosen, notes):
                    section = _coverage(database, name)
            if section:
                sections.append(replace(section, title=f"{section.title}: {name}") if len(names) > 1 else section)
    notes[:] = dict.fromkeys(notes)
    with only_collections(database, chosen) if chosen else nullcontext():
        return [*sections, _files(database)]


# Coverage reads other collections too, so it has no function of this form.
_FAMILIES: list[tuple[Callable[[Database], Section | None] | None, Sequence[str]]] = [
    (_logic, ["logic"]),
    (_lint, ["logic"]),
    (_winners, RESULT_KINDS),
    (None, SIZE_LIST_KINDS),
    (_operators, ["trace", "profile"]),
    (_dumps, ["dump"]),
]

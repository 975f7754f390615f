"""Find which launches of a trace are measured in operator files. The view `trace_coverage` decides."""

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.commands.coverage.job import CoverageJob, CoverageReport
from warehouse.db.database import Database
from warehouse.ingest.operator_files import operator_options, unpooled_traces
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS
from warehouse.storage.families import TRACES
from warehouse.storage.inputs import OPERATOR_FILES, open_inputs

_CASES = """
    SELECT * EXCLUDE (collection, profile_collection) FROM trace_coverage
    WHERE collection = ? AND profile_collection = ?
    ORDER BY category = 'communication', total_us DESC NULLS LAST, operator, case_no
"""
_SUMMARY = """
    SELECT * EXCLUDE (collection, profile_collection) FROM trace_coverage_summary
    WHERE collection = ? AND profile_collection = ? ORDER BY category DESC, status
"""


def coverage(job: CoverageJob) -> CoverageReport:
    job.refuse(
        "traces and operator files", "arch", "cu_count", "device", "apu", "missing", "transposes", "dtype", "family"
    )
    options = {**WITHOUT_COUNTERS, **operator_options([job.tuned], job.operator)}
    with Database() as database:
        trace, files = open_inputs(
            database,
            [job.workload, job.tuned],
            [TRACES, OPERATOR_FILES],
            db=job.db,
            options=options,
            progress=job.progress,
        )
        for given, family in ((trace, TRACES), (files, OPERATOR_FILES)):
            if family not in given.files:
                raise WarehouseError(f"{given.label}: has no {family.what}; name the trace, then the operator files")
        database.compute_once("_trace_form_cases", "trace_coverage")
        pair = [trace.collection, files.collection]
        cases, summary = database.table(_CASES, pair), database.table(_SUMMARY, pair)
        warnings: list[Diagnostic] = unpooled_traces(database, trace.collection, trace.label_of)
    if not cases:
        raise WarehouseError(f"{trace.label}: has no launch that can be read; name a trace that has some")
    if not any(row["cases"] for row in summary):
        advice = "no launch has a type and shapes; profile at level 1 or above, with shapes recorded"
        warnings.append(Diagnostic.warning(trace.label, None, advice))
    read = [source.location for given in (trace, files) for source in given.sources.values()]
    warnings += trace.warnings + files.warnings
    return CoverageReport(cases, summary, None, warnings, read, trace.unread + files.unread, "profiles")

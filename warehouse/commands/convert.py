"""Write the sizes of one file in another format."""

from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic
from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.ingest.size_reading import ANY_KIND_WITH_SIZES, read_sizes
from warehouse.loaders.registry import RESULT_KINDS
from warehouse.share.size_lists import EVERY_ROW, PER_PROBLEM, UNIQUE, ConvertReport, written_as


def convert(
    source: str | PathLike[str],
    *,
    in_format: str | None = None,
    out_format: str = "csv",
    unique: bool = False,
    transposes: str | None = None,
    dtype: str | None = None,
) -> ConvertReport:
    """The sizes of a size list, logic file or results file, in another format.

    `transposes` (such as "TN") and `dtype` are used where the file does not state them.
    """
    target = SizeFormat.named(out_format, "-o")
    kinds = ANY_KIND_WITH_SIZES if in_format is None else (SizeFormat.named(in_format, "-i").kind,)
    with Database() as database:
        warnings = read_sizes(database, Path(source), kinds, transposes=transposes, dtype=dtype)
        is_results = database.value("SELECT kind FROM raw_files") in RESULT_KINDS
        fold = UNIQUE if unique else PER_PROBLEM if is_results else EVERY_ROW
        report = written_as(database, "gemm_sizes_unique" if unique else "gemm_sizes", target, str(source), fold)
    if not report.sizes:
        warnings.append(Diagnostic.warning(str(source), None, "lists no size; check that this is the right file"))
    report.warnings[:0] = warnings
    return report

"""Write the sizes of one file in another format."""

from os import PathLike
from pathlib import Path

from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.ingest.size_reading import ANY_KIND_WITH_SIZES, read_sizes
from warehouse.share.size_lists import ConvertReport, written_as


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
        report = written_as(database, "gemm_sizes_unique" if unique else "gemm_sizes", target, str(source))
    report.warnings[:0] = warnings
    return report

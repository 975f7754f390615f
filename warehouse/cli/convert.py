from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.options import Dtype, Transposes, command
from warehouse.cli.printer import Printer
from warehouse.exporters.size_formats import SizeFormat
from warehouse.exporters.tables import Format, require_extension


@command("output", "verbose")
def convert(
    printer: Printer,
    source: Annotated[Path, Argument(metavar="FILE", help="A size list, PyTorch trace, logic or results file.")],
    in_format: Annotated[
        str | None, Option("--in-format", "-i", metavar="FORMAT", help="The format of FILE. Default: detected.")
    ] = None,
    out_format: Annotated[
        str | None,
        Option("--out-format", "-o", metavar="FORMAT", help=f"One of {', '.join(SizeFormat)}. Default: csv."),
    ] = None,
    unique: Annotated[bool, Option("--unique", help="Write each GEMM once, and add up its calls.")] = False,
    transposes: Transposes = None,
    dtype: Dtype = None,
) -> None:
    """Convert a list of GEMM sizes to another format.

    The order and the duplicates are kept. You get a warning if the new format cannot hold some information, and an
    error if it cannot hold a batch count.

    Example: warehouse convert hipblaslt.log -o tensile_exact --unique
    """
    if out_format is None and printer.output:
        require_extension(printer.output, Format.CSV, "name a .csv file, or choose a format with -o")
    out_format = out_format or "csv"
    report = warehouse.convert(
        source, in_format=in_format, out_format=out_format, unique=unique, transposes=transposes, dtype=dtype
    )
    printer.text([report.text], kind=SizeFormat.named(out_format, "-o").kind)
    printer.notes(report.warnings)
    if report.calls != report.sizes or not report.sizes:
        printer.note(f"{counted(report.sizes, 'size')}, {counted(report.calls, 'call')}")

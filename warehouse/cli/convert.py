"""The command that converts lists of GEMM sizes."""

from pathlib import Path
from typing import Annotated

import typer

from warehouse.base.paths import refuse_overwriting
from warehouse.cli.common import Dtype, Output, Transposes, Verbose, counted, print_note, print_notes, print_text
from warehouse.exporters.size_formats import SizeFormat


def convert(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A size list, a logic file or a results file.")],
    in_format: Annotated[
        str | None, typer.Option("--in-format", "-i", metavar="FORMAT", help="As for -o. Default: detected.")
    ] = None,
    out_format: Annotated[
        str, typer.Option("--out-format", "-o", metavar="FORMAT", help=f"One of {', '.join(SizeFormat)}.")
    ] = "csv",
    unique: Annotated[bool, typer.Option("--unique", help="Fold repeated problems, and add up their calls.")] = False,
    transposes: Transposes = None,
    dtype: Dtype = None,
    output: Output = None,
    verbose: Verbose = False,
) -> None:
    """Convert a list of GEMM sizes to another format.

    Order and repeats are kept. What the target format cannot hold gets a warning; a lost batch count is an error.

    Example: warehouse convert hipblaslt.log -o tensile_exact --unique
    """
    from warehouse.commands import convert as command

    refuse_overwriting(output, source)
    report = command.convert(
        source, in_format=in_format, out_format=out_format, unique=unique, transposes=transposes, dtype=dtype
    )
    print_text([report.text], output)
    print_notes(report.warnings, verbose=verbose)
    if report.calls != report.sizes or not report.sizes:
        print_note(f"{counted(report.sizes, 'size')}, {counted(report.calls, 'call')}")

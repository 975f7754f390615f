"""What the tests of operator files share."""

import csv
import io

from benchmarks.plain_profiles import BASE
from tests.support import EXAMPLES, write

PROFILES = EXAMPLES / "profiles"
HEADER = [*BASE, "Average Duration(us)"]


def csv_text(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(table)
    return text.getvalue()


def row(inputs, outputs, latency="1.5", *more, types="FLOAT;FLOAT", formats="ND;ND", out_types="FLOAT"):
    return ["dynamic", "AI_CORE", inputs, types, formats, outputs, out_types, "ND", latency, *more]


def write_profile(path, rows, more=(), **dialect):
    return write(path, csv_text([[*HEADER, *more], *rows], **dialect))


def write_shapes(rows, more=()):
    return write("shapes.csv", csv_text([["Input Shapes", "Output Shapes", *more], *rows]))

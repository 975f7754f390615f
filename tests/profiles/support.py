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


def launch(operator, inputs, outputs, duration, *, types="FLOAT;FLOAT", formats="ND;ND", core="AI_CORE", step=1):
    return [step, "kernel", operator, core, duration, 1, "dynamic", inputs, types, formats, outputs, "FLOAT", "ND", 0.5]


def write_trace(launches, layout="kernel_details", name=None):
    own = {
        "kernel_details": ["Name", "Type", "Accelerator Core", "Duration(us)", "Wait Time(us)"],
        "op_summary": ["Op Name", "OP Type", "Task Type", "Task Duration(us)", "Task Wait Time(us)"],
    }
    header = ["Step Id", *own[layout], "OP State", *BASE[2:], "aic_mac_ratio"]
    return write(name or f"{layout}.csv", csv_text([header, *launches]))

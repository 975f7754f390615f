"""The rules of `warehouse extend` with nothing but the `csv` module: the benchmark's baseline and the tests' model.

python plain_profiles.py FILE SHAPES OUT
"""

import csv
import re
import sys
from pathlib import Path

Row = dict[str, str]

BASE = (
    *("OP State", "Accelerator Core", "Input Shapes", "Input Data Types", "Input Formats"),
    *("Output Shapes", "Output Data Types", "Output Formats"),
)
MEASURED = {"duration", "latency", "time", "cycles", "ratio", "miss", "utilization", "bandwidth"}


def is_measurement(heading: str) -> bool:
    return not MEASURED.isdisjoint(re.split(r"[^a-z0-9]+", heading.lower()))


def slots(cell: str) -> list[str]:
    cell = cell.strip().strip('"')
    return [piece.strip().strip('"') for piece in cell.split(";")] if cell else []


def clean(slot: str) -> str:
    if slot in ("()", "N/A", "NA", "NULL", "None", "none"):
        return ""
    if slot.startswith("(") and slot.endswith(")"):
        slot = slot[1:-1]
    return ",".join(part for part in re.split(r"[,\s]+", slot) if part)


def dims(slot: str) -> list[int]:
    try:
        return [int(part) for part in slot.split(",")]
    except ValueError:
        return []


def joined(entries: list[str]) -> str:
    return ";".join(entries).rstrip(";")


def shaped(entries: list[str], shapes: list[str]) -> str:
    return joined([entry if shape else "" for entry, shape in zip(entries, shapes, strict=False)])


def matmul_sizes(inputs: list[str], outputs: list[str]) -> tuple[int, int, int] | None:
    if len(inputs) < 2 or not outputs:
        return None
    a, b, result = dims(inputs[0]), dims(inputs[1]), dims(outputs[0])
    if not len(a) == len(b) == len(result) == 2:
        return None
    m, n = result
    if a[0] == m and b in ([n, a[1]], [a[1], n]):
        return m, n, a[1]
    common = set(a) & set(b)
    for candidates in (common - {m, n}, common):
        if len(candidates) == 1:
            return m, n, candidates.pop()
    return None


def signature(operator: str, row: Row) -> tuple[object, ...]:
    inputs = [clean(slot) for slot in slots(row["Input Shapes"])]
    outputs = [clean(slot) for slot in slots(row["Output Shapes"])]
    types, formats = slots(row["Input Data Types"]), slots(row["Input Formats"])
    if operator in ("MatMulV2", "MatMulV3", "MatMulCommon") and (sizes := matmul_sizes(inputs, outputs)):
        return sizes, joined(types[:2]), joined(formats[:2])
    if operator == "Index" and inputs and outputs and dims(outputs[0]):
        inputs = [inputs[0], str(dims(outputs[0])[0])]
        types, formats = types[:1] + types[-1:], formats[:1] + formats[-1:]
    if operator in ("Slice", "SliceAiCore", "Transpose", "TransposeAiCore"):
        inputs, types, formats = inputs[:1], types[:1], ["ND"] if formats else []
    key = joined(inputs), shaped(types, inputs), shaped(formats, inputs), joined(outputs)
    ep_size = row.get("EP Size", "").strip() if operator == "DispatchFFNCombine" else ""
    return *key, shaped(slots(row["Output Data Types"]), outputs), ep_size


def parsed(cell: str, template: str) -> list[list[int]]:
    shapes = [dims(clean(slot)) for slot in slots(cell)] or [[]]
    return shapes + [[]] * (len(slots(template)) - len(shapes))


def ranks(cell: str) -> tuple[int, ...]:
    return tuple(slot.count(",") + 1 if slot else 0 for slot in joined([clean(s) for s in slots(cell)]).split(";"))


def written(shapes: list[list[int]], inner_quotes: bool) -> str:
    text = ";".join(",".join(map(str, shape)) for shape in shapes)
    return f'"{text}"' if text and inner_quotes else text


def read(path: Path) -> tuple[list[str], list[Row]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        return list(reader.fieldnames or ()), list(reader)


def extend(path: Path, shapes: Path, out: Path) -> None:
    headings, old = read(path)
    offered_headings, offered = read(shapes)
    given = [name for name in offered_headings if not name.endswith(" Shapes") and any(row[name] for row in offered)]
    supplied = [name for name in given if name not in BASE and not is_measurement(name)]
    all_headings = headings + [name for name in given if name not in headings]
    templates: dict[object, Row] = {}
    for row in old:
        found = ranks(row["Input Shapes"])
        if found not in templates:
            templates[found] = {name: "0" if is_measurement(name) else row.get(name, "") for name in all_headings}
            templates.setdefault(("start", *(*found, 0, 0)[:2]), templates[found])
    first = next(iter(templates.values()))

    def key(row: Row) -> tuple[object, ...]:
        return signature(path.stem, row), *(row.get(name, "").strip() for name in supplied)

    seen = {key(row) for row in old}
    new = []
    for offer in offered:
        found = ranks(offer["Input Shapes"])
        template = templates.get(found) or templates.get(("start", *(*found, 0, 0)[:2]), first)
        inner_quotes = '"' in template["Input Shapes"] + template["Output Shapes"]
        inputs = parsed(offer["Input Shapes"], template["Input Shapes"])
        outputs = parsed(offer["Output Shapes"], template["Output Shapes"])
        row = template | {name: offer[name] for name in given if offer[name]}
        row["Input Shapes"], row["Output Shapes"] = written(inputs, inner_quotes), written(outputs, inner_quotes)
        if (row_key := key(row)) not in seen:
            seen.add(row_key)
            new.append((inputs, row))
    new.sort(key=lambda pair: pair[0])
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, all_headings if new else headings)
        writer.writeheader()
        writer.writerows(old)
        writer.writerows(row for _, row in new)


if __name__ == "__main__":
    extend(*map(Path, sys.argv[1:]))

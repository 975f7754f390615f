"""The kernel map, in plain Vega-Lite. Altair would take half a second to check it after every click."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from warehouse.base.table import Table
from warehouse.share.explorer import map_axes
from warehouse.share.explorer.map_axes import Cell
from warehouse.share.explorer.widgets import CHART_TEXT, frame

Row = dict[str, Any]
Spec = dict[str, Any]

COLOURINGS = {"Kernel": "kernel", "Tile": "tile", "Matrix instruction": "matrix_instruction", "Match": "match"}
PALETTE = (
    *("#4c78a8", "#f58518", "#54a24b", "#e45756", "#72b7b2", "#eeca3b", "#b279a2", "#9d755d"),
    *("#9ecae9", "#ffbf79", "#88d27a", "#ff9da6", "#2b4a6f", "#b35a00", "#2c6e49", "#6f4c9b"),
)
_OTHERS, _NO_KERNEL, _INK = "#b8bec6", "#eef0f3", "#16181d"
_WITHOUT_KERNEL = {"none": "nothing answers", "model": "a cost model decides"}
_HEIGHT = 465
_POINT: Spec = {"type": "point", "stroke": _INK}
_LEGEND = {
    "labelLimit": 230,
    "titleLimit": 230,
    "symbolType": "square",
    "symbolSize": 170,
    "symbolStrokeWidth": 0,
    "symbolOpacity": 1,
    "rowPadding": 5,
}
# A gap between two cells looks like a border. Pale cells keep it, because their overlap would be darker.
_NO_SEAMS = {"x2Offset": 0.7, "y2Offset": -0.7}


def draw(points: Table, m_cells: list[Cell], n_cells: list[Cell], colouring: str, chosen: tuple[int, int]) -> Spec:
    """A cell for each sample, a line between two kernels, and a dot for each tuned size. A click selects `point`."""
    by_m, by_n = ({cell.sample: cell for cell in cells} for cells in (m_cells, n_cells))
    rows = list(points)
    labels, colours = _legend(rows, map_axes.areas(rows, m_cells, n_cells), COLOURINGS[colouring])
    samples = {(row["m"], row["n"]): row for row in rows if not row["tuned"]}
    names, is_compared = ["m", "n", "tip", "label", "faded"], "rerouted" in points.columns
    areas, dots = [], []
    for row, label in zip(rows, labels, strict=True):
        tip = f"{row['m']} x {row['n']}: {row['kernel'] or 'no kernel'} ({row['match']})"
        mark = (row["m"], row["n"], tip, label, row.get("rerouted") is False)
        if row["tuned"]:
            dots.append(mark)
        else:
            areas.append((*mark, *by_m[row["m"]][:2], *by_n[row["n"]][:2]))

    x, y = _axis("M", m_cells), _axis("N", n_cells)
    at_size = {"x": x | {"field": "m"}, "y": y | {"field": "n"}}
    between_corners = {"x": x | {"field": "x"}, "y": y | {"field": "y"}, "x2": {"field": "x2"}, "y2": {"field": "y2"}}
    look: Spec = {
        "fill": {
            "field": "label",
            "type": "nominal",
            "scale": {"domain": list(colours), "range": list(colours.values())},
            "legend": {"title": f"{colouring}, share of the map", **_LEGEND},
        },
        "opacity": {"value": 1} | ({"condition": {"test": "datum.faded", "value": 0.2}} if is_compared else {}),
        "tooltip": {"field": "tip"},
    }
    corners, few = ["x", "x2", "y", "y2"], len(dots) < 200
    layers: dict[str, tuple[Table, Spec, Spec]] = {
        "cells": (
            Table([*names, *corners], areas),
            {"type": "rect", "cursor": "pointer", **({} if is_compared else _NO_SEAMS)},
            between_corners | look,
        ),
        "kernel_borders": (
            Table(corners, list(_borders(samples, by_m, by_n, "fingerprint"))),
            {"type": "rule", "color": "white", "strokeWidth": 0.8, "opacity": 0.85},
            between_corners,
        ),
        "rerouted_borders": (
            Table(corners, list(_borders(samples, by_m, by_n, "rerouted"))),
            {"type": "rule", "color": _INK, "strokeWidth": 1.6, "strokeCap": "square"},
            between_corners,
        ),
        "dots": (
            Table(names, dots),
            _POINT | {"size": 50 if few else 14, "strokeWidth": 1 if few else 0.5, "cursor": "pointer"},
            at_size | look,
        ),
        "chosen": (
            Table(["m", "n"], [chosen]),
            _POINT | {"shape": "diamond", "size": 420, "strokeWidth": 2.5, "opacity": 1, "clip": True},
            at_size,
        ),
    }
    click = {"type": "point", "fields": ["m", "n"], "toggle": False}
    layers = {name: layer for name, layer in layers.items() if layer[0].rows}
    return {
        "height": _HEIGHT - 35 * is_compared,  # A line of text stands above a comparison.
        "config": CHART_TEXT,
        "usermeta": {"embedOptions": {"renderer": "canvas"}},  # As SVG, each cell would be an element of the page.
        "params": [{"name": "point", "select": click, "views": ["cells"]}],  # It also takes clicks on the dots.
        "datasets": {f"{name}_rows": frame(table) for name, (table, _, _) in layers.items()},
        "layer": [
            {"name": name, "data": {"name": f"{name}_rows"}, "mark": mark | {"aria": False}, "encoding": encoding}
            for name, (_, mark, encoding) in layers.items()
        ],
    }


def _axis(title: str, cells: list[Cell]) -> Spec:
    low, high = cells[0].low, cells[-1].high
    axis = {
        "values": [2**power for power in range(math.ceil(math.log2(low)), high.bit_length())],
        "labelExpr": "datum.value < 1024 ? datum.value : "
        "datum.value < 1048576 ? datum.value / 1024 + 'K' : datum.value / 1048576 + 'M'",
        "grid": False,
        "ticks": True,
        "labelOverlap": True,
    }
    scale = {"type": "log", "base": 2, "domain": [low, high], "nice": False}
    return {"type": "quantitative", "title": title, "scale": scale, "axis": axis}


def _legend(rows: list[Row], shares: list[float], column: str) -> tuple[list[str], dict[str, str]]:
    """The label of each row, and the colour of each label. The values that cover most of the map get a colour."""
    values = [_WITHOUT_KERNEL.get(row["match"]) or row[column] or "not stated" for row in rows]
    areas: dict[str, float] = defaultdict(float)
    for value, share in zip(values, shares, strict=True):
        areas[value] += share
    dots = Counter(value for value, row in zip(values, rows, strict=True) if row["tuned"])
    blank = [value for value in _WITHOUT_KERNEL.values() if value in values]
    ranked = sorted({*values} - {*blank}, key=lambda value: (-round(areas[value], 9), -dots[value], value))
    rest = ranked[len(PALETTE) :]

    def label(name: str, share: float) -> str:
        return f"{name}  ({'dots only' if not share else '<1%' if share < 0.01 else f'{share:.0%}'})"

    labels = {value: label(value, areas[value]) for value in (*ranked, *blank)}
    labels |= dict.fromkeys(rest, label(f"{len(rest)} more", sum(areas[value] for value in rest)))
    colours = {labels[value]: colour for value, colour in zip(ranked, PALETTE, strict=False)}
    colours |= {labels[value]: _OTHERS for value in rest} | {labels[value]: _NO_KERNEL for value in blank}
    return [labels[value] for value in values], colours


def _borders(
    samples: Mapping[tuple[int, int], Row], by_m: Mapping[int, Cell], by_n: Mapping[int, Cell], column: str
) -> Iterator[tuple[float, float, float, float]]:
    """The edges between neighbours that differ in a column."""
    next_m, next_n = (dict(zip(cells, [*cells][1:], strict=False)) for cells in (by_m, by_n))
    for (m, n), row in samples.items():
        (left, right), (bottom, top) = (map(float, cell[:2]) for cell in (by_m[m], by_n[n]))
        if m in next_m and samples[next_m[m], n].get(column) != row.get(column):
            yield right, right, bottom, top
        if n in next_n and samples[m, next_n[n]].get(column) != row.get(column):
            yield left, right, top, top

"""Charts as inline SVG, drawn with matplotlib."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

BLUE, ORANGE, GREEN, RED, PURPLE, GREY = "#3b6fb6", "#e39432", "#3f9c7d", "#c8504a", "#8667b3", "#b9c0ca"

_WIDTH = 6.2
_LABEL_CHARS = 38
_STYLE: Any = {
    "axes.edgecolor": GREY,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.family": "sans-serif",
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",  # Text stays text, which keeps the page small and searchable.
    "svg.hashsalt": "warehouse",
    "text.parse_math": False,
    "ytick.left": False,
}


def bars(rows: Sequence[tuple[Any, ...]], unit: str, colours: Mapping[str, str] | None = None) -> str:
    """Rows of (label, series, value), in the order of the bars. The series of a label are stacked."""
    labels = list(dict.fromkeys(label for label, _, _ in rows))
    names = list(dict.fromkeys(series for _, series, _ in rows))
    values = {(label, series): value for label, series, value in rows}
    palette = [BLUE, ORANGE, GREEN, PURPLE, RED, GREY]
    with _chart(0.27 * len(labels) + 0.75 + 0.25 * (len(names) > 1)) as (axes, svg):
        totals = [0.0] * len(labels)
        for number, name in enumerate(names):
            widths = [values.get((label, name), 0) for label in labels]
            colour = (colours or {}).get(name, palette[number % len(palette)])
            axes.barh(range(len(labels)), widths, left=totals, height=0.7, color=colour, label=name)
            totals = [total + width for total, width in zip(totals, widths, strict=True)]
        for position, total in enumerate(totals):
            axes.annotate(_number(total), (total, position), xytext=(3, 0), textcoords="offset points", va="center")
        axes.set_yticks(range(len(labels)), map(_shortened, labels))
        axes.set(xlabel=unit, xlim=(0, (max(totals) or 1) * 1.16), ylim=(len(labels) - 0.5, -0.5))
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=max(totals) >= 1))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        if len(names) > 1:
            axes.figure.legend(loc="outside upper right", ncols=len(names), handlelength=1, columnspacing=1)
    return svg.getvalue()


def columns(rows: Sequence[tuple[Any, ...]], x_label: str, y_label: str) -> str:
    """Rows of (label, count)."""
    with _chart(2.8) as (axes, svg):
        drawn = axes.bar([label for label, _ in rows], [count for _, count in rows], color=BLUE)
        axes.bar_label(drawn, fmt="{:,.0f}", padding=2)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.margins(y=0.12)
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    return svg.getvalue()


def heat_map(rows: Sequence[tuple[Any, ...]]) -> str:
    """Rows of (row label, column label, positive value)."""
    down, across = (list(dict.fromkeys(row[index] for row in rows)) for index in (0, 1))
    values = {(row, column): value for row, column, value in rows}
    scale = LogNorm(min(values.values()) / 2, max(values.values()) * 1.01)
    with _chart(0.3 * len(down) + 0.7) as (axes, svg):
        grid = [[values.get((row, column), float("nan")) for column in across] for row in down]
        axes.pcolormesh(grid, cmap="Blues", norm=scale, edgecolors="white", linewidth=1.5)
        for (row, column), value in values.items():
            place = (across.index(column) + 0.5, down.index(row) + 0.5)
            axes.text(
                *place, _number(value), ha="center", va="center", color="white" if scale(value) > 0.6 else "black"
            )
        axes.set_xticks([index + 0.5 for index in range(len(across))], map(_shortened, across))
        axes.set_yticks([index + 0.5 for index in range(len(down))], map(_shortened, down))
        axes.invert_yaxis()
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
    return svg.getvalue()


@contextmanager
def _chart(height: float) -> Iterator[tuple[Axes, io.StringIO]]:
    """Yield axes to draw on, and the buffer that holds the `<svg>` element afterwards."""
    element = io.StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser's fonts draw the text, not matplotlib's.
        figure = Figure((_WIDTH, height), layout="constrained")
        yield figure.subplots(), element
        document = io.StringIO()
        figure.savefig(
            document, format="svg", transparent=True, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    svg = document.getvalue()
    element.write(re.sub(r"""font-family: [^;"]*;? ?| id="\w+\.?\w*_\d+\"""", "", svg[svg.index("<svg") :]))


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == int(value) else f"{value:.2g}"


def _shortened(label: str) -> str:
    return label if len(label) <= _LABEL_CHARS else f"…{label[1 - _LABEL_CHARS :]}"

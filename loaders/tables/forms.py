"""The forms that a cell can have, and how a column of them becomes typed values.

DuckDB's sniffer is not asked: it sees only a sample, rounds a later `1.5` in a column of whole numbers, and guesses
whether `03/04/2024` is in March.
"""

from collections.abc import Collection
from typing import NamedTuple

_YEAR = r"[12]\d{3}"
_LEAP_YEAR = r"(?:[12]\d(?:0[48]|[2468][048]|[13579][26])|2000)"
_DAYS = (
    (_YEAR, r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|1\d|2[0-8])"),
    (_YEAR, r"(?:0?[13-9]|1[0-2])", r"(?:29|30)"),
    (_YEAR, r"(?:0?[13578]|1[02])", "31"),
    (_LEAP_YEAR, "0?2", "29"),
)
_CLOCK = r"(?:[01]?\d|2[0-3]):[0-5]\d"
_SECONDS = r":[0-5]\d(?:\.\d{1,9})?"
_TIME = rf"{_CLOCK}(?:{_SECONDS})?"
_WHOLE = r"[-+]?(?:0|[1-9]\d{0,14})"
_THOUSANDS = r"[-+]?[1-9]\d{0,2}"
_EXPONENT = r"(?:[eE][-+]?[0-2]?\d{1,2})"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}"


def _dates(order: str) -> str:
    return "(?:" + "|".join(order.format(y=year, m=month, d=day) for year, month, day in _DAYS) + ")"


_ISO = f"(?:{_dates('{y}-{m}-{d}')}|{_dates('{y}/{m}/{d}')})"
_DAY_FIRST, _MONTH_FIRST = _dates("{d}[-./]{m}[-./]{y}"), _dates("{m}[-/]{d}[-/]{y}")
_EITHER_FIRST = rf"(?:0?[1-9]|1[0-2])[-/](?:0?[1-9]|1[0-2])[-/]{_YEAR}"
_AT = rf" (?:{_TIME}|(?:0?[1-9]|1[0-2]):[0-5]\d(?::[0-5]\d)? [AP]M)"

# A trimmed cell has the first form that it matches, or else is text. `007` matches none.
FORMS = {
    "whole": _WHOLE,
    "unclear point": rf"{_THOUSANDS}\.\d{{3}}",
    "point": rf"(?:{_WHOLE}\.\d*|[-+]?\.\d+){_EXPONENT}?|{_WHOLE}{_EXPONENT}|[-+]?(?i:inf|infinity|nan)",
    "long": r"[-+]?(?:[1-9]\d{15,17}|[1-8]\d{18})",
    "long point": r"[-+]?[1-9]\d{15,}\.\d+",
    "unclear comma": rf"{_THOUSANDS},\d{{3}}",
    "comma": rf"{_WHOLE},\d+{_EXPONENT}?",
    "grouped by comma": rf"{_THOUSANDS}(?:,\d{{3}}){{1,4}}(?:\.\d+)?",
    "grouped by point": rf"{_THOUSANDS}(?:\.\d{{3}}){{1,2}}(?:,\d+)?|{_THOUSANDS}(?:\.\d{{3}}){{3,4}},\d+",
    "grouped by blank": rf"{_THOUSANDS}(?:['\x{{2019}} \xa0\x{{202f}}]\d{{3}}){{1,4}}(?:[.,]\d+)?",
    "boolean": "(?i:true|false)",
    "date": _ISO,
    "timestamp": f"{_ISO}[ T]{_TIME}",
    "zoned": rf"{_ISO}[ T]{_CLOCK}{_SECONDS}(?:Z|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)",
    "time": _CLOCK + _SECONDS,
    "unclear date": _EITHER_FIRST,
    "day first date": _DAY_FIRST,
    "month first date": _MONTH_FIRST,
    "unclear timestamp": _EITHER_FIRST + _AT,
    "day first timestamp": _DAY_FIRST + _AT,
    "month first timestamp": _MONTH_FIRST + _AT,
    "named date": rf"\d\d?[- ]{_MONTH}[- ]{_YEAR}|{_MONTH} \d\d?, {_YEAR}",
}
PLAIN_NUMBERS = {"whole", "unclear point", "point", "long point"}
NUMBERS = PLAIN_NUMBERS | {"unclear comma", "comma", "grouped by comma", "grouped by point", "grouped by blank"}
UNCLEAR_NUMBERS = {"unclear point", "unclear comma"}


def trimmed(cell: str) -> str:
    """SQL for a cell without the tabs and spaces of any kind around it."""
    return rf"regexp_replace({cell}, '^[\t\pZ]+|[\t\pZ]+$', '', 'g')"


def meaning(form: str) -> str:
    """Forms with the same meaning can share a column."""
    if form in NUMBERS or form == "long":
        return "numbers"
    return "dates" if form.endswith(("date", "timestamp")) else form


class Reading(NamedTuple):
    type: str
    sql: str = "{}"
    """What is cast to the type. `{}` stands for the trimmed cell."""


def _parsed(order: str) -> str:
    formats = [order + time for time in ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%n", " %I:%M %p", " %I:%M:%S %p")]
    return rf"strptime(regexp_replace({{}}, '^(\d+)[-.](\d+)[-.]', '\1/\2/'), {formats})"


READINGS = {
    "text": Reading("VARCHAR"),
    "whole": Reading("BIGINT"),
    "long": Reading("BIGINT"),
    "point": Reading("DOUBLE"),
    "marked": Reading("DOUBLE", "_with_point({}, NULL)"),
    "marked ,": Reading("DOUBLE", "_with_point({}, ',')"),
    "marked .": Reading("DOUBLE", "_with_point({}, '.')"),
    "boolean": Reading("BOOLEAN"),
    "date": Reading("DATE"),
    "timestamp": Reading("TIMESTAMP"),
    "zoned": Reading("TIMESTAMP", "make_timestamp(epoch_us(CAST({} AS TIMESTAMPTZ)))"),
    "time": Reading("TIME"),
    "day first date": Reading("DATE", _parsed("%d/%m/%Y")),
    "month first date": Reading("DATE", _parsed("%m/%d/%Y")),
    "day first timestamp": Reading("TIMESTAMP", _parsed("%d/%m/%Y")),
    "month first timestamp": Reading("TIMESTAMP", _parsed("%m/%d/%Y")),
    "named date": Reading("DATE", "try_strptime({}, ['%d %b %Y', '%d %B %Y', '%d-%b-%Y', '%b %d, %Y', '%B %d, %Y'])"),
}


def common_type(readings: Collection[str]) -> str:
    """The type that holds the values of all these readings without loss."""
    types = {READINGS[reading].type for reading in readings}
    if types == {"BIGINT", "DOUBLE"} and "long" not in readings:
        return "DOUBLE"
    if "zoned" in readings and len(readings) > 1:
        return "VARCHAR"  # The others could be in any time zone.
    if types == {"DATE", "TIMESTAMP"}:
        return "TIMESTAMP"
    return types.pop() if len(types) == 1 else "VARCHAR"

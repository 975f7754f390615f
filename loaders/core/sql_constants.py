"""Constants that both SQL and Python need. They are written once, in a view."""

import re
from pathlib import Path


def constant_rows(view: str) -> list[list[str]]:
    """The rows of texts in the `VALUES` of a view, such as `logic/_default_dtypes`. NULL is the empty text."""
    return [re.findall(r"'(.*?)'|NULL", row) for row in re.findall(r"\(('.*?)\)", view_text(view))]


def constant_texts(macro: str) -> dict[str, str]:
    """The texts of a macro whose lines are `WHEN 'name' THEN 'text'`, by name."""
    return dict(re.findall(r"WHEN '(\w+)' THEN '(.*)'", view_text(macro)))


def constant_lines(macro: str) -> list[str]:
    """The texts of a macro that have a line to themselves."""
    return [text.replace("''", "'") for text in re.findall(r"^ +'(.*)',?$", view_text(macro), re.MULTILINE)]


def view_text(name: str) -> str:
    """The SQL of a view or macro, such as `profiles/_column_key`."""
    return (Path(__file__).parents[2] / f"sql/views/{name}.sql").read_text(encoding="utf-8")

"""Constants that both SQL and Python need. They are written once, in a view."""

import re
from pathlib import Path


def constant_rows(view: str) -> list[list[str]]:
    """The rows of texts in the `VALUES` of a view, such as `logic/_default_dtypes`. NULL is the empty text."""
    sql = (Path(__file__).parents[2] / f"sql/views/{view}.sql").read_text(encoding="utf-8")
    return [re.findall(r"'(.*?)'|NULL", row) for row in re.findall(r"\(('.*?)\)", sql)]

"""Names for tables and columns that need no quotes in SQL."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count

KEY_COLUMNS = {"collection": "VARCHAR", "path": "VARCHAR", "row_no": "BIGINT"}
_SIGNS = str.maketrans({"%": " pct ", "#": " no ", "\u03bc": "u"})


def plain_name(text: str) -> str:
    """`Time (µs)` becomes `time_us`."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)))


def column_names(headings: Sequence[str], keywords: Collection[str]) -> list[str]:
    """A heading that is a plain name stays. `2024` becomes `_2024`, and a second `path` is `path_2`."""
    wanted = [plain_name(heading) or f"column{place}" for place, heading in enumerate(headings, 1)]
    wanted = [f"_{name}" if name[0].isdigit() or name in keywords else name for name in wanted]
    names, taken = {}, set(KEY_COLUMNS)
    for place in sorted(range(len(wanted)), key=lambda place: wanted[place] != headings[place]):
        name, numbers = wanted[place], count(2)
        while name in taken:
            name = f"{wanted[place]}_{next(numbers)}"
        taken.add(name)
        names[place] = name
    return [names[place] for place in range(len(wanted))]

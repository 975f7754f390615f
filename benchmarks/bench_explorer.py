"""How long each page of the explorer takes on the corpus, from the click until its last table or chart is drawn."""

import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.browsing import PAGES, Visit, chromium, explorer
from benchmarks.measure import SHARED, WAREHOUSE, Figure, corpus, run, synced_corpus

_MOST_SECONDS = 2
_RELEASE = "hipblaslt/asm_full/aquavanjaram/gfx942"


def figures(scratch: Path) -> Iterator[Figure]:
    database = shutil.copyfile(synced_corpus(scratch)[0], scratch / "explorer.duckdb")
    others = [SHARED / "data" / name for name in ("sizes", "results", "profiles", "dumps")]
    releases = [scratch / "release-1", scratch / "release-2"]
    for release in releases:
        shutil.copytree(corpus(scratch) / _RELEASE, release, ignore=shutil.ignore_patterns("FreeSize"))
    min((releases[1] / "Equality").iterdir()).unlink()
    run([WAREHOUSE, "sync", *releases, *others, "--db", database], codes=(0, 2))  # One log is damaged.
    yield from page_times(database)


def page_times(database: Path) -> Iterator[Figure]:
    """The first visit of a page runs its queries. The baseline is a second visit, which only draws the answers."""
    with explorer(database) as address, chromium() as browser:
        start = time.perf_counter()
        visit = Visit(browser, address)
        first = {PAGES[0]: time.perf_counter() - start}  # With loading the app into the browser.
        first |= {title: _seconds(partial(visit.open, title)) for title in PAGES[1:]}
        again = {title: _seconds(partial(visit.open, title)) for title in PAGES}
        visit.open("Overview")
        visit.page.get_by_role("button", name="Check the files").click()
        first["Overview, checking all files"] = _seconds(partial(visit.wait, "the table shows the first"))
        visit.open("SQL")
        again["Overview, checking all files"] = _seconds(partial(visit.open, "Overview"))
        if visit.problems:
            raise RuntimeError("\n".join(visit.problems))
    for title, seconds in first.items():
        yield Figure(
            f"Explorer: {title}, against a second visit",
            f"{again[title]:.2f} s",
            f"{seconds:.2f} s",
            f"{seconds / again[title]:.1f} times the time",
            f"at most {_MOST_SECONDS} s",
            seconds <= _MOST_SECONDS,
        )


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start

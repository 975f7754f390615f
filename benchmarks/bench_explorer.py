"""How long each page of the explorer takes on the corpus, from the click until its last table or chart is drawn."""

import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.browsing import PAGES, Visit, chromium, explorer
from benchmarks.measure import SHARED, WAREHOUSE, Figure, corpus, run, synced_corpus

_Times = dict[str, float]

_MOST_SECONDS = 2
_RELEASE = "hipblaslt/asm_full/aquavanjaram/gfx942"
_CHOICES = {
    "Kernel map": ("Folder", "logic-corpus/hipblaslt/asm_full/aquavanjaram/gfx942/GridBased"),
    "Workload": ("Workload", "hipblaslt_profile_llama2_70b"),
    "Compare": ("Old", "release-2"),
    "Parameters": ("Architecture", "gfx90a"),
    "Overview": ("Collection", "logic-corpus"),
}
_HEAVY_CHOICES = {  # The largest Euclidean table, the whole corpus, and a type with many solutions.
    "Kernel map": ("Folder", "logic-corpus/rocblas/asm_full/vega20"),
    "Compare": ("Old", "logic-corpus"),
    "Parameters": ("Where", "gfx90a f16 in logic-corpus"),
}
_NOTE_CLICKS = """() => {
    document.addEventListener('click', () => window.clickedAt = performance.now(), true);
    new MutationObserver(() => window.ranAt = performance.now())
        .observe(document.querySelector('[data-testid=stApp]'), {attributeFilter: ['data-test-script-state']});
}"""


def figures(scratch: Path) -> Iterator[Figure]:
    database = shutil.copyfile(synced_corpus(scratch)[0], scratch / "explorer.duckdb")
    others = [SHARED / "data" / name for name in ("sizes", "results", "profiles", "dumps")]
    releases = [scratch / "release-1", scratch / "release-2"]
    for release in releases:
        shutil.copytree(corpus(scratch) / _RELEASE, release, ignore=shutil.ignore_patterns("FreeSize"))
    min((releases[1] / "Equality").iterdir()).unlink()
    run([WAREHOUSE, "sync", *releases, *others, "--db", database], codes=(0, 2))  # One log is damaged.
    yield from page_times(database, max((releases[1] / "Equality").iterdir(), key=lambda file: file.stat().st_size))


def page_times(database: Path, edited: Path) -> Iterator[Figure]:
    """A new choice runs a page's queries. The baseline is a second visit, which only draws the answers."""
    tours = [_tour(database, edited) for _ in range(3)]
    once, first, again = (
        {name: median(times[name] for times in part) for name in part[0]} for part in zip(*tours, strict=True)
    )
    for name, seconds in once.items():
        yield Figure(f"Explorer: {name}", "", f"{seconds:.2f} s", "", "", True)
    for name, seconds in first.items():
        baseline = again[name.partition(",")[0]]
        yield Figure(
            f"Explorer: {name}, against a second visit",
            f"{baseline:.2f} s",
            f"{seconds:.2f} s",
            f"{seconds / baseline:.1f} times the time",
            f"at most {_MOST_SECONDS} s",
            seconds <= _MOST_SECONDS,
        )


def _tour(database: Path, edited: Path) -> tuple[_Times, _Times, _Times]:
    """With a new server and a new browser: the times of the start, of first visits, and of second visits."""
    with chromium() as browser:
        start = time.perf_counter()
        with explorer(database) as address:
            once = {"starting, which checks all files and prepares the pages": time.perf_counter() - start}
            visit = Visit(browser, address)
            first = {"Overview, with loading the app into the browser": visit.drawn_at_ms / 1000}
            visit.page.evaluate(_NOTE_CLICKS)
            first |= {title: _seconds(visit, partial(visit.open, title)) for title in PAGES[1:]}
            again = {title: _seconds(visit, partial(visit.open, title)) for title in PAGES}
            for kind, choices in (("heavy", _HEAVY_CHOICES), ("new", _CHOICES)):
                for title, (label, option) in choices.items():
                    visit.open(title)
                    choose = partial(_choose, visit, label, option)
                    first[f"{title}, after a {kind} choice of {label}"] = _seconds(visit, choose)
            visit.page.close()
            problems, visit = visit.problems, Visit(browser, address)
            visit.page.evaluate(_NOTE_CLICKS)
            edited.write_bytes(edited.read_bytes() + b"# Edited.\n")
            run([WAREHOUSE, "sync", edited, "--db", database])  # The explorer forgets every page that it has prepared.
            for title in (*PAGES[1:], PAGES[0]):
                first[f"{title}, after a sync"] = _seconds(visit, partial(visit.open, title))
            if visit.page.get_by_role("button", name="Check the files").count():
                raise RuntimeError("the Overview did not check the edited file")
            visit.open("Compare")
            one_size = partial(visit.open_tab, "One size", "Best score")
            first["Compare, the tab One size after a sync"] = _seconds(visit, one_size)
            if problems := problems + visit.problems:
                raise RuntimeError("\n".join(problems))
    return once, first, again


def _choose(visit: Visit, label: str, option: str) -> None:
    visit.choose(label, option)
    visit.page.wait_for_function("window.ranAt > window.clickedAt")
    visit.wait()


def _seconds(visit: Visit, action: Callable[[], object]) -> float:
    """From the action's last click to its end."""
    action()
    return (visit.drawn_at_ms - float(visit.page.evaluate("window.clickedAt"))) / 1000

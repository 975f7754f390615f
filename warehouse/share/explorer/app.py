"""The frame around every page: the menu, the filters, and what to say when the warehouse cannot be read."""

import logging
import shlex
from collections.abc import Callable
from typing import Any

import streamlit as st

from warehouse.base.errors import WarehouseError
from warehouse.share.explorer import findings, preloading
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Reader, Source, is_locked
from warehouse.share.explorer.screens import ascend, compare, kernel_map, overview, parameters, sql, workload
from warehouse.share.explorer.widgets import show_error

PAGES = {
    "Overview": overview.show,
    "Kernel map": kernel_map.show,
    "Workload": workload.show,
    "Compare": compare.show,
    "Parameters": parameters.show,
    "Ascend": ascend.show,
    "SQL": sql.show,
}
PAGE_PATHS = {title.lower().replace(" ", "-"): title for title in PAGES}

# Without a GPU, drawing an animation takes half a core from the query that it waits for.
_STYLE = """<style>
    .stMainBlockContainer { padding: 4.2rem 2rem 3rem }
    * { animation-duration: 0s !important; transition-duration: 0s !important }
    [data-testid=stLayoutWrapper]:has(> .st-key-unseen) { display: none }
    .plain { max-height: 375px; overflow: auto; border: 1px solid #e1e2e6; border-radius: 8px; font-size: 13px }
    .plain table { width: 100%; border-collapse: collapse }
    .plain th, .plain td { padding: 4px 8px; border: 1px solid #eeeff1; text-align: left; vertical-align: top }
    .plain th { position: sticky; top: -1px; background: #fafafb; color: #6b6d78; font-weight: normal }
    .plain .number { text-align: right }
</style>"""
_COLLECTIONS = "SELECT collection FROM collections ORDER BY ALL"
_STALE_FILES = "SELECT path FROM raw_files WHERE status = 'failed' AND sha256 NOT NULL AND {filters}"
_GEMM_KINDS = """
    SELECT arch, dtype FROM logic_libraries
    UNION SELECT arch, dtype FROM _bench_problems
    UNION SELECT NULL, dtype FROM gemm_sizes
"""


def show(source: Source) -> None:
    st.set_page_config(page_title="Kernel Warehouse", layout="wide")
    st.html(_STYLE)
    pages = {path: st.Page(lambda: None, title=title, url_path=path) for path, title in PAGE_PATHS.items()}
    chosen = st.navigation(list(pages.values()), position="top")
    if wanted := pages.get(st.query_params.pop("page", "")):
        st.switch_page(wanted)
    if chosen.title == "Overview":
        show_page(source, chosen.title)
        preloading.when_idle()
    else:
        with preloading.during_queries():
            show_page(source, chosen.title)


def prepare_pages(source: Source, notify: Callable[[str], object]) -> None:
    """For a large warehouse, have the findings and the first view of the slower pages ready."""
    logging.disable(logging.WARNING)  # Without a browser, Streamlit draws nothing, and warns of that at each call.
    try:
        with source.reading() as reader:
            if not findings.is_quick(reader):
                notify(f"{source.path}: checking the files and preparing the pages")
                findings.check(reader)
                for query in (_COLLECTIONS, _GEMM_KINDS, _STALE_FILES.format(filters="true")):
                    reader.rows(query)
                for page in (overview, kernel_map, workload, compare, parameters):
                    page.show(reader, Filters())
    except WarehouseError as error:
        if source.path.exists() and not is_locked(error):
            notify(f"{error}; the pages are not prepared")
    finally:
        logging.disable(logging.NOTSET)


def show_page(source: Source, title: str) -> None:
    heading, *places = st.columns([3, 3, 2, 2], vertical_alignment="bottom")
    heading.header(title, anchor=False)
    if not source.path.exists():
        _say_what_to_sync(source)
        return
    try:
        with source.reading() as reader:
            if reader.values(_COLLECTIONS) or title == "SQL":
                filters = _filters(reader, places, is_ascend=title == "Ascend")
                if stale := len(reader.rows(_STALE_FILES.format(filters=filters.on("collection")))):
                    st.warning(f"Files that no longer load: {stale:,}. The pages show their earlier rows.")
                PAGES[title](reader, filters)
            else:
                _say_what_to_sync(source)
    except WarehouseError as error:
        if is_locked(error):
            st.warning("A sync or another program is writing the warehouse. Try again when it has finished.")
            st.button("Try again")
        else:
            show_error("This page cannot be shown in full.", error)


def _filters(reader: Reader, places: list[Any], *, is_ascend: bool) -> Filters:
    collections = reader.values(_COLLECTIONS)
    kinds = reader.rows(_GEMM_KINDS).rows
    archs, dtypes = (sorted({kind[place] for kind in kinds} - {None}) for place in (0, 1))
    return Filters(
        {
            "collection": places[0].multiselect("Collection", collections, placeholder="All", key="collection"),
            "arch": places[1].multiselect(
                "Architecture", archs, placeholder="Not stated" if is_ascend else "All", key="arch", disabled=is_ascend
            ),
            "dtype": places[2].multiselect(
                "Type",
                reader.values(ascend.TYPES) if is_ascend else dtypes,
                placeholder="All",
                key="ascend_dtype" if is_ascend else "dtype",
            ),
        }
    )


def _say_what_to_sync(source: Source) -> None:
    st.info("The warehouse is empty. Sync a folder of logic files, results, size lists, profiles or dumps:")
    st.code(shlex.join(["warehouse", "sync", "FOLDER", "--db", str(source.path)]), None)
    st.button("Look again")

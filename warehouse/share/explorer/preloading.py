"""A tab loads the scripts of grids and charts when it first meets one. So it meets hidden ones while it waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import streamlit as st

_IDLE_SECONDS = 1.2


@contextmanager
def during_queries() -> Iterator[None]:
    place = st.empty()
    _meet_once(place)
    yield
    place.empty()


def when_idle() -> None:
    """For a page that needs none of the scripts itself."""
    state = st.session_state

    def run_again() -> None:
        state["ticks"] = state.get("ticks", 0) + 1
        if state["ticks"] > 1:
            st.rerun()  # The whole page, as nothing else stops the timer.

    if state.get("ticks", 0) > 1:
        _meet_once(st.empty())
    elif "has_scripts" not in state:
        st.fragment(run_again, run_every=_IDLE_SECONDS)()


def _meet_once(place: Any) -> None:
    if "has_scripts" not in st.session_state:
        st.session_state["has_scripts"] = True
        rows = pa.table({"x": [0]})
        with place.container(key="unseen"):
            st.dataframe(rows)
            st.vega_lite_chart(spec={"mark": "point", "datasets": {"x": rows}, "data": {"name": "x"}})

"""Serve the app to this machine's own browser, and to nobody else."""

import gc
import socket
import threading
import webbrowser
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import altair as alt
import streamlit as st
import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.websockets import WebSocketClose
from streamlit.web.bootstrap import load_config_options

from warehouse.base.errors import WarehouseError
from warehouse.share.explorer.app import PAGE_PATHS, prepare_pages, show
from warehouse.share.explorer.reading import Source

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8501

# These win over the user's own settings for Streamlit.
_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.disableDataExport": True,  # Streamlit's own CSV has no guard against formulas.
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "global.showWarningOnDirectExecution": False,
    "logger.level": "warning",
    "runner.postScriptGC": False,
    "server.address": _LOOPBACK,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableStaticServing": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "theme.base": "light",
    "theme.baseFontSize": 15,
    "theme.codeFont": "monospace",
    "theme.font": "sans-serif",
    "theme.headingFont": "sans-serif",
    "theme.primaryColor": "#2f6690",
}


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0)
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise WarehouseError(f"--port: cannot listen on port {port}: {reason}; name another port") from error


def serve(path: Path, listener: socket.socket, *, browser: bool, notify: Callable[[str], object]) -> None:
    port = listener.getsockname()[1]
    source = Source(path)

    def page() -> None:
        show(source)

    app = st.App(page)
    load_config_options({**_OPTIONS, "server.port": port})
    alt.utils.schemapi.disable_debug_mode()  # It still checks each whole chart, but not each part as well.
    prepare_pages(source, notify)
    _warm_up()
    config = uvicorn.Config(
        only_own_pages(_from_the_root(app)), interface="asgi3", log_level="warning", timeout_graceful_shutdown=2
    )
    address = f"http://{_LOOPBACK}:{port}"
    notify(f"{path}: the explorer is at {address}; press Ctrl-C to stop it")
    if browser:  # A browser for the terminal would not return.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    uvicorn.Server(config).run([listener])


def _warm_up() -> None:
    """Streamlit imports pandas for its first table, and Altair reads its schema for the first chart."""
    import_module("pandas")
    alt.Chart().mark_point().encode(x="m:Q").to_dict()
    gc.freeze()  # Or each collection would walk through all that was imported.


def _from_the_root(app: Any) -> Any:
    """Loaded at a page's address, Streamlit first looks for its server below that address, and logs two errors."""

    async def redirecting(scope: dict[str, Any], receive: Any, send: Any) -> None:
        page = scope.get("path", "").strip("/")
        await (RedirectResponse(f"/?page={page}") if page in PAGE_PATHS else app)(scope, receive, send)

    return redirecting


def only_own_pages(app: Any) -> Any:
    """Refuse requests that other web sites make through the user's browser.

    Streamlit must not even see them: to judge a foreign origin, it asks an outside service for this machine's address.
    """

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(f"Open the explorer as {_LOOPBACK} or localhost.", 403)(scope, receive, send)

    return guarded


def _is_own(headers: Any) -> bool:
    """Any port is accepted, so that an SSH tunnel works."""
    own = f"http://{headers.get('host', '')}"
    try:
        return urlsplit(own).hostname in (_LOOPBACK, "localhost") and headers.get("origin", own) == own
    except ValueError:
        return False

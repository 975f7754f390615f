"""Run `warehouse explore`, and use it in Chromium. The browser tests do it this way too."""

import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PAGES = ("Overview", "Kernel map", "Workload", "Compare", "Parameters", "Ascend", "SQL")
LAPTOP = {"width": 1366, "height": 768}
_PATIENCE_MS = 60_000
# No request can leave the machine. One that a page tries is still noted.
_FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_FAILURES = "[data-testid=stException], [data-testid=stAlertContentError]"
_IS_DRAWN = """() =>
    document.querySelector('[data-testid=stApp][data-test-script-state=notRunning] h2')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart], [data-testid=stDataFrame]')]
        .every(element => element.querySelector('canvas, svg.marks') || element.closest('.st-key-unseen'))
    && performance.now()
"""


@contextmanager
def explorer(database: Path) -> Iterator[str]:
    """The address of an explorer, which Ctrl-C stops afterwards."""
    command = [sys.executable, "-m", "warehouse", "explore", "--db", str(database), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            addresses = (re.search(r"http://[\d.:]+", line) for line in process.stderr)
            yield next(filter(None, addresses))[0]
        finally:
            process.send_signal(signal.SIGINT)
            complaints = process.communicate()[1]
    if complaints.strip() or process.returncode not in (0, 130):  # 0 in a shell's background job.
        raise RuntimeError(f"the explorer ended with {process.returncode}:\n{complaints}")


@contextmanager
def chromium() -> Iterator[Any]:
    """The Chromium on PATH; without one, that of `playwright install chromium`."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS).new_context(viewport=LAPTOP)


class Visit:
    """A tab that notes every error on the page or in its console, and every request to another address."""

    def __init__(self, browser: Any, address: str) -> None:
        self.problems: list[str] = []
        self.requests: list[str] = []
        self.address = f"{address}/"
        self.page = browser.new_page()
        self.page.set_default_timeout(_PATIENCE_MS)
        self.page.on("console", self._note_error)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url.replace("ws:", "http:", 1)))
        self.page.goto(address)
        self.wait()

    def _note_error(self, message: Any) -> None:
        if message.type == "error":
            self.problems.append(message.text)

    def outside_requests(self) -> list[str]:
        return [url for url in self.requests if not url.startswith((self.address, "data:", "blob:"))]

    def wait(self, text: str = "") -> None:
        """Until the page shows a text, and all its tables and charts are drawn."""
        if text:
            self.page.get_by_text(text).first.wait_for()
        # By default, polling makes the browser draw without pause.
        self.drawn_at_ms: float = self.page.wait_for_function(_IS_DRAWN, polling=50).json_value()
        self.problems += self.page.locator(_FAILURES).all_inner_texts()

    def open(self, title: str) -> None:
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.get_by_role("heading", name=title, exact=True).wait_for()
        self.wait()

    def open_tab(self, name: str, text: str) -> None:
        self.page.get_by_role("tab", name=name).click()
        self.wait(text)

    def choose(self, label: str, option: str) -> None:
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        box.blur()

    def text(self) -> str:
        return str(self.page.get_by_test_id("stMain").inner_text())

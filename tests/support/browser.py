"""A headless Chromium that can reach nothing but loopback and files, and a server for a folder."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Iterator

import pytest

SWITCHES = ("--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--no-first-run", "--no-proxy-server", "--window-size=1280,900",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")


@contextmanager
def chromium() -> Iterator[Any]:
    """A Selenium driver. Skips the test where there is no browser."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    chromedriver = shutil.which("chromedriver")
    if not browser or not chromedriver:
        pytest.skip("needs Chromium and chromedriver: scripts/install-packages browser")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for switch in SWITCHES:
        options.add_argument(switch)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    service = webdriver.chrome.service.Service(chromedriver)
    with webdriver.Chrome(service=service, options=options) as driver:
        driver.set_script_timeout(120)
        yield driver


class FilesOnly(SimpleHTTPRequestHandler):
    """Serves under /sub/path/, and knows no directory index."""

    def translate_path(self, path: str) -> str:
        inside = path[len("/sub/path"):] if path.startswith("/sub/path/") else "/absent"
        found = super().translate_path(inside)
        return found if Path(found).is_file() else super().translate_path("/absent")

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of the folder, without a final slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(FilesOnly, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/sub/path"
        finally:
            server.shutdown()

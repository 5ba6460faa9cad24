"""Plays a table level and a network level in Firefox and WebKit, from a site in a sub-folder.

Not part of CI. docs/hosting.md says what to install; `make other-browsers` runs it.
"""

import contextlib
import functools
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.expected_conditions import element_to_be_clickable
from selenium.webdriver.support.wait import WebDriverWait

import bellman
from bellman.cli.site import export

SUB_FOLDER = "courses/bellman"
# (level, settings, verdict)
PLAYS = [
    ("mirage", {}, "fail"),
    ("mirage", {"scored_by": "second"}, "pass"),
    ("values-explode", {}, "fail"),
    ("values-explode", {"learn_from": "memory", "scored_by": "frozen"}, "pass"),
]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH. See docs/hosting.md.")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("FIREFOX") or program("firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": firefox, "webkit": webkit}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextlib.contextmanager
def hosted_site() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as root:
        export(Path(root, SUB_FOLDER), [])
        handler = functools.partial(QuietHandler, directory=root)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}/{SUB_FOLDER}/"
            server.shutdown()


def play(browser: WebDriver, address: str) -> tuple[str | None, float]:
    browser.get("about:blank")
    browser.get(address)
    wait = WebDriverWait(browser, timeout=300)
    wait.until(element_to_be_clickable((By.XPATH, "//button[normalize-space()='Run']"))).click()
    verdict = wait.until(lambda page: page.find_element(By.CSS_SELECTOR, "[data-verdict]"))
    return verdict.get_attribute("data-verdict"), float(verdict.get_attribute("data-mean") or "nan")


def main(names: list[str]) -> int:
    failures = 0
    with hosted_site() as site:
        for name in names or BROWSERS:
            with BROWSERS[name]() as browser:
                print(name, browser.capabilities["browserVersion"])
                for level, settings, expected in PLAYS:
                    words = "".join(f"&{key}={value}" for key, value in settings.items())
                    verdict, mean = play(browser, f"{site}#/{level}?v=1{words}")
                    agrees = verdict == expected
                    if level == "mirage":  # a table gives the same numbers everywhere
                        agrees &= mean == bellman.run(level, **settings).metrics["left_rate"].mean
                    print(f"  {level}{words}: {verdict}, {mean}", "" if agrees else "  WRONG")
                    failures += not agrees
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

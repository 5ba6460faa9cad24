"""`bellman play`: what it serves, to whom, and how it starts and ends."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from bellman.cli import server
from bellman.cli.site import site_files


def get(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.fixture
def serving(built):
    with server.SiteServer(0, site_files([])) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def stopped_at_once(monkeypatch):
    def press_ctrl_c(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(server.SiteServer, "serve_forever", press_ctrl_c)


@contextmanager
def playing(*arguments):
    """The process, and the address that it printed."""
    with subprocess.Popen(
        [sys.executable, "-m", "bellman", "play", "--no-browser", "--port", "0", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process, urlsplit(process.stdout.readline().split()[-1])
        finally:
            process.kill()


def test_it_listens_on_loopback_alone(serving):
    assert serving.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("path", "name", "kind"),
    [
        ("/", "index.html", "text/html"),
        ("/?utm_source=mail", "index.html", "text/html"),
        ("/assets/page-1.js", "assets/page-1.js", "text/javascript"),
        ("/assets/python.wasm", "assets/python.wasm", "application/wasm"),
    ],
)
def test_a_file_comes_with_its_type(serving, built, path, name, kind):
    status, headers, body = get(serving.server_port, path)
    assert (status, headers.get_content_type(), body) == (200, kind, (built / name).read_bytes())


@pytest.mark.parametrize(
    "path", ["/../private.txt", "/%2e%2e/private.txt", "/..%5cprivate.txt", "/assets/", "/%00"]
)
def test_nothing_but_the_site_is_served(serving, built, path):
    (built.parent / "private.txt").write_text("not for the page")
    assert get(serving.server_port, path)[0] == 404


def test_assets_are_kept_for_good_and_the_rest_is_checked_each_time(serving):
    port = serving.server_port
    assert "immutable" in get(port, "/assets/page-1.js")[1]["Cache-Control"]
    _, headers, _ = get(port, "/catalog.json")
    assert headers["Cache-Control"] == "no-cache"
    assert get(port, "/catalog.json", **{"If-None-Match": headers["ETag"]})[0] == 304
    assert get(port, "/index.html", **{"If-None-Match": headers["ETag"]})[0] == 200


def test_a_chosen_port_that_is_in_use_is_refused(command, built, taken_port):
    printed = command("play", "--no-browser", "--port", taken_port)
    assert (printed.code, printed.out) == (2, "")
    assert f"Cannot use port {taken_port}" in printed.err


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_that_cannot_exist_is_refused(command, built, port):
    printed = command("play", "--no-browser", "--port", port)
    assert (printed.code, str(port) in printed.err) == (2, True)


@pytest.mark.usefixtures("built", "stopped_at_once")
def test_the_usual_port_has_stand_ins_until_they_run_out(command, taken_port, monkeypatch):
    monkeypatch.setattr(server, "PORTS", [taken_port, 0])
    printed = command("play", "--no-browser")
    assert printed.code == 0
    assert f"Port {taken_port} is in use" in printed.out
    assert "Bellman is at http://127.0.0.1:" in printed.out

    monkeypatch.setattr(server, "PORTS", [taken_port])
    printed = command("play", "--no-browser")
    assert (printed.code, "all in use" in printed.err) == (2, True)


def test_a_course_opens_at_its_first_level_and_ctrl_c_ends_it_quietly(built, course):
    with playing(course) as (process, address):
        catalog = json.loads(get(address.port, "/catalog.json")[2])
        assert (address.fragment, catalog["levels"][-1]["id"]) == ("/my-level", "my-level")
        # A tab that is still connected must not hold the server up.
        with socket.create_connection(("127.0.0.1", address.port)):
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)

"""`bellman play`: the site, served from memory to this computer alone."""

import contextlib
import os
import threading
import webbrowser
import zlib
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote

from bellman.cli.site import site_files
from bellman.errors import BadInput
from bellman.game.level import Level

HOST = "127.0.0.1"
# A browser keeps progress per port, so the usual port is fixed, and so are its stand-ins.
PORTS = range(8357, 8367)

# Not `mimetypes`, which on Windows takes other programs' word for what a .js file is.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def serve(port: int | None, open_browser: bool, levels: Sequence[Level]) -> None:
    """Serves the game until Ctrl-C. With extra levels, the address is that of the first."""
    files = site_files(levels)
    with _listen(port, files) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{server.server_port}/" + (f"#/{levels[0].id}" if levels else "")
        print(f"Bellman is at {address}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            # Some browsers hold the call until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


class SiteServer(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, port: int, files: dict[str, bytes]) -> None:
        super().__init__((HOST, port), SiteHandler)
        self.files = files


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a tab was closed during a download
            super().handle()

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        content = self.server.files.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        tag = f'"{zlib.crc32(content):x}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("ETag", tag)
        # The name of an asset holds a hash of its content.
        is_asset = name.startswith("assets/")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if is_asset else "no-cache")
        self.end_headers()
        if self.command == "GET" and not unchanged:
            self.wfile.write(content)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the terminal for the address."""


def _listen(port: int | None, files: dict[str, bytes]) -> SiteServer:
    if port is not None:
        try:
            return SiteServer(port, files)
        except OverflowError:
            raise BadInput(f"There is no port {port}: ports go from 0 to 65535.") from None
        except OSError as error:
            raise BadInput(
                f"Cannot use port {port}: {error.strerror}. Choose another with --port."
            ) from error

    for candidate in PORTS:
        try:
            server = SiteServer(candidate, files)
        except OSError:
            continue
        if candidate != PORTS[0]:
            print(
                f"Port {PORTS[0]} is in use, perhaps by another `bellman play`. "
                "Progress saved there will not show on this port."
            )
        return server
    raise BadInput(f"Ports {PORTS[0]} to {PORTS[-1]} are all in use. Choose another with --port.")

"""Packs Python code as compiled archives. Runs in Pyodide, whose bytecode the browser needs.

Compiling here, and leaving out what the game never imports, more than halves the page's boot.
"""

import importlib.util
import io
import marshal
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

type Files = Iterable[tuple[str, bytes]]

UNUSED_IN_STDLIB = re.compile(
    r"(_pyrepl|__phello__|email|html|http|multiprocessing|sqlite3|unittest|wsgiref|xml|xmlrpc)/"
    r"|(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|poplib|pydoc|smtplib)\.py"
    r"|(_pydatetime|_pyio|argparse|configparser|plistlib|tarfile|urllib/request)\.py"
    r"|importlib/metadata/|encodings/(cp(?!437)|mac_|iso|euc|koi|gb|big5|shift_jis)"
)
UNUSED_IN_NUMPY = re.compile(
    r"/(tests|testing|f2py|fft|polynomial|_pyinstaller|_examples)/|_tests\.|conftest"
)
UNUSED_IN_BELLMAN = re.compile(
    r"bellman/((cli|site|sweeps)/|(__main__|api|notebook|tables|training)\.py"
    r"|worlds/gym_(?!registry))"
)
# A hash-based .pyc that is never checked against its source (PEP 552).
PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def pack_stdlib(path: str) -> bytes:
    return _pack(
        (name, data)
        for name, data in _unzip(path)
        if name.endswith(".py") and not UNUSED_IN_STDLIB.match(name)
    )


def pack_numpy(wheel: str) -> bytes:
    return _pack(
        (name, data)
        for name, data in _unzip(wheel)
        if name.endswith((".py", ".so")) and not UNUSED_IN_NUMPY.search(name)
    )


def numpy_licences(wheel: str) -> bytes:
    return b"\n\n".join(data for name, data in _unzip(wheel) if ".dist-info/licenses/" in name)


def pack_core(checkout: str) -> bytes:
    """The `bellman` package as a wheel holds it, without what only runs natively."""
    source = Path(checkout, "src")
    files = {path.relative_to(source).as_posix(): path for path in source.glob("bellman/**/*")}
    files |= {f"bellman/levels/{path.name}": path for path in Path(checkout).glob("levels/*")}
    return _pack(
        (name, files[name].read_bytes())
        for name in sorted(files)
        if name.endswith((".py", ".toml")) and not UNUSED_IN_BELLMAN.match(name)
    )


def _unzip(path: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            yield name, archive.read(name)


def _pack(files: Files) -> bytes:
    """A zip with no dates in it, so that the same code always gets the same file name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            if name.endswith(".py"):
                # Libraries lose their docstrings, which saves a megabyte.
                optimize = 0 if name.startswith(("bellman/", "pyodide/", "_pyodide/")) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", PYC_HEADER + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()

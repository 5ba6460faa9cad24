"""Pipes, signals and terminals, which need a real process."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

pty = pytest.importorskip("pty")

BELLMAN = [sys.executable, "-m", "bellman"]
ENDLESS = ["workbench", "world=cliff", "seeds=2"]
PATIENCE = 120


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*BELLMAN, "levels"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_terminal_without_unicode_still_gets_the_report():
    arguments = [*BELLMAN, "run", "workbench", "world=cliff", "steps=10", "seeds=2"]
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(arguments, capture_output=True, env=plain, check=True)
    assert b"Link: #/workbench" in done.stdout


@contextmanager
def in_a_terminal(*arguments):
    """The process, leading its own group, and a function that reads its progress bar up to some
    text. Its standard output closes only when every worker has ended too."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*BELLMAN, *arguments],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def read(until=None):
        seen = b""
        while select.select([ours], [], [], PATIENCE if until else 0)[0]:
            seen += os.read(ours, 4096)
            if until and until in seen:
                break
        return seen

    try:
        yield process, read
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_ctrl_c_ends_a_run_quietly():
    with in_a_terminal("run", *ENDLESS, "steps=1e7") as (process, read):
        assert b"0%" in read(until=b"0%")
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[0] == b""
        assert process.returncode == 130
        assert b"Traceback" not in read()


@pytest.mark.parametrize(
    ("send", "number", "code"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -signal.SIGKILL)],
    ids=["ctrl-c", "killed"],
)
def test_a_stopped_sweep_leaves_no_worker_and_keeps_what_it_finished(send, number, code, tmp_path):
    sweep = ["compare", *ENDLESS, "--vary", "steps=10/1e7", "--jobs", "2", "--out", tmp_path]
    with in_a_terminal(*sweep) as (process, read):
        assert b"50%" in read(until=b"50%")
        send(process.pid, number)
        assert process.communicate(timeout=PATIENCE)[0] == b""
        assert process.returncode == code
        assert b"Traceback" not in read()
    assert len(list(tmp_path.iterdir())) == 1

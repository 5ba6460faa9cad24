"""Where runs are made. Cores and clusters both come as a `concurrent.futures.Executor`."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from bellman.errors import BadInput, quoted

MOST_JOBS = 61  # Windows allows no more
_CONNECT_SECONDS = 10


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


@contextmanager
def on_cores(jobs: int) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many runs it makes at once. Ctrl-C is left to the parent."""
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool, jobs
    except BaseException:
        for process in list(pool._processes.values()):  # `terminate_workers` from Python 3.14
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask gives the runs of a lost worker to another."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            'A scheduler needs Dask. In the checkout, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    with client:
        yield client.get_executor(), max(1, sum(client.nthreads().values()))

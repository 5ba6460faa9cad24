"""Where runs are made. Cores and clusters both come as a `concurrent.futures.Executor`."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from multiprocessing import parent_process
from threading import Thread
from typing import NamedTuple

from bellman.errors import BadInput, quoted

MOST_JOBS = 61  # Windows allows no more
CONNECT_SECONDS = 10


class WorkerLost(RuntimeError):
    """The sweep could not end, through no fault of its input."""


class Workers(NamedTuple):
    executor: Executor
    at_once: int
    in_touch: Callable[[], bool] = lambda: True
    """False once no more results can come."""

    def as_completed[T](self, futures: Iterable[Future[T]]) -> Iterator[Future[T]]:
        """A Dask client that loses its scheduler can leave its futures waiting for ever."""
        waiting = set(futures)
        while waiting:
            ended, waiting = wait(waiting, timeout=1, return_when=FIRST_COMPLETED)
            if not ended and not self.in_touch():
                raise CancelledError
            yield from ended


def cores() -> int:
    return min(os.process_cpu_count() or 1, MOST_JOBS)


@contextmanager
def on_cores(jobs: int) -> Iterator[Workers]:
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent)
    try:
        yield Workers(pool, jobs)
    except BaseException as error:
        pool.terminate_workers()
        if isinstance(error, BrokenExecutor):
            raise WorkerLost("A worker process was lost, perhaps for lack of memory.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if the parent is killed."""

    def end_with_parent() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    """Dask gives the runs of a lost worker to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        advice = 'In the checkout, run: pip install ".[dask]"'
        raise BadInput(f"A scheduler needs Dask. {advice}", "scheduler") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        problem = f"Cannot reach a Dask scheduler at {quoted(address)}: {error}"
        raise BadInput(problem, "scheduler") from None
    with client:
        threads = max(1, sum(client.nthreads().values()))
        try:
            yield Workers(client.get_executor(), threads, lambda: client.status == "running")
        except KilledWorker, CancelledError:
            raise WorkerLost("The cluster lost its scheduler, or too many workers.") from None

"""Sharing work out among processes or a Dask cluster, behind the standard executor interface."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from time import thread_time
from typing import Any, TypeVar

from ..engine.core.budget import awaited, checked
from ..engine.core.child_process import follow_parent
from ..engine.core.errors import RequestError, SourceError
from .store.atomic import write_file

MAX_JOBS = 256
FEW_COMPANIES = 100  # fewer are never shared out unasked: so few tasks are either quick, or each needs much memory
# A process costs about a second, to start and to fill its own caches. So a job is first tried here, and gets a process
# for each share that is left of it.
_TRIAL_SECONDS, _SHARE_SECONDS = 0.5, 4
_TASKS_AHEAD = 256
_MOST_PROCESSES = 61  # the most that Windows can wait for
_CONNECT_SECONDS = 10

Task = TypeVar("Task")
Done = TypeVar("Done")


class Workers(Executor):
    """An executor that starts on first use. Without `jobs` it takes as many cores as the job repays."""

    def __init__(self, home: Path, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and scheduler:
            raise RequestError("a cluster sets its own number of workers; give jobs or a scheduler, not both")
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise RequestError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
        self._home, self._jobs, self._scheduler = home, jobs, scheduler
        self._started: Executor | None = None
        self._size = jobs  # of the pool
        self._stack = ExitStack()

    def repays(self, companies: int, seconds: float) -> bool:
        """Whether to share out a job for this many companies, of which so much is left. If so, enough will start."""
        if self._scheduler:
            return True
        if self._jobs == 1 or multiprocessing.current_process().daemon:  # a daemon may not have children
            return False
        if self._jobs:
            return True
        shares = int(seconds / _SHARE_SECONDS)
        if companies < FEW_COMPANIES or shares < 2 or (size := min(shares, _cores())) < 2:
            return False
        if not self._started or size > (self._size or size):
            self.shutdown()
            self._size = size
        return True

    def submit(self, fn: Callable[..., Done], /, *args: Any, **kwargs: Any) -> Future[Done]:
        if self._started is None:
            chosen = _cluster(self._scheduler, self._home) if self._scheduler else _processes(self._size)
            self._started = self._stack.enter_context(chosen)
        return self._started.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._started = None
        self._stack.close()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        pool: Any = self._started
        if error and pool and not self._scheduler:  # nobody will take the results of the tasks that are under way
            pool.shutdown(kill_workers=True)
        self.shutdown()


def in_order(
    work: Callable[[Task], Done], tasks: Sequence[Task], executor: Executor | None, companies: int
) -> Iterator[Done]:
    """Like `Executor.map`, but in this process until sharing out repays. `companies` is the size of the whole job."""
    times, spent = list[float](), 0.0
    for task in checked(tasks):
        # The first task also loads code and rules, so it says little about the others.
        each = (spent - times[0]) / (len(times) - 1) if len(times) > 1 else spent
        left = each * (len(tasks) - len(times)) if spent >= _TRIAL_SECONDS else 0
        if executor and (not isinstance(executor, Workers) or executor.repays(companies, left)):
            yield from _shared(work, tasks[len(times) :], executor)
            return
        started = thread_time()
        result = work(task)
        times.append(thread_time() - started)
        spent += times[-1]
        yield result


def _shared(work: Callable[[Task], Done], tasks: Sequence[Task], executor: Executor) -> Iterator[Done]:
    """Only so many tasks wait at a time."""
    pending: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            if len(pending) >= _TASKS_AHEAD:
                yield awaited(pending.popleft())
        while pending:
            yield awaited(pending.popleft())
    except BrokenExecutor:
        raise SourceError("a worker was stopped; what was done is kept, so run the command again") from None
    finally:
        for future in pending:
            future.cancel()


@cache
def _cores() -> int:
    from loky import cpu_count

    return min(cpu_count(), _MOST_PROCESSES)


def _processes(size: int | None) -> Executor:
    # The standard pool either forks, which threads do not survive, or runs the caller's script again in each worker.
    from loky import ProcessPoolExecutor

    # Importing NumPy would otherwise set a thread spinning on every core, for linear algebra that no worker does.
    one_thread = {"OPENBLAS_NUM_THREADS": "1"}
    return ProcessPoolExecutor(size or _cores(), initializer=follow_parent, initargs=(os.getpid(),), env=one_thread)


@contextmanager
def _cluster(address: str, home: Path) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise RequestError("a scheduler needs Dask; install Ratiobook with the extra [cluster]") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SourceError(f"cannot reach a Dask scheduler at {address[:200]} ({error}); check the address") from None
    with client:
        _check_shared(client, home)
        try:
            with client.get_executor(pure=False) as executor:
                yield executor
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise SourceError(f"the cluster dropped a task ({error}); what was done is kept, so run it again") from None


def _check_shared(client: Any, home: Path) -> None:
    """Every worker must see the store. One with a disk of its own would fill a store that nobody reads."""
    token = home / "tmp" / f"shared-{os.urandom(8).hex()}"
    write_file(token, b"", home)
    try:
        sees = client.run(os.path.exists, str(token))
    finally:
        token.unlink(missing_ok=True)
    if not sees:
        raise SourceError("the Dask scheduler has no workers; start some, then run the command again")
    if blind := [worker for worker, seen in sees.items() if not seen]:
        raise SourceError(f"the worker {blind[0]} cannot see {home}; mount the store at that path on every worker")

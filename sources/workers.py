"""Sharing work out among processes or a Dask cluster, behind the standard executor interface."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from ..engine.core.budget import awaited, checked
from ..engine.core.child_process import follow_parent
from ..engine.core.errors import RequestError, SourceError
from .store.atomic import write_file

MAX_JOBS = 256
FEW_COMPANIES = 100  # for fewer, starting the processes takes longer than the work
_TASKS_AHEAD = 256
_MOST_PROCESSES = 61  # the most that Windows can wait for
_CONNECT_SECONDS = 10

Task = TypeVar("Task")
Done = TypeVar("Done")


class Workers(Executor):
    """An executor that starts on first use. Without `jobs` it takes every core, but only for a large job."""

    def __init__(self, home: Path, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and scheduler:
            raise RequestError("a cluster sets its own number of workers; give jobs or a scheduler, not both")
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise RequestError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
        self._home, self._jobs, self._scheduler = home, jobs, scheduler
        self._started: Executor | None = None
        self._stack = ExitStack()

    def repays(self, companies: int) -> bool:
        """Whether to share out the work for this many companies, or to do it in this process."""
        if self._scheduler:
            return True
        if self._jobs == 1 or multiprocessing.current_process().daemon:  # a daemon may not have children
            return False
        return self._jobs is not None or (companies >= FEW_COMPANIES and (os.cpu_count() or 1) > 1)

    def submit(self, fn: Callable[..., Done], /, *args: Any, **kwargs: Any) -> Future[Done]:
        if self._started is None:
            chosen = _cluster(self._scheduler, self._home) if self._scheduler else _processes(self._jobs)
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
    work: Callable[[Task], Done], tasks: Iterable[Task], executor: Executor | None, companies: int
) -> Iterator[Done]:
    """Like `Executor.map`, but only so many tasks wait at a time. `companies` is the size of the whole job."""
    if executor is None or (isinstance(executor, Workers) and not executor.repays(companies)):
        yield from map(work, checked(tasks))
        return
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


def _processes(jobs: int | None) -> Executor:
    # The standard pool either forks, which threads do not survive, or runs the caller's script again in each worker.
    from loky import ProcessPoolExecutor, cpu_count

    workers = jobs or min(cpu_count(), _MOST_PROCESSES)
    return ProcessPoolExecutor(workers, initializer=follow_parent, initargs=(os.getpid(),))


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

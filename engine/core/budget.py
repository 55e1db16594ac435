"""What one request may spend in steps, time and memory, and whether its caller still waits.

Work that can grow calls `expect` with an estimate, `spend` or `check` as it goes, and `awaited` for what it hands to
another thread or process. Outside a `with Budget(...)` block these limit nothing.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import inf
from time import monotonic, thread_time
from typing import TYPE_CHECKING, NoReturn, TypeVar

from .errors import LimitError, RequestError

if TYPE_CHECKING:
    from concurrent.futures import Future

_CHECK_SECONDS = 0.02  # reading the clocks and the memory costs as much as several steps
# Threads share their memory, so growth is laid only to a request that has worked for long enough to have caused it.
_BLAMELESS_SECONDS = 1

Done = TypeVar("Done")
Item = TypeVar("Item")

_in_force: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class CallerGoneError(RequestError):
    """Work was stopped because nobody waits for its answer."""

    code = "cancelled"


class _Stop(BaseException):
    """Carries a refusal out to its budget, past handlers that would make it one company's missing figure."""

    def __init__(self, refusal: RequestError) -> None:
        self.refusal = refusal

    def advise(self, remedy: str) -> None:
        """The first advice stands, since it comes from nearest to the work."""
        if isinstance(self.refusal, LimitError) and not self.refusal.remedy:
            self.refusal.reword(self.refusal.cause, remedy)


class Budget:
    """Limits the work that one thread does inside a `with` block, which raises `LimitError` or `CallerGoneError`.

    `seconds` are of processor time, so neither a busy machine nor a slow service uses them up. `memory` is in bytes.
    A request has one budget: a block inside another spends from the outer one, and only lends it its `remedy`.
    """

    def __init__(
        self,
        subject: str,
        remedy: str,
        *,
        steps: float = inf,
        seconds: float = inf,
        memory: float = inf,
        gone: Callable[[], bool] = lambda: False,
    ) -> None:
        self._subject, self._remedy, self._gone = subject, remedy, gone
        self._steps, self._seconds, self._memory = steps, seconds, memory
        self._steps_spent, self._seconds_elsewhere, self._seconds_excused, self._next_check = 0, 0.0, 0.0, 0.0

    def __enter__(self) -> None:
        self._outer = _in_force.get()
        if self._outer is None:
            self._started, self._memory_before = thread_time(), _usage(os.getpid())[1]
            self._token = _in_force.set(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, _Stop):
            error.advise(self._remedy)
        if self._outer is None:
            _in_force.reset(self._token)
            if isinstance(error, _Stop):
                raise error.refusal from None

    def _time_spent(self) -> float:
        return thread_time() - self._started + self._seconds_elsewhere - self._seconds_excused

    def _check(self, memory_elsewhere: int = 0) -> None:
        self._next_check = monotonic() + _CHECK_SECONDS
        if self._gone():
            raise _Stop(CallerGoneError(f"{self._subject} was stopped, since its caller has gone"))
        if self._time_spent() > self._seconds:
            self._refuse(f"needs more than the limit of {self._seconds:g} seconds")
        worked = thread_time() - self._started
        grown = _usage(os.getpid())[1] - self._memory_before if worked > _BLAMELESS_SECONDS else 0
        if grown + memory_elsewhere > self._memory:
            self._refuse(f"needs more than the limit of {_megabytes(self._memory)} of memory")

    def _refuse(self, excess: str, remedy: str | None = None) -> NoReturn:
        raise _Stop(LimitError(f"{self._subject} {excess}", remedy))


def expect(remedy: str, *, steps: int = 0, memory: int = 0) -> None:
    """Refuses, before it starts, work that would pass a limit by itself. `remedy` says what to narrow."""
    if budget := _in_force.get():
        if steps > budget._steps:
            budget._refuse(f"would take about {steps:,} steps, and the limit is {budget._steps:,}", remedy)
        if memory > budget._memory:
            limit = _megabytes(budget._memory)
            budget._refuse(f"would take about {_megabytes(memory)} of memory, and the limit is {limit}", remedy)


@contextmanager
def narrowing(remedy: str) -> Iterator[None]:
    """Says what to narrow if the budget runs out inside the block."""
    try:
        yield
    except _Stop as stop:
        stop.advise(remedy)
        raise


@contextmanager
def untimed() -> Iterator[None]:
    """For filling a cache, where the work is done once and grows with the store, not with the request.

    The clock stands still inside the block. Steps and memory count, and the work stops if the caller has gone.
    """
    if (budget := _in_force.get()) is None:
        yield
        return
    limit, spent = budget._seconds, budget._time_spent()
    budget._seconds = inf
    try:
        yield
    finally:
        budget._seconds = limit
        budget._seconds_excused += budget._time_spent() - spent


def spend(steps: int) -> None:
    """Counts steps that are about to be evaluated."""
    if budget := _in_force.get():
        budget._steps_spent += steps
        if budget._steps_spent > budget._steps:
            budget._refuse(f"needs more than the limit of {budget._steps:,} steps")
        check()


def check() -> None:
    """A place at which work may stop. It is cheap enough for an inner loop."""
    if (budget := _in_force.get()) and monotonic() >= budget._next_check:
        budget._check()


def checked(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a `check` before each."""
    for item in items:
        check()
        yield item


def awaited(future: "Future[Done]", pid: int | None = None) -> Done:
    """The result of work done elsewhere, which the caller must end if this raises.

    It costs the processor time and memory of the process `pid` or, without one, the time waited.
    """
    if budget := _in_force.get():
        from concurrent.futures import wait

        clock = _usage(pid)[0] if pid else monotonic()
        while not future.done():
            wait([future], _CHECK_SECONDS)
            now, memory = _usage(pid) if pid else (monotonic(), 0)
            budget._seconds_elsewhere += max(now - clock, 0)
            clock = now
            budget._check(memory)
    return future.result()


def _usage(pid: int) -> tuple[float, int]:
    """The processor time and resident memory of a process, or zeros if it has ended."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, the interpreter of a virtual environment is a child of the process that was started.
        family = [process, *(process.children() if os.name == "nt" and pid != os.getpid() else [])]
        return sum(sum(each.cpu_times()[:2]) for each in family), sum(each.memory_info().rss for each in family)
    return 0, 0


def _megabytes(size: float) -> str:
    return f"{size / 2**20:,.0f} MB"

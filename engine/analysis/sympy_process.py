"""Runs sympy in another process, under a time limit.

Signals reach only the main thread and not Windows, and nothing inside a process can interrupt arithmetic on
huge integers. So the worker sets itself a watchdog that needs no interpreter lock, and dies if it fires.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from ..core.errors import LimitError

MAX_ALGEBRA_SECONDS = 10

# Starting one takes about a second, so they are kept. By process id, since a fork must not share its parent's.
_idle: dict[int, "SimpleQueue[subprocess.Popen[bytes]]"] = {}


class AlgebraLimitError(LimitError):
    """sympy ran out of time, or has no method for the problem."""


def bounded(task: str, *arguments: object) -> Any:
    """The result of the function of that name in `symbolic`."""
    worker, answer = _take(), None
    assert worker.stdin and worker.stdout
    started = monotonic()
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            pickle.dump((MAX_ALGEBRA_SECONDS, task, arguments), worker.stdin)
            worker.stdin.flush()
            answer = pickle.load(worker.stdout)
    finally:
        if answer is None:
            _stop(worker)
    if answer is None:
        late = monotonic() - started >= MAX_ALGEBRA_SECONDS
        cause = f"took more than the limit of {MAX_ALGEBRA_SECONDS} seconds" if late else "stopped without an answer"
        raise AlgebraLimitError(f"the algebra {cause}; try a smaller part of the formula")
    _idle[os.getpid()].put(worker)
    if not answer:
        raise AlgebraLimitError("the formula is beyond what the algebra can do; try a smaller part of it")
    return answer[0]


def _take() -> "subprocess.Popen[bytes]":
    idle = _idle.setdefault(os.getpid(), SimpleQueue())
    with suppress(Empty):
        while (worker := idle.get_nowait()).poll() is not None:
            _stop(worker)
        return worker
    # A fixed hash seed keeps sympy's order of terms the same from run to run.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _stop(worker: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), worker:
        worker.kill()


@atexit.register
def _stop_idle() -> None:
    idle = _idle.get(os.getpid())
    while idle and not idle.empty():
        _stop(idle.get())


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle
    from . import sympy_backend as symbolic

    nowhere = os.open(os.devnull, os.O_WRONLY)
    with suppress(EOFError, BrokenPipeError):
        while True:
            seconds, task, arguments = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            try:
                answer = [getattr(symbolic, task)(*arguments)]
            except symbolic.GIVING_UP:
                answer = []
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

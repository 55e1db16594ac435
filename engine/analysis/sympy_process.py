"""Runs the functions of `sympy_backend` in a child process, within a budget."""

import atexit
import os
import pickle
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from ..core.budget import Budget
from ..core.child_process import ChildProcess, NoAnswerError
from ..core.errors import LimitError

MAX_ALGEBRA_SECONDS = 10
MAX_ALGEBRA_MEMORY = 640 * 2**20
_SMALLER = "try a smaller part of the formula"

# Starting one takes about a second, so they are kept. By process id, since a fork must not share its parent's.
_idle: dict[int, SimpleQueue[ChildProcess]] = {}


class AlgebraLimitError(LimitError):
    """sympy has no method for the problem, or none that would end in time."""


def algebra_budget(remedy: str) -> Budget:
    """For all the algebra of one command or recipe. On a server, the request's own budget holds instead."""
    return Budget("the algebra", remedy, seconds=MAX_ALGEBRA_SECONDS, memory=MAX_ALGEBRA_MEMORY)


def call_sympy(function: str, *arguments: object, remedy: str = _SMALLER) -> Any:
    """The result of the function of that name in `sympy_backend`."""
    child = _idle_or_new()
    try:
        with algebra_budget(remedy):
            answer = pickle.loads(child.ask(pickle.dumps((function, arguments)), MAX_ALGEBRA_SECONDS))
    except NoAnswerError as error:
        too_slow = f"took more than the limit of {MAX_ALGEBRA_SECONDS} seconds"
        cause = too_slow if error.late else "stopped without an answer"
        raise AlgebraLimitError(f"the algebra {cause}", remedy) from None
    _idle[os.getpid()].put(child)
    if isinstance(answer, LimitError):
        raise AlgebraLimitError(answer.cause, answer.remedy)
    return answer


def _idle_or_new() -> ChildProcess:
    idle = _idle.setdefault(os.getpid(), SimpleQueue())
    with suppress(Empty):
        while (child := idle.get_nowait()).process.poll() is not None:
            child.close()
        return child
    # A fixed hash seed keeps sympy's order of terms the same from run to run.
    return ChildProcess(f"{__package__}.sympy_backend", os.environ | {"PYTHONHASHSEED": "0"})


@atexit.register
def _stop_idle() -> None:
    idle = _idle.get(os.getpid())
    while idle and not idle.empty():
        idle.get().close()

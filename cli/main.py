"""The entry point of `recipe`. It imports little, so as to set the garbage collector before anything is loaded."""

import atexit
import gc
import sys
from collections.abc import Sequence

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_LONG_LIVED = "serve"


def run(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code. Without `arguments`, the process is taken to be the command's own."""
    if arguments is None and _LONG_LIVED not in sys.argv:
        _collect_rarely()
    from .dispatch import run_command

    return run_command(list(sys.argv[1:] if arguments is None else arguments))


def _collect_rarely() -> None:
    """A command makes many objects, little garbage, and soon ends, so most searches for cycles are wasted."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nor need what is alive at exit be searched

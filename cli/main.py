"""The entry point of `recipe`. It imports little, so as to prepare the process before anything is loaded."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_LONG_LIVED = "serve"


def run(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code. Without `arguments`, the process is taken to be the command's own."""
    if arguments is None and _LONG_LIVED not in sys.argv:
        _collect_rarely()
        _load_msgspec_alone()
    from .dispatch import run_command

    return run_command(list(sys.argv[1:] if arguments is None else arguments))


def _collect_rarely() -> None:
    """A command makes many objects, little garbage, and soon ends, so most searches for cycles are wasted."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nor need what is alive at exit be searched


def _load_msgspec_alone() -> None:
    """It uses `typing_extensions` if that is installed, for what Python has itself, and that is a tenth of a start."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # pyright: ignore[reportArgumentType] - None makes the import fail
        try:
            import_module("msgspec")
        finally:
            del sys.modules["typing_extensions"]

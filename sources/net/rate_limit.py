"""Keeping requests to a service within its rate."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..store.atomic import WriteError, locked

# No real queue is this long. A turn that lies further ahead means that the clock was set back, and is ignored.
_LONGEST_QUEUE_SECONDS = 60


class RateLimit:
    """Spaces requests evenly, across threads and, given a name and a store's folder, across processes."""

    def __init__(
        self, per_second: float, sleep: Callable[[float], object], name: str | None = None, home: Path | None = None
    ) -> None:
        self._gap, self._sleep, self._name, self._home = 1 / per_second, sleep, name, home
        self._lock = threading.Lock()
        self._next_turn = 0.0

    def wait(self) -> None:
        with self._lock:
            shared = self._shared_delay()
            now = time.monotonic()
            turn = max(now, self._next_turn) if shared is None else now + shared
            self._next_turn = turn + self._gap
        if turn > now:
            self._sleep(turn - now)

    def _shared_delay(self) -> float | None:
        """Takes the next turn, and gives the seconds until it. None if turns are not shared, or cannot be."""
        if self._name is None or self._home is None:
            return None
        path = self._home / "locks" / f"{self._name}.turn"
        with suppress(WriteError, OSError), locked(self._name, self._home):
            now, delay = time.time(), 0.0
            with suppress(FileNotFoundError, ValueError):
                delay = float(path.read_bytes()) - now
            delay = delay if 0 < delay <= _LONGEST_QUEUE_SECONDS else 0.0
            path.write_text(repr(now + delay + self._gap), encoding="ascii")
            return delay
        return None

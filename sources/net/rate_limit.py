"""Keeping requests to a service within its rate."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..store.atomic import WriteError, locked

# No real queue is this long. A turn that lies further ahead means that the clock was set back, and is ignored.
_LONGEST_QUEUE_SECONDS = 60

_MINUTE = 61  # seconds, with one to spare for the service's own clock
_LONGEST_QUOTA_QUEUE = 3600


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


class MinuteQuota:
    """Lets requests go at once until so many lie within a minute, counting those of every process on the store."""

    def __init__(self, calls: int, sleep: Callable[[float], object], name: str, home: Path) -> None:
        self._calls, self._sleep, self._name, self._home = calls, sleep, name, home
        self._lock = threading.Lock()
        self._turns: list[float] = []

    def wait(self) -> None:
        path, delay = self._home / "locks" / f"{self._name}.turns", None
        with self._lock:
            with suppress(WriteError, OSError), locked(self._name, self._home):
                with suppress(FileNotFoundError, ValueError):
                    self._turns = list(map(float, path.read_bytes().split()))
                delay = self._take_turn()
                path.write_text(" ".join(map(repr, self._turns)), encoding="ascii")
            if delay is None:  # the store cannot be written, so only this process counts
                delay = self._take_turn()
        if delay > 0:
            self._sleep(delay)

    def _take_turn(self) -> float:
        now = time.time()
        turns = [turn for turn in self._turns if turn < now + _LONGEST_QUOTA_QUEUE][-self._calls :]
        turn = max(now, turns[0] + _MINUTE) if len(turns) == self._calls else now
        self._turns = [*turns, turn]
        return turn - now

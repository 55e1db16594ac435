"""The most memory that a process and its workers hold together while something runs."""

from contextlib import suppress
from threading import Event, Thread
from typing import Self

import psutil

_SAMPLING_SECONDS = 0.1


class PeakMemory:
    def __init__(self, pid: int | None = None) -> None:
        self._pid, self._finished = pid, Event()
        self.bytes = 0

    def __enter__(self) -> Self:
        self._sample()
        Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()

    def _watch(self) -> None:
        while not self._finished.wait(_SAMPLING_SECONDS):
            self._sample()

    def _sample(self) -> None:
        with suppress(psutil.Error):  # a worker ended while it was being counted
            own = psutil.Process(self._pid)
            self.bytes = max(self.bytes, sum(p.memory_info().rss for p in (own, *own.children(recursive=True))))

"""Timing contenders in turns, each in a process of its own, so that a busy moment slows them all alike."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from msgspec import Struct, json

from ...engine.core.child_process import import_path, last_line
from .memory import PeakMemory


class Contender(Struct, frozen=True):
    name: str
    function: str
    module: str
    python: str = sys.executable


class Measured(Struct, frozen=True):
    name: str
    runs: tuple[float, ...] = ()  # seconds for each thing done: a ratio, a company, a value
    seconds: float | None = None  # their median
    count: int | None = None  # things done in a run
    peak_bytes: int | None = None
    not_run: str | None = None  # why


class _Run(Struct):
    seconds: float
    processor_seconds: float
    count: int
    peak_bytes: int | None


class _StoppedError(Exception):
    """The contender gave no result. The message is the last line of its standard error."""


class _Process:
    def __init__(self, contender: Contender, folder: Path) -> None:
        script = str(Path(__file__).with_name("contender.py"))
        self._errors = TemporaryFile()  # noqa: SIM115 - closed by `close`
        self._process = subprocess.Popen(
            [contender.python, "-P", script, contender.module, contender.function, str(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=_environment(contender, folder),
        )

    def run(self) -> _Run:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(b"\n")
            self._process.stdin.flush()
        answer = self._process.stdout.readline()
        if answer and (run := json.decode(answer, type=_Run)).count:
            return run
        self._errors.seek(0)
        raise _StoppedError(last_line(self._errors.read())[:300] or "it gave no result")

    def run_with_workers(self) -> _Run:
        with PeakMemory(self._process.pid) as peak:
            run = self.run()
        run.peak_bytes = max(run.peak_bytes or 0, peak.bytes)
        return run

    def close(self) -> None:
        self._errors.close()
        with suppress(OSError), self._process:
            self._process.kill()


def measure(
    contenders: Sequence[Contender],
    folder: Path,
    runs: int,
    *,
    from_start: bool = False,
    processor_time: bool = False,
    rehearse: bool = True,
) -> list[Measured]:
    """`from_start` times a new process up to its answer. A rehearsal fills caches and bytecode, and is dropped.

    With `processor_time`, time and memory are those of a contender and its workers together.
    """
    done: dict[Contender, list[_Run]] = {contender: [] for contender in contenders}
    stopped: dict[Contender, str] = {}
    processes: dict[Contender, _Process] = {}
    with ExitStack() as stack:
        for contender in [*contenders] * (runs + rehearse):
            if contender in stopped:
                continue
            started = time.perf_counter()
            if from_start or contender not in processes:
                processes[contender] = _Process(contender, folder)
                stack.callback(processes[contender].close)
            try:
                run = processes[contender].run_with_workers() if processor_time else processes[contender].run()
            except _StoppedError as error:
                stopped[contender] = str(error)
                continue
            if from_start:
                run.seconds = time.perf_counter() - started
                processes[contender].close()
            if processor_time:
                run.seconds = run.processor_seconds
            done[contender].append(run)
    return [Measured(c.name, not_run=stopped[c]) if c in stopped else _summary(c, done[c][-runs:]) for c in contenders]


def _summary(contender: Contender, runs: Sequence[_Run]) -> Measured:
    each = tuple(run.seconds / run.count for run in runs)
    return Measured(contender.name, each, median(each), runs[0].count, max(r.peak_bytes or 0 for r in runs) or None)


def _environment(contender: Contender, folder: Path) -> dict[str, str]:
    """None of the user's settings or files, and nothing that would stop Python from keeping bytecode."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("RATIOBOOK_", "PYTHON", "XDG_"))}
    if contender.python == sys.executable:
        kept["PYTHONPATH"] = import_path()
    homes = dict.fromkeys(("HOME", "USERPROFILE"), str(folder / "user"))
    return kept | homes | {"RATIOBOOK_OFFLINE": "1"}

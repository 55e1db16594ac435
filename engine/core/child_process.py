"""Work done in another Python process under a time limit. `ChildProcess` is the caller's end, and `serve` the child's.

Signals reach only the main thread and not Windows, and nothing inside a process can interrupt a long call into C or
arithmetic on huge integers. So the child sets itself a watchdog that needs no interpreter lock, and dies if it fires.
A child whose caller has been killed does not wait for that, and ends at once.
"""

import faulthandler
import os
import signal
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic, sleep

from .budget import awaited

# What precedes each message. A request has its time limit in seconds and its length; an answer has only its length.
_REQUEST_HEAD, _ANSWER_HEAD = struct.Struct("<dQ"), struct.Struct("<Q")
_PARENT = "RATIOBOOK_PARENT_PROCESS"
_WATCH_SECONDS = 0.2


class NoAnswerError(Exception):
    """The child ended before it answered."""

    def __init__(self, *, late: bool, last_words: str) -> None:
        self.late, self.last_words = late, last_words


class ChildProcess:
    def __init__(self, module: str, environment: Mapping[str, str], *, quiet: bool = False) -> None:
        """Runs a module that calls `serve`. If `quiet`, its standard error is kept for `NoAnswerError`, not shown."""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if quiet else None,
            env={**environment, "PYTHONPATH": import_path(), _PARENT: str(os.getpid())},
        )

    def ask(self, request: bytes, seconds: float) -> bytes:
        """The child's time and memory count against the budget in force.

        After any failure, Ctrl-C included, the child is ended and cannot be asked again.
        """
        with ThreadPoolExecutor(1) as thread:
            try:
                return awaited(thread.submit(self._exchange, request, seconds), self.process.pid)
            except BaseException:
                self.process.kill()  # frees the thread, which must end before the pipes are closed
                thread.shutdown()
                self.close()
                raise

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process, started = self.process, monotonic()
        assert process.stdin and process.stdout
        with suppress(OSError, struct.error):
            process.stdin.write(_REQUEST_HEAD.pack(seconds, len(request)) + request)
            process.stdin.flush()
            [length] = _ANSWER_HEAD.unpack(process.stdout.read(_ANSWER_HEAD.size))
            if len(answer := process.stdout.read(length)) == length:
                return answer
        complaint = process.stderr.read() if process.stderr else b""
        raise NoAnswerError(late=monotonic() - started >= seconds, last_words=last_line(complaint))

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


def serve(answer: Callable[[bytes], bytes]) -> None:
    """Answers each request on standard input, until that is closed."""
    follow_parent(int(os.environ[_PARENT]))
    requests, answers, nowhere = sys.stdin.buffer, sys.stdout.buffer, os.open(os.devnull, os.O_WRONLY)
    with suppress(BrokenPipeError, struct.error):
        while True:
            seconds, length = _REQUEST_HEAD.unpack(requests.read(_REQUEST_HEAD.size))
            request = requests.read(length)
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            reply = answer(request)
            faulthandler.cancel_dump_traceback_later()
            answers.write(_ANSWER_HEAD.pack(len(reply)) + reply)
            answers.flush()


def follow_parent(pid: int) -> None:
    """For a process that works for another: it leaves Ctrl-C to that one, and ends when that one has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(pid,), daemon=True).start()


def _exit_after(pid: int) -> None:
    sleep(_WATCH_SECONDS)  # most queries are over by then, and never load psutil
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            sleep(_WATCH_SECONDS)
    os._exit(1)


def import_path() -> str:
    """The PYTHONPATH with which a child imports the same code as this process."""
    return os.pathsep.join(filter(None, sys.path))


def last_line(complaint: bytes) -> str:
    """Of a failed process's standard error, the line that names the exception."""
    return complaint.decode(errors="replace").strip().rpartition("\n")[2]

"""The process in which one contender is timed: python contender.py MODULE_OR_FILE FUNCTION FOLDER.

The peers' interpreter runs it too, so it needs only the standard library. The function sets up and returns the work,
which returns how many things it did. Each line on standard input asks for one timed run, answered by a line of JSON.
"""

import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path

_NETWORK_EVENTS = frozenset(("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"))


def _refuse_network(event: str, _: object) -> None:
    if event in _NETWORK_EVENTS:
        # Not an exception, which a peer could swallow and then be timed on its retries.
        os.write(2, b"it tried to use the network, which a benchmark on local files does not allow\n")
        os._exit(1)


def processor_seconds() -> float:
    """Of this process and, except on Windows, of its workers that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _peak_bytes() -> int | None:
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":  # where getrusage starts from the parent's peak
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _serve(module: str, function: str, folder: Path) -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.addaudithook(_refuse_network)
    names = import_module("runpy").run_path(module) if module.endswith(".py") else vars(import_module(module))
    work = names[function](folder, json.loads((folder / "subjects.json").read_bytes()))
    for _ in sys.stdin:
        started, used = time.perf_counter(), processor_seconds()
        count = work()
        times = {"seconds": time.perf_counter() - started, "processor_seconds": processor_seconds() - used}
        print(json.dumps(times | {"count": count, "peak_bytes": _peak_bytes()}), file=answers, flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1], sys.argv[2], Path(sys.argv[3]))

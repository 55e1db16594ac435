"""Workers start only for a job that repays them, and none outlives the process that it works for."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from ratiobook.engine.core.child_process import import_path
from ratiobook.sources import workers

BUSY = """
import sys

def work(_):
    print("busy", file=sys.stderr, flush=True)
    while True:
        pass

if __name__ == "__main__":
    from ratiobook.engine.core.child_process import serve
    serve(work)
"""
PARENTS = {
    "pool": "from ratiobook.sources.workers import Workers; Workers(None, 1).submit(busy.work, 0).result()",
    "child": "from ratiobook.engine.core.child_process import ChildProcess as C; C('busy', os.environ).ask(b'', 600)",
}


@pytest.mark.parametrize("kind", PARENTS)
def test_workers_end_when_their_parent_is_killed(tmp_path, kind):
    (tmp_path / "busy.py").write_text(BUSY)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), import_path()])}
    command = [sys.executable, "-c", f"import busy, os; {PARENTS[kind]}"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().strip() == b"busy"
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        try:
            parent.communicate(timeout=60)  # they share its standard error, which closes when the last of them ends
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert children


@pytest.mark.parametrize(
    ("seconds", "jobs", "pools"),
    [
        ([[0.01] * 300], None, []),
        ([[0.45] + [0.01] * 300], None, []),  # only the first is slow
        ([[0.05] * 300], None, [3]),
        ([[1] * 300], None, [8]),
        ([[60] * 99], None, []),
        ([[0.05] * 300, [1] * 300, [0.05] * 300], None, [3, 8]),
        ([[0]], 5, [5]),
        ([[1] * 300], 1, []),
    ],
)
def test_the_pool_fits_the_job(monkeypatch, tmp_path, seconds, jobs, pools):
    """Each task moves a clock on by its own number of seconds."""
    done, started = [], []
    monkeypatch.setattr(workers, "thread_time", lambda: sum(done))
    monkeypatch.setattr(workers, "_cores", lambda: 8)
    monkeypatch.setattr(workers, "_processes", lambda size: started.append(size) or ThreadPoolExecutor(1))
    with workers.Workers(tmp_path, jobs) as pool:
        for job in seconds:
            results = workers.in_order(lambda task: done.append(task[1]) or task[0], [*enumerate(job)], pool, len(job))
            assert list(results) == list(range(len(job)))
    assert started == pools

"""No process outlives the one that it works for, even in the middle of its work."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from ratiobook.engine.core.child_process import import_path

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

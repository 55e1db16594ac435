"""Ratiobook's side of the row that times a new process. Like the installed command, it imports nothing beforehand."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def first_ratio(folder: Path, subjects: list[dict[str, str]]) -> Callable[[], int]:
    run = import_module("ratiobook.cli.main").run  # by name, since eval/ may not import cli/

    def work() -> int:
        sys.argv[1:] = ["compute", "return_on_equity", subjects[0]["ticker"], "--home", str(folder / "store")]
        if run():
            raise SystemExit(f"{subjects[0]['ticker']} has no return on equity")
        return 1

    return work

"""The documented limits are the real ones, and input past them is refused within a cap on memory and time."""

import gzip
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import ratiobook

PAGE = Path(__file__).parent.parent / "docs/limits.md"
UNITS = {"": 1, "s": 1, "levels": 1, "MB": 10**6, "MiB": 2**20, "GiB": 2**30}


def test_each_documented_limit_is_the_value_of_some_limit_in_the_code():
    """By value alone, so that moving or renaming a constant does not touch the manual."""
    in_force = set()
    for file in (file for file in Path(ratiobook.__file__).parent.glob("[a-z]*/**/*.py") if "tests" not in file.parts):
        for written in re.findall(r"(?m)^(?:MAX|LONGEST)_[A-Z_, ]+= ([\d_ *,]+)(?: #.*)?$", file.read_text("utf-8")):
            in_force.update(eval(f"[{written}]"))
    rows = re.findall(r"(?m)^\| (.+?) \| ([\d,]+) ?(\w*) \|", PAGE.read_text("utf-8"))
    assert len(rows) > 25
    assert [what for what, number, unit in rows if int(number.replace(",", "")) * UNITS[unit] not in in_force] == []


CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from ratiobook.engine.analysis import sympy_process as worker
from support.cli import recipe
worker.MAX_ALGEBRA_SECONDS = 0.3
print(json.dumps({name: recipe(*command) for name, command in json.load(sys.stdin).items()}))
"""
RECIPE = "name: x\nunit: money\nnodes:\n  result: "
ALIASES = "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefghijk", "bcdefghijkl", strict=True))
FILES = {
    "aliases.yaml": f"a: &a [x, x]\n{ALIASES}",
    "nesting.yaml": "a: " + "[" * 900 + "]" * 900,
    "long.yaml": "#" * 2_000_001,
    "deep.yaml": RECIPE + "n0\n  n500: revenue\n" + "".join(f"  n{n}: n{n + 1} + revenue\n" for n in range(500)),
    "wide.yaml": RECIPE + " + ".join(f"mean_over(revenue * {n} + cash * {n}, years=100)" for n in range(2, 100)),
    "cells.csv": "Item,FY2023\nRevenue,1\nCost of sales,1\n" + ("1," * 999 + "1\n") * 501,
}
CASES = {
    "zip bomb": (["import", "bomb.zip"], "limit of 100 times its size"),
    "gzip bomb": (["import", "bomb.json.gz"], "limit of 256 MB"),
    "spreadsheet cells": (["import", "cells.csv"], "limit of 500,000 cells"),
    "YAML aliases": (["validate", "aliases.yaml"], "aliases"),
    "YAML nesting": (["validate", "nesting.yaml"], "more than 40 deep"),
    "YAML size": (["validate", "long.yaml"], "larger than 2,000,000 bytes"),
    "graph depth": (["validate", "deep.yaml"], "too deep"),
    "graph size": (["validate", "wide.yaml"], "graph is too large"),
    "formula depth": (["compute", "(" * 4000 + "cash" + ")" * 4000, "AAPL"], "more than 60 deep"),
    "formula length": (["compute", "cash + " * 2000 + "cash", "AAPL"], "longer than 10,000 characters"),
    "a number's exponent": (["compute", "cash * 1e99", "AAPL"], "out of range"),
    "a tower of powers": (["compute", "current_ratio * 9 ^ 9 ^ 9 ^ 9", "AAPL"], "too large"),
    "periods": (["table", "cash", "AAPL", "Q1 1990..Q4 2050,FY1950..FY2050,H1 1990..H2 2050"], "400"),
    "table cells": (
        ["table", ",".join(f"{n} * cash" for n in range(101)), ",".join(map(str, range(1, 102))), "FY1950..FY2050"],
        "1,000,000 cells",
    ),
    "algebra": (["formula", "(3 * net_margin) ^ 1000000000"], "limit of 0.3 seconds"),
}


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    """One process runs them all, since starting takes longer than refusing."""
    pytest.importorskip("resource", reason="this system cannot cap a process")
    folder = tmp_path_factory.mktemp("limits")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "bomb.json.gz").write_bytes(gzip.compress(b" " * 2**20) * 4096)
    with zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", b" " * 2**20)
        archive.filelist *= 4096  # every member is the same megabyte
    child = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps({name: command for name, (command, _) in CASES.items()}),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parent), "RATIOBOOK_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
    )
    assert child.returncode == 0, child.stderr
    return json.loads(child.stdout)


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_comes_a_short_refusal(replies, name):
    code, out, err = replies[name]
    assert code != 0
    assert CASES[name][1] in out + err
    assert len(out + err) < 1000

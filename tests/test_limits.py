"""The documented limits are the real ones, and input past them is refused within a cap on memory and time."""

import ast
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

ROOT = Path(ratiobook.__file__).parent
PAGE = Path(__file__).parent.parent / "docs/limits.md"
UNITS = {"": 1, "s": 1, "times": 1, "MB": 10**6, "MiB": 2**20, "GiB": 2**30}


def documented():
    limits = {}
    for values, file, names in re.findall(r"^\|.+?\| (.+?) \|.+?\| `(.+?)`: (.+) \|$", PAGE.read_text("utf-8"), re.M):
        for name, value in zip(re.findall(r"\w+", names), values.split("; "), strict=True):
            number, _, unit = value.partition(" ")
            limits[file, name] = int(number.replace(",", "")) * UNITS[unit]
    return limits


def constant(file, name):
    """Read from the source, so that no optional library is needed."""
    for node in ast.parse((ROOT / file).read_bytes()).body:
        if isinstance(node, ast.Assign) and name in (names := ast.unparse(node.targets[0]).strip("()").split(", ")):
            value = eval(ast.unparse(node.value), {})
            return value[names.index(name)] if len(names) > 1 else value
    return None


def test_the_documented_values_are_those_in_force():
    limits = documented()
    assert len(limits) > 100
    assert limits == {place: constant(*place) for place in limits}


def test_every_limit_that_a_refusal_names_is_documented():
    folders = ("agents", "book", "cli", "engine", "eval", "metrics", "servers", "sources", "tools")
    named = {
        (path.relative_to(ROOT).as_posix(), name)
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for refusal in re.findall(r"LimitError\(.*", path.read_text("utf-8"))
        for name in re.findall(r"\bMAX_\w+", refusal)
    }
    assert {place for place in named - documented().keys() if constant(*place)} == set()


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

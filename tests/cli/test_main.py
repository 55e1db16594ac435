import inspect
import os
import subprocess
import sys
from importlib import import_module

import pytest

import ratiobook
from ratiobook.book.book import Book
from ratiobook.cli import dispatch, fast_parse, main
from ratiobook.cli.commands import compute
from support.cli import recipe

HEAVY = set("rich typer pydantic yaml httpx2 lxml sympy networkx duckdb mcp openai pandas numpy".split())
NEEDLESS = {"hashlib", "difflib", "inspect", "ratiobook.engine.language.parser", "ratiobook.sources.spreadsheets.shelf"}


def process(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "ratiobook", *arguments], **{"capture_output": True} | options)


def test_help_lists_every_command():
    listed = recipe("--help")
    assert listed == recipe()
    assert all(f"\n  {name}  " in listed.out for name in dispatch.command_files())


@pytest.mark.parametrize("name", dispatch.command_files())
def test_every_command_has_help_with_examples(name):
    ran = recipe(name, "--help")
    assert ran.code == 0
    assert f" recipe {name}" in ran.out.partition("Example")[2]


def test_version():
    assert recipe("--version").out == f"ratiobook {ratiobook.__version__}\n"


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("compoot", '"compute"'),
        ("compute curent_ratio AAPL", '"current_ratio"'),
        ("compute current_ratio Mircosoft", "MSFT"),
        ("compute current_ratio AAPL FY_2023 --json", '"FY2023"'),
        ("compute current_ratio Johnson and Johnson", "needs quotes"),
        ("compute current_ratio", "COMPANY"),
        ("compute current_ratio AAPL --jsno", "--json"),
        ("compute current_ratio AAPL --as-of", "needs a value"),
        ("compute current_ratio AAPL --param years", "NAME=VALUE"),
        ("compute current_ratio AAPL --source secc", '"sec"'),
        ("compute revenue+ AAPL", "ends too soon"),
        ("explain roic AAPL --depth deep", "--depth"),
        ("table roic AAPL --json --csv", "choose one"),
        ("table roic AAPL --plot chart.doc", ".png"),
    ],
)
def test_a_wrong_request_is_one_line_with_a_remedy(line, remedy):
    ran = recipe(*line.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert remedy in ran.err


def test_home_and_recipes_may_come_before_the_command(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/half.yaml").write_text("name: half_sales\nunit: money\nnodes: {result: revenue / 2}")
    store = tmp_path / "store"
    ran = recipe("--home", store, f"--recipes={tmp_path / 'own'}", "compute", "half_sales", "AAPL", "FY2023")
    assert "191,642.5 million USD" in ran.out
    assert store.is_dir()


@pytest.mark.parametrize(
    "line",
    [
        "a b",
        "a b Q3 FY2024 --json",
        "--variant v a --param x=1 b --param y=-2 --trace 2023",
        "a b --as-of --json --recipes r --recipes s/t --home h --home i",
    ],
)
def test_the_shortcut_binds_as_typer_does(line):
    seen = {}

    def command(**keywords):
        seen.update(keywords)

    command.__signature__ = inspect.signature(compute.command)
    command.__annotations__ = compute.command.__annotations__
    dispatch._through_typer("compute", command, line.split())
    bound = command.__signature__.bind(**fast_parse.bind(compute.command, line.split()))
    bound.apply_defaults()
    assert bound.arguments == seen


def test_the_shortcut_leaves_checked_options_to_typer():
    assert fast_parse.bind(import_module("ratiobook.cli.commands.explain").command, ["roic", "AAPL"]) is None


def test_ctrl_c_is_quiet(monkeypatch):
    def interrupted(*_, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr(Book, "compute", interrupted)
    assert recipe("compute", "roic", "AAPL") == (130, "", "")


def test_compute_loads_no_heavy_library():
    script = "import sys; from ratiobook.cli.main import run; run(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "compute", "roic", "AAPL"]
    for _ in range(2):  # the first run fills the caches
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Return on invested capital" in printed
    assert not (HEAVY | NEEDLESS) & set(printed.splitlines()[-1].split())


def test_only_a_short_command_in_its_own_process_collects_garbage_rarely(monkeypatch):
    raised = []
    monkeypatch.setattr(dispatch, "_invoke", lambda *_: 0)
    monkeypatch.setattr(main, "_collect_rarely", lambda: raised.append(sys.argv[-1]))
    for name in ("compute", "serve"):
        monkeypatch.setattr(sys, "argv", ["recipe", "--home", ".", name])
        assert main.run() == main.run([name]) == 0
    assert raised == ["compute"]


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    ended = process("--help", capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_output_survives_an_ascii_console():
    ended = process(
        "explain", 'first_of(line("売上"), revenue)', "AAPL", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert b'line("??")' in ended.stdout
    assert b"`- revenue" in ended.stdout

"""Rules of the layout that import-linter does not hold."""

import ast
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import networkx
import pytest

import ratiobook
from support.surface import product_files

ROOT = Path(ratiobook.__file__).parent
COMMANDS = "|".join(file.stem.rstrip("_") for file in (ROOT / "cli/commands").glob("[!_]*.py"))
# The benchmarks start other programs, and pass them flags.
STARTS_PROGRAMS = "eval/bench/"


@pytest.fixture(scope="module")
def trees():
    return {file.relative_to(ROOT).as_posix(): ast.parse(file.read_bytes()) for file in product_files()}


def test_no_class_name_means_two_things(trees):
    names = Counter(node.name for tree in trees.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_no_folder_is_a_heap(trees):
    sizes = Counter(name.rpartition("/")[0] for name in trees if not name.endswith("__init__.py"))
    assert {folder for folder, size in sizes.items() if size > 14} == {"cli/commands"}


def test_no_modules_import_each_other():
    imports = grimp.build_graph("ratiobook", cache_dir=None)
    modules = imports.modules - {"ratiobook"}
    graph = networkx.DiGraph((a, b) for a in modules for b in imports.find_modules_directly_imported_by(a) & modules)
    assert [group for group in networkx.strongly_connected_components(graph) if len(group) > 1] == []


def test_only_the_command_line_spells_commands_and_flags(trees):
    spelled = re.compile(rf"`recipe ({COMMANDS})\b|(^|[ `(])--[a-z]{{3,}}")
    found = [
        (name, node.value)
        for name, tree in trees.items()
        if not name.startswith(("cli/", STARTS_PROGRAMS))
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and spelled.search(node.value)
    ]
    assert found == []


def test_what_is_imported_is_declared_and_what_is_required_is_imported(trees):
    """The tests' own environment has more than a plain install, so no other test would miss a package."""

    def names(requirements):
        return {re.split(r"[^\w.-]", each)[0].lower().replace("_", "-") for each in requirements}

    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    others = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"_sha2", "_sha256"}
    installed = packages_distributions()
    imported = names(installed.get(module, [module])[0] for module in others)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = names(each for extra, own in project["optional-dependencies"].items() if extra != "dev" for each in own)
    assert imported - extras == names(project["dependencies"])

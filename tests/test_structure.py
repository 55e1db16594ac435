"""Rules of the layout that import-linter does not hold."""

import ast
import re
from collections import Counter
from pathlib import Path

import grimp
import networkx

import ratiobook
from support.surface import product_files

ROOT = Path(ratiobook.__file__).parent
TREES = {file.relative_to(ROOT).as_posix(): ast.parse(file.read_bytes()) for file in product_files()}
COMMANDS = "|".join(file.stem.rstrip("_") for file in (ROOT / "cli/commands").glob("[!_]*.py"))
# The benchmarks start other programs, and pass them flags.
STARTS_PROGRAMS = "eval/bench/"


def test_no_class_name_means_two_things():
    names = Counter(node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_no_folder_is_a_heap():
    sizes = Counter(name.rpartition("/")[0] for name in TREES if not name.endswith("__init__.py"))
    assert {folder for folder, size in sizes.items() if size > 14} == {"cli/commands"}


def test_no_modules_import_each_other():
    imports = grimp.build_graph("ratiobook", cache_dir=None)
    modules = imports.modules - {"ratiobook"}
    graph = networkx.DiGraph((a, b) for a in modules for b in imports.find_modules_directly_imported_by(a) & modules)
    assert [group for group in networkx.strongly_connected_components(graph) if len(group) > 1] == []


def test_only_the_command_line_spells_commands_and_flags():
    spelled = re.compile(rf"`recipe ({COMMANDS})\b|(^|[ `(])--[a-z]{{3,}}")
    found = [
        (name, node.value)
        for name, tree in TREES.items()
        if not name.startswith(("cli/", STARTS_PROGRAMS))
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and spelled.search(node.value)
    ]
    assert found == []

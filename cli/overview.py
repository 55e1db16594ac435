"""`recipe --help`: every command in one line, read from its source so that none has to be imported."""

import ast
from collections.abc import Mapping
from pathlib import Path

from . import output

# A command that is not named here is listed under "More".
GROUPS = {
    "Compute": "compute table comps explain statement get find screen export verify",
    "Analyse": "why whatif sensitivity solve formula graph",
    "Ask": "ask research",
    "Recipes": "list show new validate schema",
    "Data": "import sync mapping sql config",
    "Serve and measure": "serve eval bench audit",
}
_OPTIONS = [
    ("--home FOLDER", "The store to use."),
    ("--recipes FOLDER", "Your own recipes and metrics. May be repeated."),
    ("--version", "Print the version."),
]
_EXAMPLES = [
    "recipe compute current_ratio AAPL FY2023",
    "recipe table margins AAPL,MSFT FY2021..FY2023",
    "recipe compute --help",
]


def print_overview(files: Mapping[str, Path]) -> None:
    output.say("Usage: recipe COMMAND [ARGUMENTS] [OPTIONS]")
    output.say("\nFinancial ratios from what companies reported, each traced to its filing.")
    groups = {title: [name for name in names.split() if name in files] for title, names in GROUPS.items()}
    groups["More"] = [name for name in files if all(name not in names for names in groups.values())]
    for title, names in groups.items():
        if names:
            output.heading(title)
            output.labelled([(name, _summary(files[name])) for name in names], width=max(map(len, files)))
    output.heading("Options")
    output.labelled(_OPTIONS)
    output.heading("Examples")
    output.say("\n".join(f"  {example}" for example in _EXAMPLES))


def _summary(file: Path) -> str:
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.FunctionDef) and node.name == "command":
            return (ast.get_docstring(node) or "").partition("\n")[0]
    return ""

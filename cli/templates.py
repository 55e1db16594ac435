"""A first recipe or metric file, valid as it stands."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..book.catalogue.files import read_files
from ..book.catalogue.schemas import FileKind, schema_name, schema_text
from ..book.catalogue.validation import assemble
from ..engine.core.errors import RequestError, SourceError
from ..sources.store.atomic import save

_TEMPLATES = {
    "recipe": """\
name: {name}
title: {title}
description: Operating cash flow left after capital spending, per unit of average assets. Replace this with your own.
unit: percent  # or ratio, money, money_per_share, shares, days, years, count, score
nodes:  # formulas over metrics (recipe list --metrics), recipes (recipe list) and each other
  cash_left: operating_cash_flow - capex
  assets_held: average_balance(total_assets)
  result: annualized(cash_left) / assets_held
meaningful_when:
  - {{test: assets_held > 0, otherwise: assets are not positive}}
variants:  # each replaces only the nodes that differ
  closing: {{assets_held: total_assets}}
examples:  # work them out yourself; recipe validate runs them
  - given: {{operating_cash_flow: 150, capex: 50, total_assets: {{FY: 1100, FY-1: 900}}}}
    expect: 10.0%
""",
    "metrics": """\
# To change a built-in metric, use its name below and give only the fields that differ.
# To change its concepts for one company alone, add a line with its CIK, such as "company: CIK320193".
metrics:
  {name}:
    title: {title}
    description: Income taxes paid in cash. Replace this with your own.
    statement: notes  # or income, balance, cashflow
    kind: flow  # or balance, average, per_share
    us-gaap:  # best first; each is a concept, or a sum such as A + B? - C, where B may be absent
      - IncomeTaxesPaidNet
      - IncomeTaxesPaid
""",
}


def start_file(name: str, folder: Path, kind: FileKind = "recipe", beside: Sequence[Path] = ()) -> Path:
    """Writes NAME.yaml, and next to it the schema that its first line points editors to. Overwrites no YAML."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        rule = "use up to 40 lower-case letters, digits and underscores, starting with a letter"
        raise RequestError(f'"{name[:60]}" cannot be a name; {rule}')
    path = folder.expanduser() / f"{name}.yaml"
    if path.exists():
        raise RequestError(f"{path} already exists; edit it, or choose another name")
    body = _TEMPLATES[kind].format(name=name, title=name.replace("_", " ").capitalize())
    content = f"# yaml-language-server: $schema=./{schema_name(kind)}\n{body}".encode()
    _check_name(name, path, content, [other for other in (path.parent, *beside) if other.exists()])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SourceError(f"cannot make the folder {folder}: {error.strerror}; choose another") from None
    save(path.with_name(schema_name(kind)), schema_text(kind).encode())
    save(path, content)
    return path


def _check_name(name: str, path: Path, content: bytes, folders: Sequence[Path]) -> None:
    others = read_files(folders)
    recipes, rulebook, known, _ = assemble(others)
    if name in rulebook.rules or any(recipe.name == name for recipe in recipes):
        raise RequestError(f'"{name}" is already defined; choose another name, or see `recipe show {name}`')
    for problem in assemble(others | {str(path): content}).problems:
        if problem not in known:
            raise RequestError(f'"{name}" cannot be the name: {problem.message}; choose another')

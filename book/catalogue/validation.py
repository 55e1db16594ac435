"""Reads recipe and metric files, and finds everything that is wrong with them."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from ...engine.analysis.proofs import prove_identities
from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import Problem
from ...engine.files.loader import read_recipe
from ...engine.files.sections import Sections
from ...engine.files.yaml_document import YamlDocument
from ...engine.language.definitions import Recipe
from ...metrics.rules.loader import holds_metrics, read_rulebook
from ...metrics.rules.rulebook import Rulebook
from .entries import FolderEntries
from .files import BUILT_IN_RECIPES, Files, read_files

OWN_FAMILY = "custom"


class Validation(Struct, frozen=True):
    files: int
    problems: list[Problem]

    def __bool__(self) -> bool:
        return not self.problems


class Assembled(NamedTuple):
    recipes: list[Recipe]
    rulebook: Rulebook
    problems: list[Problem]
    entries: FolderEntries


def validate_files(
    paths: Sequence[Path], beside: Sequence[Path] = (), on_data: Callable[[Assembled], list[Problem]] | None = None
) -> Validation:
    """Check the files at `paths`, which may build on those in `beside`. No paths: the built-in catalogue.

    Identities are proved here only: merely loading recipes never waits for sympy. `on_data` finds the problems that
    only companies' figures can show.
    """
    wanted = read_files(paths or [BUILT_IN_RECIPES, *beside])
    asked = {Path(file).resolve() for file in wanted}
    built_in = {str(file) for file in asked if BUILT_IN_RECIPES in file.parents}
    given = read_files([*paths, *beside])
    users = {file: content for file, content in given.items() if str(Path(file).resolve()) not in built_in}
    recipes, rulebook, problems, _ = assembled = assemble(users, also_check=built_in)
    catalogue = Catalogue(recipes, (rule.metric for rule in rulebook.rules.values()))
    # Replacing a recipe can falsify the identities of those that are built on it.
    everything = any(recipe.overrides for recipe in recipes)
    for recipe in recipes:
        if recipe.identities and (everything or Path(recipe.place.file).resolve() in asked):
            problems += prove_identities(recipe, catalogue)
    if on_data and (assembled.entries.adjustments or assembled.entries.peer_groups):
        problems += (problem for problem in on_data(assembled) if Path(problem.place.file).resolve() in asked)
    return Validation(len(wanted), sorted(set(problems)))


def assemble(users: Files, also_check: Collection[str] = ()) -> Assembled:
    """The built-in definitions with the user's over them. Built-in files are trusted unless named in `also_check`."""
    documents = [YamlDocument(file, content) for file, content in users.items()]
    sections = Sections(documents)
    rulebook, problems = read_rulebook([d for d in sections.others if holds_metrics(d)])
    own = [recipe for d in sections.others if not holds_metrics(d) and (recipe := read_recipe(d, _family(d.file)))]
    built_in, unreadable = _built_in_recipes()
    recipes = list({recipe.name: recipe for recipe in (*built_in, *own)}.values())
    entries = FolderEntries(**sections.read(Catalogue(recipes, (rule.metric for rule in rulebook.rules.values()))))
    problems += [problem for document in documents for problem in document.problems]
    problems += [problem for problem in unreadable if problem.place.file in also_check]
    checked = [recipe for recipe in built_in if recipe.place.file in also_check]
    if own or checked:
        from ...engine.files.validation import validate  # networkx is slow to import

        trusted = [recipe for recipe in built_in if recipe.place.file not in also_check]
        problems += validate([*checked, *own], (rule.metric for rule in rulebook.rules.values()), trusted)
    return Assembled(recipes, rulebook, sorted(set(problems)), entries)


@cache
def _built_in_recipes() -> tuple[list[Recipe], list[Problem]]:
    documents = [YamlDocument(file, content) for file, content in read_files([BUILT_IN_RECIPES]).items()]
    recipes = [recipe for d in documents if (recipe := read_recipe(d, Path(d.file).parent.name))]
    return recipes, [problem for document in documents for problem in document.problems]


def _family(file: str) -> str:
    """A user's recipe joins a built-in family by lying in a folder of that name."""
    folder = Path(file).parent.name
    return folder if folder and (BUILT_IN_RECIPES / folder).is_dir() and folder.isidentifier() else OWN_FAMILY

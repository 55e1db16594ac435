"""The tools on offer over one book: which are listed, and the one way to call them."""

import logging
import pkgutil
import threading
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from msgspec import Struct

from ..book.book import Book
from ..book.catalogue.files import Files, read_files
from ..book.catalogue.validation import OWN_FAMILY
from ..book.table import split_names
from ..engine.core.actions import Action
from ..engine.core.budget import Budget
from ..engine.core.errors import RatiobookError, UnknownNameError, did_you_mean
from ..engine.core.remarks import speaking
from ..engine.language.definitions import Recipe
from ..sources.net.redaction import redact
from . import sets
from .call_log import CallLog
from .recipe_tools import recipe_tool
from .tool import Tool, ToolAnswer

ALWAYS_LISTED = "core"  # errors and instructions send a model to these tools
_PROBLEMS_SHOWN = 3
_logger = logging.getLogger(__name__)


class ToolSet(Struct, frozen=True):
    name: str
    tools: tuple[Tool, ...]
    default: bool  # listed when nothing else is chosen


def built_in_sets() -> list[ToolSet]:
    names = (module.name for module in pkgutil.iter_modules(sets.__path__))
    return sets_in(import_module(f"{sets.__name__}.{name}") for name in names)


def sets_in(modules: Iterable[ModuleType]) -> list[ToolSet]:
    """A module is a set by having `TOOLS` and `DEFAULT`, and the set takes its name."""
    return [ToolSet(module.__name__.rpartition(".")[2], module.TOOLS, module.DEFAULT) for module in modules]


class UnknownToolError(UnknownNameError):
    """No tool on offer has this name."""

    code = "unknown_tool"


class Toolbox:
    """`choice` names sets, families, recipes, `default` or `all`. May be shared between threads."""

    def __init__(
        self, book: Book, sets: Iterable[ToolSet], choice: str | Iterable[str] = "default", log: CallLog | None = None
    ) -> None:
        self.book, self._log = book, log
        self._broken: RatiobookError | None = None  # why the user's recipe files cannot be used
        self._choice = {word.lower().replace("-", "_") for word in split_names(choice)} or {"default"}
        self._sets = sorted(sets, key=lambda found: found.name != ALWAYS_LISTED)
        self._check_choice()
        self._fixed = {tool.name: tool for found in self._sets if self._wants(found) for tool in found.tools}
        self._generated: dict[str, tuple[Recipe, Tool]] = {}
        self._files: Files | None = None
        self._reloading = threading.Lock()

    @property
    def warning(self) -> str | None:
        """Set while the user's recipe files are broken. It is worded on each use, in the voice of whoever asks."""
        if (broken := self._broken) is None:
            return None
        problems = " | ".join(str(broken).splitlines()[:_PROBLEMS_SHOWN])
        return f"the recipe files cannot be used, so the last good version is in force: {problems}"

    @property
    def listed(self) -> list[Tool]:
        recipes = (recipe for family in self.book.catalogue.families.values() for recipe in family)
        chosen = (r for r in recipes if self._choice & {"all", r.family, r.name} and r.name not in self._fixed)
        return [*self._fixed.values(), *map(self._recipe_tool, chosen)]

    def find(self, name: str) -> Tool | None:
        """A recipe's tool is there whether listed or not. The tools of a set that was not chosen are not."""
        recipe = self.book.catalogue.recipes.get(name)
        return self._fixed.get(name) or (recipe and self._recipe_tool(recipe))

    def call(self, name: str, arguments: Mapping[str, Any] | None = None, budget: Budget | None = None) -> ToolAnswer:
        """Raises a `RatiobookError`, which `correction` words for a model."""

        def run() -> ToolAnswer:
            with budget or nullcontext():
                return (self.find(name) or self._refuse(name)).call(self.book, arguments)

        self.refresh()
        answer = self._log.record(name, arguments or {}, run) if self._log else run()
        if warning := self.warning:
            return ToolAnswer(f"{answer.text}\nWarning: {warning}", answer.data | {"warning": warning})
        return answer

    def correction(self, error: RatiobookError) -> str:
        message = redact(str(error))
        return f"{message}\nWarning: {self.warning}" if self.warning else message

    @speaking({})  # its warnings go to the terminal
    def refresh(self) -> None:
        """Take up edits to the user's recipes. Broken ones set `warning`, and the last good version stays."""
        if not (folders := self.book.workspace.folders):
            return
        with self._reloading:
            files = None
            try:
                files = read_files(folders)
                if files != self._files:
                    self.book.reload()
                    self._broken = None
            except RatiobookError as error:
                earlier, self._broken = self.warning, error
                if self.warning != earlier:
                    _logger.warning(self.warning)
            self._files = files

    def _wants(self, found: ToolSet) -> bool:
        names = {"all", found.name, *(["default"] if found.default else [])}
        return found.name == ALWAYS_LISTED or not names.isdisjoint(self._choice)

    def _check_choice(self) -> None:
        catalogue = self.book.catalogue
        groups = ["default", "all", *(found.name for found in self._sets), *catalogue.families, OWN_FAMILY]
        if unknown := self._choice - {*groups, *catalogue.recipes}:
            word, choices = min(unknown), f"choose recipes by name, or from {', '.join(dict.fromkeys(groups))}"
            remedy = did_you_mean(word, [*groups, *catalogue.recipes]) or choices
            raise UnknownNameError(f'no set, family or recipe is called "{word[:60]}"', remedy)

    def _recipe_tool(self, recipe: Recipe) -> Tool:
        made = self._generated.get(recipe.name)
        if made is None or made[0] is not recipe:
            made = self._generated[recipe.name] = recipe, recipe_tool(recipe, self.book.catalogue)
        return made[1]

    def _refuse(self, name: str) -> NoReturn:
        holder = next((found for found in self._sets if any(tool.name == name for tool in found.tools)), None)
        if holder:
            raise UnknownToolError(f'"{name}" is not on offer', Action.SERVE_TOOLS(name=holder.name))
        if item := self.book.catalogue.find(name):
            remedy = f'call compute_ratio with name="{item.name}"'
        else:
            remedy = did_you_mean(name, [*self._fixed, *self.book.catalogue.recipes]) or "use one of those listed"
        raise UnknownToolError(f'no tool is called "{name[:60]}"', remedy)

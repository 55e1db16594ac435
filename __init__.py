"""Financial ratios from what companies reported, each traced to its filing.

>>> import ratiobook
>>> ratiobook.compute("current_ratio", "AAPL", "FY2023")
<Result current_ratio AAPL FY2023: 0.99>
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .agents.ask.ask import ask as ask
    from .agents.research.research import research as research
    from .agents.runtime.answer import Answer as Answer
    from .book.book import Book as Book
    from .book.book import compute as compute
    from .book.table import Table as Table
    from .engine.core.company import Company as Company
    from .engine.core.errors import AmbiguousCompanyError as AmbiguousCompanyError
    from .engine.core.errors import FormulaError as FormulaError
    from .engine.core.errors import InvalidRecipesError as InvalidRecipesError
    from .engine.core.errors import LimitError as LimitError
    from .engine.core.errors import NoValueError as NoValueError
    from .engine.core.errors import PeriodError as PeriodError
    from .engine.core.errors import RatiobookError as RatiobookError
    from .engine.core.errors import RequestError as RequestError
    from .engine.core.errors import SourceError as SourceError
    from .engine.core.errors import UnknownCompanyError as UnknownCompanyError
    from .engine.core.errors import UnknownNameError as UnknownNameError
    from .engine.core.values import Status as Status
    from .engine.evaluation.result import Result as Result

__version__ = "0.1.0"

# Each public name loads on first use, so that importing the package costs nothing.
_MODULES = {
    "agents.runtime.answer": "Answer",
    "agents.ask.ask": "ask",
    "agents.research.research": "research",
    "book.book": "Book compute",
    "book.table": "Table",
    "engine.core.company": "Company",
    "engine.core.errors": "AmbiguousCompanyError LimitError PeriodError RatiobookError RequestError SourceError "
    "UnknownCompanyError UnknownNameError FormulaError InvalidRecipesError NoValueError",
    "engine.evaluation.result": "Result",
    "engine.core.values": "Status",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
# Where version 0.1 defined its public names, which is where an editor imports them from.
_MOVED = {
    "agents.answer": "agents.runtime.answer",
    "agents.asking": "agents.ask.ask",
    "agents.research.supervising": "agents.research.research",
    "book.default": "book.book",
    "engine.company": "engine.core.company",
    "engine.errors": "engine.core.errors",
    "engine.problems": "engine.core.errors",
    "engine.result": "engine.evaluation.result",
    "engine.values": "engine.core.values",
}


class _MovedModules:
    """An import hook that gives the module of today for each path in `_MOVED`."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, path = name.partition(".")
        return ModuleSpec(name, self) if package == __name__ and path in _MOVED else None  # pyright: ignore[reportArgumentType]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(f".{_MOVED[module.__name__.partition('.')[2]]}", __name__)


sys.meta_path.append(_MovedModules())  # pyright: ignore[reportArgumentType]


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return sorted(_HOMES)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "__version__"])

"""The full set of tools that a server can offer."""

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from ..agents.sets import ask, research, specialists
from ..book.book import Book
from ..tools.call_log import CallLog
from ..tools.toolbox import Toolbox, built_in_sets, sets_in

# The sets that agents offer: modules with `TOOLS` and `DEFAULT`, like those in tools/sets.
AGENT_SETS: tuple[ModuleType, ...] = (ask, research, specialists)


def open_toolbox(book: Book, choice: str | Iterable[str] = "default", log: Path | None = None) -> Toolbox:
    call_log = CallLog(log, book.workspace.settings) if log else None
    return Toolbox(book, [*built_in_sets(), *sets_in(AGENT_SETS)], choice, call_log)

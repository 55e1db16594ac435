"""The tools that a server can offer: the built-in sets, and the agents' sets from the layer above them."""

from collections.abc import Iterable
from pathlib import Path

from ..agents.sets import ask, research, specialists
from ..book.book import Book
from ..tools.call_log import CallLog
from ..tools.toolbox import Toolbox, built_in_sets, sets_in


def open_toolbox(book: Book, choice: str | Iterable[str] = "default", log: Path | None = None) -> Toolbox:
    call_log = CallLog(log, book.workspace.settings) if log else None
    return Toolbox(book, [*built_in_sets(), *sets_in([ask, research, specialists])], choice, call_log)

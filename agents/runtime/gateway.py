"""How an agent lists and calls tools, whether they run in this process or on a server."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from msgspec import Struct

from ...book.book import Book
from ...engine.core.errors import UnknownNameError, did_you_mean
from ...tools.tool import ToolAnswer
from ...tools.toolbox import ToolSet, built_in_sets

EVIDENCE_SETS = ("sql",)


class Offer(Struct, frozen=True):
    """A tool as an agent sees it. Only Ratiobook's own tools may yield figures."""

    name: str
    description: str
    input_schema: dict[str, Any]
    ours: bool = True
    evidence: bool = False  # a plan may use it in a `Lookup`


class Gateway(Protocol):
    @property
    def offers(self) -> Mapping[str, Offer]: ...

    def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolAnswer:
        """Raises `RequestError` if the tool refuses the call, and `SourceError` if it cannot be reached."""
        ...


class LocalGateway:
    """Ratiobook's tools, in this process."""

    def __init__(self, book: Book, sets: Iterable[ToolSet] | None = None) -> None:
        self._book, self._sets = book, built_in_sets() if sets is None else list(sets)
        self._tools = {tool.name: tool for each in self._sets for tool in each.tools}

    @property
    def offers(self) -> Mapping[str, Offer]:
        return {
            tool.name: Offer(tool.name, tool.description, tool.input_schema, evidence=each.name in EVIDENCE_SETS)
            for each in self._sets
            for tool in each.tools
        }

    def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolAnswer:
        if tool not in self._tools:
            remedy = did_you_mean(tool, self._tools) or "use one of those listed"
            raise UnknownNameError(f'no tool is called "{tool[:60]}"', remedy)
        return self._tools[tool].call(self._book, arguments)

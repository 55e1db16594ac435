"""A `Result` as a tool's answer, and long answers a page at a time."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import Field

from ..engine.core.errors import RequestError
from ..engine.core.values import Status
from ..engine.evaluation.result import Result
from .notes import merged
from .schemas import record
from .tool import ToolAnswer

_FORMULA_WIDTH = 100

T = TypeVar("T")
Inputs = Annotated[bool, Field(description="Add each figure used")]
Trace = Annotated[bool, Field(description="Add every step")]

STATUS_SCHEMA = {"enum": [status.value for status in Status]}
RESULT_SCHEMA = record(
    name="string",
    company="object",
    period="object",
    status=STATUS_SCHEMA,
    reason="string?",
    value="string?",
    unit="string",
    currency="string?",
    display="string",
    formula="string",
    assumptions="array",
    notes="array",
) | {"required": ["status", "value"]}


def answer_with(result: Result, *, inputs: bool = False, trace: bool = False) -> ToolAnswer:
    lines = [str(result), *result.explain().lines()] if inputs or trace else _brief_lines(result)
    return ToolAnswer("\n".join(lines), result.to_dict(inputs=inputs, trace=trace))


def _brief_lines(result: Result) -> Iterator[str]:
    """The data holds it all in full. No assumption or note is left out, since a host may show only the text."""
    yield f"{result.heading}: {result.display}"
    remarks = {"Assumed": result.remarks.assumptions, "Note": result.remarks.notes}
    for label, text in result.details():
        if label not in remarks:
            yield f"{label}: {_abridged(text) if label == 'Formula' else text}"
    yield from (f"{label}: {text}" for label, said in remarks.items() for text in merged(said))


def _abridged(formula: str) -> str:
    if len(formula) <= 2 * _FORMULA_WIDTH:
        return formula
    start = textwrap.shorten(formula, _FORMULA_WIDTH, placeholder="")
    return f"{start} … (in full from explain_ratio)"


class Paged(NamedTuple, Generic[T]):
    items: Sequence[T]
    page: int
    pages: int

    @property
    def fields(self) -> dict[str, int]:
        return {"page": self.page, "pages": self.pages}

    @property
    def footer(self) -> list[str]:
        """The line that ends the text, when there is more than one page."""
        further = f"; call again with page={self.page + 1} for more" if self.page < self.pages else ""
        return [f"Page {self.page} of {self.pages}{further}."] if self.pages > 1 else []


def page_of(items: Sequence[T], page: int, size: int) -> Paged[T]:
    pages = max(1, math.ceil(len(items) / size))
    if page > pages:
        raise RequestError(f"there is no page {page}; the last is page {pages}")
    return Paged(items[(page - 1) * size : page * size], page, pages)

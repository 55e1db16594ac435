"""A `Result` as a tool's answer, and long answers a page at a time."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec.structs import replace
from pydantic import Field

from ..engine.core.errors import RequestError
from ..engine.core.remarks import Remark
from ..engine.core.values import Status
from ..engine.evaluation.result import Result
from .schemas import record
from .tool import ToolAnswer

_FORMULA_WIDTH = 100
_FISCAL_LABEL = re.compile(r"(?:TTM )?(?:[QH]\d )?FY\d{4}")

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
    remarks = {str(remark): remark for remark in (*result.remarks.assumptions, *result.remarks.notes)}
    figures_by_line: dict[tuple[str, str], list[str]] = {}
    for label, text in result.details():
        if label in ("Note", "Assumed") and (parts := _figure_and_rest(remarks[text])):
            figures_by_line.setdefault((label, parts[1]), []).append(parts[0])
        else:
            figures_by_line[label, _abridged(text) if label == "Formula" else text] = []
    for (label, text), figures in figures_by_line.items():
        also = f" (likewise {', '.join(figures[1:])})" if figures[1:] else ""
        yield f"{label}: {' '.join([*figures[:1], text])}{also}"


def _figure_and_rest(remark: Remark) -> tuple[str, str] | None:
    """Such as "capex for FY2023" and "is derived", so that what is said of several line items is said once."""
    if remark.wording.startswith("{subject} for {period} ") and _FISCAL_LABEL.fullmatch(remark.get("period")):
        figure = "{subject} for {period}"
    elif remark.wording.startswith("{subject} is not reported"):
        figure = "{subject}"
    else:
        return None
    rest = remark.wording.removeprefix(f"{figure} ")
    is_line_item = remark.get("subject").isidentifier()
    return (str(replace(remark, wording=figure)), str(replace(remark, wording=rest))) if is_line_item else None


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

"""A `Result` as a tool's answer."""

import re
import textwrap
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from ..engine.result import Result
from ..engine.values import Status
from .schemas import record
from .tool import ToolAnswer

_FORMULA_WIDTH = 100
_ABOUT_ONE_FIGURE = re.compile(r"(\w+ for (?:TTM )?(?:[QH]\d )?FY\d{4}|\w+(?= is not reported)) (.+)")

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
    subjects: dict[tuple[str, str], list[str]] = {}
    for label, text in result.details():
        if label in ("Note", "Assumed") and (about := _ABOUT_ONE_FIGURE.fullmatch(text)):
            subjects.setdefault((label, about[2]), []).append(about[1])
        else:
            subjects[label, _abridged(text) if label == "Formula" else text] = []
    for (label, text), figures in subjects.items():
        also = f" (likewise {', '.join(figures[1:])})" if figures[1:] else ""
        yield f"{label}: {' '.join([*figures[:1], text])}{also}"


def _abridged(formula: str) -> str:
    if len(formula) <= 2 * _FORMULA_WIDTH:
        return formula
    start = textwrap.shorten(formula, _FORMULA_WIDTH, placeholder="")
    return f"{start} … (in full from explain_ratio)"

"""A `Result` as a tool's answer."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field

from ..engine.core.company import Industry
from ..engine.core.errors import RequestError
from ..engine.core.values import Status
from ..engine.evaluation.result import Result
from ..engine.language.definitions import Metric, Parameter, Recipe
from ..engine.language.printer import write, write_recipe
from ..engine.language.syntax import Text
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


# MERGED What a recipe or metric means, for a reader who has not seen its file.


def summarise(item: Recipe | Metric) -> dict[str, Any]:
    """Enough to choose an item and call it."""
    fields: dict[str, Any] = {"name": item.name, "title": item.title, "unit": item.unit.value}
    if isinstance(item, Metric):
        return fields | {"kind": "metric", "description": item.description}
    fields |= {"kind": "recipe", "family": item.family, "formula": write_recipe(item.nodes)}
    return fields | _present(variants=list(item.variants), params=list(item.parameters))


def define(item: Recipe | Metric) -> dict[str, Any]:
    fields = summarise(item) | _present(description=item.description, aliases=list(item.aliases))
    if isinstance(item, Metric):
        return fields | _present(statement=item.statement, not_for=[industry.value for industry in item.not_for])
    return fields | _present(
        variants={variant: write_recipe(item.nodes_of(variant)) for variant in item.variants},
        params={name: describe_parameter(parameter) for name, parameter in item.parameters.items()},
        meaningful_when=[write(guard.test) for guard in item.guards],
        not_for=[industry.value for industry in Industry if industry not in item.industries],
        favourable=item.favourable,
        reference=item.reference,
    )


def definition_text(item: Recipe | Metric) -> str:
    lines = []
    for label, value in define(item).items():
        if isinstance(value, dict):
            lines += [f"{label}:", *(f"  {name}: {text}" for name, text in value.items())]
        elif value:
            lines.append(f"{label}: {', '.join(value) if isinstance(value, list) else value}")
    return "\n".join(lines)


def describe_parameter(parameter: Parameter) -> str:
    default = parameter.default
    given = (
        "must be given"
        if default is None
        else f"default {default.value if isinstance(default, Text) else default.written}"
    )
    unit = "a percentage such as 8%" if parameter.unit == "percent" else parameter.unit or "text"
    return f"{parameter.description} ({unit}; {given})".lstrip()


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


# MERGED Long results, a page at a time.

T = TypeVar("T")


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

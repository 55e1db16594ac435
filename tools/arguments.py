"""Arguments as models really send them, and corrections that they can act on."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ..book.table import split_companies, split_names
from ..engine.core.errors import did_you_mean
from .schemas import Schema

MAX_TEXT = 20_000
_FAULTS_SHOWN = 5
_BETWEEN_PAIRS = re.compile(r"[,;](?=[\w &/-]{0,80}=)(?! *[0-9])")  # not the comma in 1,000


class Arguments(BaseModel):
    """The base of every tool's arguments. A number is accepted as text; null or "" is an argument left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        for name, value in given.items():
            if isinstance(value, str) and len(value) > MAX_TEXT:
                raise ValueError(f'"{name[:40]}" is longer than {MAX_TEXT:,} characters')
        return {name: value for name, value in given.items() if value is not None and value != ""}


def decoded(given: Any) -> Any:
    """Some hosts send a list or an object as JSON inside a string."""
    if isinstance(given, str) and given.lstrip().startswith(("[", "{")):
        try:
            return json.loads(given, parse_float=str)
        except (ValueError, RecursionError):
            pass
    return given


def _as_pairs(given: Any) -> Any:
    given = decoded(given)
    return ",".join(f"{name}={value}" for name, value in given.items()) if isinstance(given, Mapping) else given


def as_map(given: Any) -> Any:
    """A map may also arrive as text, "years=5, rate=8%", which is how its schema declares it to a model."""
    given = decoded(given)
    if not isinstance(given, str):
        return given
    pairs: dict[str, str] = {}
    for pair in _BETWEEN_PAIRS.split(given):
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name or not value or name in pairs:
            raise ValueError(f'write NAME=VALUE once for each name, with commas between, not "{pair[:60]}"')
        pairs[name] = value
    return pairs


def _numbers_as_new_values(changes: object) -> object:
    """A JSON number is a new value, even a negative one; as text its minus would read as a fall."""
    changes = as_map(changes)
    if not isinstance(changes, dict):
        return changes
    return {name: f"={amount}" if isinstance(amount, int | float) else amount for name, amount in changes.items()}


def listed(split: Callable[[str], list[str]] = split_names) -> BeforeValidator:
    """Marks a list that may also arrive as one value, or as text with commas."""

    def as_list(given: Any) -> Any:
        given = decoded(given)
        if isinstance(given, str):
            return split(given)
        return [given] if isinstance(given, int | float) else given

    return BeforeValidator(as_list)


# These descriptions are short, because a model reads each one again in every tool that uses it.
Company = Annotated[str, Field(description="Ticker, name or CIK")]
Period = Annotated[str, Field(description="FY2023, Q3 FY2024, TTM")]
AsOf = Annotated[str | None, Field(description="YYYY-MM-DD hides later filings; latest gives restated figures")]
Params = Annotated[dict[str, str] | None, BeforeValidator(as_map), Field(description="years=5,rate=8%")]
On = Annotated[str | None, Field(description="Valuation date, YYYY-MM-DD or today: its close and latest filings")]
Price = Annotated[str | None, Field(description="Share price that the user gave")]
Prices = Annotated[str | None, BeforeValidator(_as_pairs), Field(description="AAPL=174,MSFT=317")]
Changes = Annotated[dict[str, str] | None, BeforeValidator(_numbers_as_new_values)]
Flow = Annotated[bool, Field(description="Subtotals follow changes")]
Page = Annotated[int, Field(ge=1)]
Names = Annotated[list[str], listed()]
Companies = Annotated[list[str], listed(split_companies)]
Periods = Annotated[list[str], listed()]


def correction(tool: str, schema: Schema, error: ValidationError) -> str:
    """What was wrong with a call, and the form that a right one takes."""
    known = schema["properties"]
    faults = dict.fromkeys(_fault(detail, known) for detail in error.errors()[:_FAULTS_SHOWN])
    signature = ", ".join(name if name in schema.get("required", ()) else f"{name}?" for name in known)
    return f"{'; '.join(faults)}; call {tool}({signature})"


def _fault(detail: Mapping[str, Any], known: Schema) -> str:
    name = ".".join(map(str, detail["loc"]))[:60]
    if detail["type"] == "missing":
        return f'"{name}" is required'
    if detail["type"] == "extra_forbidden":
        hint = did_you_mean(name, known)
        return f'there is no argument "{name}"' + (f" ({hint})" if hint else "")
    if detail["type"] == "value_error":
        return f'"{name}": {detail["ctx"]["error"]}' if name else str(detail["ctx"]["error"])
    # Trims pydantic's "Input should be a valid integer, unable to parse…" to "should be a valid integer".
    wanted = re.sub(r"^\w+ (?=should)|(, unable| after validation).*", "", detail["msg"])
    given = json.dumps(detail["input"], default=str)[:60]
    return f'"{name or "arguments"}" {wanted[0].lower()}{wanted[1:]}, not {given}'

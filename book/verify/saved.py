"""A result as `Result.to_dict` saves it, read back with every field checked."""

import json
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from ...engine.compiler.builder import MAX_STEPS
from ...engine.core.company import Company, Industry
from ...engine.core.errors import LimitError, SourceError
from ...engine.core.units import Unit
from ...engine.core.values import Status, Value
from ...engine.text.encoding import decode

# Wider than anything that the engine's arithmetic gives, and narrow enough to display.
Digits = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,240}(\.[0-9]{1,240})?\Z")]


class SavedInput(Struct, frozen=True, kw_only=True):
    metric: str
    company: str
    start: date | None = None
    end: date
    value: Digits
    currency: str | None = None
    source: str
    location: str
    concepts: tuple[str, ...] = ()
    accession: str | None = None
    form: str | None = None
    filed: date | None = None
    derivation: str | None = None
    parts: tuple["SavedInput", ...] = ()


class SavedStep(Struct, frozen=True, kw_only=True):
    id: int
    op: str
    operands: tuple[int, ...]
    text: str
    status: Status
    value: Digits | None
    unit: str
    currency: str | None
    used: bool
    company: str | None = None
    period: str | None = None
    start: date | None = None
    end: date | None = None
    reason: str = ""
    omitted: bool = False
    assumed: str | None = None
    input: int | None = None
    name: str = ""
    role: Literal["recipe", "node", "shorthand", "parameter"] = "node"
    otherwise: str = ""
    industries: frozenset[Industry] = frozenset()
    industry: Industry = Industry.GENERAL
    original: str = field(name="from", default="")
    to: str = ""

    @property
    def outcome(self) -> Value:
        if self.value is not None:
            return Value(Decimal(self.value), self.currency)
        status = Status.MISSING if self.status is Status.OK else self.status
        return Value(None, status=status, reasons=(self.reason,), omitted=self.omitted)


class SavedLine(Struct, frozen=True):
    """One line of an explanation's tree."""

    display: str
    input: SavedInput | None = None
    children: tuple["SavedLine", ...] = ()


class SavedPeriod(Struct, frozen=True):
    label: str
    start: date | None = None
    end: date | None = None


class SavedResult(Struct, frozen=True, kw_only=True):
    name: str
    title: str = ""
    variant: str | None = None
    parameters: dict[str, str] = {}
    fingerprint: str
    company: Company
    period: SavedPeriod
    as_of: date | None = None
    source: str
    status: Status
    value: Digits | None
    unit: Unit
    currency: str | None = None
    display: str
    formula: str
    assumptions: tuple[str, ...] = ()
    inputs: tuple[SavedInput, ...] | None = None
    trace: Annotated[tuple[SavedStep, ...], Meta(min_length=1, max_length=MAX_STEPS)] | None = None
    tree: SavedLine | None = None

    @property
    def heading(self) -> str:
        variant = f" ({self.variant})" if self.variant else ""
        return f"{self.title or self.name}{variant}, {self.company}, {self.period.label}"


class Difference(Struct, frozen=True):
    place: str  # a path into the JSON, such as inputs[2].value
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def same(one: object, other: object, name: str) -> bool:
    """Whether two readings of the field `name` agree. Numbers do whatever their trailing zeros."""
    if name == "value" and isinstance(one, str) and isinstance(other, str):
        return Decimal(one) == Decimal(other)
    return one == other


def shown(item: object, longest: int = 160) -> str:
    if isinstance(item, tuple | frozenset):
        item = f"[{', '.join(map(str, sorted(item) if isinstance(item, frozenset) else item))}]"
    text = "empty" if item is None else str(item)
    return text if len(text) <= longest else f"{text[:longest]}…"


# MERGED Finds the results in a file that `compute`, `explain`, `table`, `ask` or `research` saved as JSON.

MAX_BYTES = 64 * 2**20

_REMEDY = "save one with `recipe compute NAME COMPANY PERIOD --json --trace > result.json`"


def read_results(content: bytes, name: str) -> dict[str, SavedResult]:
    """By the place of each in the file: "" if the file is one result, else as in "[3]" or "evidence[1].figures[0]"."""
    if len(content) > MAX_BYTES:
        raise LimitError(f"{name} is larger than the limit of {MAX_BYTES // 2**20} MB; save fewer results in a file")
    try:
        found = _candidates(_decode(content, name))
        if not found:
            raise SourceError(f"{name} holds no result; {_REMEDY}")
        return {place: _result(item, place, name) for place, item in found.items()}
    except RecursionError:
        raise LimitError(f"{name} is nested far more deeply than any result; {_REMEDY}") from None


def _decode(content: bytes, name: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """Or a reader could be shown one value while the other is checked."""
        fields: dict[str, Any] = {}
        for key, item in pairs:
            if fields.setdefault(key, item) is not item:
                raise ValueError(f'the field "{key[:60]}" is given twice')
        return fields

    if not content.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise SourceError(f"{name} is empty, so the command that saved it may have failed; {_REMEDY}")
    try:
        return json.loads(decode(content), object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}, column {error.colno}: {error.msg.lower().removesuffix(' at')}"
    except ValueError as error:
        cause = str(error).partition(":")[0]
    raise SourceError(f"{name} is not valid JSON ({cause}); {_REMEDY}")


def _candidates(document: Any) -> dict[str, Any]:
    match document:
        case [*results]:
            return {f"[{number}]": result for number, result in enumerate(results)}
        case {"figures": [*figures]}:
            found = {f"figures[{number}]": figure for number, figure in enumerate(figures)}
            headline = document.get("headline")
            return found if headline is None or headline in figures else {"headline": headline} | found
        case {"evidence": [*exhibits]}:
            return {
                f"evidence[{number}].{place}".rstrip("."): figure
                for number, exhibit in enumerate(exhibits)
                for place, figure in _figures_of(exhibit).items()
            }
        case {**fields} if fields.keys() & {"fingerprint", "status", "value"}:
            return {"": document}
        case _:
            return {}


def _figures_of(exhibit: Any) -> dict[str, Any]:
    """A malformed exhibit is passed on whole, so that it is refused and not skipped."""
    match exhibit:
        case {"figures": [*figures]}:
            return {f"figures[{number}]": figure for number, figure in enumerate(figures)}
        case _:
            return {"": exhibit}


def _result(item: Any, place: str, name: str) -> SavedResult:
    try:
        return msgspec.convert(item, SavedResult)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).rpartition(" - at `$") if " - at `$" in str(error) else (str(error), "", "")
        cause = 'expected digits in quotes, such as "0.441"' if "matching regex" in cause else cause[:120]
        at = f"{place}{path.rstrip('`')}".lstrip(".")
        where = f" at {at[:120]}" if at else ""
        raise SourceError(f"{name} is not a saved result{where} ({cause[:1].lower()}{cause[1:]}); {_REMEDY}") from None
    except UnicodeError:
        raise SourceError(f"{name} has broken characters in it; {_REMEDY}") from None

"""Reads the results in a file of JSON, as `Result.to_dict` saves them, and compares their fields."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from ...engine.analysis.what_if import ASSUMED
from ...engine.compiler.builder import MAX_STEPS
from ...engine.compiler.steps import NameRole
from ...engine.core.actions import Action
from ...engine.core.company import Company, Industry
from ...engine.core.errors import LimitError, SourceError
from ...engine.core.units import Unit
from ...engine.core.values import Basis, Input, Status, Value
from ...engine.text.encoding import decode

MAX_BYTES = 64 * 2**20
OUTCOME = ("status", "value", "currency")

# Wider than anything that the engine's arithmetic gives, and narrow enough to display.
Digits = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,240}(\.[0-9]{1,240})?\Z")]

_ZIP = b"PK\x03\x04"
_REMEDY = Action.SAVE_RESULT()
_LONGEST_SHOWN = 160


class SavedInput(Input, frozen=True):
    value: Digits  # pyright: ignore[reportIncompatibleVariableOverride]
    parts: tuple["SavedInput", ...] = ()

    @property
    def amounts(self) -> list["SavedInput"]:
        """The parts that are saved adjustments."""
        return [part for part in self.parts if part.basis is Basis.ADJUSTED and not part.parts]

    @property
    def rests_on_adjustments(self) -> bool:
        return Basis.ADJUSTED in (each.basis for each in (self, *self.parts))

    @property
    def before_adjustments(self) -> "SavedInput | None":
        """None where an adjustment supplied the figure."""
        own = self.metric, self.start, self.end
        filed = (part for part in self.parts if part.basis is not Basis.ADJUSTED)
        return next((part for part in filed if (part.metric, part.start, part.end) == own), None)


class SavedPeer(Struct, frozen=True, kw_only=True):
    company: Company
    period: str | None = None
    start: date | None = None
    end: date | None = None
    as_of: date | None = None
    status: Status
    value: Digits | None
    currency: str | None = None
    adjusted: bool = False
    inputs: tuple[int, ...] = ()

    @property
    def outcome(self) -> Value:
        if self.value is not None:
            return Value(Decimal(self.value), self.currency)
        return Value(None, status=Status.MISSING if self.status is Status.OK else self.status)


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
    adjusted: bool = False
    input: int | None = None
    # What particular kinds of step save: see `Step.traced`.
    name: str = ""
    role: NameRole = "node"
    otherwise: str = ""
    industries: frozenset[Industry] = frozenset()
    industry: Industry = Industry.GENERAL
    original: str = field(name="from", default="")
    to: str = ""
    group: str = ""
    cik: int | None = None
    peers: tuple[SavedPeer, ...] | None = None

    @property
    def outcome(self) -> Value:
        if self.value is not None:
            return Value(Decimal(self.value), self.currency)
        return Value(None, status=Status.MISSING if self.status is Status.OK else self.status, omitted=self.omitted)

    def under(self, key: str) -> Any:
        """The field with this key in the JSON."""
        return getattr(self, STEP_FIELDS[key])


STEP_FIELDS = {each.encode_name: each.name for each in msgspec.structs.fields(SavedStep)}


class SavedLine(Struct, frozen=True):
    """One line of an explanation's tree."""

    display: str
    input: SavedInput | None = None
    children: tuple["SavedLine", ...] = ()


class SavedPeriod(Struct, frozen=True):
    label: str
    start: date | None = None
    end: date | None = None


class SavedOutcome(Struct, frozen=True):
    status: Status
    value: Digits | None
    display: str


class SavedWhatIf(NamedTuple):
    claimed: bool  # whether the result says that it is a what-if
    changes: int  # how many figures its assumptions say were replaced
    amounts: dict[str, str]  # for the `assumed` of each step, the text from the new amount onwards


class SavedResult(Struct, frozen=True, kw_only=True, dict=True):
    name: str
    request: str | None = None
    in_points: bool = False
    title: str = ""
    variant: str | None = None
    parameters: dict[str, str] = {}
    fingerprint: str
    company: Company
    period: SavedPeriod
    as_of: date | None = None
    on: date | None = None
    price_date: date | None = None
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
    as_filed: SavedOutcome | None = None

    @property
    def is_adjusted(self) -> bool:
        return bool(self.as_filed) or any(figure.rests_on_adjustments for figure in self.inputs or ())

    @property
    def peers(self) -> list[SavedPeer]:
        return [peer for row in self.trace or () for peer in row.peers or ()]

    @property
    def heading(self) -> str:
        variant = f" ({self.variant})" if self.variant else ""
        return f"{self.title or self.name}{variant}, {self.company}, {self.period.label}"

    @cached_property
    def what_if(self) -> SavedWhatIf:
        """The one place that reads sentences back. Results saved without codes show a what-if in no other way."""
        assumed = [row.assumed for row in self.trace or () if row.assumed]
        return SavedWhatIf(
            claimed=self.title.endswith(f"({ASSUMED})"),
            changes=sum(", in place of " in sentence for sentence in self.assumptions),
            amounts={sentence: sentence.partition(" is taken as ")[2] for sentence in assumed},
        )


class Difference(Struct, frozen=True):
    place: str  # a path into the JSON, such as inputs[2].value
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def compared(
    saved: object, now: object, names: Iterable[str], prefix: str = "", subject: str = "", other: str = "today it is"
) -> Iterator[Difference]:
    """A difference for each of these attributes on which the two disagree."""
    for name in names:
        yield from differing(f"{prefix}{name}", getattr(saved, name), getattr(now, name), subject, other)


def differing(place: str, was: object, found: object, subject: str, other: str) -> Iterator[Difference]:
    """Numbers are equal whatever their trailing zeros."""
    numbers = place.rpartition(".")[2] == "value" and isinstance(was, str) and isinstance(found, str)
    equal = Decimal(str(was)) == Decimal(str(found)) if numbers else was == found
    if not equal:
        yield Difference(place, f"{subject}is {shown(was)}, but {other} {shown(found)}")


def shown(item: object) -> str:
    if isinstance(item, tuple | frozenset):
        item = f"[{', '.join(map(str, sorted(item) if isinstance(item, frozenset) else item))}]"
    text = "empty" if item is None else str(item)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def read_results(content: bytes, name: str) -> dict[str, SavedResult]:
    """By the place of each in the file: "" if the file is one result, else as in "[3]" or "evidence[1].figures[0]"."""
    if len(content) > MAX_BYTES:
        raise LimitError(f"{name} is larger than the limit of {MAX_BYTES // 2**20} MB; save fewer results in a file")
    try:
        found = _candidates(_decode(content, name))
        if not found:
            raise SourceError(f"{name} holds no result", _REMEDY)
        return {place: _result(item, place, name) for place, item in found.items()}
    except RecursionError:
        raise LimitError(f"{name} is nested far more deeply than any result", _REMEDY) from None


def _decode(content: bytes, name: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """With a field given twice, a reader could be shown one value while the other is checked."""
        fields: dict[str, Any] = {}
        for key, item in pairs:
            if fields.setdefault(key, item) is not item:
                raise ValueError(f'the field "{key[:60]}" is given twice')
        return fields

    if not content.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise SourceError(f"{name} is empty, so the command that saved it may have failed", _REMEDY)
    if content.startswith(_ZIP):
        raise SourceError(f"{name} is a workbook or a zip, and only JSON can be verified", _REMEDY)
    # JSON starts with ASCII, so `json` itself can tell UTF-16 or UTF-32 that has no byte-order mark.
    wide = 0 in content[:2]
    try:
        return json.loads(content if wide else decode(content), object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}, column {error.colno}: {error.msg.lower().removesuffix(' at')}"
    except ValueError as error:
        cause = str(error).partition(":")[0]  # what follows is Python's advice to programmers
    raise SourceError(f"{name} is not valid JSON ({cause})", _REMEDY)


def _candidates(document: Any) -> dict[str, Any]:
    """The results in a table (a list), an answer (`figures`), a brief (`evidence`) or a change, or the one result."""
    match document:
        case [*results]:
            return {f"[{number}]": result for number, result in enumerate(results)}
        case {"figures": [*figures]}:
            found, headline = _figures_of(document), document.get("headline")
            return found if headline is None or headline in figures else {"headline": headline} | found
        case {"evidence": [*exhibits]}:
            return {
                f"evidence[{number}].{place}".rstrip("."): figure
                for number, exhibit in enumerate(exhibits)
                for place, figure in _figures_of(exhibit).items()
            }
        case {"before": before, "after": after}:
            return {"before": before, "after": after}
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
        cause, _, path = str(error).rpartition(" - at `$")  # msgspec gives the path only within its message
        if not cause:
            cause, path = str(error), ""
        cause = 'expected digits in quotes, such as "0.441"' if "matching regex" in cause else cause[:120]
        at = f"{place}{path.rstrip('`')}".lstrip(".")
        where = f" at {at[:120]}" if at else ""
        cause = cause[:1].lower() + cause[1:]
        raise SourceError(f"{name} is not a saved result{where} ({cause})", _REMEDY) from None
    except UnicodeError:
        raise SourceError(f"{name} has broken characters in it", _REMEDY) from None

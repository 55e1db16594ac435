"""Reported facts as a table: a column is one period in one filing, and a series is one concept across columns."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import date
from functools import cached_property, lru_cache
from itertools import repeat
from operator import add, sub
from typing import Protocol, TypeAlias

from msgspec import Struct

from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ..remarks import FigureNote
from ..rules.memo import remembered
from ..rules.rulebook import SignedName, Sum, write_sum

Amount: TypeAlias = int | float
Series: TypeAlias = dict[int, Amount]  # by column number
Dates: TypeAlias = tuple[int, int]  # ordinals; the start is 0 for a balance

ANNUAL_FORMS = frozenset({"10-K", "20-F", "40-F"})
PERIODIC_FORMS = ANNUAL_FORMS | {"10-Q", "10-KT", "10-QT"}
# Proxies and prospectuses repeat figures too, sometimes in the wrong scale, and are left out.
REPORT_FORMS = PERIODIC_FORMS | {"8-K", "6-K"}
_NOTHING: Series = {}
_NOWHERE = frozenset[int]()


class Filing(Struct, array_like=True, gc=False):
    """A report, or whatever else states figures: a spreadsheet, a vendor's feed."""

    accession: str | None
    form: str | None
    filed: date | None
    fiscal_year: int | None = None  # as the filer tagged it
    currency: str | None = None
    # The rest is worked out from its figures.
    end: int = 0  # the ordinal of the last day that its statements cover; 0 if it carries none
    share_basis: float = 1.0  # how many of its shares make one share of the first filing
    shape: str | None = None  # the industry whose statements these look like
    base_form: str = ""  # the form that it is, or amends

    def __post_init__(self) -> None:
        self.base_form = (self.form or "").removesuffix("/A")


class Column(Struct, frozen=True, array_like=True, gc=False):
    filing: int
    start: int  # date ordinals; 0 for a balance
    end: int

    @property
    def closing(self) -> tuple[int, int]:
        """A key that pairs a filing's balances with its periods that end on the same day."""
        return self.filing, self.end


class FactTable(Struct):
    filings: list[Filing]  # oldest first
    columns: list[Column]
    series: dict[str, Series]

    @property
    def is_filed(self) -> bool:
        """From filings, as opposed to an analyst's file or a vendor's feed."""
        return bool(self.filings and self.filings[0].filed)


class Origin(Struct, frozen=True, array_like=True, cache_hash=True, dict=True):
    """How a figure was found: as a signed sum of concepts or, if `derived`, of other metrics in its column."""

    terms: tuple[SignedName, ...] = ()
    derived: bool = False
    also: tuple[str, ...] = ()  # the further concepts and members behind a figure that was read from a filing itself

    @classmethod
    def tagged(cls, concept: str, *also: str) -> "Origin":
        return cls((SignedName(concept),), also=also)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple([term.name for term in self.terms])

    @cached_property
    def concepts(self) -> tuple[str, ...]:
        return () if self.derived else self.names + self.also

    @cached_property
    def metrics(self) -> tuple[str, ...]:
        return self.names if self.derived else ()

    def is_among(self, concepts: Iterable[str]) -> bool:
        """Whether the figure was found from these concepts and no others."""
        return bool(self.concepts) and set(self.concepts).issubset(concepts)

    def __str__(self) -> str:
        return write_sum(self.terms)


class Layer(Struct, array_like=True, gc=False):
    """A metric's values in the columns where it was found in one and the same way."""

    origin: Origin
    values: Series
    note: Remark | None = None


class PrintedPart(Struct, array_like=True, gc=False):
    label: str
    amount: Amount  # as it counts towards the metric
    concepts: tuple[str, ...]  # its concept, and any members
    location: str = ""  # where lines have places of their own, as cells do


class PrintedFigure(Struct, array_like=True, gc=False):
    """The lines of a printed statement that a figure is the sum of. With none, the statement proves it zero."""

    parts: tuple[PrintedPart, ...]
    tagged: Amount | None  # what the tags alone gave, which is all that a filing without its statements can give
    notes: tuple[Remark, ...] = ()


class ConceptAmounts(Protocol):
    concept: str
    unit: str  # as company facts write it
    values: dict[int, Amount]  # by the source's own key for each period


class FilingFacts(Struct):
    """What company facts would hold of one filing, from a source that has it parsed already."""

    accession: str
    form: str
    filed: date
    fiscal_year: int | None
    series: Sequence[ConceptAmounts]
    dates_of: Callable[[int], Dates]  # for the key of a period


@lru_cache(256)
def unit_of(written: str) -> tuple[Unit, str | None]:
    """The unit and the currency in `USD`, `EUR/shares`, `shares`, `pure` or `Store`."""
    top, _, bottom = written.partition("/")
    if len(top) == 3 and top.isupper() and bottom in ("", "shares"):
        return Unit.MONEY_PER_SHARE if bottom else Unit.MONEY, top
    return {"shares": Unit.SHARES, "pure": Unit.RATIO}.get(written, Unit.COUNT), None


def columns_of(way: Sum, series: Mapping[str, Series]) -> Set[int]:
    """Where the sum can be formed."""
    if required := way.required:
        for name in required:
            if name not in series:
                return _NOWHERE
        columns = series[required[0]].keys()
        for name in required[1:]:
            columns &= series[name].keys()
    else:
        columns = set[int]().union(*filter(None, map(series.get, way.names)))
    for name in way.beside:
        columns &= series.get(name, _NOTHING).keys()
    for name in way.unless:
        columns -= series.get(name, _NOTHING).keys()
    return columns


def totals(terms: tuple[SignedName, ...], series: Mapping[str, Series], columns: Set[int]) -> Series:
    """The signed sum in each of the columns. For a single whole series, that is the series itself and not a copy."""
    if not columns:
        return {}
    present = [term for term in terms if term.name in series]
    if len(present) == 1 and present[0].sign == 1 and len(columns) == len(series[present[0].name]):
        return series[present[0].name]
    sums: Iterable[Amount] = repeat(0)
    for term in present:
        sums = map(add if term.sign > 0 else sub, sums, map(series[term.name].get, columns, repeat(0)))
    return dict(zip(columns, sums, strict=False))


def layers_of(way: Sum, series: Mapping[str, Series], values: Series, derived: bool = False) -> list[Layer]:
    """Splits `values` by which optional terms are present, so that an origin names only what was reported."""
    whole, note = _description(way, derived)
    if whole:
        return [Layer(whole, values, note)]
    groups: dict[tuple[SignedName, ...], Set[int]] = {(): values.keys()}
    for term in way.terms:
        if not term.optional:
            groups = {(*terms, term): columns for terms, columns in groups.items()}
        elif reported := series.get(term.name, _NOTHING).keys():
            split = {}
            for terms, columns in groups.items():
                split[*terms, term], split[terms] = columns & reported, columns - reported
            groups = {terms: columns for terms, columns in split.items() if columns}
    return [
        Layer(origin_of(terms, derived), values if len(groups) == 1 else {c: values[c] for c in sorted(columns)}, note)
        for terms, columns in groups.items()
    ]


@remembered
def _description(way: Sum, derived: bool) -> tuple[Origin | None, Remark | None]:
    """Its origin, unless that depends on which optional terms are present, and its note."""
    origin = origin_of(way.terms, derived) if len(way.required) == len(way.terms) else None
    return origin, FigureNote.DEFINITION_NOTE(text=way.note) if way.note else None


@lru_cache(2048)
def origin_of(terms: tuple[SignedName, ...], derived: bool = False) -> Origin:
    """The origin of a figure in which all these terms are present, so that none is optional."""
    return Origin(tuple(SignedName(term.name, term.sign) for term in terms), derived)


@lru_cache(2048)
def signed_origin(*terms: tuple[str, bool]) -> Origin:
    """From each concept, and whether it is deducted."""
    return Origin(tuple(SignedName(concept, -1 if is_deducted else 1) for concept, is_deducted in terms))


def close(left: Amount, right: Amount, tolerance: float) -> bool:
    """Whether two amounts differ by at most this share of the larger."""
    gap = abs(left - right)
    return gap <= tolerance * abs(left) or gap <= tolerance * abs(right)

"""Reported facts as a table: a column is one period in one filing, and a series is one concept across columns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import date
from functools import cached_property, lru_cache
from itertools import chain, count, groupby, islice, repeat
from operator import add, attrgetter, sub
from typing import Protocol, TypeAlias

import msgspec
from msgspec import Raw, Struct

from ...engine.core.errors import SourceError
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ..remarks import FigureNote
from ..rules.rulebook import SignedName, Sum, write_sum

Amount: TypeAlias = int | float
Series: TypeAlias = dict[int, Amount]  # by column number
Dates: TypeAlias = tuple[int, int]  # ordinals; the start is 0 for a balance

ANNUAL_FORMS = frozenset({"10-K", "20-F", "40-F"})
PERIODIC_FORMS = ANNUAL_FORMS | {"10-Q", "10-KT", "10-QT"}
# Proxies and prospectuses repeat figures too, sometimes in the wrong scale, and are left out.
REPORT_FORMS = PERIODIC_FORMS | {"8-K", "6-K"}
_NOTHING: Series = {}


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


class Layer(Struct, array_like=True):
    """A metric's values in the columns where it was found in one and the same way."""

    origin: Origin
    values: Series
    note: Remark | None = None


class PrintedPart(Struct, array_like=True, gc=False):
    label: str
    amount: Amount  # as it counts towards the metric
    concepts: tuple[str, ...]  # its concept, and any members
    location: str = ""  # where lines have places of their own, as cells do


class PrintedFigure(Struct, array_like=True):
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


# The shape of a company-facts document.


class _Fact(Struct, gc=False):
    accn: str
    end: str
    filed: date  # only checked here, since a filing's stamp gives it
    val: Amount | None = None
    start: str | None = None


class _Stamp(Struct, gc=False):
    accn: str
    filed: date
    form: str | None = None
    fy: int | None = None


class _Concept(Struct):
    units: dict[str, Raw] = {}


class _Document(Struct):
    facts: dict[str, dict[str, _Concept]] = {}


_decode_document = msgspec.json.Decoder(_Document).decode
_decode_facts = msgspec.json.Decoder(list[_Fact]).decode
_decode_stamps = msgspec.json.Decoder(list[_Stamp]).decode


@lru_cache(256)
def unit_of(written: str) -> tuple[Unit, str | None]:
    """The unit and the currency in `USD`, `EUR/shares`, `shares`, `pure` or `Store`."""
    top, _, bottom = written.partition("/")
    if len(top) == 3 and top.isupper() and bottom in ("", "shares"):
        return Unit.MONEY_PER_SHARE if bottom else Unit.MONEY, top
    return {"shares": Unit.SHARES, "pure": Unit.RATIO}.get(written, Unit.COUNT), None


@lru_cache(256)
def _is_in(written: str, unit: Unit) -> bool:
    return unit_of(written)[0].dimension == unit.dimension


def units_reported(document: bytes, concept: str) -> list[Unit]:
    taxonomy, _, name = concept.partition(":")
    found = _decode_document(document).facts.get(taxonomy, {}).get(name)
    return [unit_of(written)[0] for written in found.units] if found else []


def read_facts(documents: Iterable[bytes | FilingFacts], wanted: Mapping[str, Unit]) -> FactTable:
    """The `wanted` concepts, each in its unit, from company-facts documents. For one filing, the first one wins."""
    reader = _Reader()
    try:
        for document in documents:
            if isinstance(document, FilingFacts):
                reader.read_filing(document, wanted)
            else:
                reader.read(_decode_document(document), wanted)
        return reader.table()
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise SourceError(f"the company's facts cannot be read ({error})", "import or fetch them again") from None


class _Reader:
    """Numbers the columns as it meets them, by accession, start and end."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, str | None, str], int] = defaultdict(count().__next__)
        self.stamps: dict[str, _Stamp] = {}
        self.found: dict[str | None, dict[str, Series]] = {}  # by currency

    def read(self, document: _Document, wanted: Mapping[str, Unit]) -> None:
        for taxonomy, concepts in document.facts.items():
            for name, concept in concepts.items():
                key = f"{taxonomy}:{name}"
                if key not in wanted:
                    continue
                for written, raw in concept.units.items():
                    if _is_in(written, wanted[key]):
                        known = self.found.setdefault(unit_of(written)[1], {})
                        known[key] = self._series(raw) | known[key] if key in known else self._series(raw)

    def read_filing(self, facts: FilingFacts, wanted: Mapping[str, Unit]) -> None:
        taken = [each for each in facts.series if each.concept in wanted and _is_in(each.unit, wanted[each.concept])]
        numbers: dict[int, int] = {}
        for key in dict.fromkeys(chain.from_iterable(map(attrgetter("values"), taken))):
            start, end = facts.dates_of(key)
            days = (date.fromordinal(start).isoformat() if start else None, date.fromordinal(end).isoformat())
            numbers[key] = self.numbers.setdefault((facts.accession, *days), len(self.numbers))
        for unit, run in groupby(taken, attrgetter("unit")):
            known = self.found.setdefault(unit_of(unit)[1], {})
            for each in run:
                series = dict(zip(map(numbers.__getitem__, each.values), each.values.values(), strict=True))
                known[each.concept] = series | known[each.concept] if each.concept in known else series
        if taken:
            self.stamps.setdefault(facts.accession, _Stamp(facts.accession, facts.filed, facts.form, facts.fiscal_year))

    def _series(self, raw: Raw) -> Series:
        numbers, facts = self.numbers, _decode_facts(raw)
        before = len(numbers)
        series = {numbers[f.accn, f.start, f.end]: f.val for f in facts if f.val is not None}
        # Every fact repeats its filing's details, so they are decoded only when a filing is new.
        if any(key[0] not in self.stamps for key in islice(reversed(numbers), len(numbers) - before)):
            self.stamps = {stamp.accn: stamp for stamp in _decode_stamps(raw)} | self.stamps
        return series

    def table(self) -> FactTable:
        stamps = sorted(
            self.stamps.values(), key=lambda stamp: (stamp.filed, (stamp.form or "").endswith("/A"), stamp.accn)
        )
        filings = [Filing(stamp.accn, stamp.form, stamp.filed, stamp.fy) for stamp in stamps]
        filings = [filing for filing in filings if filing.base_form in REPORT_FORMS]
        order = {filing.accession: index for index, filing in enumerate(filings)}
        texts = {start for _, start, _ in self.numbers} | {end for _, _, end in self.numbers}
        days = {text: date.fromisoformat(text).toordinal() for text in texts if text}
        columns = [
            Column(order.get(accession, -1), days[start] if start and start != end else 0, days[end])
            for accession, start, end in self.numbers
        ]
        currencies = self._currencies(columns)
        for index, filing in enumerate(filings):
            filing.currency = currencies.get(index)
        series: dict[str, Series] = {}
        for currency, found in self.found.items():
            # Convenience translations are dropped with the proxies, prospectuses and spans that end before they start.
            dropped = {
                number
                for number, column in enumerate(columns)
                if column.filing < 0
                or column.start > column.end
                or currency not in (None, currencies.get(column.filing))
            }
            for concept, values in found.items():
                for number in dropped & values.keys():
                    del values[number]
                if values:
                    series[concept] = series[concept] | values if concept in series else values
        return FactTable(filings, columns, series)

    def _currencies(self, columns: list[Column]) -> dict[int, str]:
        """A filing's reporting currency is the one that most of its facts are in."""
        used = [currency for currency in self.found if currency]
        if len(used) <= 1:
            return dict.fromkeys(range(len(self.stamps)), used[0]) if used else {}
        counts: Counter[tuple[int, str]] = Counter()
        for currency in sorted(used):
            counts.update((columns[n].filing, currency) for values in self.found[currency].values() for n in values)
        return {filing: currency for (filing, currency), _ in reversed(counts.most_common())}


def columns_of(way: Sum, series: Mapping[str, Series]) -> Set[int]:
    """Where the sum can be formed."""
    if required := way.required:
        columns = series.get(required[0], _NOTHING).keys()
        for name in required[1:]:
            columns &= series.get(name, _NOTHING).keys()
    else:
        columns = set[int]().union(*[series.get(term.name, ()) for term in way.terms])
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
    if len(way.required) == len(way.terms):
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


@lru_cache(2048)
def _description(way: Sum, derived: bool) -> tuple[Origin, Remark | None]:
    return origin_of(way.terms, derived), FigureNote.DEFINITION_NOTE(text=way.note) if way.note else None


@lru_cache(2048)
def origin_of(terms: tuple[SignedName, ...], derived: bool = False) -> Origin:
    """The origin of a figure in which all these terms are present, so that none is optional."""
    return Origin(tuple(SignedName(term.name, term.sign) for term in terms), derived)


def close(left: Amount, right: Amount, tolerance: float) -> bool:
    """Whether two amounts differ by at most this share of the larger."""
    gap = abs(left - right)
    return gap <= tolerance * abs(left) or gap <= tolerance * abs(right)

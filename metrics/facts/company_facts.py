"""Reads documents in the shape of company facts into a table. Only the concepts that are wanted are decoded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from itertools import chain, count, islice

import msgspec
from msgspec import Raw, Struct

from ...engine.core.errors import SourceError
from ...engine.core.units import Unit
from .table import REPORT_FORMS, Amount, Column, FactTable, Filing, FilingFacts, Series, unit_of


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


class _ColumnNumbers(dict[int, int]):
    """By a source's own key for each period of a filing, the number of its column."""

    def __init__(self, facts: FilingFacts, by_dates: dict[tuple[str, str | None, str], int]) -> None:
        self._facts, self._by_dates = facts, by_dates

    def __missing__(self, period: int) -> int:
        start, end = self._facts.dates_of(period)
        days = (date.fromordinal(start).isoformat() if start else None, date.fromordinal(end).isoformat())
        number = self[period] = self._by_dates[self._facts.accession, *days]
        return number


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
        numbers, written, unit, known = _ColumnNumbers(facts, self.numbers), "", None, {}
        for each in facts.series:
            if (concept := each.concept) not in wanted:
                continue
            if each.unit != written or wanted[concept] is not unit:  # most are just like the one before
                if not _is_in(each.unit, wanted[concept]):
                    continue
                written, unit = each.unit, wanted[concept]
                known = self.found.setdefault(unit_of(written)[1], {})
            series = {numbers[period]: value for period, value in each.values.items()}
            known[concept] = series | known[concept] if concept in known else series
        if numbers:
            self.stamps.setdefault(facts.accession, _Stamp(facts.accession, facts.filed, facts.form, facts.fiscal_year))

    def _series(self, raw: Raw) -> Series:
        numbers, facts = self.numbers, _decode_facts(raw)
        before = len(numbers)
        series = {numbers[f.accn, f.start, f.end]: f.val for f in facts if f.val is not None}
        # Every fact repeats its filing's details, so they are decoded only when a filing is new.
        new = len(numbers) - before
        if new and any(accession not in self.stamps for accession, _, _ in islice(reversed(numbers), new)):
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
                for number in dropped & values.keys() if dropped else ():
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
            for number, facts in Counter(chain.from_iterable(self.found[currency].values())).items():
                counts[columns[number].filing, currency] += facts
        return {filing: currency for (filing, currency), _ in reversed(counts.most_common())}

"""From a table of facts to a `Record`: everything that is worth keeping about one company's figures."""

from collections.abc import Iterable, Mapping
from enum import IntEnum

import msgspec
from msgspec import Raw, Struct

from ...engine.core.remarks import Remark, phrase
from ...engine.core.units import Unit
from ..rules.rulebook import Rulebook
from . import debt
from .calendar import QUARTER_DAYS
from .checks import implausible
from .industry import TELLING, shape_of
from .resolved import Resolved
from .resolver import resolve
from .splits import RATIO_CONCEPTS, assign_share_bases
from .table import PERIODIC_FORMS, Column, FactTable, Filing, Layer, Series, read_facts

# Filers are sloppy about first and last days, but a 53rd week moves a date by seven.
DATE_SLACK = 4
_CORE = ("revenue", "net_income", "net_income_including_minorities", "operating_cash_flow", "operating_income")
_COVER_DAYS = 125


class Grade(IntEnum):
    """How much of a statement a column shows."""

    NOTE = 0
    SUMMARY = 1  # a quarter's revenue and profit, as in a table of quarterly results
    WHOLE = 2


class Findings(Struct, array_like=True):
    """One metric in every column that has it."""

    layers: list[Layer]
    notes: dict[int, Remark] = {}
    refused: dict[int, Remark] = {}  # figures that cannot be right, with the reason


class Record(Struct):
    filings: list[Filing]
    columns: list[Column]  # with their dates tidied
    core: list[int]  # the columns whose dates make the calendar
    grades: dict[str, dict[int, int]]  # by statement and column; NOTE if absent
    findings: dict[str, Raw]  # each a packed `Findings`, unpacked only when its metric is asked for


def concepts_wanted(rulebook: Rulebook) -> dict[str, Unit]:
    wanted = {
        name: rule.metric.unit
        for rule in rulebook.rules.values()
        for way in rule.candidates
        for name in (term.name for term in way.terms)
    }
    signs = (name for rule in rulebook.rules.values() for way in rule.candidates for name in way.unless)
    wanted = dict.fromkeys(signs, Unit.MONEY) | wanted
    return wanted | dict.fromkeys(debt.CONCEPTS, Unit.MONEY) | dict.fromkeys(RATIO_CONCEPTS, Unit.RATIO)


def standardise(documents: Iterable[bytes], rulebook: Rulebook) -> Record:
    return record_of(read_facts(documents, concepts_wanted(rulebook)), rulebook)


def record_of(table: FactTable, rulebook: Rulebook) -> Record:
    resolved = resolve(table, rulebook)
    values, whole, filings = resolved.values, resolved.whole, table.filings
    _date_filings(table, resolved)
    core = set[int]().union(*(values.get(name, ()) for name in _CORE))
    core = {number for number in core if _counts(filings, table.columns[number])}
    summaries = values.get("revenue", {}).keys() & values.get("net_income", {}).keys()
    grades = {statement: dict.fromkeys(numbers, Grade.WHOLE.value) for statement, numbers in whole.items()}
    summaries = (n for n in summaries if table.columns[n].end - table.columns[n].start < QUARTER_DAYS.stop)
    grades["income"] = dict.fromkeys(summaries, Grade.SUMMARY.value) | grades["income"]
    columns = _tidied(table.columns, core | whole["balance"], whole)
    for column, tidy in zip(table.columns, columns, strict=True):
        if tidy is not column and column.filing >= 0 and column.end == filings[column.filing].end:
            filings[column.filing].end = tidy.end
    _date_covers(columns, filings, values.get("cover_shares_outstanding", {}))
    _shape_filings(filings, columns, values)
    refused = implausible(columns, resolved, rulebook, filed=table.is_filed)
    refused = {name: {n: phrase("{text}", text=why) for n, why in own.items()} for name, own in refused.items()}
    assign_share_bases(filings, columns, values, _declared_splits(table))
    findings = {
        name: Raw(msgspec.msgpack.encode(Findings(layers, resolved.notes.get(name, {}), refused.get(name, {}))))
        for name, layers in resolved.layers.items()
    }
    return Record(filings, columns, sorted(core), grades, findings)


def _date_filings(table: FactTable, resolved: Resolved) -> None:
    """A filing's own period ends at its last whole statement. Later dates in it are subsequent events."""
    income = resolved.of("net_income")
    for numbers in (set[int]().union(*resolved.whole.values()), income):
        undated = [not filing.end for filing in table.filings]
        for number in numbers:
            column = table.columns[number]
            filing = table.filings[column.filing]
            if undated[column.filing] and column.end > filing.end and _has_happened(column, filing):
                filing.end = column.end if numbers is not income or filing.form in PERIODIC_FORMS else 0


def _has_happened(column: Column, filing: Filing) -> bool:
    return filing.filed is None or column.end <= filing.filed.toordinal()


def _counts(filings: list[Filing], column: Column) -> bool:
    filing = filings[column.filing]
    return column.start > 0 and (column.end <= filing.end + DATE_SLACK or filing.filed is None)


def _tidied(columns: list[Column], anchors: set[int], whole: Mapping[str, set[int]]) -> list[Column]:
    """Moves dates that are a few days off onto the first-filed boundary near them, so that periods tile."""
    boundaries: dict[int, int] = {}
    statements = whole["income"] | whole["balance"]
    for number in sorted(
        anchors, key=lambda n: (columns[n].filing, n not in statements, -columns[n].end, columns[n].start)
    ):
        column = columns[number]
        for day in (column.end, column.start - 1) if column.start else (column.end,):
            if day not in boundaries:
                boundaries = dict.fromkeys(range(day - DATE_SLACK, day + DATE_SLACK + 1), day) | boundaries
    tidy = list(columns)
    for number, column in enumerate(columns):
        # A lone balance on 1 January is the opening figure under a new standard, and not that of 31 December.
        if column.start or number in anchors:
            end = boundaries.get(column.end, column.end)
            start = column.start and boundaries.get(column.start - 1, column.start - 1) + 1
            if (start, end) != (column.start, column.end):
                tidy[number] = Column(column.filing, start, end)
    return tidy


def _date_covers(columns: list[Column], filings: list[Filing], cover: Series) -> None:
    """The cover's share count is dated weeks after the period; it is kept under the period that it covers."""
    for number in cover:
        column = columns[number]
        end = filings[column.filing].end
        if 0 < column.end - end <= _COVER_DAYS:
            columns[number] = Column(column.filing, 0, end)


def _shape_filings(filings: list[Filing], columns: list[Column], values: Mapping[str, Series]) -> None:
    own = {number: c.filing for number, c in enumerate(columns) if c.filing >= 0 and c.end == filings[c.filing].end}
    figures: dict[int, dict[str, float]] = {}
    for name in TELLING:
        series = values.get(name, {})
        for number in sorted(series.keys() & own.keys(), key=lambda number: -columns[number].start):
            figures.setdefault(own[number], {})[name] = series[number]
    for index, found in figures.items():
        if "total_assets" in found:
            filings[index].shape = shape_of(found).value


def _declared_splits(table: FactTable) -> dict[int, set[float]]:
    declared: dict[int, set[float]] = {}
    for concept in RATIO_CONCEPTS:
        for number, ratio in table.series.get(concept, {}).items():
            if ratio > 0 and ratio != 1:
                declared.setdefault(table.columns[number].filing, set()).add(ratio)
    return declared

"""The leaves that only a filing has: segments, printed lines and the company's own concepts."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import cast, get_args

from msgspec.structs import replace

from ...engine.core.ledger import Leaf
from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.values import Input, Value
from ...engine.language.definitions import Metric
from ...metrics.facts.table import unit_of
from ...metrics.history.printed.line_names import called
from ...metrics.history.printed.lines import LineAbsence, PrintedLines
from ...metrics.history.printed.listing import FactListing, ListedFact
from ...metrics.remarks import FigureAbsence
from ...metrics.rules.rulebook import Rule
from ..xbrl import lookup
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import FoundItem, Item
from ..xbrl.listing import listed_concepts, listed_facts
from ..xbrl.names import local_name
from ..xbrl.remarks import InFiling
from ..xbrl.segments.breakdown import Breakdown, breakdown, member
from ..xbrl.segments.views import By, member_on
from .filing_search import Concepts, FilingReading, InForce, dates_of
from .remarks import SecAbsence, SecNote

_CATCH_ALL = re.compile("(?:All)?Other|NonUs|RestOf(?:The)?World", re.IGNORECASE)


def read_leaf(filings: InForce, leaf: Leaf, period: Period) -> Value:
    if leaf.tool == "segment":
        return _largest(filings, leaf, period) if leaf.member is None else segment(filings, leaf, period)
    rule = Rule(Metric(name=str(leaf), title=leaf.name, unit=leaf.unit))
    return filings.value(rule, partial(_printed, leaf), period, timed=False)


def read_line(filings: InForce, lines: PrintedLines, leaf: Leaf, period: Period) -> Value:
    """From the statements or, failing that, from the notes."""
    filings.fetch_statements(period)
    value = lines.read(leaf, period)
    if value.input:
        doubt = _recast_doubt(filings, value.input, period)
        return replace(value, notes=(*value.notes, doubt.about(str(leaf), period.label))) if doubt else value
    why = value.reasons[0]
    if why.is_a(LineAbsence.STATEMENTS_NOT_AT_HAND):
        return read_leaf(filings, leaf, period)
    if why.is_a(FigureAbsence.PERIODS_DO_NOT_ADD_UP, LineAbsence.ONLY_FLOWS_ARE_DERIVED):
        other = read_leaf(filings, leaf, period)
        if other.input is None:
            return other if other.reasons[0].is_a(SecAbsence.FILING_NEEDED) else value
        # A note may give the period under the same label for another figure. Tesla's statement of equity has a
        # quarter's "Stock-based compensation" that is not that of its cash flow statement.
        printed = called(lines.cells(period), leaf.name, leaf.unit)
        return other if any(cell.named.line.concept in other.input.concepts for cell in printed) else value
    if why.is_a(LineAbsence.NO_SUCH_LINE, LineAbsence.NO_SUCH_LINE_BUT_LIKE):
        other = read_leaf(filings, leaf, period)
        cause = None if other.input else other.reasons[0].get("cause")
        in_notes = isinstance(cause, Remark) and cause.is_a(InFiling.LINE_AMBIGUOUS, SecAbsence.LINE_IN_OTHER_UNIT)
        return other if other.input or in_notes else value
    return value


def _recast_doubt(filings: InForce, figure: Input, period: Period) -> Remark | None:
    if figure.parts:
        is_checked = any(map(filings.trees, filings.a_year_before(figure.end.toordinal())))
        return None if is_checked or len({p.accession for p in figure.parts}) == 1 else SecNote.RECAST_NOT_CHECKED()
    newest = filings.showing(dates_of(period, balance=figure.start is None))[:1]
    if newest and not filings.trees(newest[0]):
        return SecNote.MAY_HAVE_BEEN_RECAST(report=filings.history.name_of(newest[0]))
    return None


def with_facts(filings: InForce, lines: list[ListedFact], period: Period) -> FactListing:
    """The lines, and the other facts of the period's filing or, if it is not at hand, those of company facts."""
    dates, newest = dates_of(period), filings.newest_for(period)
    indexes = filings.showing(dates) or ([] if newest is None else [newest])
    if report := next(filter(None, map(filings.report, indexes)), None):
        is_printed = dates in filings.columns
        facts, note = listed_facts(report.filing, *report.own_dates(dates if is_printed else (0, dates[1]))), None
    else:
        facts = listed_concepts(filings.history.documents(), period.end)
        note = None if newest is None else SecNote.FILING_NOT_SEARCHED(cause=filings.lacking(newest))
    printed = {(line.concept, line.members) for line in lines}
    return FactListing([*lines, *(fact for fact in facts if (fact.concept, fact.members) not in printed)], note)


def segment(filings: InForce, leaf: Leaf, period: Period) -> Value:
    find = partial(_member, leaf, filings.concepts(leaf.name, period))
    value = filings.value(_part_of(filings, leaf), find, period)
    if value.input and value.input.parts:
        # If the company's figure cannot be derived, as after a recast, neither can a segment's.
        total = filings.figures.metric(leaf.name, period)
        return total if total.input is None and not total.omitted else value
    return value


def closing_breakdown(filings: InForce, name: str, by: By, period: Period) -> Breakdown | None:
    """For a period that no report prints: the table of one that ends with it, which names the members to derive."""
    concepts, end = filings.concepts(name, period), period.end.toordinal()
    for dates in sorted(dates for dates in filings.columns if dates[0] and dates[1] == end):
        if report := next(filter(None, map(filings.report, filings.columns[dates])), None):
            own = report.own_dates(dates)
            return breakdown(report.filing, by, concepts.within(report.filing, *own), *own)
    return None


def _part_of(filings: InForce, leaf: Leaf) -> Rule:
    whole = filings.history.rulebook.rules[leaf.name]
    return Rule(replace(whole.metric, name=str(leaf), statement="notes"), never_negative=whole.never_negative)


def _printed(leaf: Leaf, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    if is_line := leaf.tool == "line":
        found = lookup.line(filing, leaf.name, start, end)
    else:
        found = lookup.concept(filing, leaf.name, start, end, leaf.members)
    return _in_unit(leaf, found) or FilingReading(found.item, found.reason, final=found.ambiguous, printed=is_line)


def _member(leaf: Leaf, candidates: Concepts, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    by, concepts = cast("By | None", leaf.by), candidates.within(filing, start, end)
    found = member(filing, leaf.member or "", concepts, start, end, by)
    if found.item is None:
        return FilingReading(reason=found.reason, final=bool(found.candidates))
    tables = (breakdown(filing, kind, concepts, start, end) for kind in ((by,) if by else get_args(By)))
    table = next(t for t in tables if found.item in t.members)
    layout = frozenset(name for part in table.parts for fact in part.facts for _, name in fact.dimensions)
    summed = SecNote.SUM_OF_TAGGED_FIGURES(count=len(found.item.facts)) if len(found.item.facts) > 1 else None
    return _in_unit(leaf, found) or FilingReading(found.item, note=summed, layout=layout)


def _largest(filings: InForce, leaf: Leaf, period: Period) -> Value:
    by = cast("By", leaf.by or "business")
    find = partial(_largest_member, by, filings.concepts(leaf.name, period))
    value = filings.value(_part_of(filings, leaf), find, period)
    table = closing_breakdown(filings, leaf.name, by, period) if value.input and value.input.parts else None
    if table is None:
        return value
    # The largest of each span need not be the largest of their difference, so every member is derived.
    values = {p.label: segment(filings, replace(leaf, member=p.label, by=by), period) for p in _named(by, table)}
    if absent := next((value for value in values.values() if value.number is None), None):
        return absent
    label, value = max(values.items(), key=lambda entry: entry[1].number or 0)
    note = SecNote.LARGEST_MEMBER(member=label, larger="").about(str(leaf), period.label)
    return replace(value, notes=(note, *value.notes))


def _largest_member(by: By, concepts: Concepts, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    table = breakdown(filing, by, concepts.within(filing, start, end), start, end)
    if reason := _why_no_largest(table):
        return FilingReading(reason=reason, final=bool(table.parts or table.overlapping))
    part = max(_named(by, table), key=lambda part: part.value)
    larger = "".join(f', leaving aside "{other.label}"' for other in table.parts if other.value > part.value)
    return FilingReading(part, note=SecNote.LARGEST_MEMBER(member=part.label, larger=larger))


def _named(by: By, table: Breakdown) -> Sequence[Item]:
    """The parts but for "Other countries" and the like, each of which is many smaller ones."""
    named = [part for part in table.parts if not _CATCH_ALL.match(local_name(member_on(by, part.facts[0]) or ""))]
    return named or table.parts


def _why_no_largest(table: Breakdown) -> Remark | None:
    if not table.parts:
        return table.reason or SecAbsence.ONLY_CORPORATE_ITEMS()
    if (table.remainder or 0) > max(part.value for part in table.parts):
        return SecAbsence.LARGEST_MEMBER_UNTAGGED()
    return None


def _in_unit(leaf: Leaf, found: FoundItem) -> FilingReading | None:
    """A refusal, if the figure is not in the unit that the formula takes it for."""
    unit = unit_of(found.item.unit or "")[0] if found.item else leaf.unit
    if unit.dimension == leaf.unit.dimension:
        return None
    kind = SecAbsence.SEGMENT_IN_OTHER_UNIT if leaf.tool == "segment" else SecAbsence.LINE_IN_OTHER_UNIT
    return FilingReading(
        reason=kind(unit=unit, asked=leaf.unit, formula=replace(leaf, unit=unit).with_unit), final=True
    )

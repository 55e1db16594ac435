"""The leaves that only a filing has: segments, printed lines and the company's own concepts."""

import json
import re
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import cast, get_args

from msgspec.structs import replace

from ...engine.core.ledger import Leaf
from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.values import Value
from ...engine.language.definitions import Metric
from ...metrics.facts.table import unit_of
from ...metrics.rules.rulebook import Rule
from ..xbrl import lookup
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import FoundItem, Item
from ..xbrl.names import local_name
from ..xbrl.segments.breakdown import Breakdown, breakdown, member
from ..xbrl.segments.views import By, member_on
from .filing_search import Concepts, FilingReading, InForce
from .remarks import SecAbsence, SecNote

_CATCH_ALL = re.compile("(?:All)?Other|NonUs|RestOf(?:The)?World", re.IGNORECASE)


def read_leaf(filings: InForce, leaf: Leaf, period: Period) -> Value:
    if leaf.tool == "segment":
        return _largest(filings, leaf, period) if leaf.member is None else segment(filings, leaf, period)
    rule = Rule(Metric(name=str(leaf), title=leaf.name, unit=leaf.unit))
    return filings.value(rule, partial(_printed, leaf), period, timed=False)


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
    found = (lookup.line if leaf.tool == "line" else lookup.concept)(filing, leaf.name, start, end)
    return _in_unit(leaf, found) or FilingReading(found.item, found.reason, final=found.ambiguous)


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
    name = json.dumps(leaf.name, ensure_ascii=False)
    return FilingReading(reason=kind(unit=unit, asked=leaf.unit, function=leaf.tool, name=name), final=True)

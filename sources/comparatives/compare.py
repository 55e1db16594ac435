"""What a retrieval tool gives for several periods at once."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.budget import checked
from ...engine.core.periods import Period, PeriodSpec, Span
from ...metrics.ledger import StatementLedger
from ..retrieval import STATEMENT_KINDS, Extract, ExtractRemark, Query, Topic, blank, from_metrics, retrieve
from ..sec.ledger import SecLedger
from .extracts import breakdowns_side_by_side, lists_side_by_side, standard_side_by_side
from .printed import PrintedTable
from .table import ComparativeRemark, ComparedTable

_BREAKDOWNS = (Topic.BUSINESS, Topic.GEOGRAPHIC, Topic.PRODUCT)


def compare(
    ledger: StatementLedger, topic: Topic, periods: Sequence[PeriodSpec], *, standard: bool = False
) -> ComparedTable:
    """A statement is in its printed lines if they are at hand for every period that has one, and else in standard."""
    queries = [Query(topic, asked) for asked in periods]
    if (kind := STATEMENT_KINDS.get(topic)) is None:
        extracts = [retrieve(ledger, query) for query in checked(queries)]
        return breakdowns_side_by_side(extracts) if topic in _BREAKDOWNS else lists_side_by_side(extracts)
    extracts = [_whole_or_none(from_metrics(ledger, query)) for query in checked(queries)]
    if standard:
        return standard_side_by_side(ledger, extracts)
    _fetch_reports(ledger, [each.period for each in extracts if isinstance(each.period, Period)])
    printed = PrintedTable(ledger, kind, [blank(ledger, query) for query in queries])
    lacking = [each for column, each in enumerate(extracts) if column not in printed.at_hand]
    if printed.at_hand and not any(each.rows for each in lacking):
        table = printed.build()
        columns = (own if column in printed.at_hand else extracts[column] for column, own in enumerate(table.columns))
        return replace(table, columns=list(columns))
    table = standard_side_by_side(ledger, extracts)
    if not (isinstance(ledger, SecLedger) and table.rows):
        return table
    labels = ", ".join(each.period.label for each in lacking if each.rows) if printed.at_hand else "these periods"
    note = ComparativeRemark.PRINTED_NOT_FOR_ALL(periods=labels, remedy=Action.IMPORT_FILINGS(what="the reports"))
    return replace(table, remarks=(note,))


def _whole_or_none(extract: Extract) -> Extract:
    """A stray line or two, such as a quarter's depreciation from a note, is no statement."""
    if extract.reasons or any(row.role == "total" for row in extract.rows):
        return extract
    reason = ExtractRemark.TOPIC_NOT_REPORTED(topic=extract.title.lower(), period=extract.period.label)
    return replace(extract, rows=(), remarks=(), reasons=(reason,))


def _fetch_reports(ledger: StatementLedger, periods: Sequence[Period]) -> None:
    """Each period's own and, where it may have to be derived, the one that it is derived from besides."""
    if not (isinstance(ledger, SecLedger) and ledger.fetches):
        return
    for period in periods:
        ledger.in_force.fetch_statements(period)
        year_start = date.fromordinal(ledger.calendar.year_around(period)[0])
        # Twelve months need the last fiscal year, and a quarter needs the year to date before it.
        if period.start and period.start != year_start:
            day = (year_start if period.span is Span.TTM else period.start) - timedelta(1)
            ledger.in_force.fetch_statements(replace(period, start=day, end=day))

"""The retrieval tools on the SEC's data: which filing answers, and what to say when it is not at hand."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import partial

from msgspec.structs import replace

from ...engine.core.errors import LimitError
from ...engine.core.ledger import Leaf
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...metrics.facts.table import ANNUAL_FORMS, PERIODIC_FORMS, Dates
from ...metrics.ledger import StatementLedger
from ...metrics.statements.figures import classified
from ...metrics.statements.tree import STATEMENT_NAMES, StatementKind
from ..retrieval import STATEMENT_KINDS, Extract, ExtractRow, Query, Topic, blank, from_metrics, with_rows
from ..statement_rows import printed_rows
from ..xbrl.filing import XbrlFiling
from ..xbrl.notes.acquisitions import Acquisition, acquisitions
from ..xbrl.remarks import InFiling, span
from ..xbrl.segments.views import By
from ..xbrl.trees import printed_report
from . import extract_rows as rows
from .filing_search import InForce, dates_of
from .lines_and_segments import closing_breakdown, segment
from .remarks import SecAbsence, SecExtractNote

MAX_YEARS_OF_DEALS = 15

_SEGMENTS: dict[Topic, By] = {Topic.BUSINESS: "business", Topic.GEOGRAPHIC: "geographic", Topic.PRODUCT: "product"}
_PROFITS = ("operating_income", "pretax_income", "gross_profit", "net_income")

_RowReader = Callable[[XbrlFiling, date | None, date], rows.FoundRows]
_FilingReader = Callable[[int, Dates], rows.FoundRows | None]  # gives None if that filing is not at hand


class Extractor:
    """Answers one query."""

    def __init__(self, ledger: StatementLedger, filings: InForce, query: Query) -> None:
        self._ledger, self._filings, self._history, self._query = ledger, filings, filings.history, query
        self._empty = blank(ledger, query)

    def extract(self) -> Extract:
        query, period = self._query, self._empty.period
        if query.topic is Topic.ACQUISITIONS and (query.start or query.end):
            return self._deals_between(query.start, query.end or date.max)
        if not isinstance(period, Period):
            return self._empty
        if by := _SEGMENTS.get(query.topic):
            return self._segments(period, by)
        if query.topic is Topic.OPERATING:
            return self._printed(period, rows.operating_rows)
        if query.topic is Topic.ACQUISITIONS:
            return self._deals_in(period)
        return self._printed_or_standard(period)

    def _printed_or_standard(self, period: Period) -> Extract:
        """A statement, the capital structure or pensions: the filing's own lines if it has them."""
        topic, standard = self._query.topic, from_metrics(self._ledger, self._query)
        # An older filing may print figures that were recast since. The standard lines, which are current, are better.
        newest_only = bool(standard.rows)
        if kind := STATEMENT_KINDS.get(topic):
            metrics = {row.concept: row.metric for row in reversed(standard.rows) if row.concept and not row.detail}
            own = self._from_filings(period, partial(self._statement_rows, kind, metrics), newest_only)
        else:
            read = rows.capital_rows if topic is Topic.CAPITAL else rows.pension_rows
            own = self._printed(period, partial(read, self._history.rulebook), newest_only)
        if own.rows:
            return with_rows(own, [*_headline_capital(standard), *own.rows]) if topic is Topic.CAPITAL else own
        # A stray line or two, such as a quarter's depreciation from a note, is no statement.
        if any(row.role == "total" or not kind for row in standard.rows):
            return standard.noting(SecExtractNote.OWN_LINES_NOT_SHOWN(cause=own.reasons[0]))
        return own

    def _statement_rows(
        self, kind: StatementKind, metrics: Mapping[str, str | None], index: int, dates: Dates
    ) -> rows.FoundRows | None:
        trees, report = self._history.trees(index), None
        if not trees:
            if (report := self._filings.report(index)) is None:
                return None
            # It may have been fetched only now, after the company's history was worked out.
            trees = classified(printed_report(report.filing, "").statements, self._history.rulebook.lines)
        name, statement = STATEMENT_NAMES[kind], next((t.statement for t in trees if t.statement.kind == kind), None)
        if statement is None:
            unordered = (report and not report.filing.sections) or any(tree.statement.guessed for tree in trees)
            reason = InFiling.LINE_ORDER_UNKNOWN() if unordered else InFiling.STATEMENT_NOT_IN_FILING(statement=name)
            return rows.FoundRows(reason=reason)
        if (column := statement.column_near(*dates)) is None:
            when = span(date.fromordinal(dates[0]) if dates[0] else None, date.fromordinal(dates[1]))
            return rows.FoundRows(reason=InFiling.STATEMENT_LACKS_PERIOD(statement=name, when=when))
        listed = printed_rows(statement, column, metrics)
        notes = [SecExtractNote.LINES_IN_ORDER_OF_FACTS() if statement.guessed else SecExtractNote.LINES_AS_PRINTED()]
        notes += [SecExtractNote.STATEMENT_DOES_NOT_TIE()] if any(row.role == "remainder" for row in listed) else []
        return rows.FoundRows(listed, notes)

    def _printed(self, period: Period, read: _RowReader, newest_only: bool = False) -> Extract:
        def from_report(index: int, dates: Dates) -> rows.FoundRows | None:
            report = self._filings.report(index)
            return report and read(report.filing, *report.own_dates(dates))

        return self._from_filings(period, from_report, newest_only)

    def _from_filings(self, period: Period, read: _FilingReader, newest_only: bool) -> Extract:
        """From the newest filing that has it."""
        filings, history, topic = self._filings, self._history, self._query.topic
        dates = dates_of(period, balance=topic in (Topic.BALANCE, Topic.CAPITAL))
        candidates = filings.showing(dates)
        if topic not in STATEMENT_KINDS and topic not in _SEGMENTS:
            # Notes are fullest in the report that ends with the period; later ones repeat only its balance sheet.
            own = [i for i in filings.showing(dates, balances=True) if history.filings[i].end == dates[1]]
            candidates = list(dict.fromkeys([*own, *candidates]))
        reason: Remark | None = None
        unread: list[Remark] = []
        for index in candidates[:1] if newest_only else candidates:
            if (found := read(index, dates)) is None:
                reason = reason or filings.lacking(index)
                unread.append(SecExtractNote.EXTRACT_MAY_BE_RECAST(report=history.name_of(index)))
                continue
            if found.rows:
                filing = history.filings[index]
                origin = SecExtractNote.EXTRACT_FROM_FILING(report=history.name_of(index))
                remarks = (origin, *found.notes, *self._empty.remarks, *unread)
                if filing.share_basis != filings.figures.vantage.share_basis:
                    remarks += (SecExtractNote.PRINTED_BEFORE_SPLIT(),)
                about = replace(self._empty, currency=filing.currency, location=history.place_of(index))
                return with_rows(replace(about, remarks=remarks), found.rows)
            reason = found.reason or reason
        return self._empty.lacking(reason or SecAbsence.NO_FILING_PRINTS_PERIOD(period=period.label))

    def _segments(self, period: Period, by: By) -> Extract:
        rules, filings = self._history.rulebook.rules, self._filings
        revenue, *profits = [(rules[name].metric, filings.concepts(name, period)) for name in ("revenue", *_PROFITS)]
        printed = self._printed(period, partial(rows.segment_rows, by, revenue, profits))
        if printed.rows or period.span is Span.YEAR or filings.showing(dates_of(period)):
            return printed
        derived = self._derived_segments(period, by, "revenue")
        profit = self._derived_segments(period, by, _PROFITS[0]) if derived.rows else self._empty
        return replace(derived, rows=derived.rows + profit.rows).noting(*profit.remarks)

    def _derived_segments(self, period: Period, by: By, name: str) -> Extract:
        """For a period that no filing prints, such as a fourth quarter."""
        filings, extract = self._filings, self._empty
        table = closing_breakdown(filings, name, by, period)
        if table is None:
            if ending := filings.showing(dates_of(period, balance=True)):
                return extract.lacking(filings.lacking(ending[-1]))
            return extract.lacking(SecAbsence.NO_FILING_ENDS_WITH_PERIOD(period=period.label))
        if not table.parts:
            return extract.lacking(table.reason) if table.reason else extract
        listed, parts = [ExtractRow(self._history.rulebook.rules[name].metric.title, role="heading", metric=name)], []
        for part in table.parts:
            value = segment(filings, Leaf("segment", name, Unit.MONEY, part.label, by), period)
            if value.input is None:
                return self._empty.lacking(*value.reasons)
            parts.append(value.input)
            listed.append(ExtractRow(part.label, value.input.value, Unit.MONEY, 1, members=rows.members_of(part)))
            extract = extract.noting(*(note.changed(subject="Each member") for note in value.notes))
        if total := filings.figures.metric(name, period).input:
            listed += rows.remainder_rows(total.value - sum(part.value for part in parts))
            listed.append(ExtractRow("Total", total.value, Unit.MONEY, 1, "total", name))
        return with_rows(replace(extract, currency=parts[0].currency, location=parts[0].location), listed)

    def _deals_in(self, period: Period) -> Extract:
        if period.span is Span.YEAR:
            found = self._printed(period, partial(rows.acquisition_rows, self._history.rulebook))
        else:
            found = self._deals_between(period.start, period.end)
        if (paid := self._filings.figures.metric("acquisitions", period).input) is None:
            return found
        label = "Cash paid for all acquisitions"
        row = ExtractRow(label, paid.value, Unit.MONEY, 0, "total", paid.metric, location=paid.location)
        found = found.noting(*(SecExtractNote.NO_DEAL_LISTED(cause=reason) for reason in found.reasons))
        return with_rows(replace(found, currency=paid.currency, reasons=()), [*found.rows, row])

    def _deals_between(self, start: date | None, end: date) -> Extract:
        filings, indexes = self._filings, list(self._covering(start, end))
        if len(indexes) > MAX_YEARS_OF_DEALS and filings.reports.can_fetch(self._history):
            raise LimitError(
                f"acquisitions are listed for {MAX_YEARS_OF_DEALS} years at a time; give a later start_date"
            )
        deals: dict[str, tuple[Acquisition, int]] = {}
        unread: list[int] = []
        for index in indexes:
            if report := filings.report(index):
                # A later report's account of a deal replaces an earlier one only if it gives the price.
                for deal in acquisitions(self._history.rulebook, report.filing, start, end):
                    if deal.member not in deals or deal.consideration:
                        deals[deal.member] = deal, index
            else:
                unread.append(index)
        gap = None
        if unread:
            cause = filings.lacking(unread[-1])
            gap = SecExtractNote.DEALS_MAY_BE_MISSING(unread=len(unread), count=len(indexes), cause=cause)
        if not deals:
            return self._empty.lacking(gap or SecAbsence.NO_DEAL_WITHIN_DATES())
        listed = [
            replace(row, location=self._history.place_of(index))
            for deal, index in sorted(deals.values(), key=lambda entry: entry[0].latest)
            for row in rows.deal_rows(deal)
        ]
        return with_rows(replace(self._empty, reasons=()).noting(SecExtractNote.DEAL_MAY_BE_AGREED(), gap), listed)

    def _covering(self, start: date | None, end: date) -> Iterator[int]:
        """Annual reports from the start until one reaches the end; the latest quarterly report if none does."""
        filings = self._history.filings[: self._filings.figures.vantage.known]
        first, reached = start.toordinal() if start else 1, 0
        by_end = {f.end: i for i, f in enumerate(filings) if f.end >= first and f.base_form in PERIODIC_FORMS}
        for last, index in sorted(by_end.items()):
            if reached < end.toordinal() and (filings[index].base_form in ANNUAL_FORMS or last == max(by_end)):
                reached = last
                yield index


def _headline_capital(standard: Extract) -> list[ExtractRow]:
    """The filing's own lists are never added up, so the totals that recipes use come first."""
    totals = [row for row in standard.rows if row.metric in ("total_debt", "equity", "total_equity")]
    totals = [replace(row, location=row.location or standard.location) for row in totals]
    return [ExtractRow("Totals, as recipes use them", role="heading"), *totals] if totals else []

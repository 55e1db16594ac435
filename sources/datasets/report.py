"""A company's reports in the stored data sets, each as company facts and as printed statements."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from msgspec import json

from ...metrics.facts.table import Column, unit_of
from ...metrics.statements.tree import PrintedReport
from ..store.store import Store
from .dates import DatasetDates
from .entities import own_numbers
from .rows import FilingRows, NumberRow
from .shelf import stored_rows


class DatasetReport:
    def __init__(self, rows: FilingRows, dates: DatasetDates) -> None:
        self._rows, self._dates = rows, dates
        submission = rows.submission
        self.accession, self.form, self.filed = submission.filer.accession, submission.form, submission.filer.filed
        self.end = date.fromordinal(dates.day(submission.month)) if submission.month else submission.filer.filed

    def company_facts(self) -> bytes:
        """JSON with what the SEC's API would serve: standard concepts, for the consolidated company."""
        submission = self._rows.submission
        origin = {"accn": self.accession, "fy": submission.fiscal_year, "form": self.form, "filed": self.filed}
        numbers = [n for n in self._numbers if not n.members and not n.concept.startswith("extension:")]
        periods = {period: origin | self._days(*period) for period in {(n.month, n.quarters) for n in numbers}}
        series: dict[tuple[str, str], list[object]] = {}
        for n in numbers:
            series.setdefault((n.concept, n.unit), []).append({**periods[n.month, n.quarters], "val": n.value})
        taxonomies: dict[str, dict[str, dict[str, dict[str, object]]]] = {}
        for (concept, unit), facts in series.items():
            taxonomy, _, name = concept.partition(":")
            taxonomies.setdefault(taxonomy, {}).setdefault(name, {"units": {}})["units"][unit] = facts
        return json.encode({"cik": submission.filer.cik, "entityName": submission.filer.name, "facts": taxonomies})

    def printed_report(self) -> PrintedReport:
        from .statements import StatementPages

        return PrintedReport(
            self.accession, list(StatementPages(self._rows.lines, self._numbers, self._dates).statements())
        )

    @cached_property
    def _numbers(self) -> list[NumberRow]:
        """Without those of co-registrants, and without convenience translations."""
        numbers = own_numbers(self._rows.numbers, self._rows.submission.filer.name)
        units = Counter([number.unit for number in numbers])
        currencies = {unit: unit_of(unit)[1] for unit, _ in units.most_common()}
        reporting = next(filter(None, currencies.values()), None)
        return [number for number in numbers if currencies[number.unit] in (None, reporting)]

    def _days(self, month: int, quarters: int) -> dict[str, date]:
        start, end = self._dates.span(month, quarters)
        return {name: date.fromordinal(day) for name, day in (("start", start), ("end", end)) if day}


def reports(store: Store, cik: int, exact: Iterable[Column] = ()) -> list[DatasetReport]:
    """The company's reports, oldest first.

    Their dates are months' ends, unless `exact` has the day. Pass the core columns of the company's record of facts, so
    that a report which the facts lack tiles with those that they have.
    """
    filings = stored_rows(store, cik)
    dates = DatasetDates(filings, exact)
    return [DatasetReport(filing, dates) for filing in filings]

"""A company's reports in the stored data sets, each as company facts and as printed statements."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property

from msgspec import json

from ...metrics.facts.table import Column, FilingFacts, unit_of
from ...metrics.rules.line_rules import LineRules
from ...metrics.statements.tree import PrintedReport
from ..store.store import Store
from .dates import DatasetDates
from .entities import own_numbers
from .rows import FilingRows, NumberSeries
from .shelf import stored_rows


class DatasetReport:
    def __init__(self, rows: FilingRows, dates: DatasetDates) -> None:
        self._rows, self._dates = rows, dates
        submission = rows.submission
        self.accession, self.form, self.filed = submission.filer.accession, submission.form, submission.filer.filed
        self.end = date.fromordinal(dates.day(submission.month)) if submission.month else submission.filer.filed

    def facts(self) -> FilingFacts:
        """What the SEC's API would serve: standard concepts, for the consolidated company."""
        series = [each for each in self._numbers if not (each.members or each.concept.startswith("extension:"))]
        year = self._rows.submission.fiscal_year
        return FilingFacts(self.accession, self.form, self.filed, year, series, self._dates.span)

    def company_facts(self) -> bytes:
        """The same as JSON, in the shape that the API gives it."""
        facts, filer = self.facts(), self._rows.submission.filer
        origin = {"accn": self.accession, "fy": facts.fiscal_year, "form": self.form, "filed": self.filed}
        days = cache(lambda period: origin | _days(*facts.dates_of(period)))
        taxonomies: dict[str, dict[str, dict[str, dict[str, list[object]]]]] = {}
        for series in facts.series:
            taxonomy, _, name = series.concept.partition(":")
            units = taxonomies.setdefault(taxonomy, {}).setdefault(name, {"units": {}})["units"]
            units.setdefault(series.unit, []).extend(days(at) | {"val": value} for at, value in series.values.items())
        return json.encode({"cik": filer.cik, "entityName": filer.name, "facts": taxonomies})

    def printed_report(self) -> PrintedReport:
        from .statements import StatementPages

        pages = StatementPages(self._rows.pages, self._numbers, self._dates)
        return PrintedReport(self.accession, list(pages.statements()))

    def checked_report(self, rules: LineRules) -> PrintedReport | None:
        """Its statements as trees, or None if its lines contradict its numbers.

        A data set with members has every printed number, so a statement seldom fails to add up. If none does in any
        period, the numbers belong to other lines. The daily set of 4 April 2025 gives IR-Med those of Newton Golf.
        """
        from ...metrics.statements.sums import add_up, has_gap

        trees = [add_up(statement, rules) for statement in self.printed_report().statements]
        gaps = (has_gap(tree, column) for tree in trees for column in range(len(tree.columns)))
        is_contradicted = self._rows.has_members and len(trees) > 1 and all(gaps)
        return None if is_contradicted else PrintedReport(self.accession, trees)

    @cached_property
    def _numbers(self) -> list[NumberSeries]:
        """Without those of co-registrants, and without convenience translations."""
        packed = self._rows.numbers
        numbers, written = packed.series(), packed.units
        if any(packed.entities):
            numbers = own_numbers(numbers, self._rows.submission.filer.name)
            written = [series.unit for series in numbers]
        currencies = {unit: unit_of(unit)[1] for unit in set(written)}
        if len({*currencies.values()} - {None}) <= 1:
            return numbers
        units = Counter(series.unit for series in numbers for _ in series.values)
        reporting = next(filter(None, (currencies[unit] for unit, _ in units.most_common())))
        return [series for series in numbers if currencies[series.unit] in (None, reporting)]


def _days(start: int, end: int) -> dict[str, date]:
    return {name: date.fromordinal(day) for name, day in (("start", start), ("end", end)) if day}


def reports(store: Store, cik: int, exact: Iterable[Column] = ()) -> list[DatasetReport]:
    """The company's reports, oldest first.

    Their dates are months' ends, unless `exact` has the day. Pass the core columns of the company's record of facts, so
    that a report which the facts lack tiles with those that they have.
    """
    filings = stored_rows(store, cik)
    dates = DatasetDates(filings, exact)
    return [DatasetReport(filing, dates) for filing in filings]

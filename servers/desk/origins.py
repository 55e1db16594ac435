"""What a page says of an input beyond its citation: whose column it is, and the amounts that were summed."""

from datetime import date
from typing import Any

import msgspec

from ...book.book import Book
from ...engine.core.company import Company
from ...engine.core.periods import Period, PeriodSpec, Span
from ...engine.core.values import Input, OriginCode

_DAYS_A_YEAR = 365
_SPANS = {span.per_year: span for span in (Span.YEAR, Span.HALF, Span.QUARTER)}


class Origins:
    """For one page. `company` is a result's own, or its JSON; an input of any other company gets neither answer."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._reports: dict[tuple[str, str | None], Period | None] = {}

    @staticmethod
    def read(figure: Input | dict[str, Any]) -> Input:
        return figure if isinstance(figure, Input) else msgspec.convert(figure, Input)

    def later_report(self, figure: Input, company: Company | dict[str, Any]) -> Period | None:
        """The period that its filing reports on, if the figure stood there as a comparative."""
        if not (figure.filed and figure.form and (key := _key(figure, company))):
            return None
        if (key, figure.accession) not in self._reports:
            self._reports[key, figure.accession] = self._newest(key, figure.form, figure.filed)
        report = self._reports[key, figure.accession]
        return report if report and report.end > figure.end else None

    def _newest(self, company: str, form: str, filed: date) -> Period | None:
        newest = PeriodSpec(Span.QUARTER if form.startswith("10-Q") else Span.YEAR)
        period = self._book.workspace.source().open(company, [newest], filed).period(newest)
        return period if isinstance(period, Period) else None

    def summed(self, figure: Input, company: Company | dict[str, Any]) -> list[Input]:
        """The lines or facts of a sum. Facts are read again, and given only if each is from the same column."""
        if figure.origin_code is OriginCode.SUM_OF_LINES:
            return list(figure.parts)
        span = (
            _SPANS.get(round(_DAYS_A_YEAR / ((figure.end - figure.start).days + 1))) if figure.start else Span.QUARTER
        )
        if figure.origin_code is not OriginCode.SUM_OF_CONCEPTS or not span or not (key := _key(figure, company)):
            return []
        names = [f'concept("{concept}")' for concept in figure.concepts]
        results = self._book.table(names, [key], f"{span}@{figure.end}", as_of=figure.filed)
        facts = [fact for result in results for fact in result.inputs if _column(fact) == _column(figure)]
        return facts if len(facts) == len(names) else []


def _key(figure: Input, company: Company | dict[str, Any]) -> str | None:
    own = company if isinstance(company, Company) else msgspec.convert(company, Company)
    return own.key if own.cik and own.name == figure.company else None


def _column(figure: Input) -> tuple[str | None, date | None, date]:
    return figure.accession, figure.start, figure.end

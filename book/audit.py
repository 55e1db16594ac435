"""Audits the stored companies' annual reports."""

from collections.abc import Callable, Iterable

from ..engine.core.errors import RequestError
from ..engine.core.periods import LATEST, Span, parse_periods
from ..metrics.audit import Audit
from ..sources import sample
from .table import split_companies
from .workspace import Workspace

_ALL_YEARS = range(1900, 3000)


def audit(
    workspace: Workspace,
    companies: str | Iterable[str] = (),
    years: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Audit:
    wanted = split_companies(companies) or [company.key for company in workspace.edgar.companies() or sample.COMPANIES]
    report, span, source = Audit(), _years(years), workspace.source()
    for done, company in enumerate(wanted, 1):
        report.add(source.open(company, [LATEST], None).history, span)
        if progress:
            progress(done, len(wanted))
    return report


def _years(written: str | None) -> range:
    if written is None:
        return _ALL_YEARS
    years = [asked.year for asked in parse_periods(written) if asked.span is Span.YEAR and asked.year]
    if not years:
        raise RequestError(f'an audit covers fiscal years, not "{written}"', "write FY2015..FY2024")
    return range(min(years), max(years) + 1)

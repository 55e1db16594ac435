"""Audits the stored companies' annual reports."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..engine.core.errors import RequestError
from ..engine.core.periods import LATEST, Span, parse_periods
from ..engine.core.tabular import data_frame, html_table
from ..metrics.audit import Audit
from ..sources import sample
from .table import split_companies
from .workspace import Workspace

if TYPE_CHECKING:
    import pandas

_FINDINGS_SHOWN = 40
_ALL_YEARS = range(1900, 3000)


class AuditReport(Audit):
    """An audit that shows itself in a notebook."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each finding."""
        rows = (
            (str(f.company), f.period, f.end, f.kind, ", ".join(f.metrics), f.detail, f.size, f.location)
            for f in self.findings
        )
        columns = ("company", "period", "end", "kind", "metrics", "detail", "size", "location")
        return data_frame(columns, rows, numbers=["size"])

    def _repr_html_(self) -> str:
        largest = sorted(self.findings, key=lambda finding: -finding.size)[:_FINDINGS_SHOWN]
        rows = ((str(each.company), each.period, each.kind, each.detail) for each in largest)
        title = f"Companies: {self.companies:,}; annual reports: {self.reports:,}; findings: {len(self.findings):,}"
        below = [("Shown", f"the {_FINDINGS_SHOWN} largest")] if len(self.findings) > _FINDINGS_SHOWN else []
        return html_table(title, [("Company", "Period", "Finding", "Detail")], rows, below, left=4)


def audit(
    workspace: Workspace,
    companies: str | Iterable[str] = (),
    years: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> AuditReport:
    wanted = split_companies(companies) or [company.key for company in workspace.edgar.companies() or sample.COMPANIES]
    report, span, source = AuditReport(), _years(years), workspace.source()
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

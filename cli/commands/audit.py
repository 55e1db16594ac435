"""`recipe audit`."""

from collections import Counter
from datetime import date
from itertools import groupby
from typing import Annotated

import msgspec

from ...engine.core.display import display
from ...metrics.audit import Audit
from ...metrics.restatements import Restatement
from ...metrics.statement_audit import AuditedFiling, StatementAudit
from ...metrics.statements.tree import STATEMENT_NAMES
from .. import options, output
from ..parameters import Argument, Option

_NO_TOTALS = "its main totals were not found"


def command(
    companies: Annotated[list[str] | None, Argument(metavar="COMPANY...", help="By default, all stored.")] = None,
    years: Annotated[str | None, Option(metavar="RANGE", help="Fiscal years, such as FY2015..FY2024.")] = None,
    limit: Annotated[int, Option(min=0, help="How many findings, gaps and restatements to print.")] = 20,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """How often each metric is found, how many printed statements add up, what does not tie, and what was restated.

    Examples:
      recipe audit AAPL WMT
      recipe audit --years FY2015..FY2024 --json
    """
    book = options.open_book(home, recipes)
    with output.progress("Auditing") as advance:
        report = book.audit(companies or (), years, progress=advance)
    if as_json:
        coverage = {
            name: msgspec.structs.asdict(tally) | {"share": tally.share} for name, tally in report.coverage.items()
        }
        statements = report.statements.to_dict()
        output.print_json(msgspec.structs.asdict(report) | {"coverage": coverage, "statements": statements})
    else:
        _print_coverage(report)
        _print_findings(report, limit)
        _print_restatements(report.restatements, limit)
        _print_printed(report.statements, limit)
        _print_other(report.statements)


def _print_coverage(report: Audit) -> None:
    output.say(output.bold(f"{report.reports:,} annual reports of {report.companies:,} companies"), "\n")
    best_first = sorted(report.coverage.items(), key=lambda item: (-item[1].share, item[0]))
    rows = [
        (name, f"{tally.share:.1%}", f"{tally.found:,}", f"{tally.missing:,}", f"{tally.not_applicable:,}")
        for name, tally in best_first
        if tally.found
    ]
    output.grid(("Metric", "Coverage", "Found", "Missing", "Not applicable"), rows)
    if never := [name for name, tally in best_first if tally.missing and not tally.found]:
        output.say()
        output.labelled([("Never found", ", ".join(never))])


def _print_findings(report: Audit, limit: int) -> None:
    counts = Counter(finding.kind for finding in report.findings)
    output.heading(", ".join(f"{kind}: {count:,}" for kind, count in counts.most_common()) or "Every identity ties.")
    for finding in report.findings[:limit]:
        output.line(f"{finding.company}, {finding.period}: {finding.detail}")
        output.say("  ", output.dim(finding.location))
    _print_rest(len(report.findings), limit)


def _print_restatements(found: list[Restatement], limit: int) -> None:
    output.heading(f"Restated figures: {len(found):,}" if found else "No main figure was restated.")
    latest = sorted(found, key=lambda each: each.revised.filed or date.min, reverse=True)[:limit]
    for report, group in groupby(latest, _revising_report):
        output.say()
        output.line(report)
        output.grid(("Figure", "First reported", "Revised", "Change"), [_restated(each) for each in group])
    _print_rest(len(found), limit)


def _revising_report(found: Restatement) -> str:
    return f"{found.company}, in the {found.revised.form} filed {found.revised.filed}"


def _restated(found: Restatement) -> tuple[str, ...]:
    amounts = (display(each.value, found.unit, found.currency) for each in (found.first, found.revised))
    return f"{found.metric}, {found.period}", *amounts, "" if found.change is None else f"{found.change:+.1%}"


def _print_printed(report: StatementAudit, limit: int) -> None:
    output.heading(f"Printed statements of {report.filings:,} filings")
    if report.tags_only:
        output.say(f"Reports known only by their tags, which have no lines to add up: {report.tags_only:,}")
    if report.amendments_without_figures:
        output.say(f"Amendments that carry no figures, and are not counted: {report.amendments_without_figures:,}")
    if not report.filings:
        return
    tallies = {STATEMENT_NAMES[kind].capitalize(): tally for kind, tally in report.tallies.items()} | {
        "All": report.all
    }
    rows = [
        (name, f"{t.add_up:,}", f"{t.do_not:,}", f"{t.unread:,}", f"{t.share_of_read:.1%}", f"{t.share_of_all:.1%}")
        for name, t in tallies.items()
    ]
    output.grid(("Statement", "Add up", "Do not", "Cannot be read", "Share of those read", "Share of all"), rows)
    if report.failures:
        output.heading(f"Statements that do not add up: {len(report.failures):,}")
    for failure in report.failures[:limit]:
        gaps = (f'"{gap.label}" ({gap.total:,.0f}) is off by {gap.gap:,.0f}' for gap in failure.gaps)
        output.line(f"{_named(failure.filing)}, {STATEMENT_NAMES[failure.kind]}: {'; '.join(gaps) or _NO_TOTALS}")
        output.say("  ", output.dim(failure.filing.accession))
    _print_rest(len(report.failures), limit)
    if report.unread:
        output.heading(f"Filings with no statement that can be read: {len(report.unread):,}")
    for filing in report.unread[:limit]:
        output.line(_named(filing))
    _print_rest(len(report.unread), limit)


def _print_other(report: StatementAudit) -> None:
    if report.other:
        output.heading('Share of each total that standard lines leave in "other"')
        rows = [
            (name, f"{share.median:.1%}", f"{share.over_a_tenth:.1%}", f"{share.reports:,}")
            for name, share in report.other.items()
        ]
        output.grid(("Total", "Median", "Reports over 10%", "Reports"), rows)


def _named(filing: AuditedFiling) -> str:
    return f"{filing.company}, {filing.form}" + (f" to {filing.end}" if filing.end else "")


def _print_rest(count: int, limit: int) -> None:
    if count > limit:
        output.say(f"and {count - limit:,} more; raise --limit, or use --json")

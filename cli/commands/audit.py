"""`recipe audit`."""

from collections import Counter
from typing import Annotated

import msgspec
import typer

from ...metrics.audit import Audit
from .. import options, output


def command(
    companies: Annotated[list[str] | None, typer.Argument(metavar="COMPANY...", help="By default, all stored.")] = None,
    years: Annotated[str | None, typer.Option(metavar="RANGE", help="Fiscal years, such as FY2015..FY2024.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many findings to print, worst first.")] = 20,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """How often each metric is found in annual reports, and the figures that do not tie.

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
        output.print_json(msgspec.structs.asdict(report) | {"coverage": coverage})
    else:
        _print_coverage(report)
        _print_findings(report, limit)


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
    if len(report.findings) > limit:
        output.say(f"and {len(report.findings) - limit:,} more; raise --limit, or use --json")

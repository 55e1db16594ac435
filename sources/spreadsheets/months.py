"""Adds months up to fiscal quarters, of which the engine makes halves, years and trailing years."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from ...engine.language.definitions import Kind, Metric
from ...metrics.facts.table import PrintedFigure
from ...metrics.stated import Stated
from .claims import CellClaim, Decided
from .records import Doubt
from .remarks import SheetProblem

_MONTHS_IN_QUARTER = 3


def in_quarters(outcomes: Sequence[Decided], metrics: Mapping[str, Metric]) -> Iterator[Decided]:
    """A quarter that is printed stands. Per-share amounts and averages do not add up, so their months are dropped."""
    printed = {(each.metric, each.start, each.end) for _, each in outcomes if isinstance(each, Stated)}
    quarters: dict[tuple[str, date, date], list[Decided]] = {}
    for claim, outcome in outcomes:
        kind, (start, end) = metrics[outcome.metric].kind, claim.dated.quarter
        if claim.dated.months != 1:
            yield claim, outcome
        elif kind is Kind.BALANCE and outcome.end == end:
            yield claim, replace(outcome, start=start)
        elif kind is Kind.FLOW and (outcome.metric, start, end) not in printed:
            quarters.setdefault((outcome.metric, start, end), []).append((claim, outcome))
    for (metric, start, end), months in quarters.items():
        figures = sorted(((c, each) for c, each in months if isinstance(each, Stated)), key=lambda pair: pair[1].end)
        yield from ((claim, each) for claim, each in months if isinstance(each, Doubt) and not each.blank)
        if len(figures) == _MONTHS_IN_QUARTER:
            yield _sum_of(figures, start, end)
        else:
            claim = months[0][0]
            why = SheetProblem.SHEET_MONTHS_LACKING(
                label=claim.line.label, place=claim.place, count=len(figures), end=end
            )
            yield claim, Doubt(metric, start, end, why)


def _sum_of(months: list[tuple[CellClaim, Stated]], start: date, end: date) -> Decided:
    """Its claim is that of a month which is a forecast, if any is."""
    claim = max((claim for claim, _ in months), key=lambda claim: claim.dated.forecast)
    first, parts, notes = months[0][1], [], []
    for _, month in months:
        if month.printed:
            parts += (replace(part, label=f"{part.label}, {month.end:%B %Y}") for part in month.printed.parts)
            notes += month.printed.notes
    prefix = f"{months[0][0].table.sheet.file}, "
    location = " + ".join([first.location, *(month.location.removeprefix(prefix) for _, month in months[1:])])
    total, printed = (
        sum((month.value for _, month in months), Decimal(0)),
        PrintedFigure(tuple(parts), None, tuple(dict.fromkeys(notes))),
    )
    return claim, Stated(first.metric, start, end, total, location, first.label, printed=printed)

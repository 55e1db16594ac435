"""A company's years and quarters, as metrics: each is the sum of the fields that its rule names."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal, localcontext
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.values import EXACT
from ...metrics.facts.calendar import QUARTER_DAYS, YEAR_DAYS
from ...metrics.rules.rulebook import Rulebook, SignedName, write_sum
from ...metrics.stated import Stated
from .grid import DataGrid, amount, ask_grid, day
from .session import Session, reading

YEARS, QUARTERS = 20, 44
_END, _ANNOUNCED, _ASSETS = "TR.F.PeriodEndDate", "TR.F.OriginalAnnouncementDate", "TR.F.TotAssets"
_ONE_DAY = timedelta(1)


class Fundamentals(Struct, frozen=True):
    name: str
    currency: str | None
    figures: list[Stated]
    announced: dict[date, date]  # by the period's end
    withheld: frozenset[str]  # fields that LSEG left out of its reply


def fetch_fundamentals(session: Session, permid: str, rulebook: Rulebook) -> Fundamentals:
    names = dict.fromkeys([_ASSETS, *(term.name for rule in rulebook.rules.values() for term in rule.lseg)])
    fields = [_END, f"{_END}.fperiod", _ANNOUNCED, f"{_ANNOUNCED}.date"]
    for name in names:
        fields += [name, f"{name}.date", f"{name}.currency"] if name == _ASSETS else [name, f"{name}.date"]
    yearly = ask_grid(session, permid, fields, f"FY-{YEARS}:FY0")
    quarterly = ask_grid(session, permid, fields, f"FQ-{QUARTERS}:FQ0")
    with reading():
        currencies = _currencies(quarterly) | _currencies(yearly)
        currency = currencies[max(currencies)] if currencies else yearly.currency
        years = list(_figures(yearly, rulebook, permid, yearly=True))
        quarters = _with_cash_flow_starts(list(_figures(quarterly, rulebook, permid, yearly=False)), years, rulebook)
        dates = (row for grid in (yearly, quarterly) for row in grid.rows(_ANNOUNCED, "date") if row[1])
        announced = {day(end): day(when) for when, end in sorted(dates)}
    figures = [figure for figure in (*quarters, *years) if currencies.get(figure.end, currency) == currency]
    withheld = frozenset(name for name in names if name not in yearly)
    return Fundamentals(yearly.name, currency, figures, announced, withheld)


def _currencies(grid: DataGrid) -> dict[date, str]:
    rows = grid.rows(_ASSETS, "date", "currency") if f"{_ASSETS}.currency" in grid else ()
    return {day(end): currency for _, end, currency in rows if end and currency}


def _figures(grid: DataGrid, rulebook: Rulebook, permid: str, *, yearly: bool) -> Iterator[Stated]:
    lengths = YEAR_DAYS if yearly else QUARTER_DAYS
    labels = {day(end): str(label or "") for end, label in grid.rows(_END, "fperiod")}
    ends = sorted(labels)
    # LSEG gives no first days. Each period follows the one before, and a company's first is taken as a full year.
    starts = {end: before + _ONE_DAY for before, end in pairwise(ends) if (end - before).days in lengths}
    if yearly and 0 < len(ends) <= YEARS:
        first = ends[0] + _ONE_DAY
        starts[ends[0]] = date(first.year - 1, first.month, 1) + timedelta(first.day - 1)
    for name, rule in rulebook.rules.items():
        if not rule.lseg:
            continue
        values = [{day(end): amount(v) for v, end in grid.rows(term.name, "date") if end} for term in rule.lseg]
        for end, start in starts.items():
            if (total := _sum(rule.lseg, [known.get(end) for known in values])) is not None:
                year = re.fullmatch(r"FY(\d{4})", labels[end]) if yearly else None
                field = write_sum(rule.lseg)
                location = f"LSEG PermID {permid}, {field}, {labels[end] or end}"
                yield Stated(name, start, end, total, location, field, int(year[1]) if year else None)


def _sum(terms: Sequence[SignedName], values: Sequence[Decimal | None]) -> Decimal | None:
    pairs = list(zip(terms, values, strict=True))
    if all(value is None for value in values) or any(value is None and not term.optional for term, value in pairs):
        return None
    with localcontext(EXACT):
        return sum((term.sign * value for term, value in pairs if value is not None), Decimal(0))


def _with_cash_flow_starts(quarters: list[Stated], years: list[Stated], rulebook: Rulebook) -> list[Stated]:
    """If a fourth quarter's cash flow equals the whole year's, all interim cash flows are for the year to date."""
    totals = {(figure.end, figure.value) for figure in years if figure.metric == "operating_cash_flow" and figure.value}
    if not any((figure.end, figure.value) in totals for figure in quarters if figure.metric == "operating_cash_flow"):
        return quarters
    starts = {day for figure in years for day in (figure.start, figure.end + _ONE_DAY)}
    placed = []
    for figure in quarters:
        if rulebook.rules[figure.metric].metric.statement != "cashflow":
            placed.append(figure)
        elif start := max((day for day in starts if 0 < (figure.end - day).days < YEAR_DAYS.stop), default=None):
            placed.append(replace(figure, start=start))
    return placed

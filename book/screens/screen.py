"""From a screen's request to its rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ...engine.compiler.catalogue import Catalogue, Parameters
from ...engine.compiler.steps import Apply, Constant, Convert, If, OrZero, Plan, Require
from ...engine.core.company import Company
from ...engine.core.errors import LimitError, RequestError
from ...engine.core.periods import MAX_PERIODS, parse_as_of, parse_date, parse_periods
from ...engine.core.units import Unit
from ...engine.evaluation.error_bounds import TESTS
from ...sources import sample
from ...sources.prices.ledger import METRICS
from ...sources.workers import Workers
from ..table import plans_for, split_names
from ..workspace import Workspace
from .leaf_cache import LeafView, Progress, currency_of
from .market import Member, Stored, members
from .ranking import Standing, decimal, ranked, standings
from .rows import Screen, ScreenCell, ScreenRow
from .universe import Trades, named_members, overdue, peer_group
from .values import Values

# MERGED What a screen's values may rest on. Rows are computed in bulk and keep no trace, so this is read from the plans.

HOW_TO_SEE = "rows do not mark what was assumed for them; `recipe compute NAME COMPANY PERIOD` lists it for one"


def may_assume(plan: Plan) -> tuple[str, ...]:
    """Each follows the words "may assume that"."""
    zeroed = dict.fromkeys(step.subject for step in plan.steps if isinstance(step, OrZero))
    found = [f"{_listed(zeroed)} {'are' if len(zeroed) > 1 else 'is'} zero where not reported"] if zeroed else []
    converted = (step for step in plan.steps if isinstance(step, Convert))
    found += (f"the rate from {step.original} to {step.currency} is as cited ({step.citation})" for step in converted)
    if any(read.leaf.tool == "metric" and read.leaf.name in METRICS for read in plan.reads):
        found.append("share classes are worth the same, and prices reflect no split that the filings lack")
    return tuple(dict.fromkeys(found))


def assumption_notes(shown: Mapping[str, Plan], test: Plan | None) -> Iterator[str]:
    """Names that may assume the same share a note."""
    names: dict[tuple[str, ...], list[str]] = {}
    for name, plan in shown.items():
        names.setdefault(may_assume(plan), []).append(name)
    if test:
        names.setdefault(may_assume(test), []).append("the test")
    names.pop((), None)
    for assumptions, sharing in names.items():
        yield f"{_listed(sharing)} may assume that {', and that '.join(assumptions)}"
    if names:
        yield HOW_TO_SEE


def _listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


MAX_ROWS = 1_000_000
MAX_VALUES = 50_000_000
MAX_CELLS_SHOWN = 6_000_000
_DATES = ("start", "end", "vantage")

Many: TypeAlias = str | Iterable[str]


def screen(
    workspace: Workspace,
    where: str | None = None,
    show: Many = (),
    period: int | str | Iterable[int | str] | None = "latest",
    *,
    as_of: date | str | None = None,
    dates: str | date | Iterable[date | str] | None = None,
    companies: Many | None = None,
    industry: str | int | Iterable[str | int] | None = None,
    sort: str | None = None,
    ascending: bool = False,
    limit: int | None = None,
    peers: str | None = None,
    keep_stale: bool = False,
    params: Parameters | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Screen:
    """With `dates`, the screen is run as of each: a point-in-time panel."""
    if limit is not None and limit < 1:
        raise RequestError(f"the limit must be at least 1, not {limit}")
    views, trades, group = _views(period, as_of, dates), Trades.parse(industry), peer_group(peers) if peers else None
    shown, order, test = _plans(workspace.library.catalogue, where, show, sort, params)
    plans = [*shown.values(), *filter(None, [test])]
    everyone = members(workspace) if companies is None else named_members(workspace, companies)
    candidates = trades.candidates(everyone)
    if (size := len(candidates) * len(views)) > MAX_ROWS or size * len(plans) > MAX_VALUES:
        raise LimitError(f"a screen takes {MAX_ROWS:,} rows and {MAX_VALUES:,} values; ask for fewer periods or names")
    with Workers(workspace.store.home, jobs) as workers:
        reader = Stored.like(workspace) if companies is None else workspace
        values = Values(reader, plans, candidates, views, workers, progress)

    considered = trades.rows(values) | _failed(values)
    reported = values.headings["end"] > 0
    stale = np.zeros(size, bool) if keep_stale else overdue(values)
    judged = passed = considered & reported & ~stale
    if test:
        values.settle([len(shown)], judged)
        passed = judged & (np.nan_to_num(values.numbers[-1]) != 0)
    values.settle(range(len(shown)) if group else [] if order is None else [order], judged if group else passed)
    chosen = _chosen(values, passed & ~_failed(values), order, ascending, limit)
    if len(chosen) * len(shown) > MAX_CELLS_SHOWN:
        raise LimitError(f"the screen would show more than {MAX_CELLS_SHOWN:,} values; set a limit, or show less")
    values.settle(range(len(shown)), np.isin(np.arange(size), [row for row, _ in chosen]))

    failed = _failed(values)
    among = np.flatnonzero(judged & ~failed).tolist()
    standing = [standings(values, n, among, partial(group, values)) if group else {} for n in range(len(shown))]
    untested = judged & np.isnan(values.numbers[-1]) if test else np.zeros(size, bool)
    assumable = {name: may_assume(plan) for name, plan in shown.items()}
    notes = [*_notes(values, test, order, bool(group), judged), *_uncoded(everyone, trades, peers)]
    return Screen(
        [_row(values, row, rank, assumable, standing) for row, rank in chosen if not failed[row]],
        shown,
        considered=int(considered.sum()),
        matched=int((passed & ~failed).sum()),
        left_out=_left_out(values, considered & (failed | ~judged | untested), stale),
        notes=[*notes, *(assumption_notes(shown, test) if judged.any() else ())],
        views=len(views),
        dated=dates is not None,
        peers=bool(group),
    )


def _views(period: Any, as_of: date | str | None, dates: Any) -> list[LeafView]:
    if dates is None:
        return [LeafView(asked, parse_as_of(as_of)) for asked in parse_periods(period)]
    if as_of:
        raise RequestError("a panel's dates are its vantages; give dates or as_of, not both")
    written = dates.split(",") if isinstance(dates, str) else [dates] if isinstance(dates, date) else dates
    days, periods = sorted({parse_date(day) for day in written if str(day).strip()}), parse_periods(period)
    if not days:
        raise RequestError("a panel needs at least one date, such as 2024-12-31")
    if len(days) * len(periods) > MAX_PERIODS:
        raise LimitError(f"a panel takes {MAX_PERIODS} dates and periods in all; ask for fewer at a time")
    return [LeafView(asked, day) for day in days for asked in periods]


def _plans(
    catalogue: Catalogue, where: str | None, show: Many, sort: str | None, params: Parameters | None
) -> tuple[dict[str, Plan], int | None, Plan | None]:
    """What to show by name, the place among those of the one to sort by, and the test."""
    test = catalogue.plan(where) if where and where.strip() else None
    if test and not _is_test(test):
        raise RequestError(f'"{test.name[:80]}" is not a test; compare it with something, as in "roic > 15%"')
    sorting = [sort.strip()] if sort and sort.strip() else []
    names = split_names(show) or ([] if sorting or not test else list(_compared(test)))
    if not (plans := plans_for(catalogue, [*names, *sorting], None, params)) and not test:
        raise RequestError('a screen needs a test or something to show, such as --where "roic > 15%" --show roic')
    shown = {plan.name: plan for plan in plans}
    return shown, list(shown).index(catalogue.plan(sorting[0]).name) if sorting else None, test


def _is_test(plan: Plan) -> bool:
    tests: list[bool] = []
    for step in plan.steps:
        if isinstance(step, Apply):
            tests.append(step.operation.name in TESTS)
        else:  # the other steps pass on one of their operands
            passed = step.operands[:1] if isinstance(step, Require) else step.operands[isinstance(step, If) :]
            tests.append(any(tests[index] for index in passed))
    return tests[-1]


def _comparisons(plan: Plan, index: int = -1) -> Iterator[Apply]:
    """Those that the user wrote, not those inside recipes."""
    step = plan.steps[index]
    if isinstance(step, Apply) and step.operation.name in ("and", "or", "not"):
        for operand in step.operands:
            yield from _comparisons(plan, operand)
    elif isinstance(step, Apply) and step.operation.name in TESTS:
        yield step


def _compared(test: Plan) -> Iterator[str]:
    for step in _comparisons(test):
        sides = zip(step.operands, step.operand_texts, strict=True)
        yield from (text for index, text in sides if not isinstance(test.steps[index], Constant) and "…" not in text)


def _failed(values: Values) -> Any:
    return np.tile(np.array([m.cik in values.failures for m in values.members], bool), len(values.views))


def _chosen(
    values: Values, passed: Any, order: int | None, ascending: bool, limit: int | None
) -> list[tuple[int, int | None]]:
    """Rows with their ranks. The limit holds for each period and date."""
    chosen, width = [], len(values.members)
    by_name = sorted(range(width), key=lambda n: (not (m := values.members[n]).ticker, m.ticker or "", m.name))
    for view in range(len(values.views)):
        rows = [row for place in by_name if passed[row := view * width + place]]
        chosen += ([(row, None) for row in rows] if order is None else ranked(values, order, rows, ascending))[:limit]
    return chosen


def _row(
    values: Values,
    row: int,
    rank: int | None,
    assumable: dict[str, tuple[str, ...]],
    standing: list[dict[int, Standing]],
) -> ScreenRow:
    cells = {}
    for plan, (name, assumptions) in enumerate(assumable.items()):
        number: Decimal | None = None
        if (reason := values.reason(plan, row)) is None:
            number = values.exact.get((plan, row), (None,))[0] or decimal(float(values.numbers[plan][row]))
        unit, currency = values.plans[plan].unit, values.currency(plan, row)
        percentile, median, peers = standing[plan].get(row, (None, None, None))
        cells[name] = ScreenCell(
            values.status(plan, row),
            number,
            unit,
            currency,
            reason,
            percentile,
            median,
            peers,
            () if reason else assumptions,
        )
    member, headings = values.member(row), values.headings
    start, end, vantage = (date.fromordinal(n) if (n := int(headings[f][row])) else None for f in _DATES)
    kind = values.industry(row)
    return ScreenRow(
        member.company, headings["label"][row], start, end, vantage, kind, member.sic, member.source, rank, cells
    )


def _left_out(values: Values, rows: Any, stale: Any) -> dict[str, list[Company]]:
    """By reason, the commonest first."""
    reasons: dict[str, list[Company]] = {}
    for row in np.flatnonzero(rows).tolist():
        member, view = values.member(row), values.view(row)
        if member.cik in values.failures:
            reason = values.failures[member.cik]
        elif not values.headings["end"][row]:
            period = "fiscal year" if str(view.period) == "latest" else view.period
            reason = f"no {period} {'had been filed' if isinstance(view.as_of, date) else 'is reported'}"
        elif stale[row]:
            reason = "stale: a newer report is long overdue, or is not in the store"
        else:
            reason = values.reason(len(values.plans) - 1, row) or ""
        reasons.setdefault(reason, []).append(member.company)
    return dict(sorted(reasons.items(), key=lambda item: -len(item[1])))


def _notes(values: Values, test: Plan | None, order: int | None, peers: bool, rows: Any) -> Iterator[str]:
    if any(member.source == "sample" and member.cik not in values.failures for member in values.members):
        yield str(sample.NOTICE)
    if test:
        yield from _bare_percentages(test)
    currencies = sorted(filter(None, map(currency_of, np.unique(values.currencies[rows]).tolist())))
    if len(currencies) > 1:
        listed = ", ".join(currencies)
        compared = values.plans[: len(values.plans) - bool(test)] if peers else []
        if any(p.unit.dimension.money for p in (*compared, *([] if order is None else [values.plans[order]]))):
            yield f"amounts are in {listed}; ranks, percentiles and medians are within each currency"
        if test and any(_bare_amount(test, step) for step in _comparisons(test)):
            yield f"the test takes an amount in each company's own currency ({listed}); write 1 billion USD to mean one"
    ends = values.headings["end"].reshape(len(values.views), len(values.members))
    for view, own, mask in zip(values.views, ends, rows.reshape(ends.shape), strict=True):
        asked = view.period
        if asked.year and not asked.calendar and mask.any() and np.ptp(own[mask]) > 365 / asked.span.numbers / 2:
            first, last = (date.fromordinal(int(day)) for day in (own[mask].min(), own[mask].max()))
            yield f"{asked} ends between {first} and {last}; {str(asked).replace('FY', 'CY')} aligns by the calendar"
            break


def _bare_percentages(test: Plan) -> Iterator[str]:
    for comparison in _comparisons(test):
        shapes = [test.steps[index].shape for index in comparison.operands]
        if any(shape.unit is Unit.PERCENT for shape in shapes):
            for bare in (shape.literal for shape in shapes if shape.literal and abs(shape.literal) > 1):
                yield f'in "{comparison.text}", {bare:f} means {bare.scaleb(2):,f}%; write {bare:f}% for a percentage'


def _bare_amount(plan: Plan, comparison: Apply) -> bool:
    sides = [plan.steps[index] for index in comparison.operands]
    bare = any(isinstance(side, Constant) and side.value.number and not side.value.currency for side in sides)
    return bare and any(side.shape.dimension.money for side in sides)


def _uncoded(everyone: Sequence[Member], trades: Trades, peers: str | None) -> Iterator[str]:
    if (trades.prefixes or (peers or "").startswith("sic")) and (count := sum(m.sic is None for m in everyone)):
        yield f"{count:,} companies have no SIC code, so no code selects or groups them; import the SEC's submissions"

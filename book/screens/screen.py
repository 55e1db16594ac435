"""From a screen's request to its rows."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, partial
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np

from ...engine.changes.definitions import Changes
from ...engine.compiler.catalogue import Catalogue, Parameters
from ...engine.compiler.naming import split_named
from ...engine.compiler.steps import Constant, Plan
from ...engine.core.actions import Action
from ...engine.core.budget import checked
from ...engine.core.company import Company
from ...engine.core.errors import LimitError, RequestError
from ...engine.core.periods import MAX_PERIODS, parse_dates, parse_on, parse_periods, parse_vantage
from ...engine.core.remarks import Said, phrase
from ...engine.core.values import Status
from ...engine.evaluation.error_bounds import TESTS
from ...sources import sample
from ...sources.workers import Workers
from ..changes.what_ifs import what_ifs_for
from ..table import plans_for, split_names
from ..workspace import Workspace
from .cells import LeafView
from .leaf_cache import Progress
from .market import OfflineWorkspace, members, without_fetching_filings
from .notes import assumption_notes, comparisons, currency_notes, may_assume, percentage_notes, period_notes
from .ranking import Standing, ranked, standings
from .remarks import ScreenNote, ScreenReason
from .rows import Screen, ScreenCell, ScreenRow
from .universe import IndustryFilter, named_members, overdue, peer_group
from .values import INDUSTRY_OF, Absence, Values

MAX_ROWS = 1_000_000
MAX_VALUES = 50_000_000
MAX_CELLS_SHOWN = 6_000_000
_NO_STANDING = None, None, None

Many: TypeAlias = str | Iterable[str]


def screen(
    workspace: Workspace,
    where: str | None = None,
    show: Many = (),
    period: int | str | Iterable[int | str] | None = "latest",
    *,
    as_of: date | str | None = None,
    on: date | str | None = None,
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
    set: Changes | None = None,
    flow: bool = False,
    scenario: str | None = None,
    no_adjustments: bool = False,
) -> Screen:
    """With `dates`, the screen is valued on each, with what was filed by then: a point-in-time panel."""
    if limit is not None and limit < 1:
        raise RequestError(f"the limit must be at least 1, not {limit}")
    workspace = workspace.as_asked(no_adjustments)
    what_ifs = what_ifs_for(workspace.library, set, flow, scenario)
    said = [ScreenNote.SCREEN_WHAT_IF(changes=what_ifs)] if what_ifs else []
    views, industries = _views(period, as_of, parse_on(on), dates), IndustryFilter.parse(industry)
    group = peer_group(peers) if peers else None
    shown, order, test = _plans(workspace.library.catalogue, where, show, sort, params)
    plans = [*shown.values(), *filter(None, [test])]
    everyone = members(workspace) if companies is None else named_members(workspace, companies)
    candidates = industries.candidates(everyone)
    if (size := len(candidates) * len(views)) > MAX_ROWS or size * len(plans) > MAX_VALUES:
        raise LimitError(f"a screen takes {MAX_ROWS:,} rows and {MAX_VALUES:,} values; ask for fewer periods or names")
    with Workers(workspace.store.home, jobs) as workers:
        reader = OfflineWorkspace.like(workspace) if companies is None else without_fetching_filings(workspace)
        valued = bool(on) or dates is not None
        values = Values(reader, plans, candidates, views, workers, progress, valued=valued, what_ifs=what_ifs)

    # Each of these is a mask over the rows. Exact evaluation is slow, so cells are settled only as they are needed.
    considered = industries.rows(values) | values.failed
    stale = np.zeros(size, bool) if keep_stale else overdue(values)
    judged = passed = considered & (values.headings["end"] > 0) & ~stale
    if test:
        values.settle([len(shown)], judged)
        passed = judged & (np.nan_to_num(values.numbers[-1]) != 0)
    ranked_by = [] if order is None else [order]
    if group:
        ranked_by = range(len(shown))
    values.settle(ranked_by, judged if group else passed)
    chosen = _chosen(values, passed & ~values.failed, order, ascending, limit)
    if len(chosen) * len(shown) > MAX_CELLS_SHOWN:
        raise LimitError(f"the screen would show more than {MAX_CELLS_SHOWN:,} values; set a limit, or show less")
    values.settle(range(len(shown)), np.isin(np.arange(size), [row for row, _ in chosen]))

    failed = values.failed
    among = np.flatnonzero(judged & ~failed).tolist()
    standing = [standings(values, n, among, partial(group, values)) if group else {} for n in range(len(shown))]
    untested = judged & np.isnan(values.numbers[-1]) if test else np.zeros(size, bool)

    notes: list[Said] = [*said]
    if any(member.source == "sample" and member.cik not in values.failures for member in candidates):
        notes.append(sample.NOTICE)
    if test:
        notes += percentage_notes(test)
    notes += currency_notes(values, judged, [plans[number] for number in ranked_by], test)
    notes += period_notes(values, judged)
    notes += _change_notes(workspace, values)
    if what_ifs:
        what_ifs.require_read()
    by_code = industries.prefixes or (peers or "").startswith("sic")
    if by_code and (uncoded := sum(member.sic is None for member in everyone)):
        notes.append(ScreenNote.SIC_CODES_LACKING(count=uncoded))
    if judged.any():
        notes += assumption_notes(zip([*shown, "the test"], plans, strict=False))
    return Screen(
        _rows(values, [(row, rank) for row, rank in chosen if not failed[row]], list(shown), standing),
        shown,
        considered=int(considered.sum()),
        matched=int((passed & ~failed).sum()),
        left_out=_left_out(values, considered & (failed | ~judged | untested), stale, untested),
        notes=list(map(str, notes)),
        views=len(views),
        dated=dates is not None,
        peers=bool(group),
    )


def _change_notes(workspace: Workspace, values: Values) -> Iterator[Said]:
    ownerless = workspace.adjuster.notes if workspace.adjuster else []
    for company, remark in values.changes:
        if remark not in ownerless:
            yield ScreenNote.SCREEN_ADJUSTED(company=company.ticker or company.name, remark=remark)
    yield from ownerless


def _views(period: Any, as_of: date | str | None, on: date | None, dates: Any) -> list[LeafView]:
    if dates is None:
        return [LeafView(asked, parse_vantage(as_of, on)) for asked in parse_periods(period, on)]
    if as_of or on:
        raise RequestError(f"a panel's dates are its vantages; give dates or {'on' if on else 'as_of'}, not both")
    days, periods = parse_dates(dates), parse_periods(period)
    if not days:
        raise RequestError("a panel needs at least one date, such as 2024-12-31")
    if len(days) * len(periods) > MAX_PERIODS:
        raise LimitError(f"a panel takes {MAX_PERIODS} dates and periods in all; ask for fewer at a time")
    return [LeafView(asked, day) for day in days for asked in periods]


def _plans(
    catalogue: Catalogue, where: str | None, show: Many, sort: str | None, params: Parameters | None
) -> tuple[dict[str, Plan], int | None, Plan | None]:
    """What to show by name, the place among those of the one to sort by, and the test."""
    test = catalogue.plan_with_any(where, None, params) if where and where.strip() else None
    if test and not _is_test(test):
        raise RequestError(f'"{test.name[:80]}" is not a test; compare it with something, as in "roic > 15%"')
    by_own_name = {split_named(text).name: text for text in split_names(show)}
    sorting = [by_own_name.get(sort.strip(), sort.strip())] if sort and sort.strip() else []
    names = [*split_names(show), *sorting]
    if test and not names:
        names = list(compared(test))
    plans = plans_for(catalogue, names, None, params, beside=[test] if test else [])
    if not plans and not test:
        raise RequestError(phrase("a screen needs {what}", what=Action.GIVE_SCREEN_TEST()))
    shown = {plan.name: plan for plan in plans}
    return shown, list(shown).index(catalogue.plan_with_any(sorting[0], None, params).name) if sorting else None, test


def _is_test(plan: Plan) -> bool:
    tests: list[bool] = []
    for step in plan.steps:
        tests.append(step.op in TESTS or any(tests[index] for index in step.passed_on))
    return tests[-1]


def compared(test: Plan) -> Iterator[str]:
    """The formulas that the test compares. One that was shortened for display cannot be compiled again."""
    for step in comparisons(test):
        sides = zip(step.operands, step.operand_texts, strict=True)
        yield from (text for index, text in sides if not isinstance(test.steps[index], Constant) and "…" not in text)


def _chosen(
    values: Values, passed: Any, order: int | None, ascending: bool, limit: int | None
) -> list[tuple[int, int | None]]:
    """Rows with their ranks. The limit holds for each period and date."""
    everyone, chosen = values.members, []
    by_name = np.array(sorted(range(len(everyone)), key=lambda place: everyone[place].alphabetical), np.intp)
    for view in range(len(values.views)):
        in_view = view * len(everyone) + by_name
        rows = in_view[passed[in_view]].tolist()
        chosen += ([(row, None) for row in rows] if order is None else ranked(values, order, rows, ascending))[:limit]
    return chosen


def _rows(
    values: Values, chosen: list[tuple[int, int | None]], names: list[str], standing: list[dict[int, Standing]]
) -> list[ScreenRow]:
    """The cells are made a column at a time, and then dealt out."""
    rows = np.array([row for row, _ in chosen], np.intp)
    columns = [_cells(values, plan, rows, standing[plan]) for plan in checked(range(len(names)))]
    lines = zip(*columns, strict=True) if columns else repeat((), len(rows))
    headings = values.headings[["start", "end", "vantage", "industry"]][rows].tolist()
    days = {day: date.fromordinal(day) if day else None for day in {d for line in headings for d in line[:3]}}
    companies, made = {member.cik: member.company for member in values.members}, []
    for (row, rank), (start, end, vantage, industry), cells in zip(checked(chosen), headings, lines, strict=True):
        member, period = values.member(row), (values.labels[row], days[start], days[end], days[vantage])
        about = INDUSTRY_OF[industry], member.sic, member.source
        made.append(ScreenRow(companies[member.cik], *period, *about, rank, dict(zip(names, cells, strict=True))))
    return made


def _cells(values: Values, number: int, rows: Any, standing: dict[int, Standing]) -> list[ScreenCell]:
    """Rows that lack a number for the same reason share a cell."""
    plan, is_absent, priced = values.plans[number], np.isnan(values.numbers[number][rows]), values.price_dates
    unit, in_points = plan.unit, plan.steps[-1].shape.points

    def price_dates(rows: Any) -> Iterable[date | None]:
        return [priced.get((number, row)) for row in rows.tolist()] if priced else repeat(None)

    @cache
    def absent_cell(absence: Absence, day: date | None) -> ScreenCell:
        return ScreenCell(absence.status, None, unit, None, absence.reason, price_date=day, in_points=in_points)

    absent, present = rows[is_absent], rows[~is_absent]
    numbers, currencies = values.figures(number, present)
    among_peers = [standing.get(row, _NO_STANDING) for row in present.tolist()] if standing else []
    fields = (
        *(repeat(Status.OK), numbers, repeat(unit), currencies, repeat(None)),
        *(zip(*among_peers, strict=True) if among_peers else map(repeat, _NO_STANDING)),
        *(repeat(may_assume(plan)), price_dates(present), repeat(in_points)),
    )
    cells = map(ScreenCell, *fields), map(absent_cell, values.absences(number, absent), price_dates(absent))
    return [next(cells[which]) for which in is_absent.tolist()]


def _left_out(values: Values, rows: Any, stale: Any, untested: Any) -> dict[str, list[Company]]:
    """By reason, the commonest first."""
    reasons: dict[str, list[Company]] = {}
    lacking = np.flatnonzero(untested & ~values.failed)
    why_untested = dict(zip(lacking.tolist(), values.absences(len(values.plans) - 1, lacking), strict=True))
    for row in np.flatnonzero(rows).tolist():
        member, view = values.member(row), values.view(row)
        if member.cik in values.failures:
            reason = values.failures[member.cik]
        elif not values.headings["end"][row]:
            dated = isinstance(view.as_of, date)
            wording = ScreenReason.SCREEN_PERIOD_NOT_FILED if dated else ScreenReason.SCREEN_PERIOD_NOT_REPORTED
            reason = wording(period="fiscal year" if str(view.period) == "latest" else view.period)
        elif stale[row]:
            reason = ScreenReason.SCREEN_ROW_STALE()
        else:
            reason = why_untested[row].reason
        reasons.setdefault(str(reason), []).append(member.company)
    return dict(sorted(reasons.items(), key=lambda item: -len(item[1])))

"""One company's ratios and statements over time."""

from collections.abc import Sequence

from ....book.book import Book
from ....book.table import split_names
from ....engine.compiler.catalogue import Catalogue
from ....engine.core.company import Industry
from ....engine.core.errors import LimitError, UnknownNameError
from ....engine.core.periods import AsOf, Period, PeriodSpec
from ....engine.evaluation.result import Result
from ....metrics.calendar_years import CalendarYearSource
from ..addresses import Query
from ..grids import DeskRow, make_grid, make_row, pinned, shared_notes
from ..ranges import PRESETS, named, neighbours, periods_of
from ..rendering import Context, family_title
from ..terms import PageTerms
from .statement import STATEMENTS, statement_rows

MAX_EXTRA_NAMES = 40
# What does not apply to a company's industry is set aside, so one list serves banks and retailers alike.
OVERVIEW = {
    "Size and growth": "revenue revenue_growth net_income eps_diluted",
    "Profitability": "gross_margin operating_margin net_margin return_on_equity roic",
    "Banking": "net_interest_margin efficiency_ratio loans_to_deposits",
    "Insurance": "combined_ratio loss_ratio",
    "Real estate": "funds_from_operations ffo_per_share",
    "Liquidity and debt": "current_ratio quick_ratio debt_to_equity net_debt_to_ebitda interest_coverage",
    "Cash flow": "operating_cash_flow free_cash_flow capex_to_revenue",
}


def company_frame(book: Book, query: Query) -> Context:
    company = book.workspace.company(query.get("company", ""))
    return {"company": company, "menu": menu_of(book.catalogue), "presets": PRESETS}


def company(book: Book, query: Query) -> Context:
    terms, who, view, periods = (
        PageTerms(book, query),
        query.get("company", ""),
        query.get("view", ""),
        periods_of(query),
    )
    # Opened at no period's own report, since the way to later periods must see past it.
    vantage: AsOf = terms.as_of or "latest"
    ledger = CalendarYearSource(book.workspace.source()).open(who, periods, vantage)
    reported = [named(each, period) for each in periods if isinstance(period := ledger.period(each), Period)]
    # A comparison takes the last period: each company's newest if that was asked for, and else the one of this name.
    is_newest = periods[-1] == PeriodSpec(periods[-1].span)
    last = f"{periods[-1].span}0" if is_newest else str([*periods, *reported][-1])
    context = {"ranges": neighbours(periods, ledger), "last": last, "grid": None, "statement": None}
    if view in STATEMENTS and query.get("lines") != "items":
        return context | statement_rows(book, query)
    groups, extra = groups_of(book.catalogue, query)
    results = {name: only_reported(terms.row(name, who, periods)) for names in groups.values() for name in names}
    notes = shared_notes(results.values())
    rows = {name: row_over_time(terms, name, own, notes) for name, own in results.items()}
    return context | {"grid": make_grid(groups, rows, notes, mixed=not view, asked=extra)}


def menu_of(catalogue: Catalogue) -> dict[str, dict[str, str]]:
    menu: dict[str, dict[str, str]] = {"Statements": STATEMENTS, "Ratios": {}, "Industries": {}}
    for name, recipes in catalogue.families.items():
        for_an_industry = sum(Industry.GENERAL not in recipe.industries for recipe in recipes) > len(recipes) / 2
        menu["Industries" if for_an_industry else "Ratios"][name] = family_title(name)
    return menu


def groups_of(catalogue: Catalogue, query: Query) -> tuple[dict[str, list[str]], list[str]]:
    """The names to show, under their headings, and those of them that the user added."""
    extra = split_names(query.get("names", ""))
    if len(extra) > MAX_EXTRA_NAMES:
        raise LimitError(f"a page takes {MAX_EXTRA_NAMES} added figures at most; ask for fewer")
    return ({"Added": extra} if extra else {}) | _sections(catalogue, query.get("view", "")), extra


def _sections(catalogue: Catalogue, view: str) -> dict[str, list[str]]:
    if not view:
        return {title: names.split() for title, names in OVERVIEW.items()}
    if view in STATEMENTS:
        return {STATEMENTS[view]: [name for name, metric in catalogue.metrics.items() if metric.statement == view]}
    if view not in catalogue.families:
        raise UnknownNameError(f'no family of ratios is called "{view[:60]}"; choose {", ".join(catalogue.families)}')
    return {family_title(view): [recipe.name for recipe in catalogue.families[view]]}


def only_reported(results: Sequence[Result]) -> list[Result]:
    """Without the periods that the company has not reported. If that is all of them, the last says why."""
    return [result for result in results if result.period.end] or [results[-1]]


def row_over_time(
    terms: PageTerms, name: str, results: Sequence[Result], notes: Sequence[str], **more: object
) -> DeskRow:
    """The whole row is as the last period's report printed it, so each link to a working names that period."""
    last = max(results, key=lambda result: (str(result.period.end), str(result.as_of)))
    return make_row(terms, name, results, notes, (), until=None if terms.on else pinned(last), **more)

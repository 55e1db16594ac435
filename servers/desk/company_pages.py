"""Finding a company, its figures over time, and several companies side by side."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ...book.book import Book
from ...book.render.comparability import warnings_for
from ...book.table import split_companies, split_names
from ...engine.compiler.catalogue import Catalogue
from ...engine.core.company import Industry
from ...engine.core.errors import LimitError, RequestError, UnknownNameError
from ...engine.core.periods import parse_periods
from ...engine.evaluation.result import Result
from ...sources import sample
from .grids import DeskRow, make_grid, make_row, pinned, shared_notes, working_address
from .rendering import Context, Query, family_title

MAX_COLUMNS = 40
MAX_COMPANIES, MAX_EXTRA_NAMES = 20, 40  # in a comparison
COMPANIES_SHOWN, MATCHES_SHOWN = 60, 20
SPANS = {
    "FY-4..FY0": "Last 5 years",
    "FY-9..FY0": "Last 10 years",
    "Q-5..Q0": "Last 6 quarters",
    "TTM-5..TTM0": "Trailing 12 months",
}
STATEMENTS = {"income": "Income statement", "balance": "Balance sheet", "cashflow": "Cash flow statement"}
# What does not apply to a company's industry is left out, so one list serves banks and retailers alike.
OVERVIEW = {
    "Size and growth": "revenue revenue_growth net_income eps_diluted",
    "Profitability": "gross_margin operating_margin net_margin return_on_equity roic",
    "Banking": "net_interest_margin efficiency_ratio loans_to_deposits",
    "Insurance": "combined_ratio loss_ratio",
    "Real estate": "funds_from_operations ffo_per_share",
    "Liquidity and debt": "current_ratio quick_ratio debt_to_equity net_debt_to_ebitda interest_coverage",
    "Cash flow": "operating_cash_flow free_cash_flow capex_to_revenue",
}


def find(book: Book, query: Query) -> Context:
    if "q" not in query:
        stored = sorted(book.companies(), key=lambda company: company.name.casefold())
        own, filers = [c for c in stored if c.cik is None], [c for c in stored if c.cik is not None]
        return {"own": own, "companies": filers[:COMPANIES_SHOWN] or sample.COMPANIES, "count": len(filers)}
    found = book.search_companies(query["q"], MATCHES_SHOWN)
    with suppress(RequestError):
        found = list(dict.fromkeys([book.find_company(query["q"]), *found]))
    return {"companies": found or [book.find_company(query["q"])]}  # with no match, its error says what to do


def company(book: Book, query: Query) -> Context:
    who, view, as_of = query.get("company", ""), query.get("view", ""), query.get("as_of")
    periods = periods_of(query)
    groups = sections_of(book.catalogue, view)
    # Each name is computed alone, just as its working will be, so that the two cannot differ.
    results = {
        name: reported(book.table([name], [who], periods, as_of=as_of)) for names in groups.values() for name in names
    }
    notes = shared_notes(results.values())
    rows = {name: row_over_time(name, own, notes, as_of=as_of) for name, own in results.items()}
    return {
        "grid": make_grid(groups, rows, notes, mixed=not view),
        "periods": periods,
        "spans": SPANS | {periods: SPANS.get(periods, periods)},
        "view": view,
        "menu": _menu(book.catalogue),
    }


def _menu(catalogue: Catalogue) -> dict[str, dict[str, str]]:
    menu: dict[str, dict[str, str]] = {"Ratios": {}, "Industries": {}, "Statements": STATEMENTS}
    for name, recipes in catalogue.families.items():
        for_an_industry = sum(Industry.GENERAL not in recipe.industries for recipe in recipes) > len(recipes) / 2
        menu["Industries" if for_an_industry else "Ratios"][name] = family_title(name)
    return menu


def periods_of(query: Query) -> str:
    periods = query.get("periods", next(iter(SPANS)))
    if len(parse_periods(periods)) > MAX_COLUMNS:
        raise LimitError(f"a page shows {MAX_COLUMNS} periods at most; ask for fewer")
    return periods


def sections_of(catalogue: Catalogue, view: str) -> dict[str, list[str]]:
    if not view:
        return {title: names.split() for title, names in OVERVIEW.items()}
    if view in STATEMENTS:
        return {STATEMENTS[view]: [name for name, metric in catalogue.metrics.items() if metric.statement == view]}
    if view not in catalogue.families:
        raise UnknownNameError(f'no family of ratios is called "{view[:60]}"; choose {", ".join(catalogue.families)}')
    return {family_title(view): [recipe.name for recipe in catalogue.families[view]]}


def reported(results: Sequence[Result]) -> list[Result]:
    """Without the periods that the company has not reported. If that is all of them, the last says why."""
    return [result for result in results if result.period.end] or [results[-1]]


def row_over_time(name: str, results: Sequence[Result], notes: Sequence[str], **fields: object) -> DeskRow:
    """The whole row is as the last period's report printed it, so each link to a working names that period."""
    last = pinned(max(results, key=lambda result: (str(result.period.end), str(result.as_of))))
    return make_row(results, lambda result: working_address(name, result, until=last, **fields), notes)


def compare(book: Book, query: Query) -> Context:
    companies, extra = split_companies(query.get("companies", "")), split_names(query.get("names", ""))
    if not companies:
        return {"grid": None}
    if len(companies) > MAX_COMPANIES or len(extra) > MAX_EXTRA_NAMES:
        raise LimitError(f"compare up to {MAX_COMPANIES} companies on {MAX_EXTRA_NAMES} added figures, or use a screen")
    period, as_of = query.get("period", "latest"), query.get("as_of")
    groups = ({"Added": extra} if extra else {}) | sections_of(book.catalogue, query.get("view", ""))
    names = list(dict.fromkeys(name for group in groups.values() for name in group))
    results = {name: [book.compute(name, company, period, as_of=as_of) for company in companies] for name in names}
    notes = shared_notes(results.values())
    rows = {name: make_row(row, partial(working_address, name, as_of=as_of), notes) for name, row in results.items()}
    warnings = warnings_for([result for row in results.values() for result in row])
    return {"grid": make_grid(groups, rows, [*warnings, *notes], mixed="view" not in query, asked=extra)}

"""One measure of one company over the years: fetched, filed as evidence, and set in a table."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal

from msgspec import Struct

from ....engine.core.company import Company
from ....engine.core.display import fixed
from ....engine.core.errors import RequestError
from ....engine.core.periods import Span, parse_period
from ...question.periods import ending_with
from ...runtime.answer import Figure
from ..brief import BriefRow, BriefTable, BriefTopic, Exhibit
from ..dossier import Dossier, handle, links_of, listed, short_name

# Those that do not apply to a company's industry are left out of its tables.
MEASURES: Mapping[BriefTopic, str] = {
    BriefTopic.PROFITABILITY: "revenue revenue_growth gross_margin operating_margin net_interest_margin efficiency_ratio "
    "combined_ratio net_income net_margin return_on_equity roic",
    BriefTopic.BALANCE_SHEET: "cash total_debt net_debt equity debt_to_equity debt_to_ebitda interest_coverage "
    "current_ratio equity_to_assets loans_to_deposits nonperforming_loan_ratio goodwill_and_intangibles_to_assets "
    "days_inventory_outstanding days_sales_outstanding free_cash_flow",
    BriefTopic.CASH_FLOW: "operating_cash_flow capex free_cash_flow free_cash_flow_margin cash_conversion "
    "shareholder_distributions",
    BriefTopic.GROWTH: "revenue revenue_growth operating_income_growth net_income_growth eps_growth",
    BriefTopic.EFFICIENCY: "asset_turnover days_inventory_outstanding days_sales_outstanding days_payables_outstanding "
    "cash_conversion_cycle",
    BriefTopic.VALUATION: "market_capitalization price_to_earnings ev_to_ebitda free_cash_flow_yield",
}
_ABSENT = {"missing": "missing", "not_meaningful": "n/m", "not_applicable": "n/a"}
_MARKS = "abcdefghijklmnopqrstuvwxyz"


class SeriesColumn(Struct, frozen=True):
    period: str
    as_of: str | None
    trailing: bool = False  # twelve months that end after the last fiscal year


def columns_for(dossier: Dossier, company: Company) -> list[SeriesColumn]:
    """The years as the last one's report shows them and, if no period was named, any later twelve months."""
    named = dossier.agenda.periods
    last = period_of(dossier, company, named[-1] if named else "latest")
    periods = named if len(named) > 1 else ending_with(parse_period(last["period"]["label"]), dossier.agenda.years)
    counted_back = any("-" in period and "@" not in period for period in named[:-1])
    columns = [SeriesColumn(str(each), dossier.as_of or (None if counted_back else last["as_of"])) for each in periods]
    if not named:
        trailing = figure_of(dossier, "net_income", company, SeriesColumn("TTM", dossier.as_of))
        if trailing["value"] is not None and trailing["period"]["end"] > last["period"]["end"]:
            columns.append(SeriesColumn(trailing["period"]["label"], dossier.as_of or trailing["as_of"], trailing=True))
    return columns


def period_of(dossier: Dossier, company: Company, period: str) -> Figure:
    figure = figure_of(dossier, "net_income", company, SeriesColumn(period, dossier.as_of))
    if figure["period"]["end"] is None:
        raise RequestError(figure["reason"])
    return figure


def figure_of(dossier: Dossier, name: str, company: Company, column: SeriesColumn) -> Figure:
    request = {"name": name, "company": handle(company), "period": column.period, "as_of": column.as_of}
    return dossier.call("compute_ratio", request | {"inputs": True})


def fetch_series(dossier: Dossier, name: str, company: Company, columns: Sequence[SeriesColumn]) -> Exhibit | None:
    """None if it does not apply, or has no value in any column; the second leaves a gap."""
    last = figure_of(dossier, name, company, columns[-1])
    if last["status"] == "not_applicable":
        if name in dossier.agenda.measures:
            dossier.lacks(f"{last['title']} of {short_name(company)}", last["reason"])
        return None
    figures = (*(figure_of(dossier, name, company, column) for column in columns[:-1]), last)
    if last["status"] == "missing":
        dossier.lacks(f"{last['title']} of {short_name(company)}, {label(last)}", last["reason"].partition("; ")[0])
    if all(figure["status"] == "missing" for figure in figures):
        return None
    return dossier.file(exhibit_of(figures, company))


def exhibit_of(figures: Sequence[Figure], company: Company) -> Exhibit:
    last = figures[-1]
    ends = [figure["period"]["end"] for figure in figures if figure["period"]["end"]]
    return Exhibit(
        kind="figures",
        title=last["title"],
        text="; ".join(f"{label(figure)}: {figure['display']}" for figure in figures),
        source=last["source"],
        company=short_name(company),
        dated=date.fromisoformat(max(ends)) if ends else None,
        formula=last["formula"],
        figures=tuple(figures),
        links=links_of(figures),
    )


def label(figure: Figure) -> str:
    return figure["period"]["label"]


def when(figure: Figure) -> str:
    if not label(figure).startswith("TTM"):
        return f"in {label(figure)}"
    flows = any(each["start"] for each in figure["inputs"])
    return f"{'in the twelve months to' if flows else 'at'} {figure['period']['end']}"


def is_year_before(before: Figure, after: Figure) -> bool:
    """Whether it is the fiscal year that a reader takes a change to be from, unless told otherwise."""
    first, last = (parse_period(label(each)) for each in (before, after))
    return first.span is last.span is Span.YEAR and first.year is not None and first.year + 1 == last.year


def same_span(first: Figure, last: Figure) -> bool:
    """A quarter neither rises nor falls from a year."""
    spans = {parse_period(label(each)).span for each in (first, last)}
    return len(spans) == 1 or spans == {Span.YEAR, Span.TTM}


def spoken(figure: Figure) -> str:
    """As in a sentence, where large amounts are in billions."""
    amount = number(figure)
    if figure["unit"] != "money" or abs(amount) < 10**9:
        return figure["display"]
    return f"{fixed(amount.scaleb(-9), 1 if abs(amount) >= 10**10 else 2)} billion {figure['currency'] or ''}".rstrip()


def number(figure: Figure) -> Decimal:
    return Decimal(figure["value"])


def is_firm(figure: Figure, series: Exhibit) -> bool:
    """Whether it has a value, and takes as zero no item that the company reported in another of these periods."""
    reported = {each["metric"] for other in series.figures for each in other["inputs"] if Decimal(each["value"])}
    return figure["value"] is not None and not any(
        text.partition(" ")[0] in reported and "zero" in text for text in figure["assumptions"]
    )


def grid_of(columns: Sequence[str], rows: Sequence[tuple[Sequence[Figure], Sequence[Exhibit]]]) -> BriefTable:
    """A cell is marked if it has no value, or an assumption that its neighbours may not share.

    Other assumptions are listed with the evidence.
    """
    notes: dict[str, str] = {}
    lines = []
    for figures, exhibits in rows:
        units = {_unit(figure) for figure in figures if figure["value"] is not None}
        unit = units.pop() if len(units) == 1 else ""
        cells = []
        for figure in figures:
            cell = _ABSENT.get(figure["status"]) or figure["display"].removesuffix(f" {unit}" if unit else "")
            own = next((each for each in exhibits if figure in each.figures), None)
            doubt = "Assumed: " + listed(figure["assumptions"]) if own and figure["assumptions"] else ""
            if note := figure["reason"] or (doubt if own and _stands_apart(figure, own) else ""):
                cell += f" ({notes.setdefault(note, _MARKS[len(notes) % 26] * (len(notes) // 26 + 1))})"
            cells.append(cell)
        title = ", ".join(filter(None, [figures[-1]["title"], "" if unit == "days" else unit]))
        lines.append(BriefRow(title, tuple(cells), tuple(each.id for each in exhibits)))
    return BriefTable(tuple(columns), tuple(lines), tuple(f"({mark}) {note}" for note, mark in notes.items()))


def _stands_apart(figure: Figure, series: Exhibit) -> bool:
    """A figure with no history beside it gives no way to tell a harmless zero from a harmful one."""
    return series.kind == "figures" and (len(series.figures) == 1 or not is_firm(figure, series))


def _unit(figure: Figure) -> str:
    return figure["display"].partition(" ")[2]

"""One measure of one company over the years: fetched, filed as evidence, and set in a table."""

from collections.abc import Sequence
from decimal import Decimal
from string import ascii_lowercase

from msgspec import Struct

from ....book.render.grid import SLASHED_WORDS, row_texts
from ....engine.core.company import Company
from ....engine.core.display import fixed
from ....engine.core.errors import RequestError
from ....engine.core.periods import LATEST, Span, parse_period, shared_vantage
from ....engine.core.values import Status
from ...question.periods import MAX_COLUMNS, ending_with
from ...runtime.figures import Figure, cell_of, formula_of, has_value, label, last_day, number, taken_as_zero
from ..contents import BriefRow, BriefTable, Exhibit
from ..dossier import Dossier, handle, links_of, listed, short_name

_MILLION, _BILLION = 10**6, 10**9
_TURNED_NEGATIVE = "the figure turned negative, so a rate of growth has no meaning"


class SeriesColumn(Struct, frozen=True):
    period: str
    as_of: str | None
    trailing: bool = False  # twelve months that end after the last fiscal year


def columns_for(dossier: Dossier, company: Company) -> list[SeriesColumn]:
    """The years as the last one's report shows them and, if no period was named, any later twelve months."""
    named = dossier.agenda.periods
    last = period_of(dossier, company, named[-1] if named else "latest")
    periods = named if len(named) > 1 else ending_with(parse_period(label(last)), dossier.agenda.years)
    if len(named) == 2 and named[-1] == str(LATEST) and (first := parse_period(named[0]).year):  # "since 2021"
        latest = parse_period(label(last))
        periods = ending_with(latest, min(max((latest.year or 0) - first + 1, 1), MAX_COLUMNS))
    vantage = shared_vantage(dossier.as_of, last, named[:-1])
    columns = [SeriesColumn(str(each), vantage) for each in periods]
    if not named:
        trailing = probe(dossier, company, "TTM")
        if has_value(trailing) and last_day(trailing) > last_day(last):
            columns.append(SeriesColumn(label(trailing), dossier.as_of or trailing["as_of"], trailing=True))
    return columns


def probe(dossier: Dossier, company: Company, period: str) -> Figure:
    """Net income, which every company reports. It is fetched to learn the period's label, dates and vantage."""
    return figure_of(dossier, "net_income", company, SeriesColumn(period, dossier.as_of))


def period_of(dossier: Dossier, company: Company, period: str) -> Figure:
    """Like `probe`, but raises if the company has not reported the period."""
    figure = probe(dossier, company, period)
    if figure["period"]["end"] is None:
        raise RequestError(figure["reason"])
    return figure


def figure_of(dossier: Dossier, name: str, company: Company, column: SeriesColumn) -> Figure:
    request = {"name": name, "company": handle(company), "period": column.period, "as_of": column.as_of}
    figure = dossier.call("compute_ratio", request | {"inputs": True})
    if name.endswith("_growth") and has_value(figure) and number(figure) < -1:
        status = Status.NOT_MEANINGFUL
        return figure | {"status": status.value, "value": None, "display": "n/m", "reason": _TURNED_NEGATIVE}
    return figure


def fetch_series(dossier: Dossier, name: str, company: Company, columns: Sequence[SeriesColumn]) -> Exhibit | None:
    """The measure in every column, filed as evidence. None if it does not apply, or is missing throughout."""
    last = figure_of(dossier, name, company, columns[-1])
    if last["status"] == "not_applicable":
        if name in dossier.agenda.measures:
            dossier.lacks(f"{last['title']} of {short_name(company)}", last["reason"])
        return None
    figures = (*(figure_of(dossier, name, company, column) for column in columns[:-1]), last)
    if last["status"] == "missing":
        dossier.lacks(f"{last['title']} of {short_name(company)}, {label(last)}", last["codes"]["cause"])
    if all(figure["status"] == "missing" for figure in figures):
        return None
    return dossier.file(exhibit_of(figures, company))


def exhibit_of(figures: Sequence[Figure], company: Company) -> Exhibit:
    last = figures[-1]
    return Exhibit(
        kind="figures",
        title=last["title"],
        text="; ".join(f"{label(figure)}: {figure['display']}" for figure in figures),
        source=last["source"],
        company=short_name(company),
        dated=max((last_day(figure) for figure in figures if figure["period"]["end"]), default=None),
        formula=formula_of(last),
        figures=tuple(figures),
        links=tuple(links_of(figures)),
    )


def is_trailing(figure: Figure) -> bool:
    return label(figure).startswith(Span.TTM)


def is_fiscal_year(figure: Figure) -> bool:
    return label(figure).startswith(Span.YEAR)


def when(figure: Figure) -> str:
    if not is_trailing(figure):
        return f"in {label(figure)}"
    flows = any(each["start"] for each in figure["inputs"])
    return f"{'in the twelve months to' if flows else 'at'} {figure['period']['end']}"


def is_year_before(before: Figure, after: Figure) -> bool:
    """Whether they are consecutive fiscal years, so that a sentence about the change need not name the earlier."""
    first, last = (parse_period(label(each)) for each in (before, after))
    return first.span is last.span is Span.YEAR and first.year is not None and first.year + 1 == last.year


def same_span(first: Figure, last: Figure) -> bool:
    """Whether the periods are of one length. A quarter cannot be said to rise or fall from a year."""
    spans = {parse_period(label(each)).span for each in (first, last)}
    return len(spans) == 1 or spans == {Span.YEAR, Span.TTM}


def spoken(figure: Figure) -> str:
    """As in a sentence, where large amounts are in billions."""
    amount = number(figure)
    if figure["unit"] != "money" or abs(amount) < _BILLION:
        return figure["display"]
    places = 1 if abs(amount) >= 10 * _BILLION else 2
    return f"{fixed(amount.scaleb(-9), places)} billion {figure['currency'] or ''}".rstrip()


def is_firm(figure: Figure, series: Exhibit) -> bool:
    """Whether it has a value, and takes as zero no item that the company reported in another of these periods."""
    reported = {each["metric"] for other in series.figures for each in other["inputs"] if Decimal(each["value"])}
    zeroed = (line.split()[0] for line in taken_as_zero(figure).values())  # a sum of lines counts as its first
    return has_value(figure) and reported.isdisjoint(zeroed)


def grid_of(columns: Sequence[str], rows: Sequence[tuple[Sequence[Figure], Sequence[Exhibit]]]) -> BriefTable:
    """Each row is its figures and the exhibits that hold them. A unit that a whole row shares goes in its title."""
    marks: dict[str, str] = {}
    lines = []
    for figures, exhibits in rows:
        large = any(abs(number(figure)) >= _MILLION for figure in figures if has_value(figure))
        unit, cells = row_texts(list(map(cell_of, figures)), SLASHED_WORDS, millions=[large] * len(figures))
        for at, figure in enumerate(figures):
            if note := figure["reason"] or _doubtful_assumptions(figure, exhibits):
                repeats, letter = divmod(len(marks), len(ascii_lowercase))  # a to z, then aa, bb and so on
                cells[at] += f" ({marks.setdefault(note, ascii_lowercase[letter] * (repeats + 1))})"
        title = figures[-1]["title"] if unit in ("", "days") else f"{figures[-1]['title']}, {unit}"
        lines.append(BriefRow(title, tuple(cells), tuple(each.id for each in exhibits)))
    return BriefTable(tuple(columns), tuple(lines), tuple(f"({mark}) {note}" for note, mark in marks.items()))


def _doubtful_assumptions(figure: Figure, exhibits: Sequence[Exhibit]) -> str:
    """A footnote, unless the figure's other periods show that its assumptions are harmless.

    Harmless assumptions are listed with the evidence instead.
    """
    series = next((each for each in exhibits if figure in each.figures), None)
    if series is None or series.kind != "figures" or not figure["assumptions"]:
        return ""
    harmless = len(series.figures) > 1 and is_firm(figure, series)
    return "" if harmless else f"Assumed: {listed(figure['assumptions'])}"

"""The specialists that read financial statements: one company over the years, or several side by side."""

from collections.abc import Iterator, Sequence
from datetime import date

from ....engine.core.company import Company
from ...question.measures import lowered
from ...runtime.answer import Figure
from ..brief import BriefRow, BriefSection, BriefTable, BriefTopic, Claim, Exhibit
from ..dossier import Dossier, claim, filer, listed, short_name
from .findings import MeasureHistory, drivers, summarise, to_watch
from .series import (
    MEASURES,
    SeriesColumn,
    columns_for,
    fetch_series,
    figure_of,
    grid_of,
    label,
    number,
    period_of,
    spoken,
)

_SCALE_FREE = (
    "revenue_growth operating_margin net_margin return_on_equity debt_to_equity current_ratio free_cash_flow_margin "
    "cash_conversion_cycle"
).split()


def fundamentals(dossier: Dossier) -> None:
    company, agenda = dossier.agenda.companies[0], dossier.agenda
    with dossier.seeking(f"Statements of {short_name(company)}"):
        columns = columns_for(dossier, company)
        series: dict[str, Exhibit] = {}
        for title, names in _tables(dossier):
            found = {name: each for name in names if (each := fetch_series(dossier, name, company, columns))}
            if found:
                heads = [_heading(figure) for figure in next(iter(found.values())).figures]
                table = grid_of(heads, [(each.figures, [each]) for each in found.values()])
                dossier.sections.append(BriefSection(title, table=table))
            series |= found
        history = MeasureHistory(series, columns[-1].trailing)
        dossier.summary += summarise(history, agenda.topics, agenda.measures)
        dossier.sections.append(BriefSection("What drove the change", tuple(drivers(dossier, company, history))))
        dossier.sections.append(BriefSection("What to watch", tuple(to_watch(history))))
        dossier.limits.append("Verdicts and what to watch follow fixed rules of thumb, the same in every industry.")
        with dossier.seeking("Peers"):
            _peers(dossier, company, history)


def comparison(dossier: Dossier) -> None:
    columns = _aligned(dossier)
    for title, names in _tables(dossier) if columns else ():
        rows = []
        for name in names:
            found = {company: fetch_series(dossier, name, company, [column]) for company, column in columns.items()}
            if exhibits := [each for each in found.values() if each]:
                figures = [e.figures[0] if e else figure_of(dossier, name, c, columns[c]) for c, e in found.items()]
                rows.append((figures, exhibits))
                if name in (*_SCALE_FREE, "price_to_earnings", *dossier.agenda.measures):
                    dossier.summary += ranking(exhibits)
        if rows:
            heads = [
                f"{short_name(c)}, {_span(f)} to {f['period']['end']}" for c, f in zip(columns, rows[0][0], strict=True)
            ]
            dossier.sections.append(BriefSection(title, table=grid_of(heads, rows)))


def ranking(exhibits: Sequence[Exhibit], over: str = "") -> Iterator[Claim]:
    """Nothing unless two or more have a value, all in one currency."""
    valued = sorted((e for e in exhibits if e.figures[0]["value"] is not None), key=lambda e: -number(e.figures[0]))
    if len(valued) > 1 and len({each.figures[0]["currency"] for each in valued}) == 1:
        first, *others = (f"{spoken(each.figures[0])} at {each.company}" for each in valued)
        yield claim(f"{valued[0].figures[0]['title']}{over} was {first}, against {listed(others)}.", *valued)


def _tables(dossier: Dossier) -> Iterator[tuple[str, list[str]]]:
    """Each measure once, under the first topic that has it."""
    topics = {topic.capitalize(): MEASURES[topic].split() for topic in dossier.agenda.topics}
    if BriefTopic.PROFITABILITY in dossier.agenda.topics and BriefTopic.CASH_FLOW not in dossier.agenda.topics:
        topics["Profitability"].append("cash_conversion")
    seen: set[str] = set()
    for title, names in (topics | {"Measures asked for": list(dossier.agenda.measures)}).items():
        yield title, [name for name in names if name not in seen]
        seen |= set(names)


def _heading(figure: Figure) -> str:
    return f"TTM to {figure['period']['end']}" if label(figure).startswith("TTM") else label(figure)


def _span(figure: Figure) -> str:
    return "TTM" if label(figure).startswith("TTM") else label(figure)


def _aligned(dossier: Dossier) -> dict[Company, SeriesColumn]:
    """The period named or else, for each company, the twelve months that end nearest a day that all have reached."""
    named, latest = dossier.agenda.periods, {}
    if len(named) > 1:
        dossier.limits.append(f"Companies are compared in {named[-1]} only; `recipe table` shows several periods.")
    for company in dossier.agenda.companies:
        with dossier.seeking(f"Statements of {short_name(company)}"):
            trailing = None if named else figure_of(dossier, "net_income", company, SeriesColumn("TTM", dossier.as_of))
            usable = trailing if trailing and trailing["value"] is not None else None
            latest[company] = usable or period_of(dossier, company, named[-1] if named else "latest")
    if not named:
        dossier.limits.append("Each company is shown for the twelve months that end nearest a date all have reached.")
    columns = {}
    for company, figure in latest.items():
        quarters = round((_end(figure) - min(map(_end, latest.values()))).days / 91)
        if quarters and not named:
            back = f"TTM-{quarters}" if label(figure).startswith("TTM") else f"FY-{round(quarters / 4)}"
            earlier = figure_of(dossier, "net_income", company, SeriesColumn(back, dossier.as_of))
            figure = figure if earlier["value"] is None else earlier
        columns[company] = SeriesColumn(label(figure), dossier.as_of or figure["as_of"])
    return columns


def _end(figure: Figure) -> date:
    return date.fromisoformat(figure["period"]["end"])


def _peers(dossier: Dossier, company: Company, history: MeasureHistory) -> None:
    own = {name: figure for name in _SCALE_FREE if (figure := history.year(name))}
    period = next((label(figure) for figure in own.values()), "")
    if not period.startswith("FY"):
        return
    request = {"company": filer(company), "names": list(own), "period": period, "as_of": dossier.as_of}
    found = dossier.call("peer_standing", request)
    rows = []
    for name, standing in found["standings"].items():
        cells = (standing["display"], standing["median"], f"{standing['percentile']:.0f}", str(standing["peers"]))
        exhibit = Exhibit(
            kind="peers",
            title=f"Peers' {lowered(own[name]['title'])}, {found['group']}, {found['period']}",
            text="value {}, median {}, percentile {}, of {} companies".format(*cells),
            source=found["source"],
            company=short_name(company),
        )
        rows.append(BriefRow(own[name]["title"], cells, (dossier.file(exhibit).id,)))
    note = f"Stored companies in {found['group']}, each in its fiscal year nearest {found['period']}."
    table = BriefTable((f"{short_name(company)} {period}", "Median", "Percentile", "Companies"), tuple(rows), (note,))
    dossier.sections.append(BriefSection("Against peers", table=table))

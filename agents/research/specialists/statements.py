"""The specialists that read financial statements: one company over the years, or several side by side."""

from collections.abc import Iterator, Sequence

from ....engine.core.actions import Action
from ....engine.core.company import Company
from ...question.measures import lowered
from ...runtime.figures import Figure, has_value, label, last_day, number
from ..contents import BriefRow, BriefSection, BriefTable, BriefTopic, Claim, Exhibit
from ..dossier import Dossier, claim, filer, links_of, listed, short_name
from ..topics import TOPICS
from .drivers import drivers
from .findings import MeasureHistory, summarise, to_watch
from .series import (
    SeriesColumn,
    columns_for,
    fetch_series,
    figure_of,
    grid_of,
    is_fiscal_year,
    is_trailing,
    period_of,
    probe,
    spoken,
)

_DAYS_IN_QUARTER = 91
# Measures that can be compared between companies of different sizes.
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
                first, *_ = found.values()
                heads = [_dated(each) if is_trailing(each) else label(each) for each in first.figures]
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
    if not columns:
        return
    for title, names in _tables(dossier):
        rows = []
        for name in names:
            found = {company: fetch_series(dossier, name, company, [column]) for company, column in columns.items()}
            if exhibits := [each for each in found.values() if each]:
                figures = [e.figures[0] if e else figure_of(dossier, name, c, columns[c]) for c, e in found.items()]
                rows.append((figures, exhibits))
                if name in (*_SCALE_FREE, "price_to_earnings", *dossier.agenda.measures):
                    dossier.summary += ranking(exhibits)
        if rows:
            first_row = zip(columns, rows[0][0], strict=True)
            heads = [f"{short_name(company)}, {_dated(figure)}" for company, figure in first_row]
            dossier.sections.append(BriefSection(title, table=grid_of(heads, rows)))


def ranking(exhibits: Sequence[Exhibit], over: str = "") -> Iterator[Claim]:
    """A claim that ranks the companies, if two or more have a value and all are in one currency."""
    valued = sorted((e for e in exhibits if has_value(e.figures[0])), key=lambda e: -number(e.figures[0]))
    if len(valued) > 1 and len({each.figures[0]["currency"] for each in valued}) == 1:
        first, *others = (f"{spoken(each.figures[0])} at {each.company}" for each in valued)
        yield claim(f"{valued[0].figures[0]['title']}{over} was {first}, against {listed(others)}.", *valued)


def _tables(dossier: Dossier) -> Iterator[tuple[str, list[str]]]:
    """Each measure once, under the first topic that has it."""
    topics = {topic.capitalize(): TOPICS[topic].table.split() for topic in dossier.agenda.topics}
    if BriefTopic.PROFITABILITY in dossier.agenda.topics and BriefTopic.CASH_FLOW not in dossier.agenda.topics:
        topics["Profitability"].append("cash_conversion")
    seen: set[str] = set()
    for title, names in (topics | {"Measures asked for": list(dossier.agenda.measures)}).items():
        yield title, [name for name in names if name not in seen]
        seen |= set(names)


def _dated(figure: Figure) -> str:
    return f"{'TTM' if is_trailing(figure) else label(figure)} to {figure['period']['end']}"


def _aligned(dossier: Dossier) -> dict[Company, SeriesColumn]:
    """The period named or else, for each company, the twelve months that end nearest a day that all have reached."""
    named, latest = dossier.agenda.periods, {}
    if len(named) > 1:
        dossier.limits.append(
            f"Companies are compared in {named[-1]} only; {Action.USE_TABLE()} shows several periods."
        )
    for company in dossier.agenda.companies:
        with dossier.seeking(f"Statements of {short_name(company)}"):
            figure = period_of(dossier, company, named[-1]) if named else probe(dossier, company, "TTM")
            latest[company] = figure if named or has_value(figure) else period_of(dossier, company, "latest")
    if not named:
        dossier.limits.append("Each company is shown for the twelve months that end nearest a date all have reached.")
    columns = {}
    for company, figure in latest.items():
        quarters_ahead = round((last_day(figure) - min(map(last_day, latest.values()))).days / _DAYS_IN_QUARTER)
        if quarters_ahead and not named:
            back = f"TTM-{quarters_ahead}" if is_trailing(figure) else f"FY-{round(quarters_ahead / 4)}"
            earlier = probe(dossier, company, back)
            figure = earlier if has_value(earlier) else figure
        columns[company] = SeriesColumn(label(figure), dossier.as_of or figure["as_of"])
    return columns


def _peers(dossier: Dossier, company: Company, history: MeasureHistory) -> None:
    own = {name: figure for name in _SCALE_FREE if (figure := history.year(name))}
    first = next(iter(own.values()), None)
    if first is None or not is_fiscal_year(first):
        return
    period = label(first)
    request = {"company": filer(company), "names": list(own), "period": period, "as_of": dossier.as_of}
    found = dossier.call("peer_standing", request)
    rows = []
    for name, standing in found["standings"].items():
        cells = (standing["display"], standing["median"], f"{standing['percentile']:.0f}", str(standing["peers"]))
        peers = [dossier.call("compute_ratio", {"name": name, "inputs": True} | each) for each in standing["companies"]]
        named = ", ".join(f"{p['company']['ticker'] or p['company']['name']} {label(p)} {p['display']}" for p in peers)
        exhibit = Exhibit(
            kind="peers",
            title=f"Peers' {lowered(own[name]['title'])}, {found['group']}, {found['period']}",
            text="value {}, median {}, percentile {}, of {} companies: {}".format(*cells, named),
            source=found["source"],
            company=short_name(company),
            links=tuple(links_of(peers)),
        )
        rows.append(BriefRow(own[name]["title"], cells, (dossier.file(exhibit).id,)))
    note = f"Stored companies in {found['group']}, each in its fiscal year nearest {found['period']}."
    table = BriefTable((f"{short_name(company)} {period}", "Median", "Percentile", "Companies"), tuple(rows), (note,))
    dossier.sections.append(BriefSection("Against peers", table=table))

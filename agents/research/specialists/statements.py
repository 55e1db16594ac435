"""The specialists that read financial statements: one company over the years, or several side by side."""

from collections.abc import Iterator, Sequence

from ....engine.core.actions import Action
from ....engine.core.company import Company
from ....engine.core.periods import LATEST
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
_COMPARED = (*_SCALE_FREE, "debt_to_ebitda", "interest_coverage", "quick_ratio", "cash_ratio", "price_to_earnings")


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
    """Side by side in the last period. If several are named, each company's first stands before it."""
    columns, named, leaders = _aligned(dossier), dossier.agenda.periods, {}
    starts = [SeriesColumn(named[0], dossier.as_of)] if len(named) > 1 else []
    places = [(company, column) for company, last in columns.items() for column in (*starts, last)]
    if len(named) > 2:
        dossier.limits.append(f"Only the first and last periods are compared; {Action.USE_TABLE()} shows them all.")
    for title, names in _tables(dossier):
        rows = []
        for name in names:
            found = {place: fetch_series(dossier, name, place[0], [place[1]]) for place in places}
            if exhibits := [each for each in found.values() if each]:
                figures = [e.figures[0] if e else figure_of(dossier, name, *place) for place, e in found.items()]
                rows.append((figures, exhibits))
                if name in (*_COMPARED, *dossier.agenda.measures):
                    last = [each for place in columns.items() if (each := found[place])]
                    first = [each for start in starts for company in columns if (each := found[company, start])]
                    dossier.summary += _side_by_side(last, first)
                    if len(last) == len(columns) and (leader := _strongest(dossier, name, last)):
                        leaders.setdefault(leader.company, []).append(leader)
        if rows:
            first_row = zip(places, rows[0][0], strict=True)
            heads = [f"{short_name(company)}, {_dated(figure)}" for (company, _), figure in first_row]
            dossier.sections.append(BriefSection(title, table=grid_of(heads, rows)))
    if leaders:
        best = "stronger" if len(columns) == 2 else "the strongest"
        leads = (f"{who} is {best} on {listed(lowered(e.title) for e in won)}" for who, won in leaders.items())
        text = f"{'; '.join(leads)}. This brief weighs no measure against another, and gives no overall verdict."
        dossier.summary.insert(0, claim(text, *(each for won in leaders.values() for each in won)))


def _side_by_side(last: Sequence[Exhibit], first: Sequence[Exhibit]) -> Iterator[Claim]:
    """One measure of all the companies, with where it started. A figure without meaning is often the telling one."""

    def told(exhibits: Sequence[Exhibit]) -> str:
        figures = ((each.company, each.figures[0]) for each in exhibits)
        return listed(
            f"{spoken(figure)} at {who}" if has_value(figure) else f"not meaningful at {who} ({figure['reason']})"
            for who, figure in figures
        )

    if len(last) > 1 and all(has_value(each.figures[0]) for each in last) and not first:
        yield from ranking(last)
    elif len(last) > 1:
        before = f" In {label(first[0].figures[0])} it was {told(first)}." if first else ""
        yield claim(f"{last[0].title} was {told(last)}.{before}", *last, *first)


def _strongest(dossier: Dossier, name: str, exhibits: Sequence[Exhibit]) -> Exhibit | None:
    """By the recipe's own `favourable`. Amounts differ with size, and a tie or a lacking figure settles nothing."""
    recipe, figures = dossier.catalogue.recipes.get(name), [each.figures[0] for each in exhibits]
    if (
        not recipe
        or not recipe.favourable
        or len(figures) < 2
        or any(f["currency"] or not has_value(f) for f in figures)
    ):
        return None
    best, second, *_ = sorted(exhibits, key=lambda each: number(each.figures[0]), reverse=recipe.favourable == "high")
    return best if best.figures[0]["display"] != second.figures[0]["display"] else None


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
    if BriefTopic.BALANCE_SHEET in dossier.agenda.topics:  # what there is to pay debt with
        topics.setdefault("Cash flow", ["free_cash_flow"])
    seen: set[str] = set()
    for title, names in (topics | {"Measures asked for": list(dossier.agenda.measures)}).items():
        yield title, [name for name in names if name not in seen]
        seen |= set(names)


def _dated(figure: Figure) -> str:
    return f"{'TTM' if is_trailing(figure) else label(figure)} to {figure['period']['end']}"


def _aligned(dossier: Dossier) -> dict[Company, SeriesColumn]:
    """The period named or else, for each company, the twelve months that end nearest a day that all have reached."""
    named, latest = dossier.agenda.periods, {}
    floating = not named or named[-1] == str(LATEST)
    for company in dossier.agenda.companies:
        with dossier.seeking(f"Statements of {short_name(company)}"):
            figure = period_of(dossier, company, named[-1]) if named else probe(dossier, company, "TTM")
            latest[company] = figure if named or has_value(figure) else period_of(dossier, company, "latest")
    if floating:
        dossier.limits.append("Each company is shown for the twelve months that end nearest a date all have reached.")
    columns = {}
    for company, figure in latest.items():
        quarters_ahead = round((last_day(figure) - min(map(last_day, latest.values()))).days / _DAYS_IN_QUARTER)
        if quarters_ahead and floating:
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

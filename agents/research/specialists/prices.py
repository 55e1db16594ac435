"""The specialists that read share prices: returns, and the risk of holding the shares."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ....engine.core.actions import Action
from ....engine.core.company import Company
from ...question.measures import lowered
from ...runtime.figures import has_value, last_day
from ..contents import USUAL_YEARS, BriefSection, Exhibit
from ..dossier import Dossier, claim, filer, listed, short_name
from .series import exhibit_of, grid_of, period_of
from .statements import ranking

MONTH, QUARTER, YEAR = 30, 91, 365
_SPANS = {MONTH: "one month", QUARTER: "three months", YEAR: "one year"}


def market(dossier: Dossier) -> None:
    _report(dossier, "Share price", [("price_return", days) for days in _SPANS])


def risk(dossier: Dossier) -> None:
    _report(dossier, "Risk of the shares", [("annualized_volatility", YEAR), ("maximum_drawdown", YEAR)])


def _report(dossier: Dossier, title: str, wanted: Sequence[tuple[str, int]]) -> None:
    """Every company is measured to one day: the last on which all have a close."""
    named = dossier.agenda.periods
    found: dict[Company, list[Exhibit]] = {}
    for company in dossier.agenda.companies:
        with dossier.seeking(f"Share prices of {short_name(company)}"):
            until = last_day(period_of(dossier, company, named[-1])) if named else dossier.today
            found[company] = _measure(dossier, company, wanted, until)
    if not found:
        return
    if len(named) > 1 or dossier.agenda.years != USUAL_YEARS:
        limit = f"Share prices are measured over a year at most; {Action.USE_TABLE()} gives each fiscal year."
        dossier.limits.append(limit)
    end = min(exhibits[0].dated or dossier.today for exhibits in found.values())
    for company, exhibits in found.items():
        if exhibits[0].dated != end:
            exhibits[:] = _measure(dossier, company, wanted, end)
        for at, exhibit in enumerate(exhibits):
            if has_value(exhibit.figures[0]):
                exhibits[at] = dossier.file(exhibit)
            else:
                dossier.lacks(f"{exhibit.title}, {exhibit.company}", exhibit.figures[0]["reason"])
    # A row for each measure: every company's figure, and the exhibits that were filed, which are those with an id.
    rows = [([e.figures[0] for e in row], [e for e in row if e.id]) for row in zip(*found.values(), strict=True)]
    rows = [(figures, filed) for figures, filed in rows if filed]
    if not rows:
        return
    dossier.limits.append("Price measures leave out dividends, unless the closes were adjusted for them.")
    heads = [f"{short_name(company)}, to {end}" for company in found]
    dossier.sections.append(BriefSection(title, table=grid_of(heads, rows)))
    filed = [exhibit for _, exhibits in rows for exhibit in exhibits]
    if len({exhibit.company for exhibit in filed}) > 1:
        dossier.summary += (each for _, exhibits in rows[-2:] for each in ranking(exhibits, f" to {end}"))
    else:
        levels = listed(f"{lowered(each.title)} was {each.figures[0]['display']}" for each in filed)
        dossier.summary.append(claim(f"For {filed[0].company} shares to {end}, {levels}.", *filed))


def _measure(dossier: Dossier, company: Company, wanted: Sequence[tuple[str, int]], by: date) -> list[Exhibit]:
    exhibits = []
    for name, days in wanted:
        request = {"company": filer(company), "name": name, "days": days, "as_of": str(by)}
        figure = dossier.call("price_measure", request | {"fallback": dossier.fallback})
        figure |= {"title": f"{figure['title']} over {_SPANS[days]}", "days": days}
        source = next((each["source"] for each in figure["inputs"]), figure["source"])
        exhibit = exhibit_of([figure], company)
        exhibits.append(replace(exhibit, kind="prices", source=source, fallback=figure["passed_over"]))
    return exhibits

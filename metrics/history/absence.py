"""When a figure on file stops counting, and what it means that there is none."""

from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.periods import Period
from ...engine.core.units import Unit
from ...engine.core.values import Value, missing, not_applicable
from ...engine.language.definitions import Kind, Metric
from ..facts.record import Grade
from ..facts.table import Amount, Dates, close
from ..remarks import FigureAbsence, FigureFault, FigureNote
from .vantage import RECAST, Vantage, newest
from .versions import Version, Versions

# Up to this size a recast elsewhere gets a note; above it, figures from before and after must not meet.
TOLERABLE_RECAST = 0.05
_MEMORY_DAYS = 3 * 366  # for this long after a line was last shown, its absence is suspect
_MATERIAL = 0.02  # of total assets
_STATEMENT_NAMES = {"income": "income statement", "balance": "balance sheet", "cashflow": "cash flow statement"}
# If one of these totals has been recast, so has its statement.
_TOTALS = {"income": ("revenue",), "balance": ("total_assets", "current_liabilities")}


def in_force(vantage: Vantage, metric: Metric, versions: Versions, dates: Dates) -> Version | None:
    """The newest version, marked if a later filing recast its statement and left this line out."""
    history, version = vantage.history, newest(versions.get(dates, ()), vantage.known, metric)
    if version is None or version.refusal or version.filing + 1 == vantage.known or metric.unit is not Unit.MONEY:
        return version
    for name in _TOTALS.get(metric.statement, ()):
        totals, total = history.versions(name).get(dates, ()), history.rulebook.rules[name].metric
        now = newest(totals, vantage.known, total)
        then = newest(totals, version.filing + 1, total) if now and now.filing > version.filing else None
        if now and then and not close(then.value, now.value, RECAST):
            note = FigureNote.PREDATES_RECAST(total=name, filed=history.when_filed(now.filing))
            if not close(then.value, now.value, TOLERABLE_RECAST):
                return replace(version, refusal=FigureFault.SUPERSEDED_BY_RECAST(cause=note))
            return replace(version, note=version.note or note)
    return version


def absent(vantage: Vantage, metric: Metric, versions: Versions, period: Period, industry: Industry) -> Value:
    """Why a metric has no figure. Only a line that the company does not have counts as omitted."""
    balance, end, statement = metric.kind is Kind.BALANCE, period.end.toordinal(), metric.statement
    if statement not in _STATEMENT_NAMES:
        statement = "balance" if balance else "income"
    shown = vantage.history.statements.get(statement, {})
    filing = min((first for dates, first in shown.items() if dates[1] == end), default=vantage.known)
    at_hand = filing < vantage.known
    if industry in metric.not_for:
        reason = FigureAbsence.NOT_REPORTED_BY_INDUSTRY(subject=metric.name, industry=industry.plural)
        return not_applicable(reason, omitted=at_hand)
    about = {"subject": metric.name, "period": period.label, "on": f" ({period.end})" if balance else ""}
    if not at_hand:
        return missing(FigureAbsence.NO_STATEMENT(**about, statement=_STATEMENT_NAMES[statement]))
    rulebook = vantage.history.rulebook
    if metric.name in rulebook.lines.sums and not rulebook.rules[metric.name].candidates:
        # No tag can give it, so its absence from the tags says nothing.
        return missing(FigureAbsence.NEEDS_PRINTED_STATEMENT(**about, statement=_STATEMENT_NAMES[statement]))
    if metric.statement == "balance" and (amount := _merged_away(vantage, versions, filing, end)):
        return missing(FigureAbsence.LINE_NO_LONGER_SHOWN(**about, amount=amount))
    if nearest := _nearest(vantage, metric, end):
        return missing(FigureAbsence.NOT_REPORTED_BUT_NEAREST(**about, nearest=nearest), omitted=True)
    return missing(FigureAbsence.NOT_REPORTED(**about), omitted=True)


def _nearest(vantage: Vantage, metric: Metric, end: int) -> str | None:
    """The first of the metric's stand-ins that has a figure up to this day."""
    for name in metric.nearest:
        other = vantage.history.rulebook.rules[name].metric
        for dates, versions in vantage.history.versions(name).items():
            if dates[1] == end and (version := newest(versions, vantage.known, other)) and not version.refusal:
                return name
    return None


def _merged_away(vantage: Vantage, versions: Versions, filing: int, end: int) -> Amount | None:
    """The last year-end balance of a material line that was merged into another, and so has not fallen to zero.

    The sign is that a later report repeats that year-end's balance sheet without the line.
    """
    annual = [
        (dates, version)
        for dates, found in versions.items()
        if end - _MEMORY_DAYS < dates[1] < end
        for version in found
        if version.filing <= filing and not version.interim
    ]
    if not annual:
        return None
    dates, last = max(annual, key=lambda pair: (pair[0], pair[1].filing))
    assets = reversed(vantage.history.versions("total_assets").get(dates, ()))
    repeat = next((total for total in assets if total.filing <= filing and total.grade == Grade.WHOLE), None)
    if repeat is None or any(repeat.filing <= version.filing <= filing for version in versions[dates]):
        return None
    return last.value if abs(last.value) > _MATERIAL * repeat.value else None

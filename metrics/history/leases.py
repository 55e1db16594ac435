"""Keeps finance leases in the debt of a quarter whose report, unlike the annual one, does not tag them."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.core.display import display
from ...engine.core.periods import Period
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, OriginCode, Value
from ...engine.language.definitions import Metric
from ..facts.calendar import YEAR_DAYS
from ..facts.debt_checks import DEBT_METRICS
from ..facts.table import Dates, close
from ..remarks import FigureFault, FigureNote
from .vantage import Vantage, newest
from .versions import Version

_TOTAL, _LEASES = "total_debt", "finance_lease_liabilities"
_SAME_LEASES = 0.02  # the share by which the gap between two readings of a year-end may differ from its leases
_MATERIAL = 0.02  # of the debt; smaller leases get a note, so that the figure still ties to the balance sheet


class _YearEnd(NamedTuple):
    """A year-end that the quarter's own lines give without its finance leases."""

    dates: Dates
    without: int  # the filing that reads so
    leases: Version
    is_material: bool


def with_leases(vantage: Vantage, metric: Metric, period: Period, version: Version) -> Value | None:
    """A quarter's debt, if a year-end shows that its lines leave out the finance leases and nothing else."""
    if metric.name not in DEBT_METRICS or not version.interim or (version.refusal and not _is_gap(version.refusal)):
        return None
    history, dates = vantage.history, (0, period.end.toordinal())
    if (year_end := next(_year_ends(vantage, dates, version.filing), None)) is None:
        return None
    annual = _in_force(vantage, metric.name, year_end.dates)
    without = _in_filing(vantage, metric.name, year_end.dates, year_end.without)
    if not (annual and without and annual.value > without.value):
        return None
    whole, part = (vantage.figure(metric, year_end.dates, each) for each in (annual, without))
    leases = vantage.figure(history.rulebook.rules[_LEASES].metric, year_end.dates, year_end.leases)
    if (gap := EXACT.subtract(whole.value, part.value)) != leases.value:  # only the part due within a year, or later
        concepts = tuple(concept for concept in whole.concepts if concept not in part.concepts)
        leases = replace(leases, value=gap, concepts=concepts, derivation=None, parts=())
    figure = vantage.figure(metric, dates, version)
    said = vantage.notes(metric, dates, version)
    notes = tuple(note.about(name, period.label) for note, name in said.items() if not _is_gap(note.get("cause")))
    about = {"amount": display(gap, metric.unit, leases.currency), "day": leases.end}
    if not year_end.is_material:
        note = FigureNote.DEBT_WITHOUT_LEASES(**about).about(metric.name, period.label)
        return Value(figure.value, figure.currency, figure, (*notes, note))
    figure = replace(
        figure,
        value=EXACT.add(figure.value, gap),
        concepts=figure.concepts + leases.concepts,
        derivation=f"the debt lines, plus finance leases at {leases.end}",
        parts=(figure, leases),
        origin_code=OriginCode.DERIVED_FROM_PERIODS,
        label=None,
    )
    assumption = FigureNote.LEASES_AS_AT_YEAR_END(**about).about(metric.name, period.label)
    return Value(figure.value, figure.currency, figure, notes, (assumption,))


def _year_ends(vantage: Vantage, dates: Dates, filing: int) -> Iterator[_YearEnd]:
    """The last one, as the quarterly report repeats it; then the next, if its own report had only the same lines."""
    own = _in_filing(vantage, _TOTAL, dates, filing)
    if own is None or _in_filing(vantage, _LEASES, dates, filing):
        return
    totals = vantage.history.versions(_TOTAL)
    for other in sorted(other for other in totals if 0 < abs(other[1] - dates[1]) < YEAR_DAYS.start):
        without = _in_filing(vantage, _TOTAL, other, filing) if other < dates else totals[other][0]
        if without is None or (other > dates and (without.interim or without.layer.origin != own.layer.origin)):
            continue
        annual, leases = _in_force(vantage, _TOTAL, other), _in_force(vantage, _LEASES, other)
        if annual and leases and leases.value and close(annual.value - without.value, leases.value, _SAME_LEASES):
            yield _YearEnd(other, without.filing, leases, leases.value > _MATERIAL * annual.value)


def _in_force(vantage: Vantage, name: str, dates: Dates) -> Version | None:
    history = vantage.history
    version = newest(history.versions(name).get(dates, ()), vantage.known, history.rulebook.rules[name].metric)
    return version if version and not version.refusal else None


def _in_filing(vantage: Vantage, name: str, dates: Dates, filing: int) -> Version | None:
    return next((each for each in vantage.history.versions(name).get(dates, ()) if each.filing == filing), None)


def _is_gap(fault: Remark | None) -> bool:
    """Whether the fault is just that the quarterly report reads the year-end otherwise than the annual one."""
    return fault is not None and fault.is_a(FigureFault.DEBT_UNLIKE_ANNUAL)

"""Keeps finance leases in a company's debt exactly once, from one report to the next.

A quarterly report tags less than an annual one. It may not tag the leases, or not the total which shows that the debt
lines hold them already. It repeats the last year-end, though, and the gap between the two readings tells which.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.display import display
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, Input, OriginCode
from ...engine.language.definitions import Metric
from ..facts.calendar import YEAR_DAYS
from ..facts.record import DEBT_METRICS
from ..facts.table import Dates, close
from ..remarks import FigureFault, FigureNote
from .history import History
from .vantage import Vantage
from .versions import Version

_TOTAL, _LEASES = "total_debt", "finance_lease_liabilities"
_SAME_LEASES = 0.02  # the share by which the gap between two readings of a year-end may differ from its leases
_MATERIAL = 0.02  # of the debt; smaller leases get a note, so that the figure still ties to the balance sheet


class Aligned(Struct, frozen=True):
    """A debt figure on the annual report's definition, with what is to be said of it."""

    figure: Input
    note: Remark | None = None
    assumption: Remark | None = None


class _YearEnd(Struct, frozen=True):
    """A year-end that the quarter's own lines give without its finance leases."""

    dates: Dates
    without: int  # the filing that reads so
    leases: Version
    is_material: bool


def may_be_aligned(history: History, name: str) -> bool:
    """Whether it is the debt of a company that has ever reported finance leases."""
    return name in DEBT_METRICS and _LEASES in history.record.findings


def aligned(vantage: Vantage, metric: Metric, dates: Dates, version: Version) -> Aligned | None:
    """None unless it is a quarter's debt, and something shows that it treats leases otherwise than the year-end."""
    if not may_be_aligned(vantage.history, metric.name) or version.printed or not version.interim:
        return None
    if version.refusal and not is_gap(version.refusal):
        return None
    if leases := _in_filing(vantage, _LEASES, dates, version.filing):
        return _counted_twice(vantage, metric, dates, version, leases)
    return _left_out(vantage, metric, dates, version)


def is_gap(fault: Remark | None) -> bool:
    """Whether the fault is just that the quarterly report reads the year-end otherwise than the annual one."""
    return fault is not None and fault.is_a(FigureFault.DEBT_UNLIKE_ANNUAL)


def _left_out(vantage: Vantage, metric: Metric, dates: Dates, version: Version) -> Aligned | None:
    """Adds the year-end's leases, if the lines leave out those and nothing else."""
    if (year_end := next(_year_ends(vantage, dates, version.filing), None)) is None:
        return None
    annual = _in_force(vantage, metric.name, year_end.dates)
    without = _in_filing(vantage, metric.name, year_end.dates, year_end.without)
    if not (annual and without and annual.value > without.value):
        return None
    whole, part = (vantage.figure(metric, year_end.dates, each) for each in (annual, without))
    leases = _lease_figure(vantage, year_end.dates, year_end.leases)
    if (gap := EXACT.subtract(whole.value, part.value)) != leases.value:  # only the part due within a year, or later
        concepts = tuple(concept for concept in whole.concepts if concept not in part.concepts)
        leases = replace(leases, value=gap, concepts=concepts, derivation=None, parts=())
    figure, about = vantage.figure(metric, dates, version), _cited(metric, leases)
    if not year_end.is_material:
        return Aligned(figure, FigureNote.DEBT_WITHOUT_LEASES(**about))
    figure = replace(
        figure,
        value=EXACT.add(figure.value, gap),
        concepts=figure.concepts + leases.concepts,
        derivation=f"the debt lines, plus finance leases at {leases.end}",
        parts=(figure, leases),
        origin_code=OriginCode.DERIVED_FROM_PERIODS,
        label=None,
    )
    return Aligned(figure, assumption=FigureNote.LEASES_AS_AT_YEAR_END(**about))


def _year_ends(vantage: Vantage, dates: Dates, filing: int) -> Iterator[_YearEnd]:
    """The last one, as the quarterly report repeats it; then the next, if its own report had only the same lines."""
    if (own := _in_filing(vantage, _TOTAL, dates, filing)) is None:
        return
    totals = vantage.history.versions(_TOTAL)
    for other in _within(vantage, dates, YEAR_DAYS.start):
        without = _in_filing(vantage, _TOTAL, other, filing) if other < dates else totals[other][0]
        if without is None or (other > dates and (without.interim or without.layer.origin != own.layer.origin)):
            continue
        annual, leases = _in_force(vantage, _TOTAL, other), _in_force(vantage, _LEASES, other)
        if annual and leases and leases.value and close(annual.value - without.value, leases.value, _SAME_LEASES):
            yield _YearEnd(other, without.filing, leases, leases.value > _MATERIAL * annual.value)


def _counted_twice(vantage: Vantage, metric: Metric, dates: Dates, version: Version, own: Version) -> Aligned | None:
    """Takes off the leases that were added to the lines, if the same sum overstates the year-end by its leases."""
    for other in _within(vantage, dates, YEAR_DAYS.start):
        repeat, leases = (_in_filing(vantage, name, other, version.filing) for name in (metric.name, _LEASES))
        annual = _in_force(vantage, metric.name, other)
        if not (repeat and leases and annual) or annual.interim or not _adds_leases(vantage, version, annual):
            continue
        if leases.value and close(repeat.value - annual.value, leases.value, _SAME_LEASES):
            origin, added = version.layer.origin, _lease_concepts(vantage)
            terms = tuple(term for term in origin.terms if term.name not in added)
            layer = replace(version.layer, origin=replace(origin, terms=terms))
            lines = vantage.figure(metric, dates, replace(version, value=version.value - own.value, layer=layer))
            return Aligned(lines, FigureNote.DEBT_HOLDS_LEASES(**_cited(metric, _lease_figure(vantage, dates, own))))
    return None


def beside_leases(vantage: Vantage, metric: Metric, dates: Dates, version: Version) -> Aligned | None:
    """Notes that a year-end has no leases beside one that has. A year is too long to assume that they stood still."""
    if metric.name != _TOTAL or version.interim or version.printed:
        return None
    if _in_filing(vantage, _LEASES, dates, version.filing):
        return None
    for other in (dates, *_within(vantage, dates, YEAR_DAYS.stop)):
        for debt in vantage.history.versions(_TOTAL)[other]:
            leases = _in_filing(vantage, _LEASES, other, debt.filing) if debt.filing < vantage.known else None
            is_material = leases and not debt.interim and leases.value > _MATERIAL * debt.value
            if leases and is_material and _adds_leases(vantage, debt, version):
                cited = _cited(metric, _lease_figure(vantage, other, leases))
                return Aligned(vantage.figure(metric, dates, version), FigureNote.DEBT_TAGS_NO_LEASES(**cited))
    return None


def _adds_leases(vantage: Vantage, more: Version, fewer: Version) -> bool:
    """Whether one sum has finance leases on top of its lines, and the other has those lines without them."""
    leases = _lease_concepts(vantage)
    longer, shorter = set(more.layer.origin.names), set(fewer.layer.origin.names)
    return bool(longer & leases) and shorter.isdisjoint(leases) and set() < longer - leases <= shorter


def _lease_concepts(vantage: Vantage) -> set[str]:
    concepts = vantage.history.rulebook.debt
    return {*concepts.leases, *concepts.current_leases, *concepts.noncurrent_leases}


def _within(vantage: Vantage, dates: Dates, days: int) -> list[Dates]:
    """The other days with a debt figure that are less far away than this, the earliest first."""
    totals, end = vantage.history.timeline(_TOTAL), dates[1]
    near = totals.ending(end - days + 1, end + days - 1)
    return [other for other in near if other[1] != end and totals.versions.get(other)]


def _in_force(vantage: Vantage, name: str, dates: Dates) -> Version | None:
    version = vantage.history.timeline(name).newest(dates, vantage.known)
    return version if version and not version.refusal else None


def _in_filing(vantage: Vantage, name: str, dates: Dates, filing: int) -> Version | None:
    return next((each for each in vantage.history.versions(name).get(dates, ()) if each.filing == filing), None)


def _lease_figure(vantage: Vantage, dates: Dates, leases: Version) -> Input:
    return vantage.figure(vantage.history.rulebook.rules[_LEASES].metric, dates, leases)


def _cited(metric: Metric, leases: Input) -> dict[str, object]:
    return {"amount": display(leases.value, metric.unit, leases.currency), "day": leases.end}

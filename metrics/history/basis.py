"""Puts the periods that one answer sets against each other on one basis.

A report recasts only the periods that it prints, so the newest versions of two periods may describe different
businesses. The answer then steps back to the last filing at which they did not. If there is none, it says so.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import pairwise
from math import inf
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.budget import check
from ...engine.core.ledger import Leaf, Wanted
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.core.values import Value, missing
from ..facts.calendar import YEAR_DAYS
from ..facts.table import close
from ..remarks import BasisRemark
from .absence import TOLERABLE_RECAST
from .gist import Gist
from .quarters import recasts, unreflected
from .timeline import RECAST, Recast
from .vantage import Vantage

_CENT = 0.0101  # two amounts a share, each rounded to the cent, may be this far apart
_MEMORY = 400  # days before a period in which a recast may bear on it

Gists: TypeAlias = Mapping[Wanted, Gist]
# Gives the way to read a figure with only so many filings in.
ReaderAt: TypeAlias = Callable[[int], Callable[[Leaf, Period], Gist]]


class _Sourced(Struct, frozen=True, gc=False):
    filing: int  # the last to print it
    period: Period
    number: Decimal | int
    is_balance: bool


class _Break(Struct, frozen=True):
    """Two figures of one line, of which the stale one was last printed before a change that the other reflects."""

    leaf: Leaf
    stale: _Sourced
    other: _Sourced
    changed_in: int  # a filing
    size: float
    before: int  # with only so many filings in, the change had not been made


def on_one_basis(vantage: Vantage, at: ReaderAt, found: Gists, compared: Collection[Wanted]) -> Gists:
    """The figures at the newest vantage that has them on one basis. Else the stale ones get a note, or are refused.

    They were `found` one by one, and come back as that very mapping if no recast lies between them.
    """
    breaks = left = list(_breaks(vantage, at, found))
    while left:
        check()
        last = max(left, key=lambda each: each.before)
        then = vantage.back_to(last.before)
        read = at(then.known)
        earlier = {each: read(*each) for each in found}
        if any(earlier[each].number is None and found[each].number is not None for each in found):
            break
        if not (left := list(_breaks(then, at, earlier))):
            return {each: _noting(gist, partial(_stepped_back, vantage, last)) for each, gist in earlier.items()}
    for each in breaks:
        stale, note = (each.leaf, each.stale.period), partial(_bases_differ, vantage, each)
        if stale in compared and _is_another_business(vantage, each):
            found = {**found, stale: Gist.of(missing(BasisRemark.PERIODS_NOT_COMPARABLE(cause=note())))}
        else:
            found = {**found, stale: _noting(found[stale], note)}
    return found


def is_recast_between(vantage: Vantage, at: ReaderAt, leaf: Leaf, *pair: tuple[Period, Gist]) -> bool:
    """Whether `on_one_basis` would change anything of these two figures."""
    figures = [
        _Sourced(gist.filing, period, gist.number, gist.is_balance)
        for period, gist in pair
        if gist.filing is not None and gist.number is not None
    ]
    if len(figures) < 2 or figures[0].filing == figures[1].filing:
        return False
    stale, other = figures if figures[0].filing < figures[1].filing else reversed(figures)
    return _break(vantage, at, leaf, stale, [other]) is not None


def _breaks(vantage: Vantage, at: ReaderAt, found: Gists) -> Iterator[_Break]:
    if len({gist.filing for gist in found.values()}) == 1:
        return
    lines: dict[Leaf, list[_Sourced]] = {}
    for (leaf, period), gist in found.items():
        if gist.filing is not None and gist.number is not None:
            lines.setdefault(leaf, []).append(_Sourced(gist.filing, period, gist.number, gist.is_balance))
    for leaf, figures in lines.items():
        check()
        figures.sort(key=lambda each: (each.filing, each.period.end))
        filings = list(dict.fromkeys(each.filing for each in figures))
        for earlier, later in pairwise(filings):
            stale = [each for each in figures if each.filing == earlier][-1]
            others = [each for each in figures if each.filing == later]
            if between := _break(vantage, at, leaf, stale, others):
                yield between


def _break(vantage: Vantage, at: ReaderAt, leaf: Leaf, stale: _Sourced, others: list[_Sourced]) -> _Break | None:
    """The others' own versions tell, if they were on file beside the stale one. If not, those of like periods do."""
    known = stale.filing + 1
    last_day = vantage.history.last_days[known] if leaf.tool == "metric" else inf
    ended = (other for other in others if other.period.end.toordinal() <= last_day)
    on_file = [(other, then) for other in ended if (then := at(known)(leaf, other.period).number) is not None]
    for other, then in on_file:
        old, new = float(then), float(other.number)
        if not close(old, new, RECAST) and (leaf.unit is not Unit.MONEY_PER_SHARE or abs(old - new) > _CENT):
            size = abs(old - new) / max(abs(old), abs(new), abs(float(stale.number)))
            return _Break(leaf, stale, other, other.filing, size, known)
    if on_file or leaf.tool != "metric":
        return None
    size, recast = _largest_recast(vantage, leaf.name, stale, others[0].filing, abs(float(stale.number)))
    if recast is None or size <= RECAST:
        return None
    return _Break(leaf, stale, others[0], recast.new.filing, size, recast.new.filing)


def _largest_recast(
    vantage: Vantage, name: str, stale: _Sourced, latest: int, scale: float = 0
) -> tuple[float, Recast | None]:
    """Of those since the stale figure's filing. Each is measured at the like period that is nearest to that figure.

    `scale` is the least amount to measure against, or a small change to a profit near zero would count as large.
    """
    line, end = vantage.history.timeline(name), stale.period.end.toordinal()
    known = recasts(vantage, line, since=end - _MEMORY)
    if not known:
        return 0, None
    yearly, nearest = stale.period.span in (Span.YEAR, Span.TTM), dict[int, Recast]()
    for recast in sorted(unreflected(known, stale.filing, latest), key=lambda each: -abs(each.dates[1] - end)):
        if line.is_balance or yearly == (recast.dates[1] - recast.dates[0] + 1 in YEAR_DAYS):
            nearest[recast.new.filing] = recast
    sized = ((each.change / max(each.change / each.size, scale), each) for each in nearest.values())
    return max(sized, key=lambda pair: pair[0], default=(0, None))


def _is_another_business(vantage: Vantage, found: _Break) -> bool:
    """Whether a flow moved far, and revenue with it, as when a business is discontinued."""
    if found.size <= TOLERABLE_RECAST or found.stale.is_balance:
        return False
    size, _ = _largest_recast(vantage, "revenue", found.stale, found.other.filing)
    return size > TOLERABLE_RECAST


def _stepped_back(vantage: Vantage, found: _Break) -> Remark:
    history, filing = vantage.history, found.before - 1
    return BasisRemark.STEPPED_BACK(
        form=history.filings[filing].form, filed=history.when_filed(filing, "filed"), **_about(found)
    )


def _bases_differ(vantage: Vantage, found: _Break) -> Remark:
    return BasisRemark.BASES_DIFFER(
        filed=vantage.history.when_filed(found.changed_in), size=found.size, **_about(found)
    )


def _about(found: _Break) -> dict[str, object]:
    return {"subject": found.leaf, "period": found.stale.period.label, "other": found.other.period.label}


def _noting(gist: Gist, note: Callable[[], Remark]) -> Gist:
    def in_full() -> Value:
        value = gist.in_full()
        return replace(value, notes=(note(), *value.notes))

    return replace(gist, in_full=in_full)

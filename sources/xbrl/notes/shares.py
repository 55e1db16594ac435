"""Common shares outstanding, by class and in all."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec import Struct

from ....engine.core.remarks import Remark
from ....metrics.rules.rulebook import Names, Rulebook
from ..filing import Fact, XbrlFiling
from ..items import Item, item_of
from ..names import local_name
from ..remarks import InFiling, span

# How far the balance sheet's count may be from the cover's. It allows for buy-backs and offerings in the weeks before
# filing, and catches a filer that tagged its shares issued as shares outstanding.
MAX_DRIFT = Decimal("1.15")
# Classes are added up only if they earn about the same a share, as those that differ only in their dividend do.
MAX_EARNINGS_GAP = Decimal("1.25")
_CLASSES_TOLERANCE = Decimal("0.01")  # classes are shown beside a tagged total only if they add up to it this closely

_CLASS_AXES = ("StatementClassOfStockAxis", "ClassesOfShareCapitalAxis", "ClassesOfOrdinarySharesAxis")
_NOT_A_CLASS = re.compile(r"Equivalent|Treasury|Prefer|Warrant|Deposit[ao]ry|Total|ClassA?.?And", re.IGNORECASE)


class Shares(Struct, frozen=True):
    """The date of the count is that of its facts: a cover's is some weeks after the period."""

    classes: tuple[Item, ...] = ()
    total: Item | None = None
    note: Remark | None = None
    reason: Remark | None = None  # Why there is no total.


def shares_outstanding(rulebook: Rulebook, filing: XbrlFiling, end: date) -> Shares:
    """From the balance sheet; for the filing's own period, from the cover if that is absent or far from it."""
    groups, on_cover = rulebook.groups, rulebook.concepts_in("cover_shares_outstanding")
    stated = [f for concept in on_cover for f in filing.facts.get(concept, ()) if f.value and end == filing.period_end]
    latest = max((fact.end for fact in stated), default=None)
    earnings = _earnings_by_class(filing, groups.class_earnings, end)
    cover = _counted(filing, (fact for fact in stated if fact.end == latest), earnings)
    sheet = _counted(filing, (f for name in groups.class_shares for f in filing.numbers(name, None, end)), earnings)
    if sheet is None:
        if cover is None:
            return Shares(reason=InFiling.SHARE_COUNT_NOT_TAGGED(when=span(None, end)))
        return Shares(cover.classes, cover.total, InFiling.SHARES_FROM_COVER(day=latest), cover.reason)
    if cover and cover.reason:
        return Shares(sheet.classes or cover.classes, reason=cover.reason)
    if cover and cover.total and sheet.total and _ratio([cover.total.value, sheet.total.value]) > MAX_DRIFT:
        note = InFiling.COVER_SHARES_PREFERRED(day=latest, when=span(None, end), tagged=f"{sheet.total.value:,f}")
        return Shares(cover.classes, cover.total, note)
    return sheet


def _counted(filing: XbrlFiling, facts: Iterable[Fact], earnings: list[Decimal]) -> Shares | None:
    whole, by_class = None, {}
    for fact in facts:
        # The statement of equity repeats a count in its column for common stock.
        dimensions = [pair for pair in fact.dimensions if local_name(pair[1]) != "CommonStockMember"]
        if not dimensions and fact.value:
            whole = fact if whole is None or not fact.dimensions else whole
        elif len(dimensions) == 1 and _is_class(*dimensions[0]):
            by_class.setdefault(dimensions[0][1], fact)
    classes = tuple(item_of(filing.label(name), fact) for name, fact in by_class.items())
    if len(classes) > 1 and _ratio(earnings) > MAX_EARNINGS_GAP:
        return Shares(classes, reason=InFiling.SHARE_CLASSES_UNEQUAL())
    if whole is None:
        return Shares(classes, item_of("Shares outstanding", *by_class.values())) if classes else None
    total = item_of("Shares outstanding", whole)
    in_classes = sum(item.value for item in classes)
    return Shares(classes if abs(in_classes - total.value) <= total.value * _CLASSES_TOLERANCE else (), total)


def _is_class(axis: str, member: str) -> bool:
    return local_name(axis) in _CLASS_AXES and not _NOT_A_CLASS.search(local_name(member))


def _earnings_by_class(filing: XbrlFiling, concepts: Names, end: date) -> list[Decimal]:
    """Basic earnings per share of each common class, over the longest period to this date."""
    facts = [
        fact
        for concept in concepts
        for fact in filing.facts.get(concept, ())
        if fact.end == end and len(fact.dimensions) == 1 and local_name(fact.dimensions[0][0]) in _CLASS_AXES
        if not re.search("Prefer|Deposit[ao]ry", fact.dimensions[0][1])
    ]
    first = min(facts, key=lambda fact: fact.start or end, default=None)
    return [f.value for f in facts if f.value and first and (f.start, f.unit) == (first.start, first.unit)]


def _ratio(values: list[Decimal]) -> Decimal:
    """Of the largest to the smallest."""
    sizes = [abs(value) for value in values if value]
    return max(sizes) / min(sizes) if sizes else Decimal(1)

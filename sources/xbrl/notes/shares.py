"""Common shares outstanding, by class and in all."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.remarks import Remark
from ....metrics.rules.rulebook import Rulebook
from ..filing import Fact, XbrlFiling
from ..items import Item, item_of
from ..names import local_name
from ..remarks import InFiling, span
from .classes import ByClass, ShareClasses, by_class, class_label, converted

# How far the balance sheet's count may be from the cover's. It allows for buy-backs and offerings in the weeks before
# filing, and catches a filer that tagged its shares issued as shares outstanding.
MAX_DRIFT = Decimal("1.15")
_CLASSES_TOLERANCE = Decimal("0.01")  # classes are shown beside a tagged total only if they add up to it this closely

_COMMON, _TOTAL = "CommonStockMember", "Shares outstanding"


class Shares(Struct, frozen=True):
    """The date of the count is that of its facts: a cover's is some weeks after the period."""

    classes: tuple[Item, ...] = ()
    total: Item | None = None
    note: Remark | None = None
    reason: Remark | None = None  # Why there is no total.
    conversion: Remark | None = None  # How unequal classes were added up.


def shares_outstanding(rulebook: Rulebook, filing: XbrlFiling, end: date, ticker: str | None = None) -> Shares:
    """From the balance sheet; for the filing's own period, from the cover if that is absent or far from it.

    Classes that earn different amounts a share are counted as shares of the `ticker`.
    """
    groups, on_cover = rulebook.groups, rulebook.concepts_in("cover_shares_outstanding")
    stated = [f for concept in on_cover for f in filing.facts.get(concept, ()) if f.value and end == filing.period_end]
    latest = max((fact.end for fact in stated), default=None)
    classes = ShareClasses(filing, groups.class_earnings, end, ticker)
    cover = _counted(filing, (fact for fact in stated if fact.end == latest), classes)
    sheet = _counted(filing, (f for name in groups.class_shares for f in filing.numbers(name, None, end)), classes)
    if sheet is None:
        if cover is None:
            return Shares(reason=InFiling.SHARE_COUNT_NOT_TAGGED(when=span(None, end)))
        return replace(cover, note=InFiling.SHARES_FROM_COVER(day=latest))
    if cover and cover.reason:
        return Shares(sheet.classes or cover.classes, reason=cover.reason)
    if cover and cover.total and sheet.total and _ratio([cover.total.value, sheet.total.value]) > MAX_DRIFT:
        note = InFiling.COVER_SHARES_PREFERRED(day=latest, when=span(None, end), tagged=f"{sheet.total.value:,f}")
        return replace(cover, note=note)
    return sheet


def _counted(filing: XbrlFiling, facts: Iterable[Fact], known: ShareClasses) -> Shares | None:
    facts = list(facts)
    # A count of equivalent shares restates the classes, and is not one of them.
    counts = by_class(fact for fact in facts if not any("Equivalent" in member for _, member in fact.dimensions))
    wholes = (f for f in facts if f.value and all(local_name(member) == _COMMON for _, member in f.dimensions))
    whole = min(wholes, key=lambda fact: len(fact.dimensions), default=None)
    if common := counts.get(_COMMON):
        # Plain common stock is either all the classes together, or one class beside the lettered ones.
        if _adds_up((fact for fact in counts.values() if fact is not common), common) or len(counts) == 1:
            del counts[_COMMON]
        elif whole and whole.dimensions:
            whole = None
    classes = tuple(item_of(class_label(filing, fact), fact) for fact in counts.values())
    if len(classes) > 1 and not known.are_alike:
        return _as_quoted(filing, classes, counts, known)
    if whole is None:
        return Shares(classes, item_of(_TOTAL, *counts.values())) if classes else None
    return Shares(classes if _adds_up(counts.values(), whole) else (), item_of(_TOTAL, whole))


def _as_quoted(filing: XbrlFiling, classes: tuple[Item, ...], counts: ByClass, known: ShareClasses) -> Shares:
    counts = {name: fact for name, fact in counts.items() if fact.value}
    quoted = known.quoted(counts)
    if quoted is None or (rates := known.rates(counts, quoted)) is None:
        return Shares(classes, reason=InFiling.SHARE_CLASSES_UNEQUAL())
    others = (f"{class_label(filing, counts[name])} at {float(rates[name]):,.5g}" for name in counts if name != quoted)
    conversion = InFiling.SHARES_AS_CONVERTED(quoted=class_label(filing, counts[quoted]), rates=", ".join(others))
    return Shares(classes, converted(_TOTAL, counts, rates), conversion=conversion)


def _adds_up(classes: Iterable[Fact], whole: Fact) -> bool:
    total = whole.value or 0
    return abs(sum(fact.value or 0 for fact in classes) - total) <= total * _CLASSES_TOLERANCE


def _ratio(values: list[Decimal]) -> Decimal:
    """Of the largest to the smallest."""
    sizes = [abs(value) for value in values if value]
    return max(sizes) / min(sizes) if sizes else Decimal(1)

"""Figures that a filing gives only for each class of common shares, restated for the class that is quoted.

A class that converts into four quoted shares earns four times as much a share, so EPS by class gives the rates.
"""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import combinations

from ..filing import Fact, XbrlFiling
from ..items import Item
from ..names import local_name

_AXES = ("StatementClassOfStockAxis", "ClassesOfShareCapitalAxis", "ClassesOfOrdinarySharesAxis")
_NOT_A_CLASS = re.compile(r"Treasury|Prefer|Warrant|Deposit[ao]ry|Participating|Total|Class\w{0,2}And", re.IGNORECASE)
_LETTER = re.compile(r"(?:Class|Series)([A-Z]\d?)(?![a-z])")

# Classes count one for one if they earn within this multiple of each other, as those that differ only in dividend do.
_ALIKE = Decimal("1.25")
_HALF_CENT = Decimal("0.005")  # how far EPS is rounded
_LEAST_EPS = Decimal("0.25")  # below this, rounding leaves a rate unknown by over 2%
_EXPLAINS_INCOME = Decimal("0.03")  # participating securities take a little of it
_MOST_CLASSES = 6

ByClass = dict[str, Fact]  # by the class's letter, or else its member's name


def by_class(facts: Iterable[Fact]) -> ByClass:
    """The first fact of each class. Members are told by their letter, since one class may go by several."""
    found: ByClass = {}
    for fact in facts:
        # The statement of equity repeats a count in its column for common stock.
        pairs = [(a, m) for a, m in fact.dimensions if local_name(m) != "CommonStockMember" or local_name(a) in _AXES]
        if len(pairs) == 1 and local_name(pairs[0][0]) in _AXES:
            member = local_name(pairs[0][1])
            if not _NOT_A_CLASS.search(member):
                found.setdefault(letter[1] if (letter := _LETTER.search(member)) else member, fact)
    return found


def class_label(filing: XbrlFiling, fact: Fact) -> str:
    return filing.label(next(member for axis, member in fact.dimensions if local_name(axis) in _AXES))


class ShareClasses:
    """The classes of one filing at one date, seen from the `ticker`."""

    def __init__(self, filing: XbrlFiling, eps_concepts: Iterable[str], end: date, ticker: str | None) -> None:
        self._filing, self._ticker = filing, _bare(ticker or "")
        self._suffix = (ticker or "").partition("-")[2]
        facts = [fact for name in eps_concepts for fact in filing.facts.get(name, ()) if fact.end == end and fact.value]
        longest = min(facts, key=lambda fact: fact.start or end, default=None)
        same = (fact for fact in facts if longest and (fact.start, fact.unit) == (longest.start, longest.unit))
        self._eps = {name: abs(fact.value) for name, fact in by_class(same).items() if fact.value}

    @property
    def are_alike(self) -> bool:
        return not self._eps or max(self._eps.values()) <= _ALIKE * min(self._eps.values())

    def quoted(self, names: Iterable[str]) -> str | None:
        """Of these classes, the ticker's. Covers name it since 2019; before that, the most numerous one is taken."""
        names, facts = list(names), self._filing.facts
        symbols = (fact for fact in facts.get("dei:TradingSymbol", ()) if _bare(fact.text or "") == self._ticker)
        counts = by_class(facts.get("dei:EntityCommonStockSharesOutstanding", ()))
        likeliest = (*by_class(symbols), self._suffix, *sorted(counts, key=lambda name: -(counts[name].value or 0)))
        return next((name for name in likeliest if name in names), names[0] if len(names) == 1 else None)

    def rates(self, names: Iterable[str], quoted: str) -> dict[str, Decimal] | None:
        """How many quoted shares one share of each class stands for, if that can be told."""
        if self.are_alike:
            return dict.fromkeys(names, Decimal(1))
        if not self._eps.keys() >= {*names, quoted} or min(self._eps.values()) < _LEAST_EPS:
            return None
        return {name: _rate(self._eps[name], self._eps[quoted]) for name in names}

    def average_count(self, counts: ByClass, eps: ByClass, income: Decimal) -> Item | None:
        """The count that the quoted class's EPS divides the income by.

        One class's count may already hold others as converted, so the classes are chosen that explain the income.
        """
        quoted = self.quoted(eps.keys() & counts.keys())
        if quoted is None or len(counts) > _MOST_CLASSES or not (rates := self.rates(counts.keys(), quoted)):
            return None
        per_share, others = eps[quoted].value or Decimal(0), sorted(counts.keys() - {quoted})
        choices = ((quoted, *some) for size in range(len(others) + 1) for some in combinations(others, size))
        items = (converted("Average shares", {name: counts[name] for name in names}, rates) for names in choices)
        best = min(items, key=lambda item: abs(item.value * per_share - income))
        slack = _EXPLAINS_INCOME * abs(income) + _HALF_CENT * best.value
        return best if abs(per_share) >= _LEAST_EPS and abs(best.value * per_share - income) <= slack else None


def converted(label: str, counts: ByClass, rates: dict[str, Decimal]) -> Item:
    total = sum((fact.value or 0) * rates[name] for name, fact in counts.items())
    return Item(label, Decimal(round(total)), tuple(counts.values()))


def _rate(eps: Decimal, quoted_eps: Decimal) -> Decimal:
    """A rate that is a whole number, or the inverse of one, to within the rounding of EPS is taken for that."""
    large, small = max(eps, quoted_eps), min(eps, quoted_eps)
    multiple = large / small
    rounder = (round(multiple, places) for places in (-2, -1, 0))
    multiple = next((whole for whole in rounder if abs(whole * small - large) <= _HALF_CENT * (whole + 1)), multiple)
    return multiple if eps >= quoted_eps else 1 / multiple


def _bare(ticker: str) -> str:
    return re.sub(r"\W", "", ticker).upper()

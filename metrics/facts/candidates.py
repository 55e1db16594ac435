"""Chooses among a metric's candidates where one filing gives several, with different values, for one period."""

from collections.abc import Callable, Collection, Sequence
from itertools import product
from math import prod
from typing import TypeAlias

from msgspec import Struct

from ...engine.core.remarks import Remark
from ..remarks import FigureNote
from ..rules.rulebook import Identity, Rule, Sum
from .resolved import DIFFERS
from .table import Amount, Series, close

_TIES = 0.0005  # statements are rounded, so an identity holds within this share of its largest term
# The best-ranked concept is taken for a note figure when it is less than this share of another candidate.
_DWARFED = 0.6
_NEAR = 0.15  # a fallback is tried only if no other candidate comes this near to what the metric should be


Candidate: TypeAlias = tuple[Sum, Series]  # a way to find a metric, and what it gives


class Choice(Struct):
    rank: int
    doubt: Remark | None = None


Options = Callable[[str], list[Series]]  # the series that another metric's values may come from


class Contest:
    """One metric's candidates, and the identities that may choose among them.

    Cohen & Steers, FY2020 (0001284812-21-000150), gives two share counts for 2019, and the average tells them apart.
    Astrana Health, FY2024 (0000950170-25-039122), gives shares issued net of treasury, so only a fallback is near.
    Fortive, FY2024 (0001659166-25-000024), tags its interest twice, once with the wrong sign.
    General Mills, FY2021 (0001193125-21-204830), has its best concept for revenue on a note's figure, which is dwarfed.
    Best Buy, FY2025 (0000764478-25-000007), has a total for depreciation, and a larger fallback that must not beat it.
    """

    def __init__(
        self, rule: Rule, found: Sequence[Candidate], identities: Sequence[Identity], options: Options
    ) -> None:
        self._rule, self._ways = rule, [way for way, _ in found]
        self._roles = [way.role for way in self._ways]
        self._offers = [(rank, offered) for rank, (_, offered) in enumerate(found)]
        if "challenger" in self._roles:
            self._offers.sort(key=lambda offer: self._roles[offer[0]] == "challenger")
        tests = (_Test(identity, rule.metric.name, options) for identity in identities)
        self._tests = [test for test in tests if test.columns]

    def choose(self, column: int, near: Amount | None) -> Choice | None:
        """The candidate nearest to `near`, if that is known; else one that most identities confirm, by the rule."""
        ranks: dict[Amount, int] = {}  # each value on offer, with the best candidate that gives it
        for rank, offered in self._offers:
            if column in offered:
                ranks.setdefault(offered[column], rank)
        if self._rule.never_negative and min(ranks) < 0:
            ranks = {value: rank for value, rank in ranks.items() if value >= 0 or -value not in ranks}
        if near is None:
            return self._best_supported(ranks, column)
        rivals = [v for v, rank in ranks.items() if self._roles[rank] != "fallback" and close(v, near, _NEAR)]
        return Choice(ranks[min(rivals or ranks, key=lambda value: abs(value - near))])

    def _best_supported(self, ranks: dict[Amount, int], column: int) -> Choice | None:
        roles, first = self._roles, next(iter(ranks))
        # A fallback is computed from other lines, so the identities that it satisfies prove nothing.
        support = {value: 0 for value, rank in ranks.items() if value == first or roles[rank] != "fallback"}
        if len(support) > 1 or roles[ranks[first]] == "challenger":
            for test in self._tests:
                for value in test.confirmed(support, column) if column in test.columns else ():
                    support[value] += 1
        if most := max(support.values()):
            leaders = contenders = [value for value, votes in support.items() if votes == most]
        else:
            contenders = [value for value, rank in ranks.items() if roles[rank] != "challenger"]
            leaders = [value for value in contenders if value in support]
        if not leaders:
            return None
        if self._rule.choose == "first" or len(contenders) == 1:
            return Choice(ranks[leaders[0]])
        best = max(leaders) if self._rule.choose == "largest" else leaders[0]
        largest = max(contenders, key=abs)
        if abs(best) < _DWARFED * abs(largest):
            best = largest
        # A total is not in doubt for being larger than its parts, or for dwarfing a note figure.
        rival = first if abs(first) >= _DWARFED * abs(best) and best != first else max(leaders, key=abs)
        if most or close(best, rival, DIFFERS):
            return Choice(ranks[best])
        doubt = FigureNote.CANDIDATES_UNSETTLED(amount=rival, candidate=self._ways[ranks[rival]])
        return Choice(ranks[best], doubt)


class _Test:
    """An identity, solved for one of its metrics."""

    def __init__(self, identity: Identity, name: str, options: Options) -> None:
        self._is_product = identity.relation == "*"
        self._sign = next((term.sign for term in identity.terms if term.name == name), -1)
        others = [(term, options(term.name)) for term in identity.terms if term.name != name]
        self._others = [(term.sign, offers) for term, offers in others if offers]
        needed = [set[int]().union(*offers) for term, offers in others if not term.optional]
        self.columns = set[int].intersection(*needed)  # those that have the other metrics

    def confirmed(self, values: Collection[Amount], column: int) -> set[Amount]:
        """Those of `values` with which the identity holds, for some choice among the other metrics' candidates."""
        others: list[list[Amount]] = []
        confirmed: set[Amount] = set()
        for sign, offers in self._others:
            if possible := [sign * series[column] for series in offers if column in series]:
                others.append(possible)
        for amounts in set(product(*others)):
            if self._is_product:
                implied, slack = prod(amounts), DIFFERS * abs(prod(amounts))
            else:
                implied, slack = -self._sign * sum(amounts), _TIES * max(map(abs, amounts))
            if within := [value for value in values if abs(value - implied) <= slack]:
                confirmed.add(min(within, key=lambda value: abs(value - implied)))
        return confirmed

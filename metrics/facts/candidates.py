"""Chooses among a metric's candidates where one filing gives several, with different values, for one period."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ...engine.core.remarks import Remark
from ..remarks import FigureNote
from ..rules.rulebook import Identity, Rule, Sum
from .resolved import DIFFERS
from .table import Amount, Series, close

_TIES = 0.0005  # statements are rounded, so an identity holds within this share of its largest term
# The best-ranked concept is taken for a note figure when it is less than this share of another candidate.
_DWARFED = 0.6
_NEAR = 0.15  # a fallback is tried only if no other candidate comes this near to what the metric should be


class Candidate(NamedTuple):
    way: Sum
    values: Series


class Choice(NamedTuple):
    rank: int
    doubt: Remark | None = None


Options = Callable[[str], Collection[Amount]]  # the values that another metric may have in the same column


def choose(
    rule: Rule,
    found: Sequence[Candidate],
    column: int,
    tests: Sequence[Identity],
    options: Options,
    near: Amount | None,
) -> Choice | None:
    """The candidate nearest to `near`, if that is known; else one that most of the `tests` confirm, by the rule.

    Cohen & Steers, FY2020 (0001284812-21-000150), gives two share counts for 2019, and the average tells them apart.
    Astrana Health, FY2024 (0000950170-25-039122), gives shares issued net of treasury, so only a fallback is near.
    Fortive, FY2024 (0001659166-25-000024), tags its interest twice, once with the wrong sign.
    General Mills, FY2021 (0001193125-21-204830), has its best concept for revenue on a note's figure, which is dwarfed.
    Best Buy, FY2025 (0000764478-25-000007), has a total for depreciation, and a larger fallback that must not beat it.
    """
    ranks: dict[Amount, int] = {}  # each value on offer, with the best candidate that gives it
    for rank, (_, offered) in sorted(enumerate(found), key=lambda item: item[1].way.role == "challenger"):
        if column in offered:
            ranks.setdefault(offered[column], rank)
    if rule.never_negative:
        ranks = {value: rank for value, rank in ranks.items() if value >= 0 or -value not in ranks}
    roles = {value: found[rank].way.role for value, rank in ranks.items()}
    if near is not None:
        rivals = [value for value in ranks if roles[value] != "fallback" and close(value, near, _NEAR)]
        return Choice(ranks[min(rivals or ranks, key=lambda value: abs(value - near))])
    first = next(iter(ranks))
    # A fallback is computed from other lines, so the identities that it satisfies prove nothing.
    support = {value: 0 for value in ranks if value == first or roles[value] != "fallback"}
    if len(support) > 1 or roles[first] == "challenger":
        for identity in tests:
            for value in set(_confirmed(identity, rule.metric.name, list(support), options)):
                support[value] += 1
    most = max(support.values())
    leaders = [value for value, votes in support.items() if votes == most and (most or roles[value] != "challenger")]
    if not leaders:
        return None
    if rule.choose == "first":
        return Choice(ranks[leaders[0]])
    best = max(leaders) if rule.choose == "largest" else leaders[0]
    contenders = leaders if most else [value for value in ranks if roles[value] != "challenger"]
    largest = max(contenders, key=abs)
    if abs(best) < _DWARFED * abs(largest):
        best = largest
    # A total is not in doubt for being larger than its parts, or for dwarfing a note figure.
    rival = first if abs(first) >= _DWARFED * abs(best) and best != first else max(leaders, key=abs)
    if most or close(best, rival, DIFFERS):
        return Choice(ranks[best])
    return Choice(ranks[best], FigureNote.CANDIDATES_UNSETTLED(amount=rival, candidate=found[ranks[rival]].way))


def _confirmed(identity: Identity, name: str, values: list[Amount], options: Options) -> Iterator[Amount]:
    """Those of `values` with which the identity holds, for some choice among the other metrics' candidates."""
    others: list[list[Amount]] = []
    own_sign = -1
    terms = [(identity.total, -1, False), *((term.name, term.sign, term.optional) for term in identity.parts)]
    for other, sign, optional in terms:
        if other == name:
            own_sign = sign
        elif possible := options(other):
            others.append([sign * value for value in possible])
        elif not optional:
            return
    for amounts in product(*others):
        if identity.relation == "*":
            implied, slack = prod(amounts), DIFFERS * abs(prod(amounts))
        else:
            implied, slack = -own_sign * sum(amounts), _TIES * max(map(abs, amounts))
        nearest = min(values, key=lambda value: abs(value - implied))
        if abs(nearest - implied) <= slack:
            yield nearest

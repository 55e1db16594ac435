"""Choosing, among the members on one axis, a set in which nothing is counted twice.

Filers put subtotals, their parts and whole second tables on one axis, and often declare no hierarchy. Sums reveal
them, but among many members some sum fits by chance. So a sum must also hold in the filing's other periods, and is
believed only if chance is unlikely to explain it.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, combinations, islice
from math import prod
from typing import NamedTuple

from ..filing import Fact

MAX_COMBINATIONS = 5_000
MAX_CHANCE = 0.01
FEW_MEMBERS = 10  # Among so few, neighbours that add up exactly need no other evidence.
_BRIDGES_TRIED = 64  # sets of adjustments to try with the members as they are
_BRIDGES_SEARCHED = 4  # the first of those, with which subsets of the members are tried too

FactPeriod = tuple[date | None, date]


class MemberAmount(NamedTuple):
    """One member's number in the period asked for, and in every period of the filing."""

    member: str
    value: Decimal
    step: Decimal  # What the number was rounded to.
    history: Mapping[FactPeriod, Decimal]
    facts: tuple[Fact, ...]


class Partition(NamedTuple):
    parts: list[MemberAmount]
    adjustments: list[MemberAmount]  # The reconciling items that take the parts to the total.
    reconciles: bool


def amount_of(member: str, fact: Fact, history: Mapping[FactPeriod, Decimal]) -> MemberAmount:
    step = Decimal(0) if fact.decimals is None else Decimal(1).scaleb(-fact.decimals)
    return MemberAmount(member, fact.value or Decimal(0), step, history, (fact,))


def added(member: str, amounts: Sequence[MemberAmount]) -> MemberAmount:
    shared = [period for period in amounts[0].history if all(period in amount.history for amount in amounts)]
    history = {period: sum((amount.history[period] for amount in amounts), Decimal(0)) for period in shared}
    facts = tuple(fact for amount in amounts for fact in amount.facts)
    return MemberAmount(member, total_of(amounts), sum((amount.step for amount in amounts), Decimal(0)), history, facts)


def total_of(amounts: Sequence[MemberAmount]) -> Decimal:
    return sum((amount.value for amount in amounts), Decimal(0))


def partition(
    members: Sequence[MemberAmount],
    total: MemberAmount | None,
    adjustments: Sequence[MemberAmount],
    ancestors: Mapping[str, set[str]],
) -> Partition:
    """The finest set that adds up to the total; failing that, the members not known to overlap."""
    if total and _adds_up(members, total):
        return Partition(list(members), [], True)
    leaves = _without_subtotals(members)
    names = {leaf.member for leaf in leaves}
    outermost = [leaf for leaf in leaves if not ancestors.get(leaf.member, set()) & names]
    if total is None:
        return Partition(outermost, [], False)
    bridges = [(), *islice(_subsets([item for item in adjustments if item.value]), _BRIDGES_TRIED)]
    for parts in (members, leaves, outermost):
        for bridge in bridges:
            if _adds_up([*parts, *bridge], total):
                return Partition(list(parts), list(bridge), True)
    searched = bridges[:_BRIDGES_SEARCHED]
    fits = [(parts, bridge) for bridge in searched for parts in _sums(leaves, total, len(members), bridge)]
    if not fits:
        return Partition(outermost, [], False)
    parts, bridge = max(fits, key=lambda fit: len(fit[0]))
    return Partition(list(parts), list(bridge), True)


def _without_subtotals(members: Sequence[MemberAmount]) -> list[MemberAmount]:
    """Drops each member that is a sum of others. Small ones go first, which leaves a larger one's parts adjacent."""
    leaves = list(members)
    for candidate in sorted(members, key=lambda amount: abs(amount.value)):
        others = [leaf for leaf in leaves if leaf is not candidate and leaf.value]
        if all(other.value > 0 for other in others):
            others = [other for other in others if other.value < candidate.value]
        if candidate.value and any(len(parts) > 1 for parts in _sums(others, candidate, len(members))):
            leaves.remove(candidate)
    return leaves


def _sums(
    pool: Sequence[MemberAmount], target: MemberAmount, on_axis: int, extra: Sequence[MemberAmount] = ()
) -> Iterator[Sequence[MemberAmount]]:
    """Sets from the pool that add up to the target: neighbours in the document first, and then any others."""
    wanted = target.value - total_of(extra)
    base_slack = target.step + sum(amount.step for amount in extra)
    least_chance = _chance([(Decimal(0), abs(value)) for value in target.history.values()], target.step)
    only_grows = all(amount.value >= 0 for amount in pool)
    runs = len(pool) * (len(pool) + 1) // 2
    for first in range(len(pool)):
        running, slack = Decimal(0), base_slack
        for last in range(first, len(pool)):
            running, slack = running + pool[last].value, slack + pool[last].step
            if only_grows and running > wanted + slack:
                break
            tries = 0 if running == wanted and on_axis <= FEW_MEMBERS else runs
            if abs(running - wanted) <= slack and tries * least_chance <= MAX_CHANCE:
                run = pool[first : last + 1]
                if _is_believable([*run, *extra], target, tries):
                    yield run
    for tries, subset in enumerate(islice(_subsets(pool), MAX_COMBINATIONS), runs):
        if tries * least_chance > MAX_CHANCE:
            return
        if _is_believable([*subset, *extra], target, tries):
            yield subset


def _subsets(pool: Sequence[MemberAmount]) -> Iterator[tuple[MemberAmount, ...]]:
    """The likeliest sizes first: all, all but one, one, all but two, two, and so on."""
    sizes = sorted(range(1, len(pool) + 1), key=lambda size: (min(size, len(pool) - size), -size))
    return chain.from_iterable(combinations(pool, size) for size in sizes)


def _adds_up(parts: Sequence[MemberAmount], target: MemberAmount) -> bool:
    return bool(parts) and abs(total_of(parts) - target.value) <= _rounding(parts, target)


def _rounding(parts: Sequence[MemberAmount], target: MemberAmount) -> Decimal:
    return (target.step + sum(part.step for part in parts)) / 2


def _is_believable(parts: Sequence[MemberAmount], target: MemberAmount, tries: int) -> bool:
    """Whether the parts add up in every period, more closely than luck would allow in this many tries."""
    if not _adds_up(parts, target):
        return False
    sums = added("", parts).history
    misses = [(abs(sums[period] - value), abs(value)) for period, value in target.history.items() if period in sums]
    if any(miss > _rounding(parts, target) for miss, _ in misses):
        return False
    return tries * _chance(misses, target.step) <= MAX_CHANCE


def _chance(misses: list[tuple[Decimal, Decimal]], step: Decimal) -> float:
    """How likely an unrelated sum is to land this close, given each period's miss and the size of its target."""
    return prod(min(1.0, float((2 * miss + step) / size)) for miss, size in misses if size)

"""Tells which of an income statement's tags are its non-operating lines, and which belong to the notes.

The test is a walk from gross profit, or from revenue less total costs, down to pre-tax income.
"""

from collections.abc import Collection
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ....rules.evidence import IncomeLines
from ...table import Amount, close
from ..ties import Amounts, Tagged, tie

# As shares of revenue: an amount that does not matter, and the most that lines without a standard tag may come to.
_SMALL, _UNTAGGED = 0.002, 0.02
_UNTAGGED_OF_INCOME = 0.05  # where margins are thin, this share of operating income is the limit
_ABOUT = 0.25  # of the interest
_NEARLY_EXPLAINED = 0.02  # of operating income
_SAME_SUBTOTAL = 0.002  # lines are rounded one by one


class Bridge(NamedTuple):
    nonoperating: Amounts
    untagged: Amount = 0  # what the lines leave unexplained; a gain is positive
    operating: tuple[Amount, ...] = ()  # the other lines of a walk that arrives
    interest_capitalised: bool = False

    def passes_through(self, subtotal: Amount, pretax: Amount) -> bool:
        """Whether the lines, in some order, have this subtotal on their way down to pre-tax income."""
        lines = (*self.nonoperating.values(), *self.operating)
        below = (some for size in range(len(lines) + 1) for some in combinations(lines, size))
        return any(close(pretax - sum(some), subtotal, _SAME_SUBTOTAL) for some in below)


class IncomeColumn:
    def __init__(self, tagged: Tagged, lines: IncomeLines, number: int, revenue: Amount, pretax: Amount) -> None:
        self.lines, self.revenue, self.pretax = lines, revenue, pretax
        self.amount, self.amounts = partial(tagged.amount, column=number), partial(tagged.amounts, column=number)
        self.interests = [{name: amount} for name, amount in self.amounts(lines.interest).items()]
        self.catch_alls = self.amounts(lines.nonoperating_total | lines.other)
        costs = self.amount("total_costs_and_expenses")
        self.gross_profit, self.after_costs = self.amount("gross_profit"), revenue - costs if costs else None

    def exact(self) -> Bridge | None:
        """The non-operating lines of a walk that arrives. Any interest must be one of them, or be accounted for."""
        bears_interest = self.interests or (self.amount("interest_paid") or 0) > _SMALL * self.revenue
        for start, interest in product((self.gross_profit, self.after_costs), [*self.interests, {}]):
            if start is None or (walk := self._walk(start, interest)) is None:
                continue
            found = {name: amount for name, amount in walk.items() if name not in self.lines.operating}
            operating = tuple(amount for name, amount in walk.items() if name not in found)
            if (
                interest
                or not bears_interest
                or found.keys() & self.lines.net_interest.keys()
                or (len(found) == 1 and found.keys() <= self.catch_alls.keys())
            ):
                return Bridge(interest | found, 0, operating)
            among_costs = start is self.after_costs and self.interests
            if among_costs and all(abs(amount) < _SMALL * self.revenue for amount in self.catch_alls.values()):
                return Bridge(self.interests[0] | found, 0, operating)
        return None

    def _walk(self, start: Amount, interest: Amounts) -> Amounts | None:
        tagged = self.amounts(self.lines.operating | self.lines.nonoperating)
        lines = {name: amount for name, amount in tagged.items() if amount not in interest.values()}
        return tie(self.pretax - start - _sum(interest), lines)

    def as_before(self, layout: Collection[str]) -> Bridge | None:
        """By the lines with which another of the company's statements added up.

        If that was the total of all non-operating lines, any cost without a tag is above it, whatever its size.
        """
        signs = self.lines.interest | self.lines.nonoperating
        found = self.amounts({name: signs[name] for name in layout})
        bridge = self._unconfirmed(found) if found and len(found) == len(layout) else None
        is_total = found.keys() == self.lines.nonoperating_total.keys()
        return bridge if bridge and (self._near(bridge) or (is_total and bridge.untagged < 0)) else None

    def likeliest(self) -> Bridge | None:
        """By the usual lines, if they leave too little unexplained to matter much on either side of the subtotal."""
        bridge = self._unconfirmed(self._usual_lines()) if self.interests else None
        return bridge if bridge and self._near(bridge) else None

    def with_amortization(self) -> Bridge | None:
        """By the usual lines and one for amortisation, if that closes the gap. It is as often inside other costs."""
        amortization = self.amount("amortization")
        if not (amortization and self.interests and self.gross_profit and self.amount("sga")):
            return None
        bridge = self._unconfirmed(self._usual_lines())
        income = self.pretax - _sum(bridge.nonoperating) if bridge else 0
        if bridge and abs(bridge.untagged + amortization) <= _NEARLY_EXPLAINED * abs(income):
            return Bridge(bridge.nonoperating, bridge.untagged + amortization)
        return None

    def without_interest(self) -> Bridge | None:
        """A builder that capitalises all its interest in inventory has no line for it, whatever a note calls it.

        Century Communities, FY2023 (0001576940-24-000005), gives 58.1 million of interest, and capitalised 56.8.
        """
        capitalised = _sum(self.amounts(self.lines.capitalised_in_inventory))
        if not capitalised:
            return None
        borne = max(abs(self.amount(name) or 0) for name in (*self.lines.interest, "interest_paid"))
        if borne > (1 + _ABOUT) * capitalised or capitalised < _SMALL * self.revenue:
            return None
        other = self.amounts(self.lines.nonoperating_total) or self.amounts(self.lines.other)
        return Bridge(other, interest_capitalised=True)

    def _usual_lines(self) -> Amounts:
        """A tagged total holds the interest if interest and the other lines come to about that total."""
        interest, associates = dict(self.interests[0]), {}
        if "interest_expense" in interest:
            interest |= list(self.amounts(self.lines.usual_interest_income).items())[:1]
        if self.amount("income_continuing_operations") == self.pretax - (self.amount("income_tax") or 0):
            associates = self.amounts({"equity_method_income": 1})  # they are not below the tax line
        total, other = self.amounts(self.lines.nonoperating_total), self.amounts(self.lines.other)
        rest, slack = _sum(total) - _sum(interest | other), _ABOUT * abs(_sum(self.interests[0]))
        if total and min(abs(rest), abs(rest - _sum(associates))) <= slack:
            return total if abs(rest - _sum(associates)) < abs(rest) else total | associates
        return interest | associates | (total or other or self.amounts(self.lines.usual_without_other))

    def _unconfirmed(self, nonoperating: Amounts) -> Bridge | None:
        from_below = self.pretax - _sum(nonoperating)
        if self.gross_profit is not None and (overheads := self.amount("sga")):
            if from_below == self.gross_profit - overheads:  # which then hold the other usual costs
                return Bridge(nonoperating)
            from_the_top = [self.gross_profit + _sum(self.amounts(self.lines.usual_costs))]
        elif self.after_costs is not None:  # which may or may not hold interest
            from_the_top = [self.after_costs - _sum(interest) for interest in ({}, *self.interests[:1])]
        else:
            return None
        return Bridge(nonoperating, min((from_below - profit for profit in from_the_top), key=abs))

    def _near(self, bridge: Bridge) -> bool:
        income = self.pretax - _sum(bridge.nonoperating)
        return abs(bridge.untagged) <= min(_UNTAGGED * self.revenue, _UNTAGGED_OF_INCOME * abs(income))


def _sum(amounts: Amounts) -> Amount:
    return sum(amounts.values())

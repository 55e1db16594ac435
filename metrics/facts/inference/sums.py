"""Adds up the metrics that may take several lines, from tags alone.

A tag may be a line of the statement, a part of one, or a figure in a note. The lines are those that add up to the
statement's total. The rules are under `sums` in evidence.yaml.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ...rules.evidence import Lines, SumRule, is_concept
from ...rules.rulebook import Rulebook, SignedName
from ..resolved import DIFFERS, Resolved
from ..table import Amount, FactTable, Origin, close
from .depreciation import pass_over_totals_in_notes
from .remarks import SumNote
from .ties import Amounts, Tagged, tie

_MEMORY_DAYS = 3 * 366  # for this long, a statement is taken to keep the lines that it last had
_MATERIAL_LINE = 0.02  # of the figure
_SAME_SPENDING = 0.2  # a note gives what was accrued, and the statement what was paid
_UPKEEP = 0.5  # of depreciation; spending of this size is the capex, whatever else was bought
_SECOND_LINE = 2  # a part that is this many times its supposed total is a line beside it
_NOT_INVESTMENTS = ("cash", "receivables", "inventory")
_MAY_HOLD_INVESTMENTS = ("other_current_assets", "prepaid_expenses")
_SLIVER = 0.1  # of the room for receivables
_SAME_FLOW = 0.03  # a net flow, and the gross ones that a note rounds
_NET = "ProceedsFromRepayments"  # only a concept for a net flow can be the total of others


class _Layout(NamedTuple):
    """What a statement that added up showed."""

    end: int
    lines: tuple[str, ...]
    tagged: frozenset[str]  # the lines, and the tags that turned out not to be lines


def add_up_lines(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """A user who names a metric's concepts means just those."""
    for name, rule in rulebook.evidence.sums.items():
        if rulebook.rules[name].by_lines:
            _Adder(table, resolved, rulebook, name, rule).add_up()
    if rulebook.rules["short_term_investments"].by_lines:
        _drop_cash_equivalents(table, resolved, rulebook.groups.cash_with_investments)
    if rulebook.rules["receivables"].by_lines:
        _take_sole_receivables(table, resolved, rulebook.groups.other_receivables)
    if rulebook.rules["depreciation_amortization"].by_lines:
        _pass_over_accumulated_depreciation(table, resolved, rulebook)
        pass_over_totals_in_notes(table, resolved, rulebook.groups)
        _add_fleet_depreciation(table, resolved, rulebook)
    if rulebook.rules["net_short_term_borrowing"].by_lines:
        _count_once(table, resolved, "net_short_term_borrowing")


class _Adder:
    """Warrior Met Coal, FY2024 (0001691303-25-000010), has a line for mine development beside that for equipment.

    EQT, FY2016 (0000033213-17-000003), has a larger figure in a note, which holds its acquisitions.
    """

    def __init__(self, table: FactTable, resolved: Resolved, rulebook: Rulebook, name: str, rule: SumRule) -> None:
        self.tagged, self.resolved, self.name, self.rule = Tagged(table, resolved), resolved, name, rule
        self.total = rulebook.evidence.totals[rule.within]
        self.own = self.tagged.in_use(dict.fromkeys(rule.concepts, 1))

    @cached_property
    def lines(self) -> Lines:
        """Its own, and the other lines of the total."""
        others = {line: sign for line, sign in self.total.lines.items() if line != self.name}
        return self.tagged.in_use(dict.fromkeys(self.rule.concepts, self.rule.sign) | others)

    def add_up(self) -> None:
        """Oldest filing first, so that no figure depends on a later one."""
        columns, layout = self.resolved.columns, None
        numbers = self.resolved.of(self.total.total).keys() & {n for line in self.own for n in self.tagged.series(line)}
        for number in sorted(numbers, key=lambda number: (columns[number].filing, columns[number].end)):
            own = {line: amount for line, amount in self.tagged.amounts(self.own, number).items() if amount > 0}
            found = self.resolved.layer_of(self.name, number)
            chosen = found.origin.concepts if found else ()
            if own.keys() == set(chosen) and len(own) == 1:
                continue  # there is nothing to choose from, as in most filings
            lines = self._own_lines(self._tie(number), own)
            if lines and (own.keys() & chosen <= set(lines) or not set(lines).isdisjoint(self.rule.wholes)):
                layout = _Layout(columns[number].end, lines, frozenset(own))
                self._put(number, own, lines)
            elif layout and columns[number].end - layout.end < _MEMORY_DAYS and own.keys() == layout.tagged:
                self._put(number, own, layout.lines)
            elif chosen and own.keys() >= set(chosen):
                self._add_second_lines(number, own, chosen)

    def _own_lines(self, tied: Amounts, own: Amounts) -> tuple[str, ...]:
        """A balance's parts add up as well as their total does, and one of them may have a concept of no fixed place.

        A10 Networks, FY2023 (0001580808-24-000049), gives its marketable securities again as debt and as other.
        """
        lines = tuple(line for line in tied if line in own)
        beside = {amount for line, amount in tied.items() if is_concept(line) and line not in own}
        rests = {whole: own[whole] - sum(own[line] for line in lines) for whole in self.rule.wholes if whole in own}
        wholes = (whole for whole, rest in rests.items() if lines and self.rule.sign > 0 and rest in beside)
        return next(((whole,) for whole in wholes), lines)

    def _tie(self, number: int) -> Amounts:
        total, needed = self.tagged.amount(self.total.total, number), self.tagged.amounts(self.total.needs, number)
        if total is None or len(needed) < len(self.total.needs):
            return {}
        lines = self.tagged.amounts(self.lines, number)
        found = tie(total - sum(needed.values()), lines) or {}
        # A metric, unlike a bare tag, is known to be on the statement. Lines that add up without it do so by chance.
        return found if all(name in found for name in lines if not is_concept(name)) else {}

    def _add_second_lines(self, number: int, own: Amounts, chosen: tuple[str, ...]) -> None:
        """PACCAR, FY2024 (0000950170-25-023145), buys trucks to lease on a line of their own, and a note has both."""
        amount = sum(own[line] for line in chosen)
        seconds = (line for line in self.rule.second_lines if line not in chosen)
        if more := [line for line in seconds if own.get(line, 0) > _MATERIAL_LINE * amount]:
            rest = amount - sum(own[line] for line in more)
            wholes = (line for line in self.rule.wholes if line not in chosen)
            first = [line for line in wholes if line in own and close(own[line], rest, _SAME_SPENDING)]
            self._put(number, own, (*(first[:1] or chosen), *more), is_guess=True)

    def _put(self, number: int, own: Amounts, lines: Iterable[str], *, is_guess: bool = False) -> None:
        parts = {line: own[line] for line in lines}
        certain = {line: amount for line, amount in parts.items() if line not in self.rule.last_resorts}
        if certain and sum(certain.values()) >= _UPKEEP * self.resolved.of("depreciation_amortization").get(number, 0):
            parts = certain
        if (amount := sum(parts.values())) != self.resolved.of(self.name).get(number):
            note = SumNote.ADDS_SECOND_LINES() if is_guess and len(parts) > 1 else None
            self.resolved.replace(self.name, number, amount, Origin(tuple(map(SignedName, parts))), note)
        else:
            self.resolved.notes.get(self.name, {}).pop(number, None)  # the choice among rivals is settled


def _drop_cash_equivalents(table: FactTable, resolved: Resolved, with_investments: Iterable[str]) -> None:
    """Investments are inside cash if the total of both is no more than cash, or current assets have no room for them.

    Target, FY2018 (0000027419-19-000006), tags the cash equivalents in its note on cash as short-term investments.
    """
    name, cash = "short_term_investments", resolved.of("cash")
    for number, amount in list(resolved.of(name).items()):
        if 0 < amount <= cash.get(number, 0) and (room := _room(resolved, number)) is not None:
            is_all = any(table.series.get(concept, {}).get(number) == cash[number] for concept in with_investments)
            others = sum(resolved.of(line).get(number, 0) for line in _MAY_HOLD_INVESTMENTS) if is_all else 0
            if room >= 0 and amount > room - others + DIFFERS * resolved.of("current_assets")[number]:
                resolved.drop(name, number)


def _take_sole_receivables(table: FactTable, resolved: Resolved, others: Iterable[str]) -> None:
    """Receivables that are tagged as "other" are the customers' where current assets have no room for another line.

    Texas Pacific Land, FY2023 (0001811074-24-000015), has 129 million of them, and 8 million of other current assets.
    """
    name = "receivables"
    for concept in others:
        amounts = table.series.get(concept, {})
        for number in (amounts.keys() & resolved.of("cash").keys()) - resolved.of(name).keys():
            taken = sum(resolved.of(line).get(number, 0) for line in ("short_term_investments", *_MAY_HOLD_INVESTMENTS))
            room = (_room(resolved, number) or 0) - taken
            if 0 < (1 - _SLIVER) * room <= amounts[number] <= room:
                resolved.replace(name, number, amounts[number], Origin.tagged(concept), SumNote.SOLE_RECEIVABLES())


def _room(resolved: Resolved, number: int) -> Amount | None:
    """The current assets that could be investments."""
    total = resolved.of("current_assets").get(number)
    return total and total - sum(resolved.of(line).get(number, 0) for line in _NOT_INVESTMENTS)


def _pass_over_accumulated_depreciation(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """A charge that equals gross less net property is what has accumulated, so a smaller total is taken instead.

    BK Technologies, FY2023 (0001654954-24-003098), tags that balance as its "other" depreciation for the year.
    """
    name, gross, net = "depreciation_amortization", resolved.by_closing("ppe_gross"), resolved.by_closing("ppe_net")
    totals = {concept: table.series.get(concept, {}) for concept in rulebook.groups.depreciation_totals}
    for number, amount in list(resolved.of(name).items()):
        closing = resolved.columns[number].closing
        if closing in gross and closing in net and amount == gross[closing] - net[closing]:
            smaller = (concept for concept, series in totals.items() if 0 < series.get(number, 0) < amount)
            if total := next(smaller, None):
                resolved.replace(name, number, totals[total][number], Origin((SignedName(total),)))


def _add_fleet_depreciation(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """A rental company prints its fleet's depreciation among its direct costs, and tags the rest as if it were all."""
    name, fleets = "depreciation_amortization", rulebook.groups.fleet_depreciation
    totals = [concept for concept in rulebook.rules[name].metric.concepts if concept not in fleets]
    for fleet in fleets:
        for number, amount in table.series.get(fleet, {}).items():
            tagged = {
                concept: table.series[concept][number] for concept in totals if number in table.series.get(concept, ())
            }
            rest = max(tagged, key=tagged.__getitem__, default=None)
            if rest and 0 < _SECOND_LINE * tagged[rest] < amount and resolved.of(name).get(number, 0) <= amount:
                origin = Origin((SignedName(fleet), SignedName(rest)))
                resolved.replace(name, number, amount + tagged[rest], origin, SumNote.ADDS_SECOND_LINES())


def _count_once(table: FactTable, resolved: Resolved, name: str) -> None:
    """Leaves out the terms of a sum that add up to another of its terms.

    Apple, FY2024 (0000320193-24-000123), tags its commercial paper, and again by maturity in a note.
    """
    for layer in [layer for layer in resolved.layers.get(name, ()) if len(layer.origin.terms) > 1]:
        for number in list(layer.values):
            terms = {term: term.sign * table.series[term.name][number] for term in layer.origin.terms}
            terms = {term: amount for term, amount in terms.items() if amount}
            if repeated := _repeated(terms, 0) or _repeated(terms, _SAME_FLOW):
                kept = tuple(term for term in terms if term not in repeated)
                resolved.replace(name, number, sum(terms[term] for term in kept), Origin(kept))


def _repeated(terms: dict[SignedName, Amount], tolerance: float) -> set[SignedName]:
    repeated: set[SignedName] = set()
    for total in (term for term in terms if _NET in term.name):
        others = [term for term in terms if term != total]
        # One other term repeats it only if the two are equal, and then the first of them stays.
        sizes = range(2 if tolerance or total in repeated else 1, len(others) + 1)
        for parts in (parts for size in sizes for parts in combinations(others, size)):
            if close(sum(terms[part] for part in parts), terms[total], tolerance):
                repeated.update(parts)
    return repeated if len(repeated) < len(terms) else set()

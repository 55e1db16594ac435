"""Proves lines zero from tags alone. That a tag is absent proves nothing: the company may use a concept of its own.

The proof is a total whose other lines add up to it, so that no room is left. The rules are in evidence.yaml.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import repeat

from ....engine.language.definitions import Kind
from ...rules.evidence import EvidenceRules, Lines, TotalRule, ZeroRule
from ...rules.rulebook import Rulebook
from ..record import Proofs
from ..resolved import Resolved
from ..table import Amount, Column, FactTable
from .ties import Amounts, Tagged, tie

# Yearly interest up to this share of liabilities may be fees. At any usual rate, more than that is paid on debt.
_FEES = 0.004
# Flows cannot show that no old debt is outstanding, and convertibles bear little interest (HubSpot, 2023: 0.2%).
_FEES_BY_FLOWS = 0.0005
# A line could fit into this share of a total unseen, and would change no ratio.
_NEGLIGIBLE = 0.003
# An accidental tie does harm only where the line exists and has left no sign at all, so longer odds than usual will do.
_LUCK = 0.2
_SHORTEST_QUARTER = 90  # days


def prove_zeros(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> dict[str, Proofs]:
    """By metric. A user who names a metric's concepts may mean something else by it, so those are left alone."""
    prover, proofs = _Prover(table, resolved, rulebook.evidence), {}
    for name, zero in rulebook.evidence.zeros.items():
        if (rule := rulebook.rules[name]).by_lines:
            columns = resolved.whole["balance" if rule.metric.kind is Kind.BALANCE else "cashflow"]
            proofs[name] = dict(prover.prove(name, zero, columns))
    return proofs


class _Prover:
    def __init__(self, table: FactTable, resolved: Resolved, evidence: EvidenceRules) -> None:
        self.tagged = Tagged(table, resolved)
        self.resolved, self.columns, self.totals = resolved, resolved.columns, evidence.totals
        shortest_first = sorted(resolved.whole["cashflow"], key=lambda number: -self.columns[number].start)
        self.flows_up_to = {self.columns[number].closing: number for number in shortest_first}
        self.balances: dict[str, dict[tuple[int, int], Amount]] = {}  # by metric
        self.lines: dict[str, Lines] = {}  # by total, those in use
        self.fees: dict[tuple[str, ...], dict[tuple[int, int], float]] = {(): {}}  # by their signs
        self.verdicts: dict[tuple[str, int], bool] = {}

    def prove(self, name: str, rule: ZeroRule, columns: Set[int]) -> Iterator[tuple[int, tuple[str, ...]]]:
        lacking = columns - self.resolved.of(name).keys() - self.resolved.refused.get(name, {}).keys()
        if not lacking:
            return
        if rule.small_signs not in self.fees:
            self.fees[rule.small_signs] = _fees(self.tagged, self.resolved, rule.small_signs)
        signs, fees = self._signs(rule.signs), self.fees[rule.small_signs]
        ways = [(way, self._most_fees(way)) for way in rule.proved_by]
        for number in sorted(lacking):
            column = self.columns[number]
            if column.filing in signs and any(_overlap(column, sign) for sign in signs[column.filing]):
                continue
            paid = fees.get(column.closing, 0)
            for way, most_fees in ways:
                if paid <= most_fees and all(map(self._explained, way, repeat(number))):
                    yield number, way
                    break

    def _signs(self, names: Iterable[str]) -> dict[int, set[Column]]:
        """By filing, the columns that show the line to exist."""
        signs: dict[int, set[Column]] = {}
        for number in {n for name in names for n, amount in self.tagged.series(name).items() if amount}:
            signs.setdefault(self.columns[number].filing, set()).add(self.columns[number])
        return signs

    def _most_fees(self, way: tuple[str, ...]) -> float:
        return _FEES_BY_FLOWS if self.totals[way[0]].total == "financing_cash_flow" else _FEES

    def _explained(self, name: str, number: int) -> bool:
        if (verdict := self.verdicts.get((name, number))) is None:
            verdict = self.verdicts[name, number] = self._adds_up(name, number)
        return verdict

    def _adds_up(self, name: str, number: int) -> bool:
        total, tagged = self.totals[name], self.tagged
        if not self.columns[number].start and number not in tagged.series(
            total.total
        ):  # a balance is judged by the flows that lead up to it
            number = self.flows_up_to.get(self.columns[number].closing, number)
        amount = self._change(total, self.columns[number]) if total.is_change else tagged.amount(total.total, number)
        needed: Amounts = tagged.amounts(total.needs, number)
        if amount is None or len(needed) < len(total.needs):
            return False
        if name not in self.lines:
            self.lines[name] = tagged.in_use(total.lines)
        rest, lines = amount - sum(needed.values()), tagged.amounts(self.lines[name], number)
        unexplained = rest - sum(lines.values())
        negligible = _NEGLIGIBLE * abs(amount)
        if total.is_bound:
            return unexplained >= -negligible
        return abs(unexplained) <= negligible or tie(rest, lines, _LUCK) is not None

    def _change(self, total: TotalRule, column: Column) -> Amount | None:
        if total.total not in self.balances:
            self.balances[total.total] = self.resolved.by_closing(total.total)
        balances = self.balances[total.total]
        opening, closing = balances.get((column.filing, column.start - 1)), balances.get(column.closing)
        if opening is None or closing is None:
            return None
        return closing - opening


def _fees(tagged: Tagged, resolved: Resolved, names: Iterable[str]) -> dict[tuple[int, int], float]:
    """By filing and date, the largest of these flows up to it, at a yearly rate and as a share of liabilities."""
    owed, fees = resolved.by_filing("total_liabilities"), dict[tuple[int, int], float]()
    for name in names:
        for number, amount in tagged.series(name).items():
            column = resolved.columns[number]
            share = _yearly(amount, column) / (owed.get(column.filing) or 1)
            if share > fees.get(closing := column.closing, 0):
                fees[closing] = share
    return fees


def _overlap(column: Column, sign: Column) -> bool:
    """A flow is touched by anything within it and by its opening balances, a balance by what ends on its date."""
    if not column.start:
        return sign.end == column.end
    return sign.end >= (column.start if sign.start else column.start - 1) and (sign.start or sign.end) <= column.end


def _yearly(amount: Amount, column: Column) -> float:
    return amount * 365 / max(column.end - column.start, _SHORTEST_QUARTER)

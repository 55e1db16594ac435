"""A table's sums, as the shared statement tree finds them, and what the shared rules make of its labels."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....metrics.rules.line_rules import LineRules
from ....metrics.statements.classify import Classified
from ....metrics.statements.sums import add_up
from ....metrics.statements.tree import Line, StatementKind
from ..layout.tables import SheetLine, SheetTable
from .statements import MOST_SEARCHED, Section, statement_of

EQUITY_ACCOUNTS = ("retained_earnings", "additional_paid_in_capital", "preferred_equity", "treasury_stock")


class Addend(NamedTuple):
    line: SheetLine
    weight: int  # 1 if its printed amounts are added, and -1 if they are subtracted

    @property
    def raises(self) -> bool:
        """Whether it adds to its total in every column."""
        return self.line.has_amounts and all(self.weight * value >= 0 for value in self.line.printed.values())


class SheetTree:
    """Only a sum that holds in every column counts. It knows the totals that had their metrics when it was made."""

    def __init__(self, table: SheetTable, sections: Sequence[Section], rules: LineRules) -> None:
        self.table, self.rules = table, rules
        self.sheets: dict[StatementKind, Classified] = {}
        self._terms: dict[SheetLine, list[Addend]] = {}
        self._totals: dict[SheetLine, SheetLine] = {}
        self.untied: list[SheetLine] = []  # main totals that differ from the sum of the lines above them
        self.main_totals: dict[str, SheetLine] = {}  # those that tie, as the rules for filings name them
        self._lines: dict[int, SheetLine] = {}  # by the identity of the statement's line
        undated = dict.fromkeys(table.columns, (0, 0))
        for section in sections:
            statement, lines = statement_of(section, undated, rules), section.lines
            if sum(line.is_summable and line.parent is None for line in statement.lines) <= MOST_SEARCHED:
                statement = add_up(statement, rules)
            self.sheets[section.kind] = Classified(statement, rules)
            self._lines |= zip(map(id, statement.lines), lines, strict=True)
            for position, children in statement.children.items():
                if not statement.lines[position].gaps:
                    self._terms[lines[position]] = [Addend(lines[at], statement.lines[at].weight) for at in children]
                    self._totals |= {lines[at]: lines[position] for at in children}
                elif len(children) > 1:
                    self.untied.append(lines[position])
            self.main_totals |= {name: lines[at] for name, at in statement.totals.items() if lines[at] in self._terms}

    def row(self, line: Line) -> SheetLine:
        return self._lines[id(line)]

    def terms(self, total: SheetLine | None) -> list[Addend]:
        """The lines that a total is directly made of."""
        return self._terms.get(total, []) if total else []

    def totals_over(self, line: SheetLine) -> Iterator[SheetLine]:
        """The nearest first."""
        while total := self._totals.get(line):
            yield total
            line = total

    def weight_in(self, total: SheetLine, line: SheetLine) -> int | None:
        """1 if the line's printed amounts are added on their way to the total, and -1 if they are subtracted."""
        weight = 1
        for over in self.totals_over(line):
            weight *= next(term.weight for term in self.terms(over) if term.line is line)
            if over is total:
                return weight
            line = over
        return None

    def leaves(self, total: SheetLine | None) -> list[Addend]:
        """Its terms, with each subtotal replaced by its own."""
        found = []
        for line, weight in self.terms(total):
            found += [Addend(leaf, weight * sign) for leaf, sign in self.leaves(line)] or [Addend(line, weight)]
        return found

    def parts(self, total: SheetLine | None) -> list[SheetLine]:
        """Its leaves, if it is their plain sum."""
        leaves = self.leaves(total)
        return [line for line, _ in leaves] if all(weight == 1 for _, weight in leaves) else []

    def says(self, kind: str, line: SheetLine) -> bool:
        """Whether the label is of this kind, one of `private_accounts` in the rules."""
        rule, words = self.rules.private_accounts[kind], words_of(line)
        return rule.labels.match(words) and not rule.unless.match(words)

    def is_like_debt(self, line: SheetLine) -> bool:
        own, words = self.rules.private_accounts["like_debt"], words_of(line)
        rules = (own, self.rules.sums["borrowings"].rule, self.rules.sums["finance_leases"].rule)
        return any(rule.labels.match(words) for rule in rules) and not own.unless.match(words)

    def is_not_debt(self, line: SheetLine) -> bool:
        possible = self.is_like_debt(line) or self.rules.sums["borrowings"].rule.maybe.match(words_of(line))
        return self.says("not_debt", line) and not possible

    def is_equity(self, line: SheetLine) -> bool:
        named = self.says("equity", line) and not self.is_like_debt(line)
        return named or line.metric in (*EQUITY_ACCOUNTS, "accumulated_other_comprehensive_income", "minority_interest")


def words_of(line: SheetLine) -> str:
    return " ".join(re.findall(r"[^\W_]+", line.label.lower().replace("&", " and ").replace("'", "")))

"""The names by which a formula can call a printed line, and which lines a name fits."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ....engine.core.units import Unit
from ....engine.text.words import key_words, quotable, words
from ...facts.table import Amount, Dates
from ...statements.tree import STATEMENT_NAMES, Line, Statement

_MISSPELT = 0.85  # two labels that share this much of their text may be one label
_TAXONOMY_SUFFIX = re.compile(r"\s*\[(Abstract|Line Items|Roll Forward)]", re.IGNORECASE)
_OPENING = re.compile(r"\b(beginning|opening|start)\b", re.IGNORECASE)
_CLOSING = re.compile(r"\b(end|ending|closing)\b", re.IGNORECASE)


class NamedLine(NamedTuple):
    """A line of one filing's statement. Its names run from the plainest to one that no other line has."""

    filing: int
    statement: Statement
    line: Line
    heading: str
    names: tuple[str, ...]

    @property
    def is_balance(self) -> bool:
        return self.statement.kind == "balance" or self.is_cash_balance

    @property
    def is_cash_balance(self) -> bool:
        """Whether it is the opening or closing balance of a cash flow statement."""
        line = self.line
        says_so = line.concept or _OPENING.search(line.label) or _CLOSING.search(line.label)
        return bool(line.memo and self.statement.kind == "cashflow" and says_so)

    @property
    def is_opening(self) -> bool:
        """Its label says so, or the same concept follows with other amounts."""
        if not self.is_cash_balance:
            return False
        own = self.line
        alike = [line for line in self.statement.lines if (line.concept, line.members) == (own.concept, own.members)]
        return bool(_OPENING.search(own.label) or (own.concept and alike[-1].values != own.values))

    @property
    def is_total(self) -> bool:
        return any(self.statement.lines[position] is self.line for position in self.statement.children)

    def is_called(self, name: str) -> bool:
        wanted = _spelling(name)
        return bool(wanted) and wanted in map(_spelling, self.names)


class PrintedCell(NamedTuple):
    """A line's amount, with its printed sign, in one column."""

    named: NamedLine
    column: int
    dates: Dates
    amount: Amount


def named_lines(filing: int, statement: Statement) -> list[NamedLine]:
    """Every line that has amounts."""
    found: list[NamedLine] = []
    title, heading = STATEMENT_NAMES[statement.kind].capitalize(), ""
    for line in statement.lines:
        if not line.values:
            heading = _TAXONOMY_SUFFIX.sub("", line.label).rstrip(": ")
            continue
        label = line.full_label
        parent = "" if line.parent is None else statement.lines[line.parent].label
        names = [label, *(f"{above}: {label}" for above in (heading, title, parent) if above)] if line.label else []
        names += [f"{title}: {heading}: {label}"] if heading and line.label else []
        names += [" ".join([line.concept, *(member for _, member in line.members)])] if line.concept else []
        repeats = sum(other.line.full_label == label for other in found)
        found.append(NamedLine(filing, statement, line, heading, (*names, f"{title}: {label} ({repeats + 1})")))
        # A tree does not say how far a heading reaches, but none reaches past its own total or a main one.
        if line.total or _spelling(line.label) == ("total", *_spelling(heading)):
            heading = ""
    return found


def called(cells: Sequence[PrintedCell], name: str, unit: Unit) -> list[PrintedCell]:
    """The different figures that the name fits. The unit tells "Diluted" earnings from "Diluted" shares."""
    found: list[PrintedCell] = []
    fitting = [cell for cell in cells if cell.named.is_called(name)]
    if not fitting and _spelling(name)[:1] == ("total",):
        # Apple prints "Total net sales", and labels it "Net sales" in its XBRL.
        rest = " ".join(_spelling(name)[1:])
        fitting = [cell for cell in cells if cell.named.is_called(rest) and cell.named.is_total]
    for cell in fitting:
        if not any(_is_repeat(cell, other) for other in found):
            found.append(cell)
    return [cell for cell in found if cell.named.line.unit.dimension == unit.dimension] or found


def name_of(cell: PrintedCell, cells: Sequence[PrintedCell]) -> str:
    """The plainest name that reads this amount among the cells."""
    named = cell.named
    for name in named.names:
        found = called(cells, name, named.line.unit)
        if len(found) == 1 and found[0].amount == cell.amount:
            return quotable(name)
    return quotable(named.names[-1])


def resembles(name: str, line: Line) -> bool:
    """Whether the name may be meant for this line: a part of its label or concept, or its label misspelt."""
    label = line.full_label
    if key_words(name) <= key_words(label) or "".join(_spelling(name)) in line.concept.rpartition(":")[2].casefold():
        return True
    matcher = SequenceMatcher(None, " ".join(_spelling(name)), " ".join(_spelling(label)))
    return matcher.quick_ratio() >= _MISSPELT and matcher.ratio() >= _MISSPELT


def _is_repeat(one: PrintedCell, other: PrintedCell) -> bool:
    """Whether two cells print one figure, as the income and cash flow statements both print net income."""
    left, right = one.named, other.named
    if left.is_balance != right.is_balance or left.line.unit is not right.line.unit:
        return False
    same_tag = bool(left.line.concept) and left.line.concept == right.line.concept
    same_tag = same_tag and left.line.members == right.line.members
    if left.statement is right.statement:
        return same_tag and abs(one.amount) == abs(other.amount)
    return same_tag or one.amount == other.amount


@lru_cache(8192)
def _spelling(name: str) -> tuple[str, ...]:
    return tuple(words(name))

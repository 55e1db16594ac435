"""A statement's lines as the search for sums sees them: whole numbers, each with its expected signs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, repeat
from operator import mod, mul, neg

from ...engine.core.units import Unit
from ..rules.line_rules import LineRole, LineRules
from .tree import Line, Statement
from .weights import Row, Target

_MONEY = Unit.MONEY  # a member of an enumeration is slow to look up


class _Guess:
    """One guess at the sign of each line, by its position. It is 0 for a line that should stay out of the sums."""

    def __init__(self, count: int) -> None:
        self.signs = [0] * count
        self.firsts = [0] * count  # the amounts of the first column, with those signs

    def weights(self, pile: list[int], side: int) -> list[int]:
        signs = map(self.signs.__getitem__, pile)
        return list(signs if side > 0 else map(neg, signs))

    def first_sums(self, pile: list[int]) -> Iterator[int]:
        """Of each run that ends the pile, shortest first."""
        return accumulate(map(self.firsts.__getitem__, reversed(pile)))


class Addends:
    """The lines that can be summed and are under no total yet. `members_count` expects optional rows in the sums."""

    def __init__(self, statement: Statement, rules: LineRules, members_count: bool = False) -> None:
        self._lines, self._is_income = statement.lines, statement.kind == "income"
        self._role_of = role_of = rules.roles[statement.kind]
        free: dict[int, Line] = {}
        cells: list[int | float | None] = []
        for at, line in enumerate(statement.lines):
            if line.values and line.unit is _MONEY:
                if not line.memo:
                    cells += line.values
                # A flow that is tagged as a balance passes for a memo. Only a sum that needs it can show otherwise.
                if line.parent is None and (line.concept or not line.memo):
                    free[at] = line
        amounts = list(filter(None, cells))
        rounding = _rounding_of(amounts)
        self.unit = unit = statement.rounding or rounding
        self.is_round = not any(map(mod, amounts, repeat(unit)))  # so that the rows lose nothing
        # Amounts that are rounder than they need be tie by accident all the more easily.
        self.coarseness = int(rounding / unit / 2)
        columns = zip(*[line.values for line in free.values()], strict=True)
        rounded = [[round(value / unit) if value else 0 for value in column] for column in columns]
        self.rows: dict[int, Row] = dict(zip(free, zip(*rounded, strict=True), strict=True))
        self.roles: dict[int, LineRole] = {}
        self._printed, self._on_profit = printed, on_profit = _Guess(len(self._lines)), _Guess(len(self._lines))
        self._deducted: set[int] = set()  # though printed as positive amounts
        for (at, line), first in zip(free.items(), rounded[0] if free else (), strict=True):
            self.roles[at] = role = role_of(line.concept, line.label)
            if line.memo or (line.optional and not (members_count and line.members)):
                continue
            printed.signs[at], printed.firsts[at] = (-1, -first) if line.negated else (1, first)
            if self._is_income:
                on_profit.signs[at], on_profit.firsts[at] = role.effect, role.effect * first
            elif role.says_less and all(not value or value > 0 for value in line.values):
                self._deducted.add(at)

    def role(self, position: int) -> LineRole:
        return self.roles.get(position) or self._role_of(self._lines[position].concept, self._lines[position].label)

    def rows_of(self, pile: list[int]) -> list[Row]:
        return list(map(self.rows.__getitem__, pile))

    def target(self, position: int) -> Target:
        """Its largest amount leads, since that is the least likely to tie by accident."""
        row, values = self.rows[position], self._lines[position].values
        columns = sorted(range(len(row)), key=list(map(abs, row)).__getitem__, reverse=True)
        return Target(row, [column for column in columns if values[column] is not None] if None in values else columns)

    def expected_weights(self, position: int, pile: list[int]) -> list[list[int]]:
        """The signs as printed and, on an income statement, those that take costs from income."""
        as_printed = self._printed.weights(pile, -1 if self._lines[position].negated else 1)
        if self._is_income:
            return [as_printed, self._on_profit.weights(pile, self.role(position).effect)]
        if self._deducted.isdisjoint(pile):
            return [as_printed]
        worded = [-abs(sign) if each in self._deducted else sign for each, sign in zip(pile, as_printed, strict=True)]
        return [as_printed] if worded == as_printed else [as_printed, worded]

    def may_tie(self, position: int, pile: list[int]) -> bool:
        """False if no run with expected weights adds up to the line in the first column, as is so of most lines."""
        line, first = self._lines[position], self.rows[position][0]
        if line.values[0] is None or (self._deducted and not self._deducted.isdisjoint(pile)):
            return True
        if (-first if line.negated else first) in self._printed.first_sums(pile):
            return True
        return self._is_income and self.roles[position].effect * first in self._on_profit.first_sums(pile)

    def plain_weights(self, position: int, pile: list[int]) -> list[int] | None:
        """For the longest run that gives the line's first amount with expected signs, if it gives all the others too.

        Most totals are found so, at a fraction of the cost of weighing every run.
        """
        line, row = self._lines[position], self.rows[position]
        guess, side = self._printed, -1 if line.negated else 1
        sums = list(guess.first_sums(pile))
        if self._is_income and side * row[0] not in sums:
            guess, side = self._on_profit, self.roles[position].effect
            sums = list(guess.first_sums(pile))
        if line.values[0] is None or side * row[0] not in sums:
            return None
        run = pile[sums[::-1].index(side * row[0]) :]
        weights = guess.weights(run, side)
        for total, amounts in zip(row, zip(*self.rows_of(run), strict=True), strict=True):
            if sum(map(mul, weights, amounts)) != total:
                return None
        return weights


def _rounding_of(amounts: Sequence[int | float]) -> int:
    """The power of ten that the amounts are rounded to. A fifth of them may be finer, such as a par value."""
    for unit in (10**power for power in range(6, 0, -1)):
        finer = filter(None, map(mod, amounts, repeat(unit)))
        if not any(islice(finer, len(amounts) // 5, None)):
            return unit
    return 1

"""Turns a statement's printed lines into a tree, from the filer's calculation links or else from order and sums.

Lines are read from the top. Those not yet summed wait in a pile. When a line equals the sum of the last few in the
pile, in every column, it is their total: they leave the pile, and it takes their place.
"""

from collections.abc import Sequence
from copy import copy
from enum import Enum, auto

from msgspec.structs import replace

from ...engine.core.units import Unit
from ..rules.line_rules import Belongs, LineRules, is_called_total
from .tree import Line, Statement
from .weights import Row, Target, any_signs, corrected, is_telling, runs_that_tie, slack, ties

# No statement sums more lines than this into one total, and the bound keeps a damaged one from taking long.
_LONGEST_RUN = 60
# How many of its lines may have an unexpected sign, for a line that is certainly a total. Others may have one.
_MOST_SIGNS = 7
# The totals that must be there and tie for a statement to count as adding up. Of each group, one is enough.
_REQUIRED = {
    "balance": (("total_assets",), ("total_liabilities_and_equity", "total_liabilities", "equity")),
    "income": (("net_income",),),
    "cashflow": (("operating_cash_flow",), ("investing_cash_flow", "financing_cash_flow", "operating_cash_flow")),
}
# A main total that does not tie takes the lines back to the nearest of these, and shows what is left as a gap.
_STARTS_AFTER = {
    "current_assets": None,  # None: any subtotal
    "current_liabilities": None,
    "total_assets": (),
    "total_liabilities": ("total_assets", "equity"),
    "equity": ("total_assets", "total_liabilities", "current_liabilities"),
    "total_liabilities_and_equity": ("total_assets",),
    "operating_cash_flow": ("investing_cash_flow", "financing_cash_flow"),
    "investing_cash_flow": ("operating_cash_flow", "financing_cash_flow"),
    "financing_cash_flow": ("operating_cash_flow", "investing_cash_flow"),
    "gross_profit": (),
    "operating_income": (),
    "pretax_income": (),
    "net_income": (),
}


class _Reading(Enum):
    """Ways to read a statement. An unusual one is believed only if the whole statement then adds up."""

    USUAL = auto()
    TOTALS_FIRST = auto()  # a subtotal is the heading of its lines
    SMALL_SUMS = auto()  # an unannounced sum counts even if its amounts are small enough to tie by accident
    MEMBERS_ARE_LINES = auto()  # rows by member stand beside the consolidated row, and are not details of it


def add_up(statement: Statement, rules: LineRules) -> Statement:
    """A copy of the statement with each line's parent and weight, and its main totals named."""

    def summed(reading: _Reading) -> Statement:
        tree = replace(statement, lines=[copy(line) for line in statement.lines])
        _Summing(tree, rules, reading).run()
        return tree

    usual = summed(_Reading.USUAL)
    if adds_up(usual, 0):
        return usual
    others = (summed(reading) for reading in _Reading if reading is not _Reading.USUAL)
    return next((other for other in others if adds_up(other, 0)), usual)


def adds_up(statement: Statement, column: int) -> bool:
    """Whether the main totals are there, and every line under them is accounted for within rounding."""
    totals = statement.totals
    printed = {name for name, position in totals.items() if statement.lines[position].values[column] is not None}
    complete = all(not printed.isdisjoint(group) for group in _REQUIRED[statement.kind])
    gaps = [position for position, line in enumerate(statement.lines) if line.gaps and line.gaps[column]]
    # A condensed statement may print a total alone. That proves nothing about its parts, but is no fault.
    return complete and not any(statement.guessed or position in statement.children for position in gaps)


def rounding_of(lines: Sequence[Line]) -> int:
    """The power of ten that the amounts are rounded to. A few may be finer, such as a par value."""
    amounts = [value for line in lines if line.is_summable for value in line.values if value]
    unit = 10**6
    while unit > 1 and 5 * sum(1 for amount in amounts if amount % unit) > len(amounts):
        unit //= 10
    return unit


def _may_be_mistagged(line: Line) -> bool:
    """A flow that is tagged as a balance passes for a memo. Only a sum that needs it can show otherwise."""
    return line.memo and bool(line.values and line.concept) and line.unit is Unit.MONEY


def _several(rows: Sequence[Row], weights: Sequence[int]) -> bool:
    return sum(1 for row, weight in zip(rows, weights, strict=True) if weight and any(row)) > 1


def _says_less(line: Line) -> bool:
    """Whether it is like "Less accumulated depreciation", which is deducted though printed as a positive amount."""
    return line.label[:5].lower() in ("less ", "less:") and all(not value or value > 0 for value in line.values)


class _Summing:
    def __init__(self, statement: Statement, rules: LineRules, reading: _Reading) -> None:
        self.reading = reading
        self.statement, self.lines, self.rules = statement, statement.lines, rules
        self.unit = statement.rounding or rounding_of(self.lines)
        # Amounts that are rounder than they need be tie by accident all the more easily.
        self.coarseness = int(rounding_of(self.lines) / self.unit / 2) if statement.rounding else 0
        self.nested = statement.known_totals.keys() & {line.parent for line in self.lines}  # summed by the source
        self.rows: dict[int, Row] = {
            position: [round((value or 0) / self.unit) for value in line.values]
            for position, line in enumerate(self.lines)
            if (line.is_summable or _may_be_mistagged(line)) and line.parent is None
        }
        # Each line's expected sign, worked out once. It is 0 for a line that is expected to stay out of the sums.
        lines = {at: self.lines[at] for at in self.rows if not self._is_aside(self.lines[at])}
        asides, is_cost = dict.fromkeys(self.rows, 0), rules.is_cost
        self.printed_signs = asides | {at: -1 if line.negated else 1 for at, line in lines.items()}
        on_income = lines.items() if statement.kind == "income" else ()
        self.effects_on_profit = asides | {at: -1 if is_cost(line.concept, line.label) else 1 for at, line in on_income}
        self.deducted = {at for at, line in lines.items() if _says_less(line)}
        self.pile: list[int] = []
        self.subtotals: set[int] = set()
        self.seen: set[str] = set()  # the main totals so far

    def run(self) -> None:
        for position in self.rows:
            line = self.lines[position]
            if line.parent is not None:
                continue
            if line.memo:
                self.pile.append(position)
                continue
            name = self._main_total(line, self.statement.known_totals.get(position, ""))
            summed = position in self.nested or self._by_links(position) or self._by_sums(position, name)
            summed = summed or (self.reading is _Reading.TOTALS_FIRST and self._by_lines_below(position, name))
            if name and (summed or self._with_gap(position, name)):
                line.total = name
                self.seen.add(name)
            self.pile.append(position)
        for position, line in enumerate(self.lines):
            if line.total and line.gaps:
                self._by_displaced_lines(position)

    def _main_total(self, line: Line, known: str = "") -> str:
        if line.members:
            return ""
        name = known or self.rules.total_of(self.statement.kind, line.concept, line.label)
        # The lines after net income only share it out, or lead on to comprehensive income.
        return "" if self.statement.kind == "income" and "net_income" in self.seen else name

    def _target(self, position: int) -> Target:
        row, values = self.rows[position], self.lines[position].values
        printed = [column for column, value in enumerate(values) if value is not None]
        return Target(row, sorted(printed, key=lambda column: -abs(row[column])))

    def _by_links(self, position: int) -> bool:
        line = self.lines[position]
        declared = self.statement.links.get(line.concept)
        parts = [each for each in self.pile if self.lines[each].concept in declared] if declared else []
        if not declared or not parts or line.members:
            return False
        weights = [0 if self.lines[each].optional else declared[self.lines[each].concept] for each in parts]
        target = self._target(position)
        if len(ties(target, [self.rows[each] for each in parts], weights, slack(len(parts)))) < len(target.columns):
            return False
        self._adopt(position, parts, weights)
        return True

    def _by_sums(self, position: int, name: str) -> bool:
        line, target = self.lines[position], self._target(position)
        pile = [each for each in self._within_reach(name) if not (name and self._only_splits(each, line))]
        if not pile or line.optional or not target.columns:
            return False
        is_known = bool(name) or position in self.statement.known_totals
        announced = is_known or self.rules.sounds_like_total(line.concept, line.label)
        if not any(target.values) and not name:
            return False
        rows = [self.rows[each] for each in pile]
        guesses = self._expected_weights(position, pile)
        is_certain = is_known or is_called_total(line.label)
        weights = self._as_expected(target, rows, guesses, announced, is_certain)
        if weights is None and announced:
            weights = corrected(target, rows, guesses[-1], 1)
        if weights is None and (name or is_called_total(line.label)):
            weights = self._in_some_columns(target, rows, guesses) or corrected(target, rows, guesses[-1], _MOST_SIGNS)
        if weights is None and name:
            weights = any_signs(target, rows, guesses[-1])
        if weights is None:
            return False
        self._adopt(position, pile[-len(weights) :], weights)
        return True

    def _only_splits(self, position: int, total: Line) -> bool:
        """Whether the line is this same total for one segment, beside lines that are given for the whole company."""
        line = self.lines[position]
        return line.optional and line.concept == total.concept and position not in self.subtotals

    def _by_lines_below(self, position: int, name: str) -> bool:
        """Some companies print a subtotal as the heading of its lines."""
        if name == "total_assets" and self.pile:  # it also equals the liabilities and equity below it
            return False
        below = [each for each in self.rows if each > position][:_LONGEST_RUN][::-1]
        rows, target = [self.rows[each] for each in below], self._target(position)
        if any(target.values):
            guesses = self._expected_weights(position, below)
            if weights := self._as_expected(target, rows, guesses, announced=False):
                self._adopt(position, below[-len(weights) :], weights)
                return True
        return False

    def _by_displaced_lines(self, position: int) -> None:
        """Filers add lines at the end of their links, wherever they print them. Such a run may close a gap."""
        total, own = self.lines[position], self._children(position)
        gap = Target([round((gap or 0) / self.unit) for gap in total.gaps], self._target(position).columns)
        strays = self._unproved(position) if gap.values[gap.columns[0]] else []
        for end in range(1, len(strays) + 1):
            pile = strays[max(end - _LONGEST_RUN, 0) : end]
            rows = [self.rows[each] for each in pile]
            for guess in self._expected_weights(position, pile):
                for count in runs_that_tie(gap, rows, guess, exact=True):
                    run, weights = rows[-count:], guess[-count:]
                    # One line that equals a total with no others only repeats it.
                    tied = len(ties(gap, run, weights, 0)) == len(gap.columns) and (own or _several(run, weights))
                    # Rows by share class are the usual strays, so those need less proof than just any run.
                    tries = 1 if all(self.lines[each].members for each in pile[-count:]) else len(strays) ** 2
                    if tied and is_telling(gap, gap.columns, run, tries, self.coarseness):
                        self._move(pile[-count:], weights, position)
                        return

    def _unproved(self, position: int) -> list[int]:
        """The lines that no sum accounts for: under no total, or under another one that does not tie."""
        above_totals = {above for each, line in enumerate(self.lines) if line.total for above in self._upwards(each)}
        return [
            each
            for each in self.rows
            if each not in above_totals
            and ((parent := self.lines[each].parent) is None or (parent != position and self.lines[parent].gaps))
        ]

    def _move(self, parts: list[int], weights: Sequence[int], position: int) -> None:
        moved = {each: weight for each, weight in zip(parts, weights, strict=True) if weight}
        totals = {position, *(parent for each in moved if (parent := self.lines[each].parent) is not None)}
        for each, weight in moved.items():
            self.lines[each].parent, self.lines[each].weight = position, weight
        for total in totals:
            children = self._children(total)
            self._adopt(total, children, [self.lines[each].weight for each in children])

    def _children(self, position: int) -> list[int]:
        return [each for each, line in enumerate(self.lines) if line.parent == position]

    def _upwards(self, position: int) -> list[int]:
        """This line, and each total that it is summed into."""
        parent = self.lines[position].parent
        return [position] if parent is None else [position, *self._upwards(parent)]

    def _within_reach(self, name: str) -> list[int]:
        """The end of the pile that a total can be made of. Equity also equals assets less liabilities, for one."""
        walls = _STARTS_AFTER.get(name) or ("total_assets",)
        pile = self.pile[-_LONGEST_RUN:]
        for index in range(len(pile) - 1, -1, -1):
            if self.lines[pile[index]].total in walls:
                return pile[index + 1 :]
        return pile

    def _expected_weights(self, position: int, pile: list[int]) -> list[list[int]]:
        """The signs as printed and, on an income statement, those that take costs from income."""
        printed, total = self.printed_signs, self.lines[position]
        as_printed = [-printed[each] for each in pile] if total.negated else [printed[each] for each in pile]
        if self.statement.kind == "income":
            side = -1 if self.rules.is_cost(total.concept, total.label) else 1
            return [as_printed, [side * self.effects_on_profit[each] for each in pile]]
        if self.deducted.isdisjoint(pile):
            return [as_printed]
        as_worded = [-abs(sign) if each in self.deducted else sign for each, sign in zip(pile, as_printed, strict=True)]
        return [as_printed] if as_worded == as_printed else [as_printed, as_worded]

    def _is_aside(self, line: Line) -> bool:
        return line.memo or (line.optional and not (line.members and self.reading is _Reading.MEMBERS_ARE_LINES))

    def _as_expected(
        self, target: Target, rows: list[Row], guesses: list[list[int]], announced: bool, is_certain: bool = False
    ) -> list[int] | None:
        """The longest run that ties, since lines that cancel each other out belong to the total as well."""
        for exact in (True, False) if announced else (True,):
            for guess in guesses:
                for count in reversed(list(runs_that_tie(target, rows, guess, exact))):
                    run, weights, room = rows[-count:], guess[-count:], 0 if exact else slack(count)
                    if len(ties(target, run, weights, room)) < len(target.columns):
                        continue
                    several = _several(run, weights)
                    if is_certain or ((announced or self.reading is _Reading.SMALL_SUMS) and exact and several):
                        return weights
                    tries, room = (1, room) if announced else (len(rows), self.coarseness)
                    if (announced or several) and is_telling(target, target.columns, run, tries, room):
                        return weights
        return None

    def _in_some_columns(self, target: Target, rows: list[Row], guesses: list[list[int]]) -> list[int] | None:
        """One wrongly tagged amount spoils its own column, and the other columns still show the structure."""
        for column in target.columns if len(target.columns) > 1 else ():
            single = Target(target.values, [column])
            for guess in guesses:
                for count in runs_that_tie(single, rows, guess, exact=True):
                    run, weights = rows[-count:], guess[-count:]
                    if count > 1 and is_telling(target, ties(target, run, weights, 0), run, 1, 0):
                        return weights
        return None

    def _with_gap(self, position: int, name: str) -> bool:
        """A main total that nothing adds up to still has its lines, by their place."""
        if name != "equity" and (name in self.seen or self._only_sounds_like(position, name)):
            return False
        pile = self._within_reach(name)
        if _STARTS_AFTER[name] is None:
            last_subtotal = max((index for index, each in enumerate(pile) if each in self.subtotals), default=-1)
            pile = pile[last_subtotal + 1 :]
        if name == "equity":  # the liabilities before it may have no total to mark their end
            is_equity = [self._is_equity(self.lines[each]) for each in pile]
            pile = pile[is_equity.index(True) :] if any(is_equity) else []
        if pile or name != "equity":  # equity alone may be printed as a single line
            self._adopt(position, pile, self._expected_weights(position, pile)[-1])
        return True

    def _only_sounds_like(self, position: int, name: str) -> bool:
        """Whether a later line has the total's concept, and this one only a label that is like the total's."""
        lists = self.rules.totals[self.statement.kind][name].lists
        later = (line for line in self.lines[position + 1 :] if line.is_summable and not line.members)
        return not lists(self.lines[position].concept) and any(lists(line.concept) for line in later)

    def _is_equity(self, line: Line) -> bool:
        return line.total == "equity" or self.rules.equity.claim(line.concept, line.label) is Belongs.YES

    def _adopt(self, position: int, parts: list[int], weights: Sequence[int]) -> None:
        total, room = self.lines[position], (slack(len(parts)) + 0.5) * self.unit
        taken = [(self.lines[each], weight) for each, weight in zip(parts, weights, strict=True) if weight]
        for line, weight in taken:
            line.parent, line.weight, line.memo = position, weight, False
        if total.concept and self._main_total(total) not in ("", "equity", "net_income"):
            # The same total by segment says nothing of what is in it, unless each segment has lines of its own.
            hollow = {id(self.lines[each]) for each in parts if each not in self.subtotals}
            taken = [(line, w) for line, w in taken if line.concept != total.concept or id(line) not in hollow]
        gaps = [
            None if value is None else value - sum(weight * (line.values[column] or 0) for line, weight in taken)
            for column, value in enumerate(total.values)
        ]
        beyond_rounding = tuple(gap if gap and abs(gap) > room else None for gap in gaps)
        total.gaps = beyond_rounding if any(beyond_rounding) else ()
        self.pile = [each for each in self.pile if each not in parts]
        self.subtotals.add(position)

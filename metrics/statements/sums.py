"""Turns a statement's printed lines into a tree, from the filer's calculation links or else from order and sums.

Lines are read from the top. Those not yet summed wait in a pile. When a line equals the sum of the last few in the
pile, in every column, it is their total: they leave the pile, and it takes their place.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import compress, filterfalse
from operator import attrgetter

from msgspec.structs import replace

from ..rules.line_rules import Belongs, LineRole, LineRules
from .addends import Addends
from .tree import Amounts, Line, Statement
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
# The outcome of each long search, by the total, its pile and their expected signs. Most recur in every reading.
_Searches = dict[tuple[int, str, tuple[int, ...], tuple[int, ...]], list[int] | None]


class _Reading(Enum):
    """Ways to read a statement. An unusual one is believed only if the whole statement then adds up."""

    USUAL = auto()
    TOTALS_FIRST = auto()  # a subtotal is the heading of its lines
    SMALL_SUMS = auto()  # an unannounced sum counts even if its amounts are small enough to tie by accident
    MEMBERS_ARE_LINES = auto()  # rows by member stand beside the consolidated row, and are not details of it


def add_up(statement: Statement, rules: LineRules) -> Statement:
    """A copy of the statement with each line's parent and weight, and its main totals named."""
    if statement.is_summed:
        return statement
    addends, searches = Addends(statement, rules), _Searches()

    def summed(reading: _Reading) -> _Summing:
        tree = replace(statement, lines=list(map(replace, statement.lines)), is_summed=True)
        own = Addends(statement, rules, members_count=True) if reading is _Reading.MEMBERS_ARE_LINES else addends
        summing = _Summing(tree, own, rules, reading, searches)
        summing.run()
        return summing

    usual = summed(_Reading.USUAL)
    if adds_up(usual.statement, 0):
        return usual.statement
    others = (summed(reading).statement for reading in usual.other_readings())
    return next((other for other in others if adds_up(other, 0)), usual.statement)


def adds_up(statement: Statement, column: int) -> bool:
    """Whether the main totals are there, and every line under them is accounted for within rounding."""
    lines = statement.lines
    printed = {name for name, position in statement.totals.items() if lines[position].values[column] is not None}
    return not any(map(printed.isdisjoint, _REQUIRED[statement.kind])) and not has_gap(statement, column)


def has_gap(statement: Statement, column: int) -> bool:
    """A condensed statement may print a total alone. That proves nothing about its parts, but is no fault."""
    lines = statement.lines
    sums = range(len(lines)) if statement.guessed else statement.children
    return any(lines[position].gaps and lines[position].gaps[column] for position in sums)


def _several(rows: Sequence[Row], weights: Sequence[int]) -> bool:
    return sum(map(any, compress(rows, weights))) > 1


class _Summing:
    def __init__(
        self, statement: Statement, addends: Addends, rules: LineRules, reading: _Reading, searches: _Searches
    ) -> None:
        self.statement, self.lines, self.addends, self.rows = statement, statement.lines, addends, addends.rows
        self.rules, self.reading, self.searches = rules, reading, searches
        known = statement.known_totals
        self.nested = known.keys() & {line.parent for line in self.lines} if known else ()  # summed by the source
        self.has_optional_lines = any(map(attrgetter("optional"), self.lines))
        self.pile: list[int] = []
        self.subtotals: set[int] = set()
        self.main_totals: list[int] = []
        self.seen: set[str] = set()  # the names of those that were found here
        self.doubted_small_sum = False

    def run(self) -> None:
        statement, lines, pile, may_tie = self.statement, self.lines, self.pile, self.addends.may_tie
        linked = [at for at in self.rows if lines[at].concept in statement.links] if statement.links else ()
        always_tried = self.rows if self.reading is _Reading.TOTALS_FIRST else {*statement.known_totals, *linked}
        for position, role in self.addends.roles.items():
            line = lines[position]
            if line.parent is None:
                # A line that nothing announces is believed only as the sum of several.
                is_tried = role.is_announced or position in always_tried or (len(pile) > 1 and may_tie(position, pile))
                if is_tried and not line.memo:
                    self._try_as_total(position, line)
                pile.append(position)
        for position in self.main_totals:
            if lines[position].gaps:
                self._by_displaced_lines(position)

    def other_readings(self) -> Iterator[_Reading]:
        """Those that could come out differently from the usual one, once that has run."""
        yield _Reading.TOTALS_FIRST
        if self.doubted_small_sum:
            yield _Reading.SMALL_SUMS
        if any(line.optional and line.members for line in self.lines):
            yield _Reading.MEMBERS_ARE_LINES

    def _try_as_total(self, position: int, line: Line) -> None:
        name = self._main_total(position, self.statement.known_totals.get(position, ""))
        summed = position in self.nested or (self.statement.links and self._by_links(position))
        summed = summed or self._by_sums(position, name)
        summed = summed or (self.reading is _Reading.TOTALS_FIRST and self._by_lines_below(position, name))
        if name and (summed or self._with_gap(position, name)):
            line.total = name
            self.seen.add(name)
        if line.total:
            self.main_totals.append(position)

    def _main_total(self, position: int, known: str = "") -> str:
        # The lines after net income only share it out, or lead on to comprehensive income.
        if self.lines[position].members or (self.statement.kind == "income" and "net_income" in self.seen):
            return ""
        return known or self.addends.role(position).total

    def _by_links(self, position: int) -> bool:
        line = self.lines[position]
        declared = self.statement.links.get(line.concept)
        if not declared or line.members:
            return False
        if not (parts := [each for each in self.pile if self.lines[each].concept in declared]):
            return False
        weights = [0 if self.lines[each].optional else declared[self.lines[each].concept] for each in parts]
        target = self.addends.target(position)
        if len(ties(target, self.addends.rows_of(parts), weights, slack(len(parts)))) < len(target.columns):
            return False
        self._adopt(position, parts, weights)
        return True

    def _by_sums(self, position: int, name: str) -> bool:
        line, role, pile = self.lines[position], self.addends.roles[position], self._within_reach(name)
        if name and self.has_optional_lines:
            pile = [each for each in pile if not (self.lines[each].optional and self._only_splits(each, line))]
        if not pile or line.optional or not (name or any(self.rows[position])):
            return False
        is_known = bool(name) or position in self.statement.known_totals
        announced, is_certain = is_known or role.sounds_like_total, is_known or role.is_called_total
        weights = self.addends.plain_weights(position, pile) if announced or is_certain else None
        if weights and (is_certain or _several(self.addends.rows_of(pile[-len(weights) :]), weights)):
            self._adopt(position, pile[-len(weights) :], weights, tied=True)
            return True
        if not (announced or is_certain or self.addends.may_tie(position, pile)):
            return False
        if not (target := self.addends.target(position)).columns:
            return False
        rows, guesses = self.addends.rows_of(pile), self.addends.expected_weights(position, pile)
        if weights := self._as_expected(target, rows, guesses, announced, is_certain):
            self._adopt(position, pile[-len(weights) :], weights, tied=True)
        elif is_certain or announced:
            search = (position, name, tuple(pile), tuple(guesses[-1]))
            if search not in self.searches:
                self.searches[search] = self._searched(target, rows, guesses, announced, name, role)
            if weights := self.searches[search]:
                self._adopt(position, pile[-len(weights) :], weights)
        return bool(weights)

    def _searched(
        self, target: Target, rows: list[Row], guesses: list[list[int]], announced: bool, name: str, role: LineRole
    ) -> list[int] | None:
        """The more certain it is that the line is a total, the further its signs may be from those expected."""
        weights = corrected(target, rows, guesses[-1], 1) if announced else None
        if weights is None and (name or role.is_called_total):
            weights = self._in_some_columns(target, rows, guesses) or corrected(target, rows, guesses[-1], _MOST_SIGNS)
        if weights is None and name:
            weights = any_signs(target, rows, guesses[-1])
        return weights

    def _only_splits(self, position: int, total: Line) -> bool:
        """Whether an optional line is this same total for one segment, beside lines for the whole company."""
        return self.lines[position].concept == total.concept and position not in self.subtotals

    def _by_lines_below(self, position: int, name: str) -> bool:
        """Some companies print a subtotal as the heading of its lines."""
        if name == "total_assets" and self.pile:  # it also equals the liabilities and equity below it
            return False
        below = [each for each in self.rows if each > position][:_LONGEST_RUN][::-1]
        if any(self.rows[position]) and self.addends.may_tie(position, below):
            rows, target = self.addends.rows_of(below), self.addends.target(position)
            guesses = self.addends.expected_weights(position, below)
            if weights := self._as_expected(target, rows, guesses, announced=False):
                self._adopt(position, below[-len(weights) :], weights)
                return True
        return False

    def _by_displaced_lines(self, position: int) -> None:
        """Filers add lines at the end of their links, wherever they print them. Such a run may close a gap."""
        total, own = self.lines[position], self._children(position)
        gap = Target(
            [round((gap or 0) / self.addends.unit) for gap in total.gaps], self.addends.target(position).columns
        )
        strays = self._unproved(position) if gap.values[gap.columns[0]] else []
        for end in range(1, len(strays) + 1):
            pile = strays[max(end - _LONGEST_RUN, 0) : end]
            rows = self.addends.rows_of(pile)
            for guess in self.addends.expected_weights(position, pile):
                for count in runs_that_tie(gap, rows, guess, exact=True):
                    run, weights = rows[-count:], guess[-count:]
                    # One line that equals a total with no others only repeats it.
                    tied = len(ties(gap, run, weights, 0)) == len(gap.columns) and (own or _several(run, weights))
                    # Rows by share class are the usual strays, so those need less proof than just any run.
                    tries = 1 if all(self.lines[each].members for each in pile[-count:]) else len(strays) ** 2
                    if tied and is_telling(gap, gap.columns, run, tries, self.addends.coarseness):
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
        for position in reversed(self.main_totals):
            if self.lines[position].total in walls and position in pile:
                return pile[pile.index(position) + 1 :]
        return pile

    def _as_expected(
        self, target: Target, rows: list[Row], guesses: list[list[int]], announced: bool, is_certain: bool = False
    ) -> list[int] | None:
        """The longest run that ties, since lines that cancel each other out belong to the total as well."""
        runs = [(guess, runs_that_tie(target, rows, guess, exact=not announced)) for guess in guesses]
        for exact in (True, False) if announced else (True,):
            for guess, counts in runs:
                for count in reversed(counts):
                    run, weights, room = rows[-count:], guess[-count:], 0 if exact else slack(count)
                    if len(ties(target, run, weights, room)) < len(target.columns):
                        continue
                    if is_certain:
                        return weights
                    several = _several(run, weights)
                    if exact and several and (announced or self.reading is _Reading.SMALL_SUMS):
                        return weights
                    tries, room = (1, room) if announced else (len(rows), self.addends.coarseness)
                    if (announced or several) and is_telling(target, target.columns, run, tries, room):
                        return weights
                    self.doubted_small_sum |= exact and several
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
            self._adopt(position, pile, self.addends.expected_weights(position, pile)[-1])
        return True

    def _only_sounds_like(self, position: int, name: str) -> bool:
        """Whether a later line has the total's concept, and this one only a label that is like the total's."""
        lists = self.rules.totals[self.statement.kind][name].lists
        later = (line for line in self.lines[position + 1 :] if line.is_summable and not line.members)
        return not lists(self.lines[position].concept) and any(lists(line.concept) for line in later)

    def _is_equity(self, line: Line) -> bool:
        return line.total == "equity" or self.rules.equity.claim(line.concept, line.label) is Belongs.YES

    def _adopt(self, position: int, parts: list[int], weights: Sequence[int], tied: bool = False) -> None:
        """`tied` says that their rows add up to the total's in every column."""
        lines, total = self.lines, self.lines[position]
        is_proved = tied and self.addends.is_round
        for each, weight in zip(parts, weights, strict=True):
            if weight:
                line = lines[each]
                line.parent, line.weight, line.memo = position, weight, False
                is_proved = is_proved and line.concept != total.concept
        total.gaps = () if is_proved else self._gaps(position, list(compress(parts, weights)), slack(len(parts)))
        if self.pile[-len(parts) :] == parts:
            del self.pile[-len(parts) :]
        else:
            self.pile[:] = filterfalse(set(parts).__contains__, self.pile)
        self.subtotals.add(position)

    def _gaps(self, position: int, parts: list[int], room: int) -> Amounts:
        total = self.lines[position]
        if total.concept and self._main_total(position) not in ("", "equity", "net_income"):
            # The same total by segment says nothing of what is in it, unless each segment has lines of its own.
            parts = [each for each in parts if self.lines[each].concept != total.concept or each in self.subtotals]
        lines = [self.lines[each] for each in parts]
        gaps = [
            None if value is None else value - sum([line.weight * (line.values[column] or 0) for line in lines])
            for column, value in enumerate(total.values)
        ]
        beyond_rounding = tuple([gap if gap and abs(gap) > (room + 0.5) * self.addends.unit else None for gap in gaps])
        return beyond_rounding if any(beyond_rounding) else ()

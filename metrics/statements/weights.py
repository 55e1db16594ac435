"""Finds the signs with which a run of lines adds up to a total, in every column."""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import comb, prod
from operator import add, itemgetter, mul, sub
from typing import TypeAlias

from msgspec import Struct

Row: TypeAlias = Sequence[int]  # a line's amounts in units of rounding, with 0 for a blank
Correction: TypeAlias = tuple[int, int]  # a distance from the end of the run, and the weight there
Corrections: TypeAlias = tuple[Correction, ...]
_Sums: TypeAlias = dict[tuple[int, ...], tuple[int, ...]]

# A sum is believed only if the chance that so many tries would hit it by accident is below this.
_ACCIDENT = 0.01
# The search for corrections stops growing past this many combinations.
_MOST_COMBINATIONS = 400
# Every sign is tried for at most this many lines, which is 4,096 sums for each half.
_MOST_FREE_SIGNS = 24
# Rounding moves no sum by more than this many of its units.
_MOST_SLACK = 3


class Target(Struct, gc=False):
    """A total, in the columns where it is printed."""

    values: Row
    columns: Sequence[int]


class _Combinations:
    """Sets of corrections, by size. Few are ever looked at, so only each one's last and its change are kept."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.changes: list[list[int]] = [[0]] + [[] for _ in range(most)]  # what each set adds to the sum
        self.lasts: list[list[Correction]] = [[] for _ in self.changes]
        self.reached = {0}  # the changes of every size

    def add_line(self, distance: int, weight: int, amount: int) -> None:
        """Leaving lines out can explain almost anything, so it must be the first correction of its set."""
        turned, other = (distance, -weight or 1), (distance, 0 if weight else -1)
        change, other_change = (turned[1] - weight) * amount, (other[1] - weight) * amount
        for size in range(self.most, 1, -1):
            grown = [each + change for each in self.changes[size - 1]]
            self.changes[size] += grown
            self.lasts[size] += repeat(turned, len(grown))
            self.reached.update(grown)
        self.changes[1] += change, other_change
        self.lasts[1] += turned, other
        self.reached.update((change, other_change))

    def limit_size(self) -> None:
        if sum(map(len, self.changes[: self.most])) > _MOST_COMBINATIONS:
            self.most -= 1

    def within(self, least: int, most: int) -> list[Corrections]:
        """Those that change the sum by so much, the smallest sets first."""
        near = [
            (size, change, place)
            for size, changes in enumerate(self.changes)
            for place, change in enumerate(changes)
            if least <= change <= most
        ]
        return [self._spelled_out(size, place) for size, _, place in sorted(near)]

    def _spelled_out(self, size: int, place: int) -> Corrections:
        """The sets that end alike stand together, in the order of the smaller ones that they grew from."""
        if not size:
            return ()
        last = self.lasts[size][place]
        return (*self._spelled_out(size - 1, place - self.lasts[size].index(last)), last)


def slack(count: int) -> int:
    """How far the rounding of this many lines can plausibly move their sum, in units of rounding."""
    return (count + 1) // 2 if count < 2 * _MOST_SLACK else _MOST_SLACK


def ties(target: Target, rows: Sequence[Row], weights: Sequence[int], room: int) -> list[int]:
    """The columns in which the weighted rows add up to the total."""
    totals, cells = target.values, list(zip(*rows, strict=True))
    return [column for column in target.columns if abs(sum(map(mul, weights, cells[column])) - totals[column]) <= room]


def is_telling(target: Target, columns: Sequence[int], rows: Sequence[Row], tries: int, room: int) -> bool:
    """Whether a tie in these columns is too unlikely to be an accident. Small amounts tie with anything."""
    spreads = (max(abs(target.values[column]), *(abs(row[column]) for row in rows)) for column in columns)
    return tries * prod(min((2 * room + 1) / (spread + 1), 1) for spread in spreads) < _ACCIDENT


def runs_that_tie(target: Target, rows: Sequence[Row], weights: Sequence[int], exact: bool) -> list[int]:
    """The lengths of the runs that end with the last row and tie in the leading column, shortest first."""
    column, room = target.columns[0], 0 if exact else _MOST_SLACK
    least, most = target.values[column] - room, target.values[column] + room
    sums = accumulate(map(mul, reversed(weights), map(itemgetter(column), reversed(rows))))
    return [count for count, amount in enumerate(sums, 1) if least <= amount <= most]


def corrected(target: Target, rows: Sequence[Row], expected: Sequence[int], most: int) -> list[int] | None:
    """Weights for the shortest run that ties once at `most` so many expected weights are changed.

    Filers print costs as positive numbers, tag amounts with the wrong sign, and put a note's figure among the lines.
    So a line may have to be subtracted, left out (weight 0), or, if it was expected to be left out, taken in.
    """
    column = target.columns[0]
    left, sets = target.values[column], _Combinations(most)
    for count, row, weight in zip(range(1, len(rows) + 1), reversed(rows), reversed(expected), strict=True):
        left -= weight * row[column]
        if most > 1:
            sets.limit_size()
        if any(row):
            sets.add_line(count, weight, row[column])
        room = slack(count)
        if sets.reached.isdisjoint(range(left - room, left + room + 1)):
            continue
        if found := _first_that_ties(target, rows[-count:], expected[-count:], sets.within(left - room, left + room)):
            return found
    return None


def any_signs(target: Target, rows: Sequence[Row], expected: Sequence[int]) -> list[int] | None:
    """Weights with which all the rows tie exactly, however many signs differ from those expected.

    The sums of each half of the rows are listed and then matched, which takes the square root of the time.
    """
    free = [index for index, row in enumerate(rows) if expected[index] and any(row[c] for c in target.columns)]
    if not 1 < len(free) <= _MOST_FREE_SIGNS or not is_telling(target, target.columns, rows, 2 ** len(free), 0):
        return None
    steps = [expected[index] * _fingerprint(rows[index], target.columns) for index in free]
    if _signed_sums(0, steps[::2]).isdisjoint(_signed_sums(_fingerprint(target.values, target.columns), steps[1::2])):
        return None

    def sums(indexes: Sequence[int], start: tuple[int, ...], side: int) -> _Sums:
        """Each sum that the rows can reach from `start`, with the rows whose signs are changed for it."""
        reached: _Sums = {start: ()}
        for index in indexes:
            step = [side * expected[index] * rows[index][column] for column in target.columns]
            changed = {tuple(map(sub, sum_, step)): (*flips, index) for sum_, flips in reached.items()}
            reached = changed | {tuple(map(add, sum_, step)): flips for sum_, flips in reached.items()}
        return reached

    first = sums(free[::2], (0,) * len(target.columns), 1)
    second = sums(free[1::2], tuple(target.values[column] for column in target.columns), -1)
    flips = min((first[key] + second[key] for key in first.keys() & second.keys()), key=len, default=None)
    return None if flips is None else [-sign if index in flips else sign for index, sign in enumerate(expected)]


def _fingerprint(row: Row, columns: Sequence[int]) -> int:
    """One number that adds up as the row does. Rows cannot tie unless theirs do, which is far quicker to tell."""
    return sum(row[column] * 1_000_003**power for power, column in enumerate(columns[:3]))


def _signed_sums(start: int, steps: Sequence[int]) -> set[int]:
    reached = {start}
    for step in steps:
        reached = {each + step for each in reached} | {each - step for each in reached}
    return reached


def _first_that_ties(
    target: Target, rows: Sequence[Row], expected: Sequence[int], candidates: list[Corrections]
) -> list[int] | None:
    for room in (0, slack(len(rows))):
        for corrections in candidates:
            weights = list(expected)
            for distance, weight in corrections:
                weights[-distance] = weight
            tied = len(ties(target, rows, weights, room)) == len(target.columns)
            tries = 2 * comb(len(rows), len(corrections))
            if weights[0] and tied and is_telling(target, target.columns, rows, tries, room):
                return weights
    return None

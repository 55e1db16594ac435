"""Which lines of several reports are one line, and the order of the rows that they make.

A line that cannot be told apart from another gets a row of its own, since two rows mislead less than a wrong join.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...engine.text.words import key_words, words

# Two lines may well print the same round or small amount by chance, but hardly one with so many digits.
_TELLING_DIGITS = 3


class LineTraits(NamedTuple):
    """What one report shows of a line's identity."""

    kind: Hashable  # lines of different kinds, such as money and shares, are never one
    tag: Hashable  # its concept and members; None where the source has none
    label: str
    section: Hashable = None  # tells "Other" among assets from "Other" among liabilities
    amounts: Mapping[Any, int | float] = {}  # by period
    metric: str | None = None  # that the line is, all by itself


class MatchedLine:
    """One row: the line's position in each report that prints it, and all that those reports call it."""

    def __init__(self, kind: Hashable) -> None:
        self.kind = kind
        self.positions: dict[int, int] = {}
        self.tags: set[Hashable] = set()
        self.labels: set[str] = set()
        self.sections: set[Hashable] = set()
        self.metrics: set[str | None] = set()
        self.sizes: dict[Hashable, int | float] = {}

    def add(self, report: int, position: int, line: LineTraits) -> None:
        self.positions[report] = position
        self.tags |= {line.tag} - {None}
        self.labels.add(line.label)
        self.sections.add(line.section)
        self.metrics |= {line.metric} - {None}
        self.sizes |= {period: abs(amount) for period, amount in line.amounts.items()}

    def compared(self, line: LineTraits) -> list[tuple[int | float, int | float]]:
        """The row's amount and the line's, without signs, in each period that both print."""
        return [(self.sizes[period], abs(amount)) for period, amount in line.amounts.items() if period in self.sizes]


def line_up(reports: Sequence[Sequence[LineTraits]]) -> list[MatchedLine]:
    """The rows, in the order of the first report. A line that it lacks follows the one that it is printed under."""
    rows: list[MatchedLine] = []
    for number, written in enumerate(reports):
        lines = [line._replace(label=" ".join(words(line.label))) for line in written]
        known, place = _paired(rows, lines), 0
        for position, line in enumerate(lines):
            if (row := known.get(position)) is None:
                rows.insert(place, row := MatchedLine(line.kind))
            row.add(number, position, line)
            place = rows.index(row) + 1
    return rows


def _paired(rows: Sequence[MatchedLine], lines: Sequence[LineTraits]) -> dict[int, MatchedLine]:
    """By each sign of identity in turn, the surest first. A sign counts only where it fits one row and one line."""
    paired: dict[int, MatchedLine] = {}
    for is_same in _SIGNS:
        taken = set(paired.values())
        free = [row for row in rows if row not in taken]
        fits = [
            (position, row)
            for position, line in enumerate(lines)
            if position not in paired
            for row in free
            if row.kind == line.kind and is_same(row, line)
        ]
        counts = Counter(side for pair in fits for side in pair)
        paired |= {position: row for position, row in fits if counts[position] == counts[row] == 1}
    return paired


def _unchanged(row: MatchedLine, line: LineTraits) -> bool:
    return line.tag in row.tags and _same_label(row, line)


def _same_amounts(row: MatchedLine, line: LineTraits) -> bool:
    """A report repeats earlier periods, which shows what it now calls a line."""
    pairs = row.compared(line)
    if line.section not in row.sections or any(one != other for one, other in pairs):
        return False
    digits = sum(len(f"{size:.0f}".strip("0")) for size, _ in pairs)
    return digits >= (1 if line.tag in row.tags or line.label in row.labels else _TELLING_DIGITS)


def _same_tag(row: MatchedLine, line: LineTraits) -> bool:
    """Unless both its amounts and all its words have changed, as when a general concept is reused for another line."""
    contradicted = any(one != other for one, other in row.compared(line))
    return line.tag in row.tags and (not contradicted or any(_words_shared(row, line)))


def _words_shared(row: MatchedLine, line: LineTraits) -> Iterator[frozenset[str]]:
    return (key_words(label) & key_words(line.label) for label in row.labels)


def _same_label(row: MatchedLine, line: LineTraits) -> bool:
    return line.label in row.labels and line.section in row.sections


def _same_metric(row: MatchedLine, line: LineTraits) -> bool:
    """An annual and a quarterly report share no period, and may differ in both the tag and the label of revenue."""
    is_contradicted = any(one != other for one, other in row.compared(line))
    return line.metric in row.metrics and line.section in row.sections and not is_contradicted


_SIGNS = (_unchanged, _same_amounts, _same_tag, _same_label, _same_metric)

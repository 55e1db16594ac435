"""A statement in standard lines that adds up: under each total, what its lines leave is a line of its own."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Literal, NamedTuple

from .standard_layout import DETAILS, GIVE_WAY, RIVALS, ROOTS, SUMS, StandardSum
from .tree import StatementKind

# Lines may exceed their total by this share of it through rounding alone.
_ROUNDING = Decimal("0.001")


class StandardFigure(NamedTuple):
    amount: Decimal
    concepts: frozenset[str] = frozenset()  # two figures that share one overlap
    on_face: bool = False  # known to be a line of the statement, and not a figure from its notes
    worked_out: bool = False  # from other metrics


class StandardLine(NamedTuple):
    role: Literal["heading", "line", "total", "remainder", "memo"]  # a memo is inside other lines, and is never added
    name: str  # a metric; for a heading or a remainder, its label
    amount: Decimal | None = None
    part_of: str | None = None  # the total that it is summed into
    weight: int = 1
    depth: int = 0


class _Part(NamedTuple):
    name: str
    weight: int
    doubtful: bool


def standard_lines(kind: StatementKind, figures: Mapping[str, StandardFigure]) -> list[StandardLine]:
    """The figures that have a place in the statement, in its order."""
    builder = _Builder(kind, figures)
    return [line for root in ROOTS[kind] for line in builder.lines(_Part(root, 1, False))]


def metrics_placed(kind: StatementKind) -> list[str]:
    def below(name: str) -> Iterator[str]:
        yield name
        for part in _parts(kind, name):
            yield from below(part.name)

    return [name for root in ROOTS[kind] for name in below(root)]


def _parts(kind: StatementKind, name: str) -> list[_Part]:
    written = SUMS[kind][name].parts if name in SUMS[kind] else DETAILS[kind].get(name, "")
    return [_Part(word.strip("-?"), -1 if word[0] == "-" else 1, word[-1] == "?") for word in written.split()]


class _Builder:
    def __init__(self, kind: StatementKind, figures: Mapping[str, StandardFigure]) -> None:
        self.kind: StatementKind = kind
        self.figures = figures
        self.doubtful: set[str] = set()
        self.counted: set[str] = set()  # the concepts of the lines that are in some total so far

    def lines(self, part: _Part, depth: int = 0) -> list[StandardLine]:
        """A part with all that is under it. Those lines that are not yet `part_of` anything go to the next total."""
        name, total = part.name, SUMS[self.kind].get(part.name)
        heading, depth = total.heading if total else "", depth + bool(total and total.heading)
        figure = self.figures.get(name)
        if figure and figure.worked_out and name in GIVE_WAY:
            figure = None
        below = [
            line
            for each in _parts(self.kind, name)
            for line in self.lines(each._replace(weight=each.weight * (1 if figure else part.weight)), depth)
        ]
        if figure is None:
            lines = below
        elif total:
            closing = StandardLine("total", name, figure.amount, None, part.weight, depth)
            lines = [*self._summed(below, closing, total), closing]
        else:
            if part.doubtful or any(rival in self.figures for rival in RIVALS.get(name, ())):
                self.doubtful.add(name)
            own = StandardLine("line", name, figure.amount, None, part.weight, depth)
            lines = [own, *(_as_memo(line)._replace(depth=line.depth + 1) for line in below)]
        return [StandardLine("heading", heading, depth=depth - 1), *lines] if heading and lines else lines

    def _summed(self, below: list[StandardLine], closing: StandardLine, total: StandardSum) -> list[StandardLine]:
        """The lines under a total: each joins it or becomes a memo, and a remainder makes up the difference."""
        amount = self.figures[closing.name].amount
        loose = [line for line in below if line.role in ("line", "total") and line.part_of is None]
        taken = self._taken(loose, amount)
        if total.bounded:
            taken = _within(taken, amount)
        self.counted.update(*(self.figures[line.name].concepts for line in taken if line.role == "line"))
        lines = [
            line._replace(part_of=closing.name) if line in taken else _as_memo(line) if line in loose else line
            for line in below
        ]
        if taken and (left := amount - _sum(taken)):
            lines.append(StandardLine("remainder", total.other, left, closing.name, 1, closing.depth))
        return lines

    def _taken(self, loose: list[StandardLine], amount: Decimal) -> list[StandardLine]:
        """The sure lines, and the doubtful ones that are printed on the statement or that make the total tie."""
        sure: list[StandardLine] = []
        doubtful: list[StandardLine] = []
        seen = set(self.counted)
        for line in sorted(loose, key=lambda line: line.name in self.doubtful):
            figure = self.figures[line.name]
            if line.role == "total":
                sure.append(line)
            elif seen.isdisjoint(figure.concepts):
                is_sure = line.name not in self.doubtful or figure.on_face or not figure.amount
                (sure if is_sure else doubtful).append(line)
                seen |= figure.concepts if is_sure else frozenset()
        left = amount - _sum(sure)
        choices = (choice for size in range(len(doubtful) + 1) for choice in combinations(doubtful, size))
        return [*sure, *next((choice for choice in choices if _sum(choice) == left), ())]


def _within(lines: list[StandardLine], amount: Decimal) -> list[StandardLine]:
    """Where lines exceed their total, some overlap. As little as will do is left out, to be shown as a memo."""
    while (excess := _sum(lines) - amount) > _ROUNDING * abs(amount):
        smallest_first = sorted((line for line in lines if line.role == "line"), key=lambda line: _sum([line]))
        if not smallest_first:
            break
        left_out = next((line for line in smallest_first if _sum([line]) >= excess), smallest_first[-1])
        lines = [line for line in lines if line is not left_out]
    return lines


def _sum(lines: Sequence[StandardLine]) -> Decimal:
    return sum((line.weight * line.amount for line in lines if line.amount), Decimal(0))


def _as_memo(line: StandardLine) -> StandardLine:
    return line._replace(role="memo", weight=1)

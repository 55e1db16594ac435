"""Which lines of a statement make up a metric, and what they come to in each column."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct

from ..rules.line_rules import Belongs, LineRules, LineSum
from .places import Placed, places
from .tree import Line, Statement

# A line that could belong to a metric is named when it would change the metric by more than this share.
MATERIAL_LINE = 0.02
# A gap of less than this share of its total cannot hide a line that matters.
IMMATERIAL_GAP = 0.001

_SignedLine = tuple[Line, int]  # with the sign by which its amounts count
_AMOUNT, _GAPS = attrgetter("amount"), attrgetter("gaps")


class Counted(Struct, gc=False):
    line: Line
    amount: int | float  # as it counts towards the metric


class LineTotal(Struct, gc=False):
    """A sum of lines in one column."""

    counted: list[Counted]
    doubtful: list[Counted]  # material lines that could belong, and that no rule claimed
    gap: int | float  # what the lines around them leave unexplained; zero where they tie
    partial: bool = False  # it lacks the kind of line that is normally its main part

    @property
    def amount(self) -> int | float:
        return sum(map(_AMOUNT, self.counted))


class _Claims(Struct, gc=False):
    """The lines of one sum in a statement. They are the same in every column."""

    totals: list[int]  # the main totals that they stand under
    counted: list[_SignedLine] = []
    possible: list[_SignedLine] = []
    left_out: list[Line] = []  # claimed, and standing in its places, though no total takes them in


class Classified:
    """One statement, with its lines sorted into places once for all metrics and columns."""

    def __init__(self, statement: Statement, rules: LineRules) -> None:
        self.statement, self.rules = statement, rules
        self.places = places(statement, rules)
        self._claims: dict[tuple[str, str | None], _Claims] = {}
        self._claimable: dict[str, dict[str, list[Placed]]] = {}
        self._strays: dict[str, list[Line]] = {}
        self._has_gaps = any(map(_GAPS, statement.lines))

    @cached_property
    def summed_concepts(self) -> set[str]:
        """Those of the lines that are part of some total."""
        return {line.concept for line in self.statement.lines if line.parent is not None}

    def has_lines_for(self, name: str) -> bool:
        """Whether any line counts towards the sum."""
        return bool(self._claims_of(name, None).counted)

    def total(self, name: str, column: int, only: str | None = None) -> LineTotal | None:
        """The sum `name` over its places, or `only` one of them. None if the statement has no such place."""
        claims, lines = self._claims.get((name, only)) or self._claims_of(name, only), self.statement.lines
        for total in claims.totals:
            if lines[total].values[column] is not None:
                break
        else:
            return None
        wanted = self.rules.sums[name]
        counted = _amounts(claims.counted, column) if claims.counted else []
        if counted and wanted.sides == "one":
            counted = [part for part in counted if part.amount >= 0]
        doubtful = self._doubtful(claims, counted, column, wanted) if claims.possible or claims.left_out else []
        gap = max([self._gap(total, column) for total in claims.totals], key=abs) if self._has_gaps else 0
        is_main = self.rules.is_main_part
        partial = bool(wanted.needs) and not any(is_main(name, p.line.concept, p.line.label) for p in counted)
        return LineTotal(counted, doubtful, gap, partial)

    def place_total(self, place: str, column: int, direction: int = 1) -> LineTotal:
        """Everything that stands in a place."""
        placed, lines = self.places.get(place, []), self.statement.lines
        gap = self._gap(placed[0].total, column) if placed and self._has_gaps else 0
        counted = [
            Counted(line, each.sign * direction * value)
            for each in placed
            if (value := (line := lines[each.position]).values[column]) is not None
        ]
        return LineTotal(counted, [], gap)

    def size_of(self, places: Iterable[str], column: int) -> int | float:
        """The sum of the amounts in these places, whatever their signs: what a line there is small or large against."""
        return sum(abs(part.amount) for place in places for part in self.place_total(place, column).counted)

    def lines_in(self, parts: Sequence[Counted]) -> list[Line]:
        """The lines that these stand for: themselves, and all that is summed into them."""
        statement, wanted = self.statement, {id(part.line) for part in parts}
        printed = [position for position, line in enumerate(statement.lines) if id(line) in wanted]
        return [statement.lines[each] for position in printed for each in statement.below(position)]

    def _doubtful(self, claims: _Claims, counted: list[Counted], column: int, wanted: LineSum) -> list[Counted]:
        least = MATERIAL_LINE * abs(sum([part.amount for part in counted]))
        possible = _amounts(claims.possible, column)
        doubtful = [part for part in possible if (abs(part.amount) if wanted.sides == "both" else part.amount) > least]
        return doubtful + [Counted(line, abs(value)) for line in claims.left_out if (value := line.values[column])]

    def _gap(self, total: int, column: int) -> int | float:
        gap = self.statement.gap_below(total, column)
        return gap if abs(gap) > IMMATERIAL_GAP * abs(self.statement.lines[total].values[column] or 0) else 0

    def _claims_of(self, name: str, only: str | None) -> _Claims:
        if (name, only) in self._claims:
            return self._claims[name, only]
        claims, wanted = self._claims.setdefault((name, only), _Claims([])), self.rules.sums[name]
        for place in (only,) if only else wanted.places:
            if not (lines := self.places.get(place)):
                continue
            if place not in self._claimable:
                self._sort_by_claimant(place)
            claims.totals.append(lines[0].total)
            for top in self._claimable[place].get(name, ()):
                self._walk(name, claims, top.position, top.sign * wanted.direction)
            for line in self._strays[place]:
                if self.rules.claim(name, line.concept, line.label) is Belongs.YES:
                    claims.left_out.append(line)
        return claims

    def _sort_by_claimant(self, place: str) -> None:
        """One pass finds, for all the sums, the few lines of a place in which each has any interest."""
        statement, lines, placed = self.statement, self.statement.lines, self.places[place]
        claimants, children = self.rules.claimants[place], statement.children
        found = self._claimable[place] = {}
        for top in placed:
            if top.position in children:
                inner = map(lines.__getitem__, statement.below(top.position))
                names = {name for line in inner for name in claimants(line.concept, line.label)}
            else:
                names = claimants((line := lines[top.position]).concept, line.label)
            for name in names:
                found.setdefault(name, []).append(top)
        self._strays[place] = [
            line
            for line in lines[placed[0].position : placed[-1].total]
            if line.parent is None and line.is_summable and not (line.optional or line.total)
        ]

    def _walk(self, name: str, claims: _Claims, position: int, sign: int, inherited: bool = False) -> None:
        """A claimed subtotal stands for its lines, unless one of them is ruled out: then the others count singly."""
        line, children = self.statement.lines[position], self.statement.children.get(position)
        claim = self.rules.claim(name, line.concept, line.label)
        claimed = claim is Belongs.YES or (inherited and claim is not Belongs.NO)
        if claimed and (not children or self.rules.sums[name].whole or not self._holds_ruled_out(name, position)):
            claims.counted.append((line, sign))
        elif children:
            for child in children:
                self._walk(name, claims, child, sign * self.statement.lines[child].weight, claimed)
        elif claim is Belongs.MAYBE:
            claims.possible.append((line, sign))

    def _holds_ruled_out(self, name: str, position: int) -> bool:
        lines = map(self.statement.lines.__getitem__, self.statement.below(position))
        return any(self.rules.claim(name, line.concept, line.label) is Belongs.NO for line in lines)


def _amounts(lines: list[_SignedLine], column: int) -> list[Counted]:
    return [Counted(line, sign * value) for line, sign in lines if (value := line.values[column]) is not None]

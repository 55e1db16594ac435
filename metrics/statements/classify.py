"""Which lines of a statement make up a metric, and what they come to in each column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..rules.line_rules import Belongs, LineRules
from .places import Placed, places
from .tree import Line, Statement

# A line that could belong to a metric is named when it would change the metric by more than this share.
MATERIAL_LINE = 0.02
# A gap of less than this share of its total cannot hide a line that matters.
IMMATERIAL_GAP = 0.001


class Counted(NamedTuple):
    line: Line
    amount: int | float  # as it counts towards the metric


class LineTotal(NamedTuple):
    """A sum of lines in one column."""

    counted: list[Counted]
    doubtful: list[Counted]  # material lines that could belong, and that no rule claimed
    gap: int | float  # what the lines around them leave unexplained; zero where they tie
    partial: bool = False  # it lacks the kind of line that is normally its main part

    @property
    def amount(self) -> int | float:
        return sum(part.amount for part in self.counted)


class Classified:
    """One statement, with its lines sorted into places once for all metrics and columns."""

    def __init__(self, statement: Statement, rules: LineRules) -> None:
        self.statement, self.rules = statement, rules
        self.places = places(statement, rules)
        self._claims: dict[tuple[str, str], list[tuple[Placed, Belongs]]] = {}
        self._gaps: dict[tuple[int, int], int | float] = {}
        self._has_gaps = any(line.gaps for line in statement.lines)

    def total(self, name: str, column: int, only: str | None = None) -> LineTotal | None:
        """The sum `name` over its places, or `only` one of them. None if the statement has no such place."""
        wanted = self.rules.sums[name]
        present = [place for place in wanted.places if self.places.get(place) and only in (None, place)]
        totals = {self.places[place][0].total for place in present}
        if all(self.statement.lines[total].values[column] is None for total in totals):
            return None
        claims = [claim for place in present for claim in self._claimed(name, place)]
        counted, possible = (
            self._amounts([placed for placed, claim in claims if claim is kind], column, wanted.direction)
            for kind in (Belongs.YES, Belongs.MAYBE)
        )
        if wanted.sides == "one":
            counted = [part for part in counted if part.amount >= 0]
        least = MATERIAL_LINE * abs(sum(part.amount for part in counted))
        doubtful = [part for part in possible if (abs(part.amount) if wanted.sides == "both" else part.amount) > least]
        doubtful += self._left_out(name, present, column)
        gap = max((self._gap(total, column) for total in totals), key=abs)
        needs = wanted.needs
        lines = (each.line for each in counted)
        partial = needs is not None and not any(needs.claim(line.concept, line.label) is Belongs.YES for line in lines)
        return LineTotal(counted, doubtful, gap, partial)

    def place_total(self, place: str, column: int, direction: int = 1) -> LineTotal:
        """Everything that stands in a place."""
        lines = self.places.get(place, [])
        gap = self._gap(lines[0].total, column) if lines else 0
        return LineTotal(self._amounts(lines, column, direction), [], gap)

    def size_of(self, places: Iterable[str], column: int) -> int | float:
        """The sum of the amounts in these places, whatever their signs: what a line there is small or large against."""
        return sum(abs(part.amount) for place in places for part in self.place_total(place, column).counted)

    def lines_in(self, parts: Sequence[Counted]) -> list[Line]:
        """The lines that these stand for: themselves, and all that is summed into them."""
        statement = self.statement
        printed = (position for position, line in enumerate(statement.lines) if any(line is p.line for p in parts))
        return [statement.lines[each] for position in printed for each in statement.below(position)]

    def _left_out(self, name: str, places: list[str], column: int) -> list[Counted]:
        """Lines that the rule claims and that stand in its places, though no total takes them in."""
        lines, found = self.statement.lines, []
        for place in places:
            for position in range(self.places[place][0].position, self.places[place][-1].total):
                line = lines[position]
                is_stray = line.parent is None and line.is_summable and not (line.optional or line.total)
                if is_stray and (value := line.values[column]) and self._claim(name, position) is Belongs.YES:
                    found.append(Counted(line, abs(value)))
        return found

    def _amounts(self, placed: list[Placed], column: int, direction: int) -> list[Counted]:
        found = ((self.statement.lines[each.position], each.sign * direction) for each in placed)
        return [Counted(line, sign * value) for line, sign in found if (value := line.values[column]) is not None]

    def _gap(self, total: int, column: int) -> int | float:
        if (total, column) not in self._gaps:
            self._gaps[total, column] = self.statement.gap_below(total, column) if self._has_gaps else 0
        gap = self._gaps[total, column]
        return gap if abs(gap) > IMMATERIAL_GAP * abs(self.statement.lines[total].values[column] or 0) else 0

    def _claimed(self, name: str, place: str) -> list[tuple[Placed, Belongs]]:
        if (name, place) not in self._claims:
            self._claims[name, place] = [claim for placed in self.places[place] for claim in self._walk(name, placed)]
        return self._claims[name, place]

    def _walk(self, name: str, placed: Placed, inherited: bool = False) -> Iterator[tuple[Placed, Belongs]]:
        """A claimed subtotal stands for its lines, unless one of them is ruled out: then the others count singly."""
        claim, children = self._claim(name, placed.position), self.statement.children.get(placed.position, ())
        claimed = claim is Belongs.YES or (inherited and claim is not Belongs.NO)
        if claimed and (self.rules.sums[name].whole or not self._holds_ruled_out(name, placed.position)):
            yield placed, Belongs.YES
        elif children:
            for child in children:
                sign = placed.sign * self.statement.lines[child].weight
                yield from self._walk(name, Placed(child, sign, placed.total), claimed)
        elif claim is Belongs.MAYBE:
            yield placed, claim

    def _holds_ruled_out(self, name: str, position: int) -> bool:
        return any(self._claim(name, each) is Belongs.NO for each in self.statement.below(position))

    def _claim(self, name: str, position: int) -> Belongs:
        line = self.statement.lines[position]
        return self.rules.claim(name, line.concept, line.label)

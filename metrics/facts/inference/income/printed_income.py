"""Finds the non-operating lines of a printed income statement that has no line for operating income."""

from collections.abc import Iterable, Iterator

from ....rules.line_rules import Belongs, LineRule
from ....rules.memo import remembered
from ....statements.tree import Statement
from ...printed import PrintedColumn
from ...table import PrintedPart

_BELOW_REVENUE = ("operating", "nonoperating")


def nonoperating_lines(columns: Iterable[PrintedColumn], rule: LineRule) -> dict[int, tuple[PrintedPart, ...]]:
    """By column of the table, each line with its effect on profit. The statement must add up to pre-tax income."""
    found = {}
    for sheet, index, number, _ in columns:
        statement, totals = sheet.statement, sheet.statement.totals
        if "operating_income" in totals or "pretax_income" not in totals:
            continue
        placed = [each for place in _BELOW_REVENUE for each in sheet.places.get(place, ())]
        if placed and not statement.gap_below(totals["pretax_income"], index):
            lines = (_claimed(statement, rule, each.position, each.sign, index) for each in placed)
            found[number] = tuple(part for parts in lines for part in parts)
    return found


@remembered
def _claims(rule: LineRule, concept: str, label: str) -> bool:
    return rule.claim(concept, label) is Belongs.YES


def _claimed(statement: Statement, rule: LineRule, position: int, sign: int, index: int) -> Iterator[PrintedPart]:
    """A subtotal's label may cover operating lines too ("Costs, expenses and other"), so its own lines are asked."""
    line = statement.lines[position]
    if children := statement.children.get(position):
        for child in children:
            yield from _claimed(statement, rule, child, sign * statement.lines[child].weight, index)
    elif (value := line.values[index]) and _claims(rule, line.concept, line.label):
        yield PrintedPart(line.full_label, sign * value, (line.concept,))

"""Where each line stands in its statement, and with what sign it counts there."""

from msgspec import Struct

from ..rules.line_rules import Belongs, LineRules
from .tree import Statement

# The place that each main total closes. A line's place is that of the nearest such total above it in the tree.
_CLOSED_BY = {
    "current_assets": "current_assets",
    "total_assets": "other_assets",
    "current_liabilities": "current_liabilities",
    "total_liabilities": "other_liabilities",
    "total_liabilities_and_equity": "other_liabilities",
    "equity": "equity",
    "operating_cash_flow": "operating_activities",
    "investing_cash_flow": "investing_activities",
    "financing_cash_flow": "financing_activities",
    "gross_profit": "direct_costs",
    "operating_income": "operating",
    "pretax_income": "nonoperating",
    "net_income": "after_tax",
}


class Placed(Struct, frozen=True, gc=False):
    position: int
    sign: int  # of its effect on the main total: on assets, liabilities, cash or profit
    total: int  # the position of that total


def places(statement: Statement, rules: LineRules) -> dict[str, list[Placed]]:
    """By place, the lines directly under its main total. Subtotals hold the rest.

    Besides those in `_CLOSED_BY` there are `revenue`, and `unclassified_assets` where no assets are called current.
    """
    found: dict[str, list[Placed]] = {}
    for position, line in enumerate(statement.lines):
        if line.total:
            found.setdefault(_CLOSED_BY[line.total], []).extend(_under(statement, position, 1, position))
    if statement.kind == "balance" and "current_assets" not in found and "other_assets" in found:
        found["unclassified_assets"] = found.pop("other_assets")
    if statement.kind == "income":
        _set_revenue_apart(statement, rules, found)
    return found


def _under(statement: Statement, position: int, sign: int, total: int) -> list[Placed]:
    """A subtotal that holds a main total spans two places, so it is replaced by its lines."""
    found = []
    for child in statement.children.get(position, ()):
        line = statement.lines[child]
        if line.total:
            continue
        if child in statement.children and _holds_main_total(statement, child):
            found += _under(statement, child, sign * line.weight, total)
        else:
            found.append(Placed(child, sign * line.weight, total))
    return found


def _holds_main_total(statement: Statement, position: int) -> bool:
    return any(statement.lines[each].total for each in statement.below(position))


def _set_revenue_apart(statement: Statement, rules: LineRules, found: dict[str, list[Placed]]) -> None:
    """Revenue is the run of lines that opens the statement, as long as they add to profit and are called revenue."""
    first = min((place for place in found if found[place]), key=lambda place: found[place][0].position, default=None)
    if first is None:
        return
    lines, count = found.pop(first), 0
    # "Total revenues and other income" is opened, to find the revenue in it.
    while (head := lines[0]).position in statement.children and not _is_revenue(statement, rules, head.position):
        lines[:1] = _under(statement, head.position, head.sign, head.total)
    while count < len(lines) and lines[count].sign > 0 and _is_revenue(statement, rules, lines[count].position):
        count += 1
    found["revenue"] = lines[:count]
    # Without a line for operating income, nothing says which of the costs are not operating.
    found.setdefault("operating" if first in ("nonoperating", "after_tax") else first, []).extend(lines[count:])


def _is_revenue(statement: Statement, rules: LineRules, position: int) -> bool:
    line = statement.lines[position]
    claim = rules.as_revenue(line.concept, line.label)
    if claim is not Belongs.SILENT:
        return claim is Belongs.YES
    # A total may have no label of its own.
    parts = statement.children.get(position, ())
    return bool(parts) and all(_is_revenue(statement, rules, part) for part in parts)

"""What a report's printed statements say each metric is, before the notes are consulted."""

from collections.abc import Iterator

from ..rules.line_rules import LineRules, gist, is_standard
from ..rules.rulebook import Rulebook
from .classify import Classified, Counted, LineTotal
from .sums import add_up, adds_up
from .tree import Line, Statement

# These main totals are metrics of the same name. The others have rivals that only a concept tells apart, such as the
# group's and the parent's net income.
_TOTALS_THAT_ARE_METRICS = (
    "current_assets total_assets current_liabilities total_liabilities total_liabilities_and_equity gross_profit "
    "operating_income pretax_income operating_cash_flow investing_cash_flow financing_cash_flow"
).split()


def classified(statements: list[Statement], rules: LineRules) -> list[Classified]:
    """Each statement as a tree. One that was only guessed at is dropped unless it adds up."""
    trees = (add_up(statement, rules) for statement in statements)
    return [Classified(tree, rules) for tree in trees if not tree.guessed or adds_up(tree, 0)]


def own_totals(sheet: Classified, column: int) -> Iterator[tuple[str, LineTotal]]:
    """The main totals that have a concept of the company's own, or none, so that only their place shows them."""
    statement = sheet.statement
    for name, position in statement.totals.items():
        line = statement.lines[position]
        value = line.values[column]
        if name not in _TOTALS_THAT_ARE_METRICS or value is None or is_standard(line.concept):
            continue
        if position in statement.children and not statement.gap_below(position, column):
            yield name, LineTotal([Counted(line, value)], [], 0)


def own_lines(sheet: Classified, column: int, rulebook: Rulebook) -> Iterator[tuple[str, Counted]]:
    """Each metric whose label is on exactly one line, where that line has a concept of the company's own."""
    statement, found = sheet.statement, dict[str, list[Line]]()
    own = [line for line in statement.lines if line.values and line.concept and not is_standard(line.concept)]
    if not any(rulebook.flow_labelled(statement.kind, line.label) for line in own):
        return
    for line in statement.lines:
        if line.values and (rule := rulebook.flow_labelled(statement.kind, line.label)):
            found.setdefault(rule.metric.name, []).append(line)
    for name, (line, *others) in found.items():
        metric, tagged, printed = rulebook.rules[name].metric, line.values[column], line.printed(column)
        if others or line not in own or line.members or line.memo or line.unit is not metric.unit:
            continue
        # Nothing fixes the sign of a company's own concept, so only cases that leave no doubt are taken.
        if tagged and printed and (metric.sign == "cash" or (tagged > 0 and (metric.sign == "cost" or printed > 0))):
            yield name, Counted(line, printed if metric.sign == "cash" else tagged)


def sums(sheet: Classified, column: int) -> Iterator[tuple[str, LineTotal]]:
    """Each sum of `lines.yaml` for which the statement has a place, with revenue and costs by place alone."""
    by_place = dict(_by_place(sheet, column)) if sheet.statement.kind == "income" else {}
    yield from by_place.items()
    for name, wanted in sheet.rules.sums.items():
        if wanted.statement == sheet.statement.kind and name not in by_place and (total := sheet.total(name, column)):
            yield name, total


def _by_place(sheet: Classified, column: int) -> Iterator[tuple[str, LineTotal]]:
    revenue = sheet.place_total("revenue", column)
    if not revenue.counted:
        return
    yield "revenue", revenue
    costs = sheet.place_total("direct_costs", column, direction=-1)
    if not costs.counted or costs.gap or any(placed.sign > 0 for placed in sheet.places["direct_costs"]):
        return
    # Excise taxes come off revenue before gross profit, and have a metric of their own.
    direct = [part for part in costs.counted if "excise" not in gist(part.line.label).split()[:2]]
    yield "cost_of_revenue", costs._replace(counted=direct or costs.counted)
    # Gains and other income may be printed among the expenses, and must not be netted against them.
    below = sheet.place_total("operating", column, direction=-1)
    if below.counted and not below.gap and "operating_income" in sheet.statement.totals:
        yield "operating_expenses", below._replace(counted=[part for part in below.counted if part.amount >= 0])

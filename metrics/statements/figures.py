"""What a report's printed statements say each metric is, before the notes are consulted."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...engine.language.definitions import Metric
from ..rules.line_rules import STANDARD_PREFIXES, LineRules, gist, is_standard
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


class StatementFigures:
    """Which lines give which metric is settled once, and each column is then only read off."""

    def __init__(self, sheet: Classified, rulebook: Rulebook) -> None:
        self._sheet, statement = sheet, sheet.statement
        self._own_totals = [
            (name, position)
            for name, position in statement.totals.items()
            if name in _TOTALS_THAT_ARE_METRICS
            and not is_standard(statement.lines[position].concept)
            and position in statement.children
        ]
        # A sum without lines says something only if that proves it zero.
        self._sums = [
            name
            for name, wanted in sheet.rules.sums.items()
            if wanted.statement == statement.kind and (wanted.zero or sheet.has_lines_for(name))
        ]
        self._own_lines = _labelled(statement, rulebook) if statement.kind != "balance" else []

    def totals(self, column: int) -> dict[str, LineTotal]:
        """The sums of `lines.yaml`, with revenue and costs by place alone.

        Before them come the main totals that only their place shows, since they have no standard concept.
        """
        sheet, statement, found = self._sheet, self._sheet.statement, dict[str, LineTotal]()
        for name, position in self._own_totals:
            line = statement.lines[position]
            if (value := line.values[column]) is not None and not statement.gap_below(position, column):
                found[name] = LineTotal([Counted(line, value)], [], 0)
        if statement.kind == "income":
            found.update(_by_place(sheet, column))
        for name in self._sums:
            if name not in found and (total := sheet.total(name, column)):
                found[name] = total
        return found

    def own_lines(self, column: int) -> Iterator[tuple[str, Counted]]:
        for metric, line in self._own_lines:
            tagged, printed = line.values[column], line.printed(column)
            # Nothing fixes the sign of a company's own concept, so only cases that leave no doubt are taken.
            if (
                tagged
                and printed
                and (metric.sign == "cash" or (tagged > 0 and (metric.sign == "cost" or printed > 0)))
            ):
                yield metric.name, Counted(line, printed if metric.sign == "cash" else tagged)


def _labelled(statement: Statement, rulebook: Rulebook) -> list[tuple[Metric, Line]]:
    """Each metric whose label is on exactly one line, where that line has a concept of the company's own."""
    lines, found = [line for line in statement.lines if line.values], []
    for line in lines:
        if line.concept.startswith(STANDARD_PREFIXES) or not line.concept or line.members or line.memo:
            continue
        if (rule := rulebook.flow_labelled(statement.kind, line.label)) and line.unit is rule.metric.unit:
            alike = [other for other in lines if rulebook.flow_labelled(statement.kind, other.label) is rule]
            found += [(rule.metric, line)] if len(alike) == 1 else []
    return found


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
    yield "cost_of_revenue", replace(costs, counted=direct or costs.counted)
    # Gains and other income may be printed among the expenses, and must not be netted against them.
    below = sheet.place_total("operating", column, direction=-1)
    if below.counted and not below.gap and "operating_income" in sheet.statement.totals:
        yield "operating_expenses", replace(below, counted=[part for part in below.counted if part.amount >= 0])

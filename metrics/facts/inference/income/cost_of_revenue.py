"""Derives cost of revenue for a company that prints it only by product and service, which company facts leaves out.

It is the total of all costs, less the lines that stood beside cost of revenue when that was last tagged.
"""

from datetime import date
from functools import cache
from typing import NamedTuple

from ....rules.evidence import IncomeLines
from ...calendar import YEAR_DAYS
from ...resolved import Resolved
from ...table import Amount, FactTable
from ..remarks import Inferred
from ..ties import Tagged, tie

_NAME = "cost_of_revenue"
_MEMORY_DAYS = 10 * 366  # most such companies last tagged the line for 2017
_YEARS = 2
_LUCK = 0.2  # each year must add up, so longer odds than usual will do
_UNPLACED = 0.02  # of gross profit


class _Layout(NamedTuple):
    end: int
    lines: frozenset[str]  # between gross profit and operating income
    in_notes: frozenset[str]  # tags that were shown to be spread over the lines


def derive_cost_of_revenue(table: FactTable, resolved: Resolved, lines: IncomeLines) -> set[str]:
    """Returns the metrics that gained figures.

    General Dynamics, FY2023 (0000040533-24-000007), has costs of 38,027 million, of which 2,427 are overheads.
    """
    tagged, columns, costs = Tagged(table, resolved), resolved.columns, resolved.of(_NAME)
    totals = {number for concept in lines.all_costs for number in tagged.series(concept)} - costs.keys()
    lacking = (totals & resolved.whole["income"]) - resolved.of("gross_profit").keys()
    if not (lacking and costs):
        return set()
    stated = {columns[number].filing for number in costs.keys() & resolved.whole["income"]}
    years = [n for n in costs.keys() & resolved.whole["income"] if columns[n].end - columns[n].start > YEAR_DAYS.start]
    years.sort(key=lambda number: (columns[number].filing, columns[number].end))
    layout_of = cache(lambda numbers: _layout(tagged, lines, numbers, columns[numbers[-1]].end))
    for number in sorted(lacking):
        column = columns[number]
        earlier = tuple(n for n in years if columns[n].filing < column.filing)[-_YEARS:]
        layout = layout_of(earlier) if len(earlier) == _YEARS and column.filing not in stated else None
        if layout and column.end - layout.end < _MEMORY_DAYS:
            _follow(layout, tagged, resolved, lines, number)
    return {_NAME} if lacking & resolved.of(_NAME).keys() else set()


def _layout(tagged: Tagged, lines: IncomeLines, numbers: tuple[int, ...], end: int) -> _Layout | None:
    printed, seen = list[frozenset[str]](), set[str]()
    for number in numbers:
        amounts, total = tagged.amounts(lines.operating, number), _all_costs(tagged, number)
        if total is None or not (found := tie(tagged.series(_NAME)[number] - total, amounts, _LUCK)):
            return None
        printed.append(frozenset(found))
        seen.update(amounts)
    # A company that has printed one-off costs may print more, under concepts of its own, and those would go unseen.
    if len(set(printed)) > 1 or "sga" not in printed[0] or not printed[0] <= {"sga", *lines.overlapping}:
        return None
    return _Layout(end, printed[0], frozenset(seen - printed[0]).intersection(lines.overlapping))


def _all_costs(tagged: Tagged, number: int) -> Amount | None:
    revenue, income = tagged.amount("revenue", number), tagged.amount("operating_income", number)
    return None if revenue is None or income is None else revenue - income


def _follow(layout: _Layout, tagged: Tagged, resolved: Resolved, lines: IncomeLines, number: int) -> None:
    """A cost that the earlier statement did not have may be a new line or a part of an old one, so it must be small."""
    costs, amounts = _all_costs(tagged, number), tagged.amounts(lines.operating, number)
    if costs is None or not layout.lines <= amounts.keys():
        return
    beside = {name: lines.operating[name] for name in amounts if name in layout.lines}
    others = {name: amount for name, amount in amounts.items() if name not in layout.lines | layout.in_notes}
    for concept, total in tagged.amounts(lines.all_costs, number).items():
        # A gain on a disposal may be printed between the total and operating income.
        if (outside := {} if total == costs else tie(total - costs, others)) is None:
            continue
        cost = total + sum(amounts[name] for name in beside)
        unplaced = sum(abs(others[name]) for name in others.keys() - outside.keys())
        if cost > 0 and unplaced <= _UNPLACED * abs(tagged.series("revenue")[number] - cost):
            resolved.replace(_NAME, number, cost, tagged.origin({concept: 1} | beside, number))
            resolved.note(_NAME, number, Inferred.COST_AS_BEFORE(end=date.fromordinal(layout.end)))
            if resolved.of("operating_expenses").get(number) in (total, costs):
                resolved.drop("operating_expenses", number)  # so that it is derived without cost of revenue
        return

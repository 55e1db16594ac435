"""Tells the total of a company's segments from its operating income, since filers give both the same concept.

Some companies print no operating income, and tag their segments' profit before corporate costs in a note.
"""

from collections.abc import Iterator

from ....rules.evidence import IncomeLines
from ...resolved import Resolved
from ...table import Amount, FactTable
from ..ties import Tagged, tie
from .bridge import IncomeColumn

_MEMORY_DAYS = 2 * 366  # for this long, a tag is taken to keep the meaning that it was last shown to have
_PERIODS = 2  # in so many of a filing's periods, the lines do not add up by chance


def drop_segment_totals(table: FactTable, resolved: Resolved, lines: IncomeLines) -> None:
    """Operating income is then derived, as for any company that tags none."""
    if filings := set(_with_segment_totals(table, resolved, lines)):
        tagged = resolved.of("operating_income").keys() - resolved.printed.get("operating_income", {}).keys()
        resolved.drop_with_derived("operating_income", {n for n in tagged if resolved.columns[n].filing in filings})


def _with_segment_totals(table: FactTable, resolved: Resolved, lines: IncomeLines) -> Iterator[int]:
    """The filings whose statement adds up from gross profit to pre-tax income without passing through the figure.

    A. O. Smith, FY2021 (0000091142-22-000028), tags 682 million, where its statement gives 609.5.
    """
    tagged, columns = Tagged(table, resolved), resolved.columns
    incomes, profits, overheads = map(resolved.of, ("operating_income", "gross_profit", "sga"))
    numbers = resolved.whole["income"] & incomes.keys() & profits.keys() & overheads.keys()
    # Corporate costs are among the overheads, so a figure that leaves them out is higher than these allow.
    suspects = {columns[n].filing for n in numbers if incomes[n] > profits[n] - overheads[n]}
    by_filing: dict[int, list[int]] = {}
    for number in numbers if suspects else ():
        by_filing.setdefault(columns[number].filing, []).append(number)
    remembered_until = 0
    for filing in sorted(by_filing):  # nothing filed later may bear on a figure
        end = max(columns[number].end for number in by_filing[filing])
        if filing in suspects or end <= remembered_until:
            verdicts = [_is_subtotal(tagged, lines, number, incomes[number]) for number in by_filing[filing]]
            if verdicts.count(False) >= _PERIODS > verdicts.count(True):
                remembered_until = end + _MEMORY_DAYS
            elif True in verdicts:
                remembered_until = 0
            if end <= remembered_until:
                yield filing


def _is_subtotal(tagged: Tagged, lines: IncomeLines, number: int, income: Amount) -> bool | None:
    """None if the lines that are tagged do not add up."""
    revenue, pretax = tagged.amount("revenue", number), tagged.amount("pretax_income", number)
    if not revenue or pretax is None:
        return None
    if tie(pretax - income, tagged.amounts(lines.interest | lines.nonoperating, number)) is not None:
        return True  # the company's own division of its other income may be in a note
    column = IncomeColumn(tagged, lines, number, revenue, pretax)
    column.after_costs = None  # it may have been derived from the figure in question
    return bridge.passes_through(income, pretax) if (bridge := column.exact()) else None

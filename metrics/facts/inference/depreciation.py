"""Tells the cash flow statement's lines for depreciation and amortisation from a larger total in a note."""

from ...rules.rulebook import ConceptGroups, SignedName
from ..resolved import Resolved
from ..table import FactTable, Origin

_NAME = "depreciation_amortization"
_MATERIAL = 0.02  # of the figure
_YEAR_DAYS = 366
_MEMORY_DAYS = 3 * _YEAR_DAYS  # for this long, a statement is taken to keep its lines


def pass_over_totals_in_notes(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """Every report has the statement's lines, so a total that comes and goes beside its two parts is a note's.

    Stryker, FY2024 (0000310764-25-000023), prints 427 and 623 million, and gives 1,426 in its note on segments.
    """
    concepts, columns = groups.depreciation_in_parts + groups.amortization_line, resolved.columns
    depreciation, intangibles, line = (table.series.get(concept, {}) for concept in concepts)
    # Unless the amortisation of intangibles is known to be the line, the parts may be the ones from the notes.
    if not (itemised := {number for number, amount in line.items() if amount == intangibles.get(number)}):
        return
    numbers = resolved.whole["cashflow"] & depreciation.keys() & intangibles.keys()
    parts = {number: depreciation[number] + intangibles[number] for number in numbers}
    totals = dict(resolved.found(_NAME, lambda origin: origin.is_among(groups.depreciation_totals)))
    last_total = in_notes_until = end = 0
    for number in sorted(numbers, key=lambda n: (columns[n].filing, -columns[n].end)):  # no figure rests on a later one
        end = max(end, columns[number].end)  # that of the filing's own period
        if number not in totals:
            in_notes_until = end + _MEMORY_DAYS if 0 < end - last_total < _YEAR_DAYS else in_notes_until
        elif totals[number] > (1 + _MATERIAL) * parts[number]:
            last_total = end if number in itemised else last_total
            if end < in_notes_until:
                origin = Origin(tuple(map(SignedName, groups.depreciation_in_parts)))
                resolved.replace(_NAME, number, parts[number], origin)

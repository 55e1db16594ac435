"""Follows a line to the new concept that a company gave it. The rules are under `retagged` in evidence.yaml.

A report repeats earlier periods, so the line's old figures turn up under its new concept.
"""

from itertools import groupby

from ...rules.evidence import RetagRule
from ...rules.rulebook import Rulebook, SignedName
from ..resolved import Resolved
from ..table import Amount, Dates, FactTable, Origin
from .remarks import SumNote
from .ties import Tagged

_DISTINCTIVE = 3  # significant digits, over all the periods that match; fewer may match by chance


def follow_retagged(table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
    """Ross Stores, FY2020 (0000745732-21-000017), moves its interest to the concept for that on long-term debt."""
    if len(table.filings) < 2:
        return
    tagged = Tagged(table, resolved)
    for name, rule in rulebook.evidence.retagged.items():
        if rulebook.rules[name].by_lines:
            for concept, sign in tagged.in_use(rule.concepts).items():
                _follow(tagged, resolved, name, rule, SignedName(concept, sign))


def _follow(tagged: Tagged, resolved: Resolved, name: str, rule: RetagRule, new: SignedName) -> None:
    amounts, columns = tagged.series(new.name), resolved.columns
    if not (lacking := amounts.keys() - resolved.of(name).keys()) or not resolved.of(name):
        return
    barred = {columns[number].filing for other in (name, *rule.unless) for number in tagged.series(other)}
    lacking = {number for number in lacking if columns[number].filing not in barred}
    known: dict[Dates, Amount] = {}  # by the filings so far, since no figure may rest on a later one
    in_order = sorted(lacking | resolved.of(name).keys(), key=lambda n: columns[n].filing) if lacking else ()
    for _, group in groupby(in_order, key=lambda number: columns[number].filing):
        dates = {number: (columns[number].start, columns[number].end) for number in group}
        offered = {number: new.sign * amounts[number] for number in dates.keys() & lacking}
        repeated = (amount for number, amount in offered.items() if known.get(dates[number]) == amount)
        if sum(len(str(round(abs(amount))).rstrip("0")) for amount in repeated) >= _DISTINCTIVE:
            for number, amount in offered.items():
                resolved.replace(name, number, amount, Origin((new,)), SumNote.RETAGGED())
        known.update((dates[n], resolved.of(name)[n]) for n in dates.keys() & resolved.of(name).keys())

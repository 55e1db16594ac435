"""A bank's lines that its filing does not tag as such, but that its other figures give."""

from datetime import date
from itertools import groupby

from ....engine.core.display import amount_text
from ...rules.rulebook import ConceptGroups, SignedName
from ..resolved import DIFFERS, Resolved
from ..table import Amount, FactTable, Origin
from .remarks import Inferred
from .ties import Tagged

# Every US lender had adopted the standard on expected losses, which moved the allowance, in a year begun before this.
_ALL_ADOPTED = date(2023, 12, 15).toordinal()
_NET_REVENUE = (0.95, 1.25)  # as a multiple of net interest and net fees
_GROSS = 1.5  # a tagged revenue of this many times the net one is before interest
_COMMITMENTS = 0.1  # of the allowance; the most that the provision for them comes to
_ALLOWANCE = "allowance_for_credit_losses"


def add_nonaccrual_columns(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """A total of non-accrual loans that is below those without an allowance is the other column: those with one.

    So it is in the filing's other periods, and in each later filing that repeats one of these figures.
    NewtekOne, FY2024, tags 14.4 million so, beside 9.9 million without an allowance.
    """
    name, part = "nonaccrual_loans", "nonaccrual_loans_without_allowance"
    if not (without := resolved.of(part)):
        return
    tagged, columns = Tagged(table, resolved), resolved.columns
    for concept in groups.nonaccrual_totals:
        totals, known = tagged.series(concept), set[tuple[int, Amount]]()
        in_order = sorted(totals.keys() & without.keys(), key=lambda number: columns[number].filing)
        for _, group in groupby(in_order, key=lambda number: columns[number].filing):
            figures = {number: (columns[number].end, totals[number]) for number in group}
            if known.isdisjoint(figures.values()) and all(totals[n] >= (1 - DIFFERS) * without[n] for n in figures):
                continue
            known.update(figures.values())
            for number in figures:
                if resolved.of(name).get(number, 0) <= totals[number]:  # or another concept has the total
                    origin, amount = tagged.origin({concept: 1, part: 1}, number), totals[number] + without[number]
                    resolved.replace(name, number, amount, origin, Inferred.NONACCRUAL_COLUMNS())


def roll_allowance_forward(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """Net charge-offs are what the provision for loans does not explain of the allowance's movement.

    An acquisition or a change of standard moves it too, unless the movement leaves exactly nothing written off.
    BayFirst, FY2024, tags its recoveries, and its charge-offs with a concept of its own.
    """
    name, recoveries = "net_charge_offs", resolved.of("loan_recoveries")
    numbers = recoveries.keys() - resolved.of(name).keys() - resolved.of("gross_charge_offs").keys()
    if not (numbers and resolved.of("deposits")):
        return
    tagged, columns, goodwill = Tagged(table, resolved), resolved.columns, resolved.by_closing("goodwill")
    balances = {columns[number].closing: number for number in resolved.of(_ALLOWANCE)}
    for number in numbers:
        column = columns[number]
        dates = (column.filing, column.start - 1), column.closing
        if not balances.keys() >= set(dates):
            continue
        opening, closing = (resolved.of(_ALLOWANCE)[balances[each]] for each in dates)
        if not (provision := _provision_for_loans(tagged, groups, number, closing)):
            continue
        net = opening + tagged.series(provision)[number] - closing
        is_calm = column.start >= _ALL_ADOPTED and goodwill.get(dates[1], 0) <= goodwill.get(dates[0], 0)
        if net == -recoveries[number] or (is_calm and net > -recoveries[number]):
            first = tagged.origin({_ALLOWANCE: 1}, balances[dates[0]])
            last = tagged.origin({_ALLOWANCE: -1}, balances[dates[1]])
            resolved.replace(name, number, net, Origin((*first.terms, SignedName(provision), *last.terms)))
            note = Inferred.ROLLED_FORWARD(amount=amount_text(opening), other=amount_text(closing))
            resolved.note(name, number, note)


def _provision_for_loans(tagged: Tagged, groups: ConceptGroups, number: int, allowance: Amount) -> str | None:
    """The statement's provision may hold that for commitments, so this is the loans' concept, or a figure near it."""
    if own := next((each for each in groups.provision_for_loans if number in tagged.series(each)), None):
        return own
    before, after = (tagged.amount(each, number) for each in ("net_interest_income", *groups.interest_after_provision))
    if not (before and after):
        return None
    provisions = tagged.amounts(dict.fromkeys(groups.provisions, 1), number)
    near = (each for each, amount in provisions.items() if 0 < abs(before - after - amount) <= _COMMITMENTS * allowance)
    return next(near, None) if before - after in provisions.values() else None


def derive_net_revenue(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """Under IFRS, a bank's operating profit before its overheads and credit losses is its revenue net of interest.

    Shinhan, FY2024, prints no such total, and tags as revenue its income before interest.
    """
    tagged, overheads = Tagged(table, resolved), "general_and_administrative"
    lines = {"operating_income": 1, overheads: 1, "provision_for_credit_losses": 1}
    for concept in groups.net_fees:
        for number in tagged.series(concept).keys() - resolved.of("noninterest_expense").keys():
            amounts, interest = tagged.amounts(lines, number), tagged.amount("net_interest_income", number)
            staff = tagged.amount("staff_costs", number)
            if not (interest and staff and len(amounts) == len(lines) and amounts[overheads] > staff):
                continue  # overheads that do not hold the staff are only one of several lines
            core, revenue = interest + tagged.series(concept)[number], sum(amounts.values())
            stated = resolved.of("revenue").get(number)
            if _NET_REVENUE[0] <= revenue / core <= _NET_REVENUE[1] and (not stated or stated > _GROSS * revenue):
                resolved.replace("revenue", number, revenue, tagged.origin(lines, number), Inferred.NET_REVENUE())
                origin = tagged.origin({overheads: 1}, number)
                resolved.replace("noninterest_expense", number, amounts[overheads], origin, Inferred.OVERHEADS_ALONE())

"""Withholds a line that has no standard tag but is plainly there, so that no formula takes it as zero."""

from collections.abc import Mapping

from ....engine.core.display import amount_text
from ....engine.core.remarks import Remark
from ...rules.evidence import TotalRule, ZeroRule
from ...rules.rulebook import ConceptGroups, Rulebook
from ..record import Proofs
from ..resolved import Resolved
from ..table import Amount, Column, FactTable
from .remarks import SumFault
from .ties import Tagged, tie

# Each is a share of the total that the line is material to.
_MATERIAL_SIGN = 0.02
_MATERIAL_INTEREST = 0.005  # at a yearly rate, it stands for about a tenth of liabilities in debt
_MATERIAL_OUTFLOW = 0.1
_MATERIAL_PURCHASES = 0.1  # of cash, at a yearly rate


def withhold_untagged(table: FactTable, resolved: Resolved, rulebook: Rulebook, zeros: Mapping[str, Proofs]) -> None:
    """Only a filing's own period is marked, since an earlier one may have its figure from another filing.

    Berkshire Hathaway, FY2022 (0000950170-23-004451), tags its debt only by segment, and 4,352 million of interest.
    Targa Resources, FY2023 (0000950170-24-015841), has a concept of its own on the dividends that it paid.
    """
    tagged, columns, evidence = Tagged(table, resolved), resolved.columns, rulebook.evidence
    by_closing: dict[tuple[int, int], list[int]] = {}
    for number, column in enumerate(columns):
        if column.filing >= 0 and column.end == table.filings[column.filing].end:
            by_closing.setdefault(column.closing, []).append(number)
    for name, rule in evidence.zeros.items():
        if not (rule.material_to and rulebook.rules[name].by_lines):
            continue
        known = {number for layer in resolved.layers.get(name, ()) for number in layer.values} | set(
            zeros.get(name, ())
        )
        for number in resolved.whole[rulebook.rules[name].metric.statement] - known:
            size, column = abs(tagged.amount(rule.material_to, number) or 0), columns[number]
            if not size or column.closing not in by_closing:
                continue
            # A flow's signs are of its own period. A balance's may be any figure up to its date.
            nearby = {n: columns[n] for n in by_closing[column.closing] if not column.start or n == number}
            fault, total = _sign(tagged, rule, nearby, size), evidence.totals[rule.proved_by[0][0]]
            if not fault and rule.may_hide_in:
                fault = _outflow(tagged, evidence.totals[rule.may_hide_in], number, size)
            # A dividend may be declared and not paid, so cash flows that add up without it settle the matter.
            if fault and not (column.start and _adds_up(tagged, total, number)):
                resolved.withhold_unknown(name, number, fault)


def withhold_unseen_investments(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """A company that buys securities holds some. Without current assets, nothing shows that none are current.

    PACCAR, FY2023 (0000950170-24-017900), tags its balance sheet by segment, and 967 million of purchases.
    """
    name, tagged, columns = "short_term_investments", Tagged(table, resolved), resolved.columns
    shown = map(tagged.series, ("current_assets", "deposits", "long_term_investments", *groups.securities_held))
    numbers = (resolved.whole["balance"] & resolved.of("cash").keys()).difference(resolved.of(name), *shown)
    by_closing = {columns[number].closing: number for number in numbers}
    for concept in groups.securities_bought if numbers else ():
        for flow, amount in tagged.series(concept).items():
            column, number = columns[flow], by_closing.get(columns[flow].closing)
            if number is None or column.end != table.filings[column.filing].end:
                continue
            if amount > _MATERIAL_PURCHASES * resolved.of("cash")[number] * (column.end - column.start) / 365:
                resolved.withhold_unknown(
                    name, number, SumFault.SHOWN_BY_SIGN(sign=concept, amount=amount_text(amount))
                )


def _sign(tagged: Tagged, rule: ZeroRule, nearby: Mapping[int, Column], size: Amount) -> Remark | None:
    takes_deposits = any(tagged.amount("deposits", number) for number in nearby)  # which explain the interest
    for sign in rule.signs + (() if takes_deposits else rule.small_signs):
        for number, column in nearby.items():
            least = _MATERIAL_SIGN if sign in rule.signs else _MATERIAL_INTEREST * (column.end - column.start) / 365
            amount = tagged.amount(sign, number) or 0
            if (abs(amount) if sign in rule.signs else amount) > least * size:
                return SumFault.SHOWN_BY_SIGN(sign=sign, amount=amount_text(amount))
    return None


def _outflow(tagged: Tagged, total: TotalRule, number: int, size: Amount) -> Remark | None:
    amount, lines = tagged.amount(total.total, number), tagged.amounts(total.lines, number)
    if amount is None or (gap := sum(lines.values()) - amount) <= _MATERIAL_OUTFLOW * size:
        return None
    return SumFault.MAY_BE_UNTAGGED_OUTFLOW(amount=amount_text(gap))


def _adds_up(tagged: Tagged, total: TotalRule, number: int) -> bool:
    amount = tagged.amount(total.total, number)
    return amount is not None and tie(amount, tagged.amounts(total.lines, number)) is not None

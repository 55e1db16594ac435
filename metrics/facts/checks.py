"""Figures that the rest of their own filing contradicts. They are withheld, never corrected.

A check is a function that yields the metric, the column and a `FigureFault`. To add one, list it in
`withhold_implausible`.
"""

from collections.abc import Iterator
from itertools import chain

from ...engine.language.definitions import Kind
from ..remarks import FigureFault
from ..rules.rulebook import Rulebook
from .remnants import remnants
from .resolved import Refusal, Resolved
from .share_checks import income_out_of_scale, shares_not_outstanding, shares_out_of_scale
from .table import Origin, close

# A total, one of its parts, and the multiple of the part below which the total is wrong.
# Net interest may hold fees and other costs of borrowing, so it has more room.
_TOTALS_AND_PARTS = (
    ("depreciation_amortization", "amortization", 0.9),
    ("total_costs_and_expenses", "cost_of_revenue", 0.9),
    ("operating_expenses", "general_and_administrative", 0.9),
    ("operating_expenses", "research_and_development", 0.9),
    ("interest_expense", "net_interest_expense", 0.8),
    ("interest_expense", "net_interest_income", -0.8),
)
# The cash effect of a change in each balance is this sign times the change.
_WORKING_CAPITAL = {
    "change_in_receivables": ("receivables", -1),
    "change_in_inventory": ("inventory", -1),
    "change_in_payables": ("accounts_payable", 1),
}
_TOKEN_CAPEX = 40  # depreciation and the cash invested are both more than this many times the capex
_AFTER_TAX_GAP = 0.25  # of the income
# The dividend rate times the shares, as a multiple of the dividends paid:
_RATE_IS_TOTAL = 1000
_QUARTER_OF_YEAR = (0.2, 0.3)
_NEARLY_A_YEAR = 350  # days
_SAME_TAX, _SAME_CHANGE = 0.2, 0.1  # how near a figure with its sign reversed must come to what it should be
_MATERIAL_CHANGE = 0.1  # of the closing balance
_TOKEN_MARGIN = 0.01  # cost of revenue as a share of gross profit
_TOKEN_COST = 0.035  # cost of revenue as a share of the other operating costs
_LARGE_CLAIMS = 0.1  # of revenue
_INTEREST_TO_FEES = 2
_INTANGIBLES_TO_DEPRECIATION = 4  # at a yearly rate
_INTEREST_PAID_TO_EXPENSE = 4
_LARGE_MINORITY = 0.05  # of profit


def withhold_implausible(resolved: Resolved, rulebook: Rulebook, *, filed: bool) -> None:
    """A figure keeps the first fault that is found in it."""
    # Lines that no identity covers, set against another figure that should be of much the same size.
    contradictions = (
        _smaller_than_a_part,
        _token_capex,
        _continuing_income_out_of_line,
        _dividend_rate_out_of_line,
        _reversed_interest,
        _reversed_tax,
        _reversed_changes,
    )
    # Where the printed line has a concept of the company's own, a standard one may hold only a part of it.
    partial_lines = (
        _gross_profit_from_part_of_cost,
        _fees_as_revenue,
        _depreciation_without_amortization,
        _interest_on_some_debt,
        _equity_with_minorities,
    )
    # Figures that were not filed are an analyst's own, and may be as unusual as they like.
    checks = (*(contradictions if filed else ()), *partial_lines, income_out_of_scale, shares_out_of_scale)
    found = (check(resolved) for check in checks)
    for refusal in chain(_wrong_signs(resolved, rulebook), *found, remnants(resolved, rulebook)):
        if refusal[1] not in resolved.printed.get(refusal[0], ()):  # these checks guess at what a statement would show
            resolved.refuse(*refusal)
    for name, number, fault in shares_not_outstanding(resolved):  # this fault alone replaces an earlier one
        resolved.refused.setdefault(name, {})[number] = fault
    while inherited := list(_derived_from_withheld(resolved)):
        for refusal in inherited:
            resolved.refuse(*refusal)


def _wrong_signs(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    """A cost or a balance that cannot be negative is."""
    for name, series in resolved.values.items():
        rule = rulebook.rules[name]
        cannot_be = rule.never_negative and (rule.metric.sign == "cost" or rule.metric.kind is Kind.BALANCE)
        if cannot_be and min(series.values(), default=0) < 0:
            yield from ((name, n, FigureFault.WRONG_SIGN(amount=value)) for n, value in series.items() if value < 0)


def _smaller_than_a_part(resolved: Resolved) -> Iterator[Refusal]:
    """A total is well below one of its own parts."""
    for name, part, factor in _TOTALS_AND_PARTS:
        totals, parts = resolved.of(name), resolved.of(part)
        for n in totals.keys() & parts.keys():
            if 0 <= totals[n] < factor * parts[n]:
                yield name, n, FigureFault.SMALLER_THAN_PART(amount=totals[n], part=part, other=abs(parts[n]))


def _token_capex(resolved: Resolved) -> Iterator[Refusal]:
    """Capex is a sliver both of depreciation and of the cash invested other than in acquisitions."""
    charges, amortised = resolved.of("depreciation_amortization"), resolved.of("amortization")
    invested, bought = resolved.of("investing_cash_flow"), resolved.of("acquisitions")
    for number, capex in resolved.of("capex").items():
        depreciation = charges.get(number, 0) - amortised.get(number, 0)
        if 0 <= _TOKEN_CAPEX * capex < min(depreciation, -invested.get(number, 0) - bought.get(number, 0)):
            yield "capex", number, FigureFault.TOKEN_CAPEX(amount=capex)


def _continuing_income_out_of_line(resolved: Resolved) -> Iterator[Refusal]:
    """Income from continuing operations is far from pre-tax income less tax, with or without that of associates."""
    name = "income_continuing_operations"
    incomes, pretax, taxes, associates = map(resolved.of, (name, "pretax_income", "income_tax", "equity_method_income"))
    for number in incomes.keys() & pretax.keys() & taxes.keys():
        income, after_tax = incomes[number], pretax[number] - taxes[number]
        gap = min(abs(after_tax - income), abs(after_tax + associates.get(number, 0) - income))
        if gap > _AFTER_TAX_GAP * max(abs(pretax[number]), abs(income)):
            yield name, number, FigureFault.NOT_PRETAX_LESS_TAX(amount=income, other=after_tax)


def _dividend_rate_out_of_line(resolved: Resolved) -> Iterator[Refusal]:
    """Dividends per share are tagged with the total paid or, for a year, with one quarter's rate."""
    name = "dividends_per_share"
    rates, shares, paid, preferred = map(resolved.of, (name, "shares_basic", "dividends_paid", "preferred_dividends"))
    for number in rates.keys() & shares.keys() & paid.keys():
        column, to_common = resolved.columns[number], paid[number] - preferred.get(number, 0)
        if to_common > paid[number] / 2 > 0:
            multiple, is_year = rates[number] * shares[number] / to_common, column.end - column.start > _NEARLY_A_YEAR
            if multiple > _RATE_IS_TOTAL or (is_year and _QUARTER_OF_YEAR[0] < multiple < _QUARTER_OF_YEAR[1]):
                yield name, number, FigureFault.DIVIDEND_RATE_MISMATCH(amount=rates[number], other=paid[number])


def _reversed_interest(resolved: Resolved) -> Iterator[Refusal]:
    """Net interest is tagged as income, yet the company pays over half as much, and loses over half of what it pays
    below operating income."""
    name, payments, nonoperating = (
        "net_interest_expense",
        resolved.of("interest_paid"),
        resolved.of("nonoperating_income"),
    )
    for number, expense in resolved.found(name, lambda origin: not origin.derived):
        income, paid, loss = -expense, payments.get(number, 0), -nonoperating.get(number, 0)
        if 0 < income < 2 * paid and paid < 2 * loss:
            yield name, number, FigureFault.REVERSED_INTEREST(amount=income, other=paid)


def _reversed_tax(resolved: Resolved) -> Iterator[Refusal]:
    """Taxes paid are tagged as a refund of about the tax due."""
    due = resolved.of("current_income_tax")
    for number, paid in resolved.of("income_taxes_paid").items():
        if paid < 0 and close(-paid, due.get(number, 0), _SAME_TAX):
            yield "income_taxes_paid", number, FigureFault.REVERSED_TAX(amount=-paid)


def _reversed_changes(resolved: Resolved) -> Iterator[Refusal]:
    """A large change in working capital has the opposite sign to what its opening and closing balances show."""
    for name, (balance, sign) in _WORKING_CAPITAL.items():
        held = resolved.by_closing(balance)
        for number, effect in resolved.of(name).items():
            column = resolved.columns[number]
            opening, closing = held.get((column.filing, column.start - 1)), held.get(column.closing)
            if not (opening and closing):
                continue
            if abs(effect) > _MATERIAL_CHANGE * closing and close(effect, sign * (opening - closing), _SAME_CHANGE):
                yield name, number, FigureFault.REVERSED_CHANGE(amount=effect)


def _gross_profit_from_part_of_cost(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived from a cost of revenue that is only a token, or that leaves out an insurer's claims."""
    costs, incomes, all_claims = map(resolved.of, ("cost_of_revenue", "operating_income", "claims_incurred"))
    for number, profit in resolved.found("gross_profit", lambda origin: origin.derived):
        cost, operating, claims = costs.get(number, profit), incomes.get(number), all_claims.get(number, 0)
        # Against the other operating costs where they are known, since a real margin can be 97%.
        least = _TOKEN_MARGIN * profit if operating is None else _TOKEN_COST * min(profit, profit - operating)
        if cost < least:
            yield "gross_profit", number, FigureFault.TOKEN_COST_OF_REVENUE(other=cost)
        elif _LARGE_CLAIMS * (profit + cost) < claims < profit:
            yield "gross_profit", number, FigureFault.COST_WITHOUT_CLAIMS(other=claims)


def _fees_as_revenue(resolved: Resolved) -> Iterator[Refusal]:
    """A lender's revenue from contracts with customers is only its fees, and leaves out its interest."""
    gross, net, operating = map(resolved.of, ("interest_income", "net_interest_income", "operating_income"))
    for number, fees in resolved.found("revenue", lambda origin: any("Contract" in name for name in origin.concepts)):
        interest = max(gross.get(number, 0), net.get(number, 0))
        if interest > _INTEREST_TO_FEES * fees and number not in operating:
            yield "revenue", number, FigureFault.FEES_AS_REVENUE(amount=fees, other=interest)


def _depreciation_without_amortization(resolved: Resolved) -> Iterator[Refusal]:
    """Depreciation cannot stand for depreciation and amortization where there are large intangibles."""
    name, intangibles = "depreciation_amortization", resolved.by_filing("intangible_assets")
    for number, charge in resolved.found(name, lambda origin: origin == Origin.tagged("us-gaap:Depreciation")):
        column = resolved.columns[number]
        days = column.end - column.start + 1
        if intangibles.get(column.filing, 0) > _INTANGIBLES_TO_DEPRECIATION * charge * 365 / days:
            yield name, number, FigureFault.DEPRECIATION_ALONE()


def _interest_on_some_debt(resolved: Resolved) -> Iterator[Refusal]:
    """Interest on debt that is far below the interest paid is that of one instrument."""
    name = "interest_expense"
    for number, expense in resolved.found(name, lambda origin: origin == Origin.tagged("us-gaap:InterestExpenseDebt")):
        if (paid := resolved.of("interest_paid").get(number, 0)) > _INTEREST_PAID_TO_EXPENSE * expense:
            yield name, number, FigureFault.INTEREST_ON_SOME_DEBT(amount=expense, other=paid)


def _equity_with_minorities(resolved: Resolved) -> Iterator[Refusal]:
    """Total equity cannot stand for the parent's where minorities, unless redeemable, take much of the profit."""
    profits, redeemable = resolved.of("net_income_including_minorities"), resolved.of("temporary_equity")
    shared = {
        resolved.columns[number].closing
        for number, share in resolved.of("minority_income").items()
        if abs(share) > _LARGE_MINORITY * abs(profits.get(number, share))
    }
    for number, _ in resolved.found("equity", lambda origin: origin.metrics == ("total_equity",)):
        if resolved.columns[number].closing in shared and number not in redeemable:
            yield "equity", number, FigureFault.EQUITY_WITH_MINORITIES()


def _derived_from_withheld(resolved: Resolved) -> Iterator[Refusal]:
    """A figure that is not yet withheld rests on one that is."""
    for name, layers in resolved.layers.items():
        for layer in layers:
            for term in layer.origin.metrics:
                faults = resolved.refused.get(term, {})
                for number in (faults.keys() & layer.values.keys()) - resolved.refused.get(name, {}).keys():
                    yield name, number, FigureFault.RESTS_ON_WITHHELD(term=term, cause=faults[number])

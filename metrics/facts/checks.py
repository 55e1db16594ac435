"""Figures that the rest of their own filing contradicts. They are refused, never corrected."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from ...engine.language.definitions import Kind
from ..rules.rulebook import Rulebook
from .remnants import remnants
from .resolved import Refusal, Resolved
from .share_checks import not_outstanding, scale_errors
from .table import Column, Origin, close

# MERGED Where the printed line has a concept of the company's own, a standard one may hold some other amount.

_TOKEN_MARGIN, _TOKEN_COST = 0.01, 0.035
_LARGE_CLAIMS = 0.1  # of revenue
_LARGE_MINORITY = 0.05  # of profit


def partial_lines(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    yield from _gross_profit(resolved)
    yield from _fees_as_revenue(resolved)
    yield from _depreciation_alone(columns, resolved)
    yield from _interest_on_some_debt(resolved)
    yield from _equity_with_minorities(columns, resolved)


def _gross_profit(resolved: Resolved) -> Iterator[Refusal]:
    costs, incomes, all_claims = map(resolved.of, ("cost_of_revenue", "operating_income", "claims_incurred"))
    for number, profit in resolved.found("gross_profit", lambda layer: layer.origin.derived):
        cost, operating, claims = costs.get(number, profit), incomes.get(number), all_claims.get(number, 0)
        # Against the other operating costs where they are known, since a real margin can be 97%.
        if cost < (_TOKEN_MARGIN * profit if operating is None else _TOKEN_COST * min(profit, profit - operating)):
            reason = f"none is printed, and the cost of revenue tagged ({cost:,}) cannot be all of it"
            yield "gross_profit", number, reason
        elif _LARGE_CLAIMS * (profit + cost) < claims < profit:
            yield "gross_profit", number, f"none is printed, and cost of revenue leaves out claims of {claims:,}"


def _fees_as_revenue(resolved: Resolved) -> Iterator[Refusal]:
    gross, net, operating = map(resolved.of, ("interest_income", "net_interest_income", "operating_income"))
    for number, fees in resolved.found(
        "revenue", lambda layer: any("Contract" in name for name in layer.origin.concepts)
    ):
        interest = max(gross.get(number, 0), net.get(number, 0))
        if interest > 2 * fees and number not in operating:
            yield "revenue", number, f"only fee income is tagged ({fees:,}), beside interest income of {interest:,}"


def _depreciation_alone(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    name = "depreciation_amortization"
    intangibles = {columns[number].filing: amount for number, amount in resolved.of("intangible_assets").items()}
    for number, charge in resolved.found(name, lambda layer: layer.origin == Origin.tagged("us-gaap:Depreciation")):
        column = columns[number]
        if intangibles.get(column.filing, 0) > 4 * charge * 365 / (column.end - column.start + 1):
            yield name, number, "only depreciation is tagged, and there are large intangibles"


def _interest_on_some_debt(resolved: Resolved) -> Iterator[Refusal]:
    name = "interest_expense"
    for number, expense in resolved.found(
        name, lambda layer: layer.origin == Origin.tagged("us-gaap:InterestExpenseDebt")
    ):
        if (paid := resolved.of("interest_paid").get(number, 0)) > 4 * expense:
            yield name, number, f"the figure tagged ({expense:,}) is far below the interest paid ({paid:,})"


def _equity_with_minorities(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    """Total equity passes for the parent's only if no outside shareholder takes much of the profit."""
    profits, redeemable = resolved.of("net_income_including_minorities"), resolved.of("temporary_equity")
    shared = {
        columns[number].closing
        for number, share in resolved.of("minority_income").items()
        if abs(share) > _LARGE_MINORITY * abs(profits.get(number, share))
    }
    for number, _ in resolved.found("equity", lambda layer: layer.origin.metrics == ("total_equity",)):
        if columns[number].closing in shared and number not in redeemable:
            yield "equity", number, "only total equity is tagged, and minorities take part of the profit"


# MERGED Lines that no identity covers, set against another figure that should be of much the same size.

_NEARLY_A_YEAR = 350
# The cash effect of a change in each balance is this sign times the change.
_WORKING_CAPITAL = {
    "change_in_receivables": ("receivables", -1),
    "change_in_inventory": ("inventory", -1),
    "change_in_payables": ("accounts_payable", 1),
}


def contradicted(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    yield from _smaller_than_a_part(resolved)
    yield from _token_capex(resolved)
    yield from _continuing_income(resolved)
    yield from _dividend_rate(columns, resolved)
    yield from _reversed_interest(resolved)
    yield from _reversed_tax(resolved)
    yield from _reversed_changes(columns, resolved)


def _smaller_than_a_part(resolved: Resolved) -> Iterator[Refusal]:
    # Net interest may hold fees and other costs of borrowing, so it has more room.
    for name, part, factor in (
        ("depreciation_amortization", "amortization", 0.9),
        ("total_costs_and_expenses", "cost_of_revenue", 0.9),
        ("interest_expense", "net_interest_expense", 0.8),
        ("interest_expense", "net_interest_income", -0.8),
    ):
        totals, parts = resolved.of(name), resolved.of(part)
        for number in totals.keys() & parts.keys():
            if 0 <= totals[number] < factor * parts[number]:
                yield name, number, f"the figure tagged ({totals[number]:,}) is below {part} ({abs(parts[number]):,})"


def _token_capex(resolved: Resolved) -> Iterator[Refusal]:
    charges, amortised, invested = map(
        resolved.of, ("depreciation_amortization", "amortization", "investing_cash_flow")
    )
    bought = resolved.of("acquisitions")
    for number, capex in resolved.of("capex").items():
        depreciation = charges.get(number, 0) - amortised.get(number, 0)
        if 0 <= 40 * capex < min(depreciation, -invested.get(number, 0) - bought.get(number, 0)):
            yield "capex", number, f"the figure tagged ({capex:,}) is a sliver of depreciation and of the cash invested"


def _continuing_income(resolved: Resolved) -> Iterator[Refusal]:
    name = "income_continuing_operations"
    incomes, pretax, taxes, shares = map(resolved.of, (name, "pretax_income", "income_tax", "equity_method_income"))
    for number in incomes.keys() & pretax.keys() & taxes.keys():
        after_tax, room = pretax[number] - taxes[number], 0.25 * max(abs(pretax[number]), abs(incomes[number]))
        if min(abs(after_tax + share - incomes[number]) for share in (0, shares.get(number, 0))) > room:
            yield name, number, f"it comes to {incomes[number]:,}, but pre-tax income less tax is {after_tax:,}"


def _dividend_rate(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    """A year may be tagged with one quarter's rate, or with the total paid."""
    rates, shares, paid = map(resolved.of, ("dividends_per_share", "shares_basic", "dividends_paid"))
    preferred = resolved.of("preferred_dividends")
    for number in rates.keys() & shares.keys() & paid.keys():
        to_common, is_year = paid[number] - preferred.get(number, 0), _is_year(columns[number])
        share = rates[number] * shares[number] / to_common if to_common > 0.5 * paid[number] > 0 else 1
        if share > 1000 or (is_year and 0.2 < share < 0.3):
            reason = f"at {rates[number]:,} a share it does not match the dividends paid ({paid[number]:,})"
            yield "dividends_per_share", number, reason


def _reversed_interest(resolved: Resolved) -> Iterator[Refusal]:
    """Net interest income at a company that pays much interest and loses that much below operating income."""
    paid, other = resolved.of("interest_paid"), resolved.of("nonoperating_income")
    for number, expense in resolved.found("net_interest_expense", lambda layer: not layer.origin.derived):
        if 0 < -expense < 2 * paid.get(number, 0) < -4 * other.get(number, 0):
            reason = f"it is tagged as income of {-expense:,}, against {paid[number]:,} of interest paid"
            yield "net_interest_expense", number, reason


def _reversed_tax(resolved: Resolved) -> Iterator[Refusal]:
    due = resolved.of("current_income_tax")
    for number, paid in resolved.of("income_taxes_paid").items():
        if paid < 0 and close(-paid, due.get(number, 0), 0.2):
            yield "income_taxes_paid", number, f"it is tagged as a refund of {-paid:,}, about the size of the tax due"


def _reversed_changes(columns: list[Column], resolved: Resolved) -> Iterator[Refusal]:
    for name, (balance, sign) in _WORKING_CAPITAL.items():
        held = {columns[n].closing: amount for n, amount in resolved.of(balance).items()}
        for number, effect in resolved.of(name).items():
            column = columns[number]
            opening, closing = held.get((column.filing, column.start - 1)), held.get(column.closing)
            if opening and closing and abs(effect) > 0.1 * closing and close(effect, sign * (opening - closing), 0.1):
                yield name, number, f"it is tagged as {effect:,}, but the balance moved as much the other way"


def _is_year(column: Column) -> bool:
    return column.end - column.start > _NEARLY_A_YEAR


# Lines that filers often split up or move to concepts of their own.
_WATCHED = ("receivables", "ppe_net", "long_term_debt", "total_debt", "capex", "depreciation_amortization")

Refusals = dict[str, dict[int, str]]


def implausible(columns: list[Column], resolved: Resolved, rulebook: Rulebook, *, filed: bool) -> Refusals:
    """Figures that were not `filed` are an analyst's own, and may be as unusual as they like."""
    values = resolved.values
    cover = {columns[number].filing: count for number, count in resolved.of("cover_shares_outstanding").items()}
    refused: Refusals = defaultdict(dict, resolved.refused)
    for name, number, reason in chain(
        _negatives(resolved, rulebook),
        contradicted(columns, resolved) if filed else (),
        partial_lines(columns, resolved),
        scale_errors(columns, values, cover),
    ):
        refused[name].setdefault(number, reason)
    for name in _WATCHED:
        for number, reason in remnants(rulebook.rules[name], columns, resolved):
            refused[name].setdefault(number, reason)
    for number, reason in not_outstanding(columns, values, cover, refused["shares_basic"]):
        refused["shares_outstanding"][number] = reason
    while inherited := list(_derived_from_refused(resolved, refused)):
        for name, number, reason in inherited:
            refused[name].setdefault(number, reason)
    return refused


def _derived_from_refused(resolved: Resolved, refused: Refusals) -> Iterator[Refusal]:
    for name, layers in resolved.layers.items():
        for layer in layers:
            for term in layer.origin.terms if layer.origin.derived else ():
                for number in (refused.get(term.name, {}).keys() & layer.values.keys()) - refused.get(name, {}).keys():
                    yield name, number, f"it rests on {term.name}, for which {refused[term.name][number]}"


def _negatives(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    for name, series in resolved.values.items():
        rule = rulebook.rules[name]
        cannot_be = rule.never_negative and (rule.metric.sign == "cost" or rule.metric.kind is Kind.BALANCE)
        if cannot_be and min(series.values(), default=0) < 0:
            yield from (
                (name, n, f"it is stated as {value:,}, with the wrong sign") for n, value in series.items() if value < 0
            )

"""Lines that are recovered from other tags, and the near misses in which nothing may be inferred."""

import pytest

from support.reports import Filer, balance, income, year

# General Dynamics' lines for 2016 and 2017, and for 2023, in millions.
EARLIER = {
    year(2016): income(31_353, CostOfRevenue=25_104, GeneralAndAdministrativeExpense=1_940, OperatingIncomeLoss=4_309),
    year(2017): income(30_973, CostOfRevenue=24_786, GeneralAndAdministrativeExpense=2_010, OperatingIncomeLoss=4_177),
    "2017-12-31": balance(),
}
LATER = income(42_272, CostsAndExpenses=38_027, GeneralAndAdministrativeExpense=2_427, OperatingIncomeLoss=4_245)


@pytest.mark.parametrize(
    ("earlier", "more", "cost"),
    [(EARLIER, {}, 35_600), (EARLIER, {"RestructuringCharges": 400}, None), ({"2017-12-31": balance()}, {}, None)],
    ids=["as before", "a cost that may be a new line", "no earlier statement"],
)
def test_cost_of_revenue_is_what_the_earlier_lines_leave_of_all_costs(home, earlier, more, cost):
    filer = Filer().files("10-K", "2018-02-12", earlier)
    filer.files("10-K", "2024-02-08", {year(2023): LATER | more, "2023-12-31": balance()})
    ask = filer.asker(home)
    assert ask("cost_of_revenue", "FY2023").value == cost
    if cost:
        assert "statement to 2017-12-31" in " ".join(ask("gross_margin", "FY2023").assumptions)


@pytest.mark.parametrize(("is_subtotal", "profit"), [(False, 152_703 - 132_886), (True, 16_465)])
def test_a_gross_profit_that_the_statement_does_not_pass_through_is_passed_over(home, is_subtotal, profit):
    """Costco's lines for FY2018 and FY2019. With lower overheads, the tagged figure would be their subtotal."""

    def lines(revenue, cost, tagged, sga, opening, operating):
        sga -= (revenue - cost - tagged) if is_subtotal else 0
        costs = {"CostOfRevenue": cost, "SellingGeneralAndAdministrativeExpense": sga, "PreOpeningCosts": opening}
        return income(revenue, GrossProfit=tagged, OperatingIncomeLoss=operating, **costs)

    columns = {
        year(2018): lines(141_576, 123_152, 15_282, 13_876, 68, 4_480),
        year(2019): lines(152_703, 132_886, 16_465, 14_994, 86, 4_737),
        "2019-12-31": balance(),
    }
    assert Filer().files("10-K", "2020-02-10", columns).asker(home)("gross_profit", "FY2019").value == profit


@pytest.mark.parametrize(("repeated", "receivables"), [(59_101, 69_680), (58_200, None)])
def test_a_line_is_followed_to_a_concept_that_repeats_its_figure(home, repeated, receivables):
    first = {year(2019): income(410_830), "2019-12-31": balance(500_000, AccountsReceivableNetCurrent=59_101)}
    second = {
        year(2020): income(427_536),
        "2019-12-31": balance(500_000, ReceivablesFromCustomers=repeated),
        "2020-12-31": balance(500_000, ReceivablesFromCustomers=69_680),
    }
    ask = Filer().files("10-K", "2020-02-27", first).files("10-K", "2021-02-26", second).asker(home)
    assert ask("receivables", "FY2020").value == receivables


@pytest.mark.parametrize(
    ("name", "flows", "balances", "expected"),
    [
        ("interest_expense", {"InterestExpense": -78, "InterestPaidNet": 71}, {}, 78),
        ("interest_expense", {"InterestExpense": -78, "InterestPaidNet": 5}, {}, None),
        ("dividends_paid", {"PaymentsToMinorityShareholders": 576, "DividendsCommonStockCash": 591}, {}, 576),
        (
            "dividends_paid",
            {"PaymentsToMinorityShareholders": 576, "DividendsCommonStockCash": 591},
            {"MinorityInterest": 90},
            None,
        ),
        ("gross_profit", {"CostOfRevenue": 1_000, "PolicyholderBenefitsAndClaimsIncurredNet": 7_000}, {}, None),
    ],
)
def test_a_line_is_recovered_only_where_another_figure_bears_it_out(home, name, flows, balances, expected):
    columns = {year(2023): income(10_000, **flows), "2023-12-31": balance(20_000, **balances)}
    assert Filer().files("10-K", "2024-02-15", columns).asker(home)(name, "FY2023").value == expected


def test_a_banks_revenue_before_interest_is_withheld_if_no_net_figure_can_be_had(home):
    shinhan = {  # FY2024, in billions of won, without its operating profit
        "Revenue": 74_064,
        "RevenueFromInterest": 29_209,
        "InterestRevenueExpense": 11_402,
        "EmployeeBenefitsExpense": 3_705,
        "ProfitLossBeforeTax": 6_029,
        "ProfitLoss": 4_558,
    }
    columns = {year(2024): shinhan, "2024-12-31": {"Assets": 739_764, "EquityAndLiabilities": 739_764}}
    ask = Filer("KRW", "ifrs-full").files("20-F", "2025-04-23", columns).asker(home)
    assert "before interest expense" in ask("revenue", "FY2024").reason

"""Sector ratios against what the companies themselves print or tag."""

from decimal import Decimal

import pytest

import ratiobook

JPM, BRK, TRV, UNH, MERCURY = "CIK19617", "CIK1067983", "CIK86312", "CIK731766", "CIK64996"
ESSEX, EMMETT, EXTRA_SPACE, LXP = "CIK920522", "CIK1364250", "CIK1289490", "CIK910108"
SCOTIABANK, HSBC, SHINHAN, TSMC = "CIK9631", "CIK1089113", "CIK1263043", "CIK1046179"
GENERATIONS, BANK7, FINWISE, PIONEER = "CIK1823365", "CIK1746129", "CIK1856365", "CIK1769663"
NEWTEK, BAYFIRST, BV = "CIK1587987", "CIK1649739", "CIK1302387"
FIRST_HAWAIIAN, KKR, SAUL = "CIK36377", "CIK1404912", "CIK907254"


@pytest.fixture(scope="module")
def book(corpus, tmp_path_factory):
    folders = {
        "sec/companyfacts": (JPM, BRK, TRV, UNH, MERCURY, ESSEX, EMMETT, EXTRA_SPACE, LXP, FIRST_HAWAIIAN, KKR, SAUL),
        "banks_and_ifrs": (SCOTIABANK, HSBC, SHINHAN, TSMC, GENERATIONS, BANK7, FINWISE, PIONEER, NEWTEK, BAYFIRST, BV),
    }
    files = [corpus / folder / f"CIK{cik[3:]:0>10}.json.gz" for folder, ciks in folders.items() for cik in ciks]
    files += [corpus / "filings" / f"{name}.zip" for name in ("jpm-10-K-2021-12-31", "brk-10-K-2022-12-31")]
    book = ratiobook.Book(tmp_path_factory.mktemp("sectors"), offline=True)
    assert not book.import_data(files, jobs=1).failures
    return book


@pytest.mark.parametrize(
    ("name", "company", "period", "percent"),
    [
        ("efficiency_ratio", JPM, "FY2021", "59"),
        ("loans_to_deposits", JPM, "FY2021", "44"),
        ("return_on_tangible_common_equity", JPM, "FY2021", "23"),
        ("cet1_ratio", JPM, "FY2021", "13.1"),
        ("tier_1_ratio", JPM, "FY2021", "15.0"),
        ("total_capital_ratio", JPM, "FY2021", "16.8"),
        ("tier_1_leverage_ratio", JPM, "FY2021", "6.5"),
        ("tier_1_capital / risk_weighted_assets", JPM, "FY2021", "15.0"),
        ("loss_ratio", UNH, "FY2022", "82.0"),
        ("loss_ratio", UNH, "FY2023", "83.2"),
        ("loss_ratio", UNH, "FY2024", "85.5"),
        ("loss_ratio", UNH, "Q2 FY2023", "83.2"),
        ("underwriting_expense_ratio", UNH, "FY2022", "14.7"),
        ("underwriting_expense_ratio", UNH, "FY2023", "14.7"),
        ("underwriting_expense_ratio", UNH, "FY2024", "13.2"),
        ("underwriting_expense_ratio", UNH, "Q2 FY2023", "14.9"),
    ],
)
def test_a_ratio_is_as_printed(book, name, company, period, percent):
    assert (100 * book.compute(name, company, period).value).quantize(Decimal(percent)) == Decimal(percent)


@pytest.mark.parametrize(
    ("name", "company", "period", "percent", "points"),
    [
        ("allowance_to_loans", JPM, "FY2021", 1.62, 0.11),  # it leaves out loans at fair value and for sale
        ("net_interest_margin", JPM, "FY2021", 1.64, 0.18),  # total assets stand in
        ("net_charge_off_rate", JPM, "FY2021", 0.30, 0.03),
        ("loss_ratio", TRV, "Q3 FY2023", 73.0, 0.7),  # it nets some of its fees against claims
        ("underwriting_expense_ratio", TRV, "Q3 FY2023", 28.0, 0.2),
        ("combined_ratio", TRV, "Q3 FY2023", 101.0, 0.4),
    ],
)
def test_a_ratio_that_the_company_defines_otherwise_is_near_its_own(book, name, company, period, percent, points):
    assert 100 * float(book.compute(name, company, period).value) == pytest.approx(percent, abs=points)


@pytest.mark.parametrize(
    ("name", "company", "period", "millions", "slack"),
    [
        ("net_charge_offs", JPM, "FY2021", 2865, 0),
        ("premiums_earned * (1 - combined_ratio)", BRK, "FY2022", -98, 3),  # its pre-tax underwriting earnings
        ("premiums_earned * (1 - combined_ratio)", MERCURY, "FY2022", -344.1, 0.2),
        ("premiums_earned * (1 - combined_ratio)", MERCURY, "FY2023", -231.6, 0.2),
        ("net_operating_income", ESSEX, "FY2024", 1244.7, 0.1),  # which it tags as gross profit
        ("net_operating_income", ESSEX, "FY2025", 1319.0, 0.1),
        ("net_operating_income", SAUL, "FY2021", 177.6, 5),  # its own holds other revenue
        ("net_operating_income", SAUL, "FY2022", 181.3, 5.1),
        ("net_operating_income", SAUL, "FY2023", 190.1, 8.5),
        # The rest are sums of the filings' own facts.
        ("net_operating_income", EMMETT, "FY2024", 986.478 - (779.662 - 384.048 - 45.356), 0.01),
        ("funds_from_operations", EMMETT, "FY2024", 22.14 + 384.048, 0.01),
        ("funds_from_operations", EXTRA_SPACE, "FY2024", 853.186 + 783.023 + 33.662, 0.01),
        ("total_debt", LXP, "FY2021", 83.092 + 298.446 + 987.931 + 127.595, 0.01),
        ("total_debt", TSMC, "FY2024", 59857.9 + 31824.4 + 926604.5 + 31804.3, 0.2),
        ("nonaccrual_loans", FINWISE, "FY2024", 6.405 + 29.318, 0.001),  # with an allowance, and without
        ("nonaccrual_loans", NEWTEK, "FY2024", 14.444 + 9.899, 0.001),
        ("net_charge_offs", BAYFIRST, "FY2024", 13.497 + 15.054 - 15.512, 0.001),
        ("net_charge_offs", BV, "FY2024", 8.554 - 0.347 - 8.522, 0.001),  # its statement's provision is -0.203
        ("revenue", SHINHAN, "FY2024", 6_458_670 + 6_116_240 + 2_013_274, 0),
        ("noninterest_expense", SHINHAN, "FY2024", 6_116_240, 0),
        ("revenue", HSBC, "FY2024", 65854, 0),
        ("noninterest_expense", HSBC, "FY2024", 33043, 0),
        ("noninterest_expense", SCOTIABANK, "FY2024", 33670 - 4051 - 9924, 0),
        ("net_charge_offs", PIONEER, "FY2021", 3.843 - 0.201, 0.001),  # its write-offs are tagged as negative
    ],
)
def test_an_amount(book, name, company, period, millions, slack):
    assert float(book.compute(name, company, period).value) / 1e6 == pytest.approx(millions, abs=slack)


@pytest.mark.parametrize("company", [SCOTIABANK, HSBC, SHINHAN])
def test_a_bank_under_ifrs_has_a_margin_and_says_what_it_is_on(book, company):
    result = book.compute("net_interest_margin", company, "FY2024")
    assert 0.01 < result.value < 0.02
    assert result.to_dict()["codes"]["assumptions"] == ["stands_in"]
    assert book.compute("gross_margin", company, "FY2024").status == "not_applicable"


@pytest.mark.parametrize(
    ("name", "company", "period", "words"),
    [
        ("earning_assets", JPM, "FY2021", "of the assets unexplained"),
        ("earning_assets", BANK7, "FY2024", "of the assets unexplained"),  # 13% of them are "cash and due from banks"
        ("cet1_ratio", FIRST_HAWAIIAN, "FY2019", "make it 11.88%"),
        ("cet1_ratio", GENERATIONS, "FY2021", "without its scale"),
        ("risk_weighted_assets", GENERATIONS, "FY2021", "a sliver of total assets"),
        ("net_charge_offs", BAYFIRST, "FY2023", "net_charge_offs"),  # a new standard moved its allowance
        ("loss_ratio", KKR, "FY2023", "life insurer"),
        ("funds_from_operations", EXTRA_SPACE, "FY2021", "gain_on_property_sales"),  # it sold for 573 million
    ],
)
def test_no_number_where_it_would_be_wrong(book, name, company, period, words):
    result = book.compute(name, company, period)
    assert result.value is None
    assert words in result.reason


def test_a_capital_ratio_cites_its_members(book):
    (figure,) = book.compute("tier_1_ratio", JPM, "FY2021").inputs
    assert any(name.endswith("BaselIIIStandardizedMember") for name in figure.concepts)

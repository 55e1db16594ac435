"""Metrics as sums of printed lines. Statements here are in thousands."""

import pytest

from ratiobook.engine.files.yaml_document import YamlDocument
from ratiobook.metrics.rules.loader import read_rulebook
from support.printed import Printer
from support.reports import months, year

INCOME = """
    Net sales                   | Revenues                 | 9130
    Cost of sales               | CostOfRevenue            | 5214
    Gross profit                | GrossProfit              | 3916
    Selling and administrative  | SellingGeneralAndAdministrativeExpense | 2208
    {}
    Income taxes                | IncomeTaxExpenseBenefit  | 401
    Net income                  | NetIncomeLoss            | {}
"""
PLAIN_INCOME = INCOME.format("Operating income | OperatingIncomeLoss | 1708", 1307)


def balance_sheet(current="", later="", gap=0):
    """Its totals follow from the lines, and `gap` is an amount of liabilities that no line shows."""
    due, rest = (sum(int(row.rpartition("|")[2]) for row in rows.strip().splitlines()) for rows in (current, later))
    liabilities = 1311 + due + rest + gap
    rows = f"""
        Cash                         | CashAndCashEquivalentsAtCarryingValue | 2417
        Receivables                  | AccountsReceivableNetCurrent          | 1236
        Total current assets         | AssetsCurrent                         | 3653
        Property                     | PropertyPlantAndEquipmentNet          | 8140
        Total assets                 | Assets                                | 11793
        Accounts payable             | AccountsPayableCurrent                | 1104
        {current.strip()}
        Total current liabilities    | LiabilitiesCurrent                    | {1104 + due}
        {later.strip()}
        Other liabilities            | OtherLiabilitiesNoncurrent            | 207
        Total liabilities            | Liabilities                           | {liabilities}
        Total equity                 | StockholdersEquity                    | {11793 - liabilities}
        Total liabilities and equity | LiabilitiesAndStockholdersEquity      | 11793
    """
    return "\n".join(row for row in rows.splitlines() if row.strip())


def cash_flows(operating="Depreciation | Depreciation | 640", investing="", financing=""):
    def section(first, rows, label, concept):
        rows = [first, *rows.strip().splitlines()]
        amounts = (row.rpartition("|")[2].strip() for row in rows)
        total = sum(-int(amount.strip("()")) if "(" in amount else int(amount) for amount in amounts)
        return [*rows, f"Net cash from {label} activities | NetCashProvidedByUsedIn{concept}Activities | {total}"]

    return "\n".join(
        section("Net income | NetIncomeLoss | 1307", operating, "operating", "Operating")
        + section("Acquisitions | PaymentsToAcquireBusinessesGross | (219)", investing, "investing", "Investing")
        + section("Options exercised | ProceedsFromStockOptionsExercised | 113", financing, "financing", "Financing")
    )


def annual(**statements):
    return Printer().files("10-K", "2024-02-15", year(2023), **({"income": PLAIN_INCOME} | statements))


def lines(value):
    return [(part.label, part.value / 1000) for part in value.input.parts]


def codes(remarks):
    return [remark.code for remark in remarks]


LONG_TERM = "Long-term debt | LongTermDebtNoncurrent | 3248"


def test_a_sum_takes_in_a_line_with_the_companys_own_concept_and_shows_its_lines():
    debt = annual(balance=balance_sheet("Current portion of long-term debt | *Maturing | 457", LONG_TERM))
    value = debt.read("total_debt")
    assert (value.number, value.input.basis) == (3_705_000, "printed")
    assert lines(value) == [("Current portion of long-term debt", 457), ("Long-term debt", 3248)]
    assert debt.read("short_term_debt").number == 457_000


def test_one_printed_line_has_its_label_and_tags_alone_say_so():
    assert annual().read("revenue").input.label == "Net sales"
    assert annual(stored=False).read("revenue").input.basis == "facts"


def test_a_balance_sheet_that_ties_without_debt_proves_it_zero():
    value = annual(balance=balance_sheet()).read("total_debt")
    assert (value.number, value.input.origin_code) == (0, "proved_zero")


@pytest.mark.parametrize(
    "report",
    [
        {"balance": balance_sheet(gap=900)},
        {"balance": balance_sheet(later="Term loan | *TermLoan | 900"), "stored": False},
        {"balance": balance_sheet(later="Due to affiliates | *DueToAffiliates | 900")},
    ],
    ids=["a gap", "tags alone", "a line that could be debt"],
)
def test_zero_is_never_presumed(report):
    assert annual(**report).read("total_debt").number is None


def test_a_material_line_that_could_belong_is_named():
    sheet = balance_sheet(later=f"{LONG_TERM}\nFinancing obligations | *Financing | 900")
    value = annual(balance=sheet).read("total_debt")
    assert value.number == 3_248_000
    assert '"Financing obligations" (900,000)' in str(value.notes[0])


def test_debt_that_only_the_notes_show_is_not_proved_away():
    assert annual(balance=balance_sheet(), notes={"LongTermDebt": 150}).read("total_debt").number == 150_000


def test_current_debt_inside_other_liabilities_is_added_from_the_notes():
    report = annual(balance=balance_sheet(later=LONG_TERM), notes={"LongTermDebtCurrent": 99})
    assert report.read("total_debt").number == 3_347_000


@pytest.mark.parametrize(
    ("holder", "debt"), [("OtherLiabilitiesNoncurrent", 3_368_000), ("LongTermDebtNoncurrent", 3_248_000)]
)
def test_finance_leases_count_once_wherever_the_filer_says_they_are(holder, debt):
    report = annual(
        balance=balance_sheet(later=LONG_TERM),
        notes={"FinanceLeaseLiabilityNoncurrent": 120},
        held_in={"us-gaap:FinanceLeaseLiabilityNoncurrent": (holder,)},
    )
    assert report.read("total_debt").number == debt


@pytest.mark.parametrize(
    ("concept", "holders", "debt"),
    [
        ("LongTermDebtAndCapitalLeaseObligations", "AccountsPayableCurrent", 3_248 + 30),
        ("LongTermDebtNoncurrent", "AccountsPayableCurrent LongTermDebtNoncurrent", 3_248 + 30),
        ("LongTermDebtNoncurrent", "AccountsPayableCurrent", 3_248 + 150),
        ("LongTermDebtAndCapitalLeaseObligations", "AccountsPayableCurrent OtherLiabilitiesNoncurrent", 3_248 + 150),
    ],
)
def test_a_current_line_holds_only_the_finance_leases_that_are_due(concept, holders, debt):
    report = annual(
        balance=balance_sheet(later=f"Long-term debt | {concept} | 3248"),
        notes={"FinanceLeaseLiability": 150, "FinanceLeaseLiabilityCurrent": 30},
        held_in={"us-gaap:FinanceLeaseLiability": tuple(holders.split())},
    )
    assert report.read("total_debt").number == debt * 1000


def test_operating_leases_are_no_debt():
    sheet = balance_sheet(later=f"{LONG_TERM}\nOperating lease liabilities | OperatingLeaseLiabilityNoncurrent | 700")
    assert annual(balance=sheet).read("total_debt").number == 3_248_000


TWO_CHARGES = """
    Depreciation and amortization, excluding intangibles | DepreciationDepletionAndAmortization | 640
    Intangible asset amortization                        | *Intangibles                         | 85
    Amortization of debt discount                        | AmortizationOfDebtDiscountPremium    | 17
"""


def test_depreciation_is_every_such_line_but_not_the_amortisation_of_debt():
    assert annual(cashflow=cash_flows(TWO_CHARGES)).read("depreciation_amortization").number == 725_000


def test_capex_adds_its_lines_and_leaves_out_software_disposals_and_bought_oil_fields():
    report = annual(
        cashflow=cash_flows(
            investing="""
            Additions to property and equipment  | PaymentsToAcquirePropertyPlantAndEquipment    | (373)
            Purchases of rental equipment        | *Fleet                                        | (1210)
            Capitalized software                 | *Software                                     | (367)
            Acquisition of oil and gas properties| PaymentsToAcquireOilAndGasPropertyAndEquipment| (904)
            Sales of property and equipment      | ProceedsFromSaleOfPropertyPlantAndEquipment   | 58
            """
        )
    )
    assert (report.read("capex").number, report.read("capitalized_software").number) == (1_583_000, 367_000)


def test_a_label_overrules_a_concept_that_was_put_on_another_kind_of_line():
    report = annual(
        cashflow=cash_flows(
            financing="""
            Distributions to noncontrolling interests | PaymentsOfDividends                | (41)
            Shares withheld for employee taxes        | PaymentsForRepurchaseOfCommonStock | (26)
            """
        )
    )
    assert (report.read("dividends_paid").number, report.read("share_repurchases").number) == (0, 0)


def test_one_of_several_direct_costs_is_no_cost_of_revenue():
    income = """
        Operating revenues           | Revenues                | 9644
        Fuel and purchased power     | *Fuel                   | 3672
        Cost of goods sold           | CostOfGoodsSold         | 1266
        Operating income             | OperatingIncomeLoss     | 4706
        Income taxes                 | IncomeTaxExpenseBenefit | 371
        Net income                   | NetIncomeLoss           | 4335
    """
    report = annual(income=income)
    assert (report.read("cost_of_revenue").number, report.read("gross_profit").number) == (None, None)
    assert "Fuel and purchased power" in str(report.read("cost_of_revenue").reasons[0])


GAIN = "Gain on sale of a business | *Disposal | 967\nRestructuring | RestructuringCharges | 112\n"


def test_unusual_items_are_named_beside_the_profit_and_not_netted_into_expenses():
    report = annual(income=INCOME.format(f"{GAIN}Operating income | OperatingIncomeLoss | 2563", 2162))
    assert lines(report.read("unusual_items")) == [("Gain on sale of a business", 967), ("Restructuring", -112)]
    assert codes(report.read("operating_income").notes) == ["holds_unusual_items"]
    assert report.read("operating_expenses").number == 2_320_000
    assert (annual().read("unusual_items").number, annual().read("operating_income").notes) == (0, ())


def test_a_main_total_with_the_companys_own_concept_is_known_by_its_place():
    report = annual(income=INCOME.format("Income from operations | *OperatingResult | 1708", 1307))
    assert report.read("operating_income").number == 1_708_000


def test_a_later_filing_with_tags_alone_neither_replaces_nor_recasts_the_printed_figure():
    report = annual(cashflow=cash_flows(TWO_CHARGES))
    repeated = {year(2023): {"DepreciationDepletionAndAmortization": 640, "NetIncomeLoss": 1307}}
    repeated[year(2023)] |= {
        "NetCashProvidedByUsedInOperatingActivities": 2049,
        "NetCashProvidedByUsedInInvestingActivities": -219,
    }
    report.files("10-K", "2025-02-15", year(2024), income=PLAIN_INCOME, stored=False, also=repeated)
    for as_of in (None, "latest"):
        value = report.read("depreciation_amortization", as_of=as_of)
        assert (value.number, value.notes) == (725_000, ())


@pytest.mark.parametrize(("stored", "quarter"), [(True, 195_000), (False, None)])
def test_a_quarter_is_not_derived_from_a_printed_year_and_tags_that_leave_a_line_out(stored, quarter):
    charges = TWO_CHARGES.replace("640", "470").replace("85", "60")
    report = Printer()
    report.files(
        "10-Q", "2023-11-01", months(2023, 1, 9), income=PLAIN_INCOME, cashflow=cash_flows(charges), stored=stored
    )
    report.files("10-K", "2024-02-15", year(2023), income=PLAIN_INCOME, cashflow=cash_flows(TWO_CHARGES))
    assert report.read("depreciation_amortization", "Q4 FY2023").number == quarter


@pytest.mark.parametrize(("stored", "quarter"), [(True, 420_000 - 205_000), (False, None)])
def test_a_notes_quarter_gives_way_where_the_printed_half_shows_it_to_be_a_part(stored, quarter):
    charge, report = "Depreciation, amortization and impairment | *Charges | {}", Printer()
    first, half, second = months(2023, 1, 3), months(2023, 1, 6), months(2023, 4, 6)
    flows, note = cash_flows(charge.format(205)), {first: {"Depreciation": 150}}
    report.files("10-Q", "2023-05-01", first, income=PLAIN_INCOME, cashflow=flows, also=note, stored=stored)
    flows, note = cash_flows(charge.format(420)), {half: {"Depreciation": 310}, second: {"Depreciation": 160}}
    report.files("10-Q", "2023-08-01", half, income=PLAIN_INCOME, cashflow=flows, also=note)
    assert report.read("depreciation_amortization", "Q2 FY2023").number == quarter


def test_a_notes_quarter_gives_way_where_the_year_to_date_adds_another_line():
    lines = """Capital expenditures | PaymentsToAcquireMachineryAndEquipment | ({})
        Gas field developments | PaymentsToExploreAndDevelopOilAndGasProperties | ({})"""
    report, note = Printer(), {months(2023, 4, 6): {"PaymentsToAcquireMachineryAndEquipment": 561}}
    for filed, last, amounts, also in (("2023-05-01", 3, (440, 55), None), ("2023-08-01", 6, (1001, 124), note)):
        flows = cash_flows(investing=lines.format(*amounts))
        report.files("10-Q", filed, months(2023, 1, last), income=PLAIN_INCOME, cashflow=flows, also=also, stored=False)
    assert report.read("capex", "Q2 FY2023").number == (561 + 124 - 55) * 1000


def test_a_quarter_is_derived_where_an_earlier_reports_tags_gave_what_is_printed():
    report = Printer()
    for form, filed, period, amount in (
        ("10-Q", "2023-11-01", months(2023, 1, 9), 470),
        ("10-K", "2024-02-15", year(2023), 640),
    ):
        flows = cash_flows(f"Depreciation | DepreciationDepletionAndAmortization | {amount}")
        report.files(form, filed, period, income=PLAIN_INCOME, cashflow=flows, stored=False)
    report.files(
        "10-K/A", "2024-04-15", year(2023), income=PLAIN_INCOME, cashflow=cash_flows("Depreciation | *Own | 640")
    )
    assert report.read("depreciation_amortization", "Q4 FY2023", as_of="latest").number == 170_000


def test_a_users_own_choice_of_concepts_outranks_the_printed_lines():
    own = b"metrics:\n  depreciation_amortization:\n    us-gaap: [DepreciationDepletionAndAmortization]\n"
    rulebook, problems = read_rulebook([YamlDocument("own.yaml", own)])
    value = annual(cashflow=cash_flows(TWO_CHARGES)).read("depreciation_amortization", rulebook=rulebook)
    assert (problems, value.number) == ([], 640_000)


@pytest.mark.parametrize(
    ("label", "metric"),
    [("Acquisition of treasury units", "share_repurchases"), ("Distributions paid", "dividends_paid")],
)
def test_a_partnership_pays_its_owners_in_its_own_words(label, metric):
    assert annual(cashflow=cash_flows(financing=f"{label} | *ToPartners | (21)")).read(metric).number == 21_000


def test_buybacks_are_not_zero_beside_a_net_line_for_treasury_shares():
    report = annual(cashflow=cash_flows(financing="Net dispositions of shares for treasury | *Treasury | (210)"))
    assert report.read("share_repurchases").number is None

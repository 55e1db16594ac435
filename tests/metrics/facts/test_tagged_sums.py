"""Figures of several lines from tags alone, and what earlier printed statements show about those tags."""

import pytest

from support.printed import Printer
from support.reports import Filer, balance, income, year

PLANT, OTHER = "PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsToAcquireOtherPropertyPlantAndEquipment"
FIELDS, DRILLING = "PaymentsToAcquireOilAndGasPropertyAndEquipment", "PaymentsToExploreAndDevelopOilAndGasProperties"
FLEET, CHARGE = "PaymentsToAcquireEquipmentOnLease", "DepreciationDepletionAndAmortization"
OPERATING, INVESTING, FINANCING = (
    f"NetCashProvidedByUsedIn{kind}Activities" for kind in ("Operating", "Investing", "Financing")
)
RATE, SHARES = "CommonStockDividendsPerShareDeclared", "WeightedAverageNumberOfSharesOutstandingBasic"


@pytest.fixture
def report(home):
    def ask(name, flows, assets=1_000_000):
        columns = {year(2023): income(900_000) | {OPERATING: 70_001} | flows, "2023-12-31": balance(assets)}
        return Filer().files("10-K", "2024-02-15", columns).asker(home)(name, "FY2023")

    return ask


@pytest.mark.parametrize(
    ("flows", "capex", "notes"),
    [
        ({PLANT: 30_011, FLEET: 52_007, INVESTING: -82_018}, 82_018, 0),
        ({PLANT: 30_011, FLEET: 52_007, INVESTING: -30_011}, 30_011, 0),  # the fleet is a figure of a note
        ({PLANT: 30_011, FLEET: 52_007, INVESTING: -90_000}, 82_018, 1),
        ({FIELDS: 90_001, DRILLING: 40_003, CHARGE: 35_000, INVESTING: -130_004}, 40_003, 0),  # fields were bought
        ({FIELDS: 90_001, OTHER: 2_003, CHARGE: 70_000, INVESTING: -92_004}, 92_004, 0),  # they were drilled
    ],
)
def test_capex_is_the_lines_that_add_up_to_the_cash_invested(report, flows, capex, notes):
    result = report("capex", flows)
    assert (result.value, len(result.notes)) == (capex, notes)


@pytest.mark.parametrize(("fleet", "charge"), [(9_000, 11_000), (1_500, 2_000)])
def test_depreciation_that_dwarfs_its_total_is_a_second_line(report, fleet, charge):
    flows = {"DepreciationAndAmortization": 2_000, "CostOfGoodsAndServicesSoldDepreciation": fleet}
    assert report("depreciation_amortization", flows).value == charge


@pytest.mark.parametrize(("financing", "value"), [(-5_003, 0), (-45_003, None)])
def test_buybacks_are_not_zero_while_a_large_outflow_is_unexplained(report, financing, value):
    flows = {"RepaymentsOfLongTermDebt": 5_003, FINANCING: financing}
    assert report("or_zero(share_repurchases)", flows).value == value


@pytest.mark.parametrize(
    ("rate", "paid", "withheld"),
    [(3.84, 38, "dividends_paid"), (3.84, 38_400_000, "dividends_paid"), (0.01, 38_400, "dividends_per_share")],
)
def test_the_one_of_a_dividend_and_its_cash_that_is_out_of_scale_is_withheld(report, rate, paid, withheld):
    flows = {RATE: rate, SHARES: 10_000, "PaymentsOfDividends": paid, FINANCING: -40_000}
    assert "is withheld" in report(withheld, flows).reason


def cash_flows(second_line, depreciation, amortization):
    return f"""
    Net income | NetIncomeLoss | 101
    Depreciation and amortization | {CHARGE} | {depreciation}
    Amortization of intangible assets | {second_line} | {amortization}
    Net cash from operating activities | {OPERATING} | {101 + depreciation + amortization}
    Capital expenditures | {PLANT} | (47)
    Net cash from investing activities | {INVESTING} | -47
    """


@pytest.mark.parametrize(
    ("second_line", "amortization", "charge", "said"),
    [
        ("AmortizationOfIntangibleAssets", 60, 381, "adds up the tags of the lines"),
        ("*AmortizationOfAcquiredIntangibles", 60, None, "which printed 360,000"),
        ("*AmortizationOfAcquiredIntangibles", 13, 310, "which printed 313,000"),
    ],
)
def test_a_later_filing_follows_the_last_printed_statement(second_line, amortization, charge, said):
    printer = Printer().files("10-K", "2023-02-15", year(2022), cashflow=cash_flows(second_line, 300, amortization))
    printer.files("10-K", "2024-02-15", year(2023), stored=False, cashflow=cash_flows(second_line, 310, 71))
    value = printer.read("depreciation_amortization")
    assert value.number == (charge and charge * 1000)
    assert said in str([*value.reasons, *value.notes][0])


def test_a_later_printed_statement_says_nothing_of_an_earlier_filing():
    lines = cash_flows("*AmortizationOfAcquiredIntangibles", 300, 60)
    printer = Printer().files("10-K", "2023-02-15", year(2022), stored=False, cashflow=lines)
    printer.files("10-K", "2024-02-15", year(2023), cashflow=lines)
    assert printer.read("depreciation_amortization", "FY2022").number == 300_000


def test_the_printed_line_of_property_outranks_the_subtotal_of_its_note():
    sheet = """
    Cash | CashAndCashEquivalentsAtCarryingValue | 211
    Inventories | InventoryNet | 97
    Total current assets | AssetsCurrent | 308
    Property, equipment and software, net | *PropertyEquipmentAndSoftwareNet | 533
    Total assets | Assets | 841
    Accounts payable | AccountsPayableCurrent | 320
    Total equity | StockholdersEquity | 521
    Total liabilities and equity | LiabilitiesAndStockholdersEquity | 841
    """
    notes, flows = {"PropertyPlantAndEquipmentNet": 410}, cash_flows("AmortizationOfIntangibleAssets", 30, 6)
    printer = Printer().files("10-K", "2024-02-15", year(2023), balance=sheet, cashflow=flows, notes=notes)
    assert printer.read("ppe_net").number == 533_000

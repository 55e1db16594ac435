from datetime import date

import pytest

from ratiobook.sources.xbrl.notes.acquisitions import acquisitions
from ratiobook.sources.xbrl.notes.capital import capital_structure
from ratiobook.sources.xbrl.notes.operating import operating_metrics
from ratiobook.sources.xbrl.notes.pensions import pensions
from ratiobook.sources.xbrl.notes.shares import shares_outstanding
from support.rules import RULEBOOK
from support.xbrl import CLOSING, END, LAST_YEAR, OPENING, YEAR, Tag, along, filing

CLASS = "StatementClassOfStockAxis"
COVER = Tag("dei:EntityCommonStockSharesOutstanding", 600, (None, date(2024, 1, 24)), unit="shares")


def classes(**counts):
    return [tag._replace(unit="shares") for tag in along(CLASS, counts, "CommonStockSharesOutstanding", CLOSING)]


def test_pension_plans_leave_out_asset_classes_and_correct_a_reversed_status():
    plan = (("RetirementPlanTypeAxis", "Pension"),)
    acme = filing(
        Tag("DefinedBenefitPlanBenefitObligation", 500, CLOSING, plan),
        Tag("DefinedBenefitPlanFairValueOfPlanAssets", 420, CLOSING, plan),
        Tag("DefinedBenefitPlanFairValueOfPlanAssets", 100, CLOSING, (*plan, ("AssetCategoriesAxis", "Bonds"))),
        Tag("DefinedBenefitPlanFundedStatusOfPlan", 80, CLOSING, plan),
    )
    (found,) = pensions(RULEBOOK, acme, *YEAR)
    assert (found.label, found.plan_assets.value, found.funded_status.value, found.cost) == ("Pension", 420, -80, None)
    assert pensions(RULEBOOK, acme, *LAST_YEAR) == []


def test_capital_structure():
    acme = filing(
        Tag("LongTermDebt", 900, CLOSING),
        Tag("LongTermDebt", 300, CLOSING, unit="EUR"),
        *along("DebtInstrumentAxis", {"Notes": 890}, "LongTermDebt", CLOSING),
        *along("DebtInstrumentAxis", {"Notes": 1000, "Loan": 10}, "DebtInstrumentFaceAmount", CLOSING),
        *along("FairValueByMeasurementBasisAxis", {"FairValue": 850}, "LongTermDebt", CLOSING),
        Tag("LongTermDebtMaturitiesRepaymentsOfPrincipalInYearTwo", 70, CLOSING),
        Tag("OperatingLeaseLiability", 40, CLOSING),
    )
    found = capital_structure(RULEBOOK, acme, END)
    assert [
        (item.label, item.value) for item in (*found.debt, *found.instruments, *found.maturities, *found.leases)
    ] == [
        ("Long Term Debt", 900),
        ("Notes", 890),
        ("Loan (face amount)", 10),
        ("Year 2", 70),
        ("Operating Lease Liability", 40),
    ]
    assert "no debt or equity" in str(capital_structure(RULEBOOK, acme, OPENING[1]).reason)


def test_classes_are_added_without_their_equivalents():
    found = shares_outstanding(RULEBOOK, filing(COVER, *classes(ClassA=500, ClassB=110, EquivalentClassA=610)), END)
    assert ([item.label for item in found.classes], found.total.value) == (["Class A", "Class B"], 610)


def earning(**amounts):
    return [tag._replace(unit="USD/shares") for tag in along(CLASS, amounts, "EarningsPerShareBasic")]


@pytest.mark.parametrize(("ticker", "count"), [("ACME-A", 11), ("ACME-B", 16_500)])
def test_classes_of_unequal_worth_are_counted_as_the_quoted_one(ticker, count):
    acme = filing(*classes(ClassA=5, ClassB=9000), *earning(ClassA=15535, ClassB="10.36"))
    found = shares_outstanding(RULEBOOK, acme, END, ticker)
    assert (len(found.classes), found.total.value) == (2, count)


@pytest.mark.parametrize(("ticker", "eps"), [("ACME", "10.36"), ("ACME-B", "0.01")])
def test_unequal_classes_have_no_total_if_the_quoted_one_or_its_rate_is_unknown(ticker, eps):
    acme = filing(*classes(ClassA=5, ClassB=9000), *earning(ClassA=15535, ClassB=eps))
    assert "cannot be added" in str(shares_outstanding(RULEBOOK, acme, END, ticker).reason)


@pytest.mark.parametrize(("common", "count"), [(150, 205), (55, 55)])
def test_plain_common_stock_is_a_class_unless_it_is_their_total(common, count):
    acme = filing(*classes(CommonStock=common, ClassB=50, ClassC=5))
    assert shares_outstanding(RULEBOOK, acme, END).total.value == count


def test_the_cover_stands_in_for_its_own_period_only():
    issued = Tag("CommonStockSharesOutstanding", 1000, CLOSING, unit="shares")
    found = shares_outstanding(RULEBOOK, filing(COVER, issued), END)
    assert found.total.value == 600 and "far from it (1,000)" in str(found.note)
    assert shares_outstanding(RULEBOOK, filing(COVER), END).total.value == 600
    assert shares_outstanding(RULEBOOK, filing(COVER), OPENING[1]).total is None


def test_operating_metrics_leave_out_money_and_accounting_assumptions():
    acme = filing(
        Tag("NumberOfStores", 12, CLOSING, unit="store"),
        Tag("acme:OilProduced", 800, unit="BBL"),
        Tag("acme:PricePerBarrel", 70, unit="USD/BBL"),
        Tag("EffectiveIncomeTaxRateContinuingOperations", "0.21", unit="pure"),
        Tag("LossContingencyNumberOfPlaintiffs", 3, unit="plaintiff"),
    )
    assert [(item.value, item.unit) for item in operating_metrics(acme, *YEAR)] == [(12, "store"), (800, "BBL")]
    assert operating_metrics(acme, *LAST_YEAR) == []


def test_acquisitions_are_those_dated_in_the_period():
    day, axis = date(2023, 3, 17), "BusinessAcquisitionAxis"
    acme = filing(
        *along(axis, {"Coyote": 610}, "BusinessCombinationConsiderationTransferred1", (day, day)),
        *along(axis, {"Coyote": 490, "Ancient": 30}, "Goodwill", CLOSING),
        *along(axis, {"Older": 50}, "PaymentsToAcquireBusinessesGross"),
        Tag("BusinessAcquisitionEffectiveDateOfAcquisition1", "2022-05-01", YEAR, ((axis, "Older"),), unit=None),
    )
    (deal,) = acquisitions(RULEBOOK, acme, *YEAR)
    assert (deal.target, deal.earliest, deal.latest) == ("Coyote", day, day)
    assert (deal.consideration.value, deal.goodwill.value, deal.cash_paid) == (610, 490, None)
    assert [deal.target for deal in acquisitions(RULEBOOK, acme, None, END)] == ["Older", "Coyote"]

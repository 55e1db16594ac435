import json
from datetime import date

import pytest

from ratiobook.engine.core.units import Unit
from ratiobook.metrics.facts.table import Column
from ratiobook.sources import datasets
from ratiobook.sources.datasets.shelf import keep_dataset
from ratiobook.sources.store import Store
from support.datasets import BALANCE, CASH_FLOW, INCOME, PAGES, dataset, tables


@pytest.fixture
def report(home):
    def read(*arguments, exact=(), **options):
        keep_dataset(Store(home), dataset(tables(*arguments, **options)))
        return datasets.reports(Store(home), 7, exact)[0]

    return read


def statements(report):
    return {statement.kind: statement for statement in report.printed_report().statements}


def labels(report, kind):
    return [line.label for line in statements(report)[kind].lines]


def facts(report, name, taxonomy="us-gaap"):
    units = json.loads(report.company_facts())["facts"].get(taxonomy, {}).get(name, {"units": {}})["units"]
    return [(unit, fact.get("start"), fact["end"], fact["val"]) for unit, found in units.items() for fact in found]


def test_facts_are_the_standard_numbers_of_the_whole_company_in_its_own_currency(report):
    others = [{"coreg": "Subsidiaries"}, {"segments": "BusinessSegments=Retail;"}, {"uom": "EUR"}]
    found = report(PAGES, [row | {"value": 1} for row in others])
    assert (found.form, found.filed, found.end) == ("10-K", date(2024, 2, 15), date(2023, 12, 31))
    assert facts(found, "Assets") == [("USD", None, "2023-12-31", 8780), ("USD", None, "2022-12-31", 8030)]
    assert facts(found, "EarningsPerShareDiluted")[0] == ("USD/shares", "2023-01-01", "2023-12-31", 1.53)
    assert list(json.loads(found.company_facts())["facts"]) == ["us-gaap"]


def test_ifrs_has_its_usual_prefix(report):
    assert facts(report(PAGES, [{"version": "ifrs/2023", "value": 5}]), "Assets", "ifrs-full")[0][3] == 5


def test_headings_units_signs_and_memo_lines(report):
    found = statements(report())
    heading, *_, per_share = found["income"].lines
    assert (heading.values, per_share.unit) == ((), Unit.MONEY_PER_SHARE)
    *_, capex, _, opening, closing = found["cashflow"].lines
    assert capex.printed(0) == -1110
    assert [(line.values, line.memo) for line in (opening, closing)] == [((1190, None), True), ((1470, 1190), True)]


@pytest.mark.parametrize("segments", ["ClassOfStock=Class{};", "us-gaap:StatementClassOfStockAxis/acme:Class{}Member"])
def test_a_concept_tagged_by_member_gives_each_row_once(report, segments):
    rows = [("CommonStockValue", "Class A stock"), ("CommonStockValue", "Class B stock")]
    numbers = [{"tag": "CommonStockValue", "segments": segments.format(k), "value": v} for k, v in (("A", 7), ("B", 9))]
    lines = statements(report([("BS", BALANCE + rows)], numbers))["balance"].lines[len(BALANCE) :]
    assert [(line.member_label, line.values) for line in lines] == [("Class A", (7, None)), ("Class B", (9, None))]


COMPREHENSIVE = [("NetIncomeLoss", "Net income"), ("ComprehensiveIncomeNetOfTax", "Comprehensive income", 3000, 2800)]
OF_A_SUBSIDIARY = [("DueFromParent", "Due from parent"), *(row[:2] for row in BALANCE[2:])]


@pytest.mark.parametrize(
    ("pages", "kind", "expected"),
    [
        ([("CI", INCOME)], "income", INCOME),
        ([("IS", COMPREHENSIVE), ("UN", CASH_FLOW + INCOME[1:]), ("UN", INCOME)], "income", INCOME),
        ([("BS()", [("PreferredStockValue", "Par", 1, 1)]), ("BS", BALANCE)], "balance", BALANCE),
        ([("BS", BALANCE[:3]), ("BS", BALANCE[3:])], "balance", BALANCE),
        ([("BS", OF_A_SUBSIDIARY), ("BS", BALANCE), ("BS", BALANCE[4:7])], "balance", BALANCE),
        ([("UN", BALANCE)], "balance", BALANCE),
    ],
)
def test_the_statement_is_found_among_the_pages(report, pages, kind, expected):
    assert labels(report(pages), kind) == [row[1] for row in expected]


def test_comprehensive_income_alone_is_no_income_statement(report):
    assert list(statements(report([("CI", COMPREHENSIVE), ("CF", CASH_FLOW)]))) == ["cashflow"]


@pytest.mark.parametrize(
    ("entity", "other", "assets"),
    [
        ("AcmeWidgetsInc", "ParentCompany", [8780, 8030]),
        ("ParentCompany", "AcmePowerCo", [8780, 8030]),
        ("ParentCompany", "AcmeWidgetsInc", [1]),
        ("ParentCompany", "Subsidiaries", []),
        ("ParentCompany", "", [1]),
    ],
)
def test_in_a_combined_report_only_the_filers_own_numbers_count(report, entity, other, assets):
    assert [fact[3] for fact in facts(report(PAGES, [{"coreg": other, "value": 1}], entity=entity), "Assets")] == assets


def test_rounded_dates_take_the_days_of_the_facts_and_of_the_file_name(report):
    known = Column(0, date(2021, 12, 26).toordinal(), date(2022, 12, 24).toordinal())
    found = report(exact=[known], instance="acme-20231230.xml")
    assert [fact[1:3] for fact in facts(found, "Revenues")] == [
        ("2022-12-25", "2023-12-30"),
        ("2021-12-26", "2022-12-24"),
    ]
    assert statements(found)["income"].columns[1] == (known.start, known.end)


def test_twenty_four_weeks_begin_after_the_year_end(report):
    year_end = [{"tag": f"Line{number}", "ddate": "20221231", "value": 1} for number in range(20)]
    found = report([("IS", INCOME)], year_end, dates=("20230531", "20220531"), quarters=2, form="10-Q")
    assert [fact[1] for fact in facts(found, "Revenues")] == ["2023-01-01", "2022-01-01"]

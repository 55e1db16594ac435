from datetime import date
from decimal import Decimal

import pytest

from ratiobook import Book
from support.datasets import ACCESSION, INCOME, PAGES, dataset, tables
from support.sec import company_facts, fact

CAPEX = "PaymentsToAcquirePropertyPlantAndEquipment"


def book_with(folder, **contents):
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    book = Book()
    assert not book.import_data([folder / name for name in contents]).failures
    return book


def test_a_data_set_alone_gives_answers_and_screens_by_industry(tmp_path):
    bank = tables(adsh="0000000008-24-000001", cik=8, name="BETA BANCORP", sic=6022)
    book = book_with(tmp_path, quarter=dataset(tables(), bank))
    values = [book.compute(name, "Acme Widgets", "FY2023").value for name in ("total_debt", "ebitda", "eps_diluted")]
    assert values == [2150, 3870 + 640, Decimal("1.53")]
    rows = book.screen(where="net_income > 0", period="FY2023", industry="3571")
    assert [row.company.cik for row in rows] == [7]


def test_a_report_that_company_facts_lack_tiles_with_their_exact_dates(tmp_path):
    year = {"start": "2023-01-01", "end": "2023-12-23"}
    facts = {tag: [fact(amounts[0], **year)] for tag, _, *amounts in INCOME[1:-1]}
    quarter = [(tag, label, *(amount // 10 for amount in amounts)) for tag, label, *amounts in INCOME[:-1]]
    dates = {"dates": ("20240331", "20230331"), "quarters": 1, "filed": "20240501", "instance": "acme-20240323.xml"}
    later = tables([("IS", quarter)], form="10-Q", fy=2024, **dates)
    book = book_with(tmp_path, facts=company_facts(7, **facts), quarter=dataset(later))
    result = book.compute("revenue", "CIK7", "Q1 FY2024")
    assert (result.value, result.period.start, result.period.end) == (910, date(2023, 12, 24), date(2024, 3, 23))


def without_lines(count, **options):
    """One line of so many statements is lost, so that these do not add up."""
    lost = ("CostOfRevenue", "PropertyPlantAndEquipmentNet", "*PlantDepreciation")[:count]
    return dataset(tables([(mark, [row for row in rows if row[0] not in lost]) for mark, rows in PAGES], **options))


def test_a_report_none_of_whose_statements_adds_up_gives_no_figure(tmp_path):
    book_with(tmp_path, quarter=without_lines(3))
    for name in ("operating_cash_flow", "total_assets", "eps_diluted"):
        result = Book().compute(name, "CIK7", "FY2023")  # the second book reads the cached record
        assert result.value is None
        assert "none of its statements there adds up" in str(result.reason)


@pytest.mark.parametrize(("lost", "old"), [(2, False), (3, True)])
def test_gaps_are_no_contradiction_if_a_statement_adds_up_or_the_layout_leaves_out_members(tmp_path, lost, old):
    book = book_with(tmp_path, quarter=without_lines(lost, old=old))
    assert book.compute("operating_cash_flow", "CIK7", "FY2023").value == 3700


def test_a_contradicted_report_does_not_overrule_company_facts(tmp_path):
    year = {"start": "2023-01-01", "end": "2023-12-31", "accn": ACCESSION}
    tagged = {"NetIncomeLoss": 50, "NetCashProvidedByUsedInOperatingActivities": 70, CAPEX: 20}
    facts = company_facts(7, **{tag: [fact(amount, **year)] for tag, amount in tagged.items()})
    assert book_with(tmp_path, facts=facts, quarter=without_lines(3)).compute("capex", "CIK7", "FY2023").value == 20


def test_of_three_real_reports_with_the_same_numbers_only_their_owner_keeps_them(corpus):
    book = Book()
    book.import_data(corpus / "datasets" / "20250404")
    found = [book.compute("operating_cash_flow", name, "FY2024").value for name in ("Newton Golf", "IR-Med", "Hapi")]
    assert found == [-4_929_000, None, None]


@pytest.mark.parametrize(
    ("source", "company", "period", "name", "expected"),
    [
        ("2010q1.zip", "Macy's", "FY@2010-01-31", "total_debt", (242 + 8456) * 10**6),
        ("2010q1.zip", "Exelon", "FY2009", "revenue", 17_318 * 10**6),
        ("2010q2.zip", "PepsiCo", "Q1 FY2010", "revenue", 9368 * 10**6),
        ("20250404", "FactSet", "Q2 FY2025", "eps_diluted", Decimal("3.76")),
    ],
)
def test_real_data_sets(corpus, source, company, period, name, expected):
    book = Book()
    book.import_data(corpus / "datasets" / source)
    assert book.compute(name, company, period).value == expected

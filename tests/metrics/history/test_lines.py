"""Printed lines in formulas, from filings, data sets and spreadsheets."""

from decimal import Decimal

import pytest

from ratiobook import Book, FormulaError
from support import datasets, xbrl
from support import filings as acme
from support.filings import annual_2022, annual_2023, load, third_quarter
from support.statements import APPLE, rows_of, write_workbook
from support.xbrl import CLOSING, REGION, Tag, along

SECTIONS = {
    "Statement - Income": [("IncomeStatementAbstract", name) for name in acme.INCOME],
    "Statement - Balance sheet": [
        ("StatementOfFinancialPositionAbstract", name) for name in (*acme.BALANCE, "LiabilitiesAndStockholdersEquity")
    ],
}


@pytest.fixture
def having(tmp_path):
    def book_with(*reports):
        book = Book()
        load(book, tmp_path, *reports)
        return book

    return book_with


def labelled(files, **labels):
    """The report with other labels, by the concept's name."""
    names = {"acme:Tooling" if name == "Tooling" else name: label for name, label in labels.items()}
    return files | {max(files, key=lambda name: name.endswith(".xsd")): xbrl.schema(SECTIONS, names)}


def test_an_input_is_printed_and_has_its_label(having):
    [figure] = having(annual_2023()).compute('line("tooling COSTS")', "ACME").to_dict()["inputs"]
    assert (figure["value"], figure["basis"], figure["label"]) == ("100", "printed", "Tooling costs")
    assert figure["concepts"] == ["acme:Tooling"]


def test_a_line_is_followed_by_its_concept_where_a_quarterly_report_words_it_otherwise(having):
    book = having(annual_2022(), labelled(third_quarter(), Tooling="Dies and moulds"), annual_2023())
    [figure] = book.compute('line("Tooling costs")', "ACME", "Q4 FY2023").inputs
    assert figure.value == 100 - 70
    assert [part.label for part in figure.parts] == ["Tooling costs", "Dies and moulds"]


def test_a_later_filing_is_hidden_until_it_is_filed(having):
    book = having(annual_2022(), annual_2023(Hardware=600, Software=300))
    first, restated = (book.compute('line("Tooling costs")', "ACME", "FY2022", as_of=day) for day in (None, "latest"))
    assert (first.value, restated.value) == (80, 90)
    assert "later recast to 90" in first.notes[0]


def test_a_label_on_two_lines_gives_names_that_tell_them_apart(having):
    book = having(labelled(annual_2023(), Tooling="Other", AssetsCurrent="Other"))
    reason = book.compute('or_zero(line("Other"))', "ACME").reason
    assert "2 lines have this label" in reason
    assert [book.compute(f'line("{name}")', "ACME").value for name in reason.split('"')[3::2]] == [100, 600]
    assert book.compute('line("Balance sheet: Other")', "ACME").value == 600


@pytest.mark.parametrize(
    "formula",
    ["annualized({})", "sum_over({}, years=2)", "sum_over(2 * {} / 3, years=2)", "annualized(revenue - or_zero({}))"],
)
def test_a_balance_is_never_added_over_time(having, formula):
    result = having(annual_2022(), annual_2023()).compute(formula.format('line("Assets Current")'), "ACME")
    assert result.status == "not_meaningful"
    assert "is a balance" in result.reason


def test_time_tools_take_the_lines_that_suit_them(having):
    book = having(annual_2022(), annual_2023())
    assert book.compute('sum_over(line("Tooling costs"), years=2)', "ACME").value == 180
    assert book.compute('average_balance(line("Assets Current"))', "ACME").value == 600
    assert book.compute('annualized(change(line("Assets Current")))', "ACME").value == 0
    assert "is a flow" in book.compute('average_balance(line("Tooling costs"))', "ACME").reason


def test_a_line_that_the_statements_lack_may_be_taken_as_zero(having):
    book = having(annual_2022(), third_quarter(), annual_2023())
    for period in ("FY2023", "Q4 FY2023"):
        result = book.compute('or_zero(line("Royalties"))', "ACME", period)
        assert result.value == 0
        assert result.assumptions == [f'line("Royalties") is not found for {period} and is taken as zero']


@pytest.mark.parametrize("name", ["Tooling", "Toolling costs", "Expenses: Tooling costs", "Revenues"])
def test_a_name_that_may_mean_a_printed_line_is_not_taken_as_zero(having, name):
    result = having(annual_2023()).compute(f'or_zero(line("{name}")) - line("Tooling costs")', "ACME")
    assert result.value is None
    assert "choose from" in result.reason


def test_a_line_of_an_earlier_quarter_is_not_taken_as_zero(having):
    book = having(annual_2022(), labelled(third_quarter(), Tooling="Dies and moulds"), annual_2023())
    assert book.compute('or_zero(line("Dies and moulds"))', "ACME", "Q4 FY2023").value is None


def test_without_the_statements_no_line_is_taken_as_zero():
    assert Book().compute('or_zero(line("Royalties"))', "AAPL", "FY2023").value is None


def test_a_concept_is_read_for_its_members(having):
    book = having(annual_2023(*along(REGION, {"North": 70, "SouthEast": 20}, "Goodwill", CLOSING)))
    for members in ("SouthEastMember", "south east", "acme:SouthEastMember", f"{REGION}=acme:SouthEastMember"):
        assert book.compute(f'concept("us-gaap:Goodwill", members="{members}")', "ACME").value == 20
    assert '"NorthMember"' in book.compute('concept("us-gaap:Goodwill", members="West")', "ACME").reason
    with pytest.raises(FormulaError, match="names no member"):
        book.compute('concept("us-gaap:Goodwill", members=" ")', "ACME")


def test_a_member_of_two_axes_needs_its_axis(having):
    tags = [Tag("Goodwill", amount, CLOSING, ((axis, "North"),)) for axis, amount in ((REGION, 7), (acme.CLASS, 9))]
    book = having(annual_2023(*tags))
    assert "fits several" in book.compute('concept("us-gaap:Goodwill", members="North")', "ACME").reason
    assert [book.compute(fact.formula, "ACME").value for fact in book.find("goodwill", "ACME")] == [7, 9]


def test_a_missing_metric_names_the_closest_line(having):
    book = having(labelled(annual_2023(), Tooling="Research and development of tools"))
    result = book.compute("research_and_development / revenue", "ACME")
    assert result.value is None
    assert result.reason.endswith('line("Research and development of tools")')
    assert "line(" not in book.compute("or_zero(research_and_development) + interest_expense", "ACME").reason


def test_a_screen_reads_lines_and_keeps_companies_that_lack_them(having):
    [row] = having(annual_2023()).screen(show=['line("Tooling costs") / revenue', 'line("Royalties")'], period="FY2023")
    assert [cell["value"] and Decimal(cell["value"]) for cell in row.to_dict()["values"].values()] == [
        Decimal("0.1"),
        None,
    ]


def test_every_line_of_a_data_set_is_read(tmp_path):
    (tmp_path / "quarter.zip").write_bytes(datasets.dataset(datasets.tables()))
    book = Book()
    assert not book.import_data(tmp_path / "quarter.zip").failures
    for _, label, *amounts in datasets.INCOME[1:-1]:
        read = [book.compute(f'abs(line("Income statement: {label}"))', "CIK7", year).value for year in (2023, 2022)]
        assert read == [abs(amount) for amount in amounts]
    assert book.compute('or_zero(line("Royalties"))', "CIK7", "FY2023").value == 0


@pytest.fixture
def from_sheets(tmp_path):
    def book_with(sheets):
        book = Book()
        path = write_workbook(tmp_path / "accounts.xlsx", {name: rows_of(text) for name, text in sheets.items()})
        assert not book.import_data(path, company="Orchard").failures
        return book

    return book_with


def test_a_spreadsheets_lines_are_read_in_their_units(from_sheets):
    book = from_sheets(APPLE)
    [figure] = book.compute('line("Vendor non-trade receivables")', "Orchard", "FY2023").inputs
    assert (figure.value, figure.basis, figure.start) == (31_477_000_000, "printed", None)
    assert figure.location.startswith("accounts.xlsx")
    assert book.compute('line("Diluted", unit="money_per_share")', "Orchard", "FY2023").value == Decimal("6.13")
    assert [fact.value for fact in book.find("products", "Orchard", "FY2023")] == [298_085_000_000, 189_282_000_000]
    assert book.compute('or_zero(line("Royalties"))', "Orchard", "FY2023").value == 0


def test_a_spreadsheets_quarters_make_twelve_months(from_sheets):
    years = "Income statement\n,FY2023\nRevenue,460\nBeekeeping,50\nNet income,410"
    quarters = """Income statement
,Q1 2023,Q2 2023,Q3 2023,Q4 2023,Q1 2024
Revenue,100,110,120,130,140
Beekeeping,11,12,13,14,15
Grants,1,,1,1,1
Net income,89,98,107,116,125"""
    book = from_sheets({"Years": years, "Quarters": quarters})
    assert book.compute('line("Beekeeping")', "Orchard", "FY2023").value == 50
    assert book.compute('line("Beekeeping")', "Orchard", "TTM Q1 FY2024").value == 12 + 13 + 14 + 15
    assert "has no amount" in book.compute('or_zero(line("Grants"))', "Orchard", "Q2 FY2023").reason

import json
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratiobook import Book, RequestError
from ratiobook.cli.main import run
from ratiobook.sources.xbrl.names import readable
from ratiobook.sources.xbrl.parse.reader import read_filing
from ratiobook.tools.sets.find import find_facts
from support.filings import annual_2022, annual_2023, load, third_quarter
from support.xbrl import CLOSING, Tag

# With linkbases, as an inline document, and as an instance alone.
FILINGS = {
    "aapl-10-K-2023-09-30": "FY2023",
    "brk-10-K-2022-12-31": "FY2022",
    "jpm-10-K-2021-12-31": "FY2021",
    "unp-10-K-2012-12-31": "FY2012",
    "aes-10-Q-2023-06-30": "Q@2023-06-30",
    "tsla-10-Q-2024-06-30": "Q@2024-06-30",
}


@pytest.fixture
def book(tmp_path):
    book = Book()
    extra = Tag("acme:Stores", 12, CLOSING, unit="store"), Tag("acme:ToolingRate", "0.25", unit="pure", decimals=2)
    load(book, tmp_path, annual_2022(), third_quarter(), annual_2023(*extra))
    return book


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("real"), offline=True)
    assert not book.import_data([corpus / f"filings/{name}.zip" for name in FILINGS]).failures
    return book


def test_a_printed_line_comes_before_the_notes(book):
    line, rate = (fact.to_dict() for fact in book.find("tooling", "ACME"))
    assert line == {
        "label": "Tooling costs",
        "section": "Income statement",
        "members": None,
        "concept": "acme:Tooling",
        "start": "2023-01-01",
        "end": "2023-12-31",
        "value": "100",
        "unit": "money",
        "currency": "USD",
        "display": "100 USD",
        "timing": "flow",
        "basis": "printed",
        "formula": 'line("Tooling costs")',
    }
    assert (rate["formula"], rate["display"]) == ('concept("acme:ToolingRate", unit="percent")', "25.0%")


@pytest.mark.parametrize(
    ("text", "formula", "value", "timing"),
    [
        ("store", 'concept("acme:Stores", unit="count")', 12, "balance"),
        ("hardware", 'concept("us-gaap:Revenues", members="HardwareMember")', 600, "flow"),
        ("revenue", 'line("Net sales")', 1000, "flow"),
        ("acme:Tooling", 'line("Tooling costs")', 100, "flow"),
    ],
)
def test_the_best_match(book, text, formula, value, timing):
    best = book.find(text, "ACME", "FY2023")[0]
    assert (best.formula, best.value, best.timing) == (formula, value, timing)


def test_a_quarter_that_no_report_prints_is_derived(book):
    assert book.find("tooling costs", "ACME", "Q4 FY2023")[0].value == 30
    assert book.find("hardware", "ACME", "Q4 FY2023")[0].value == 100


def test_company_facts_alone_are_searched_by_concept():
    found = Book().find("inventory", "AAPL", "FY2023")
    assert (found[0].formula, found[0].value) == ('concept("us-gaap:InventoryNet")', 6_331_000_000)
    assert "were not searched" in found.notes[0]


def test_no_match_has_a_reason(book):
    assert "matches" in book.find("royalties", "ACME").reason
    assert "there is no FY1999" in book.find("tooling", "ACME", "FY1999").reason
    assert book.find("assets", "ACME", limit=1).more
    for text, limit in ((" ?", 5), ("tooling", 0)):
        with pytest.raises(RequestError):
            book.find(text, "ACME", limit=limit)


def test_the_command_and_the_tool_give_the_same(book, capsys):
    assert run(["find", "tooling", "ACME", "FY2023", "--json"]) == 0
    answer = find_facts.call(book, {"text": "tooling", "company": "ACME", "period": 2023})
    assert json.loads(capsys.readouterr().out) == answer.data
    assert run(["find", "tooling", "ACME"]) == 0
    assert 'line("Tooling costs")' in capsys.readouterr().out and 'line("Tooling costs")' in answer.text
    assert run(["find", "royalties", "ACME"]) == 1


def test_a_banks_capital_ratio_is_found_by_segment(real):
    found = real.find("common equity tier 1 capital ratio standardized", "JPM", "FY2021")
    [ratio] = [fact for fact in found if "Parent Company" in fact.members]
    assert real.compute(ratio.formula, "JPM", "FY2021").value == Decimal("0.131")


def test_a_line_is_not_replaced_by_another_figure_of_its_label(real):
    # The cash flow statement has six months only. The quarter's 484 million is a line of the statement of equity.
    assert real.compute('line("Stock-based compensation")', "TSLA", "Q@2024-06-30").value is None


@pytest.mark.parametrize(("name", "period"), FILINGS.items())
def test_every_formula_computes_to_the_amount_shown_and_filed(corpus, real, name, period):
    with zipfile.ZipFile(corpus / f"filings/{name}.zip") as archive:
        filing = read_filing({member: archive.read(member) for member in archive.namelist()})
    company = f"CIK{filing.cik}"
    numbers = [fact for fact in filing.all_facts() if fact.value is not None]
    filed = {(fact.concept, fact.start, fact.end, abs(fact.value)) for fact in numbers}
    words = sorted({word for fact in numbers for word in readable(fact.concept).split()})

    @settings(max_examples=8, deadline=None)
    @given(st.sampled_from(words))
    def check(word):
        for fact in real.find(word, company, period, limit=10):
            result = real.compute(fact.formula, company, period)
            assert (result.value, result.unit) == (fact.value, fact.unit)
            assert result.inputs[0].parts or (fact.concept, fact.start, fact.end, abs(fact.value)) in filed

    check()
    assert real.find("cash", company, period)

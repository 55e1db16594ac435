import pytest
from lxml import html

from ratiobook import Book
from ratiobook.engine.core.company import Company
from ratiobook.engine.core.errors import AmbiguousCompanyError, UnknownCompanyError
from support.cli import recipe
from support.serving import serving

OWN = Company("Applied Widgets Ltd")


@pytest.fixture
def book(tmp_path):
    (tmp_path / "accounts.csv").write_text("Item,FY2022,FY2023\nRevenue,900,1000\nNet income,80,100\n")
    book = Book(offline=True)
    assert book.import_data(tmp_path / "accounts.csv", company=OWN.name).imported
    return book


def test_companies_from_spreadsheets_are_found_and_listed(book):
    assert book.companies() == [OWN] == [book.find_company("applied widgets")] == book.search_companies("widg")[:1]
    assert [company.ticker for company in book.search_companies("appl")][:2] == [None, "AAPL"]
    assert book.find_company("Apple").ticker == "AAPL"
    assert book.query("SELECT name FROM companies WHERE cik IS NULL").rows == [[OWN.name]]
    with pytest.raises(UnknownCompanyError, match='of your own companies, did you mean "Applied Widgets Ltd"'):
        book.find_company("Applied Wigdets")


def test_a_name_is_found_as_the_books_source_would_take_it(book, tmp_path):
    book.import_data(tmp_path / "accounts.csv", company="Apple")
    with pytest.raises(AmbiguousCompanyError):
        book.find_company("Apple")
    assert Book(source="spreadsheet").find_company("Apple") == Company("Apple")
    assert (Book(source="sec").find_company("Apple").ticker, Book(source="sec").companies()) == ("AAPL", [])
    assert "holds no companies to check" in recipe("eval", "inputs").err


def test_the_desk_offers_them_beside_the_sample(book):
    with serving(book) as client:
        for query in ({}, {"q": "appl"}):
            own, *others = html.fromstring(client.get("/desk", params=query).text).xpath("//ul[@class='companies']//a")
            assert OWN.name in own.text_content() and any("AAPL" in other.text_content() for other in others)
            assert "10.0%" in client.get(own.get("href")).text


def test_the_desk_offers_a_choice_between_companies_of_like_names(book, tmp_path):
    book.import_data(tmp_path / "accounts.csv", company="Applied Widgets Inc")
    with serving(book) as client:
        page = html.fromstring(client.get("/desk/company", params={"company": "Applied Widgets"}).text)
    assert page.xpath("//ul[@class='companies']//span/text()") == ["Applied Widgets Inc", OWN.name]


def test_a_screen_says_that_it_covers_sec_filers_only(book, tmp_path):
    ran = recipe("screen", "--show", "net_margin", "--companies", "AAPL,applied widgets")
    assert ran.code == 2 and f"SEC filers only, and {OWN.name} is from a spreadsheet" in ran.err
    book.import_data(tmp_path / "accounts.csv", company="Apple")
    assert [row.company.ticker for row in book.screen(show="net_margin", companies="Apple")] == ["AAPL"]

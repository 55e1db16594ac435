"""Companies that give their share counts and EPS only by class."""

from decimal import Decimal

import pytest

import ratiobook


@pytest.fixture(scope="module")
def book(corpus, tmp_path_factory):
    book = ratiobook.Book(tmp_path_factory.mktemp("classes"), offline=True)
    for name in ("v-10-K-2024-09-30.zip", "goog-10-K-2021-12-31.zip"):
        assert not book.import_data(corpus / "more_filings" / name).failures
    return book


@pytest.mark.parametrize(
    ("company", "name", "period", "printed"),
    [
        ("V", "eps_diluted", "FY2024", Decimal("9.73")),
        ("V", "shares_diluted", "FY2024", 2_029_000_000),  # class A's count holds the others as converted
        ("GOOGL", "shares_diluted", "FY2021", 677_674_000),  # class A's holds class B, but not class C
    ],
)
def test_figures_are_those_of_the_quoted_class(book, company, name, period, printed):
    assert book.compute(name, company, period).value == printed


def test_the_count_is_near_the_companys_own_as_converted(book):
    own = 1_733 + 8 + 186 + 39  # millions, in Visa's note on equity
    assert float(book.compute("shares_outstanding", "V", "FY2024").value) == pytest.approx(own * 1e6, rel=0.005)


def test_classes_that_trade_far_apart_are_valued_at_the_quoted_one(corpus, tmp_path):
    book = ratiobook.Book(tmp_path / "home", offline=True)
    for ticker, close in (("BRK-A", 468711), ("BRK-B", 308.9)):
        (tmp_path / f"{ticker}.csv").write_text(f"# adjustment: none\nDate,Close\n2022-12-30,{close}\n")
    facts = corpus / "sec/companyfacts/CIK0001067983.json.gz"
    for path in (*corpus.glob("sec/company_tickers*"), facts, corpus / "filings/brk-10-K-2022-12-31.zip"):
        assert not book.import_data(path).failures
    for path in tmp_path.glob("*.csv"):
        assert not book.import_data(path).failures
    shares = 591_564 * 1500 + 1_302_254_076
    assert book.compute("market_capitalization", "BRK-B", "FY2022").value == Decimal("308.9") * shares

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

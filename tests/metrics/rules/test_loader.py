import pytest

from ratiobook import InvalidRecipesError
from support.reports import CIK, Filer, income, year


@pytest.fixture
def book_with(home, tmp_path):
    def make(text):
        (tmp_path / "mine.yaml").write_text(text)
        return Filer().files("10-K", "2024-02-15", {year(2023): income(100, OtherIncome=8)}).book(home, [tmp_path])

    return make


def test_a_new_metric(book_with):
    book = book_with("metrics: {sundries: {kind: flow, us-gaap: [OtherIncome]}}")
    assert book.compute("sundries / revenue", f"CIK{CIK}").display == "8.0%"


def test_a_mapping_for_one_company_leaves_the_others_alone(book_with):
    book = book_with(f"company: CIK{CIK}\nmetrics: {{revenue: {{us-gaap: [Revenues + OtherIncome]}}}}")
    assert book.compute("revenue", f"CIK{CIK}").value == 108
    assert book.compute("revenue", "AAPL", "FY2023").value == 383_285_000_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("metrics: {revenu: {us-gaap: [A]}}", "needs a kind"),
        ("metrics: {revenue: {us-gaap: [A * B]}}", "not a sum"),
        ("metrics: {revenue: {derive: [cash]}}", "another kind"),
        ("company: AAPL\nmetrics: {}", "give the company's CIK"),
        ("company: CIK1\nmetrics: {revenue: {kind: balance}}", "cannot differ by company"),
    ],
)
def test_a_wrong_definition_is_refused(book_with, text, words):
    with pytest.raises(InvalidRecipesError, match=words):
        book_with(text).compute("revenue", "AAPL")

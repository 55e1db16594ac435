import pytest

from ratiobook import Book
from ratiobook.engine.compiler.search import search


@pytest.fixture(scope="module")
def catalogue():
    return Book().catalogue


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("ROE", "return_on_equity"),
        ("curent ratio", "current_ratio"),
        ("retrun on equty", "return_on_equity"),
        ("margin gross", "gross_margin"),
        ("acid", "quick_ratio"),
        ("debt equity", "debt_to_equity"),
        ("inventory turn", "inventory_turnover"),
        ("days sales", "days_sales_outstanding"),
        ("how long to collect receivables", "days_sales_outstanding"),
        ("what is the P/E", "price_to_earnings"),
        ("inventries", "inventory"),
    ],
)
def test_the_item_meant_comes_first(catalogue, query, best):
    assert search(catalogue, query)[0].item.name == best


def test_only_an_exact_name_scores_one(catalogue):
    for name in list(catalogue.recipes)[::10]:
        first, *others = search(catalogue, name)
        assert (first.item.name, first.score) == (name, 1)
        assert all(match.score < 1 for match in others)


@pytest.mark.parametrize("query", ["", "  ", "the of", "xqzzy", "?!", "z" * 100_000], ids=range(6))
def test_nonsense_finds_nothing(catalogue, query):
    assert search(catalogue, query) == []


def test_limit(catalogue):
    assert [len(search(catalogue, "margin", limit)) for limit in (3, 0, -1)] == [3, 0, 0]

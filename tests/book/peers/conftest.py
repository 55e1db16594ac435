import pytest

from ratiobook import Book

ACCOUNTS = """Income statement ({currency} thousands),2022-12-31,2023-12-31
Revenue,"40,000","50,000"
Cost of sales,"30,000","35,000"
Gross profit,"10,000","15,000"
Operating expenses,"8,000","10,000"
Operating income,"2,000","5,000"
"""


@pytest.fixture
def book(tmp_path):
    """With a saved group, and two private companies whose operating margin for 2023 is 10%."""
    (tmp_path / "recipes").mkdir()
    (tmp_path / "recipes" / "groups.yaml").write_text("peer_groups:\n  retail: [WMT, COST, TGT]\n")
    book = Book(tmp_path / "home", tmp_path / "recipes")
    for name, currency in (("Acme", "USD"), ("Brezel", "EUR")):
        (tmp_path / f"{name}.csv").write_text(ACCOUNTS.format(currency=currency))
        book.import_data(tmp_path / f"{name}.csv", company=name)
    return book

import pytest

from ratiobook import Book
from ratiobook.sources.companies.index import Profile
from ratiobook.sources.edgar.edgar import Edgar


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    return tmp_path_factory.mktemp("sample")


@pytest.fixture(scope="session")
def book(sample_home):
    return Book(sample_home)


@pytest.fixture
def crowded(book, monkeypatch):
    """The sample, among invented companies whose names and tickers are easy to mistake."""
    others = [
        Profile(1, "Gale Motors Co", ("GM",)),
        Profile(2, "Clearline Corp", ("CL",)),
        Profile(3, "Northern Inland Inc", ("NI",)),
        Profile(4, "Harbor Foods Inc", ("HBF",)),
        Profile(5, "Harbor Steel Inc", ("HBS",)),
        Profile(6, "MORROW ADA & CO", ("MAC",)),
        Profile(7, "Pike & Garland Co", ("PKG",)),
        Profile(9, "Gale Inc", ("GLI",)),
        Profile(8, "China Kiln Ltd", ("CKL",)),
        Profile(11, "Q2 Kilns Inc", ("QKL",)),
        Profile(12, "Eastern Bottlers Inc", ("FIZZ",)),
        Profile(10, "Five Kilns Inc", ("FIVE",)),
    ]
    known = book.workspace.edgar.names()
    monkeypatch.setattr(Edgar, "names", lambda _: [*known, *others])
    return book

"""Questions and briefs about companies that were imported from spreadsheets."""

from decimal import Decimal

import pytest

from ratiobook import Book, ask, research


@pytest.fixture
def book_with(tmp_path):
    def imported(*names):
        """The first has a net margin of 10% in FY2023, the second of 20%."""
        book = Book(offline=True)
        for number, name in enumerate(names, 1):
            path = tmp_path / "accounts.csv"
            path.write_text(f"Item,FY2022,FY2023\nRevenue,900,1000\nNet income,80,{number}00\n")
            assert book.import_data(path, company=name).imported
        return book

    return imported


def companies_in(answer):
    return list(dict.fromkeys(figure["company"]["name"] for figure in answer.to_dict()["figures"]))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Harbor Tools LLC", "Harbor Tools"),
        ("Harbor Tools LLC", "Harbor Tools LLC"),
        ("Ukco", "ukco"),
        ("B2X", "B2X"),
        ("K/T Mills", "K/T Mills"),
    ],
)
def test_a_question_is_answered_from_the_spreadsheet(book_with, name, written):
    headline = ask(f"What was {written}'s net margin in 2023?", book=book_with(name)).to_dict()["headline"]
    assert (headline["company"]["name"], Decimal(headline["value"])) == (name, Decimal("0.1"))


def test_they_are_told_apart_and_compared(book_with):
    book = book_with("Harbor Ltd", "Harbor Inc")
    answer = ask("What is the difference in net margin between Harbor Inc and Harbor Ltd in 2023?", book=book)
    assert Decimal(answer.to_dict()["headline"]["value"]) == Decimal("0.1")
    assert companies_in(ask("Compare Harbor Ltd with AAPL on 2023 revenue", book=book)) == ["Harbor Ltd", "Apple Inc."]
    assert "Which do you mean?" in ask("What was Harbor's revenue in 2023?", book=book).text


def test_a_piece_of_their_name_does_not_displace_a_filer(book_with):
    answer = ask("What was Costco's revenue in 2023?", book=book_with("Costco Suppliers Ltd"))
    assert answer.to_dict()["headline"]["company"]["ticker"] == "COST"


@pytest.mark.parametrize(("name", "filer"), [("Apple", "Apple Inc."), ("Apple", "AAPL"), ("AAPL", "$AAPL")])
def test_a_name_that_is_a_filers_too_is_not_guessed(book_with, name, filer):
    book = book_with(name)
    answer = ask(f"What was the revenue of {name} in 2023?", book=book)
    assert "is both your own" in answer.text and not companies_in(answer)
    assert companies_in(ask(f"What was the revenue of {filer} in 2023?", book=book)) == ["Apple Inc."]


def test_a_brief_uses_the_spreadsheet_and_says_what_it_lacks(book_with):
    brief = research("Assess Ukco profitability, share price and news", book_with("Ukco"))
    assert brief.outcome == "written" and "10.0%" in brief.text
    for lacking in ("Peers", "Share prices of Ukco", "News of Ukco"):
        assert f"{lacking}: a brief has these for SEC filers only" in brief.text

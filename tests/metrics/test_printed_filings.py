"""Figures that company facts gets wrong, against what the filings print."""

import pytest

import ratiobook

FILINGS = (
    "sr-10-Q-2023-12-31",
    "brk-10-K-2022-12-31",
    "tsla-10-Q-2024-06-30",
    "jpm-10-K-2021-12-31",
    "m-10-K-2026-01-31",
)


@pytest.fixture(scope="module")
def book(corpus, tmp_path_factory):
    book = ratiobook.Book(tmp_path_factory.mktemp("printed"), offline=True)
    assert not book.import_data([corpus / "filings" / f"{name}.zip" for name in FILINGS], jobs=1).failures
    return book


@pytest.mark.parametrize(
    ("name", "company", "period", "millions"),
    [
        ("total_debt", "CIK1126956", "Q@2023-12-31", "4752.3"),  # 457.0 of it has a concept of Spire's own
        ("total_debt", "CIK1067983", "FY2022", "122744"),  # Berkshire prints 46,538 and 76,206, by segment
        ("depreciation_amortization", "CIK1318605", "H1 FY2024", "2524"),  # Tesla's Depreciation is a note's figure
        ("gross_loans", "CIK19617", "FY2021", "1077714"),  # JPMorgan's note leaves out loans at fair value
        ("free_cash_flow", "CIK794367", "FY@2026-01-31", "690"),  # Macy's: 1,430 less 373 and 367 of software
    ],
)
def test_the_printed_figure(book, name, company, period, millions):
    result = book.compute(name, company, period)
    assert result.value / 10**6 == pytest.approx(type(result.value)(millions))
    assert {figure.basis for figure in result.inputs} == {"printed"}

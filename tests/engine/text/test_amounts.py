from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratiobook.engine.text.amounts import parse_amount
from ratiobook.sources.files.grid import tidy


@pytest.mark.parametrize(
    ("text", "expected"),
    {"(1,234.5)": "-1234.5", "1.234,5-": "-1234.5", "$ (12)": "-12", "−€5": "-5", "–": "0", "1 234 567": "1234567",
     "1’234.50": "1234.5", "12,34,567": "1234567", "1.2m": "1200000", "1.5E+3": "1500",
     "0,125": "0.125", "12¹": "12"}.items(),
)  # fmt: skip
def test_amounts(text, expected):
    assert parse_amount(tidy(text)).value(None) == Decimal(expected)


@pytest.mark.parametrize("text", ["12%", "(5", "--5", "1,2,3", "1 23", "#REF!", "31.12.2023", "1e99", "inf", "5 (1)"])
def test_what_is_no_amount(text):
    assert parse_amount(text) is None


@given(
    st.decimals(-(10**12), 10**12, places=2),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["-{}", "({})", "{}-", "$ ({})", "-{} €"]),
)
def test_any_amount_reads_back(number, marks, negative):
    digits = f"{abs(number):,f}".translate(str.maketrans(",.", marks))
    assert parse_amount(negative.format(digits) if number < 0 else digits).value(None) == number


@pytest.mark.parametrize(("text", "power"), [("2 trillion", 12), ("2 millions", 6), ("2mm", 6), ("€2bn", 9), ("2k", 3)])
def test_every_scale_word_is_read_in_an_amount(text, power):
    assert parse_amount(text).value(None) == 2 * 10**power

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratiobook.engine.text.amounts import parse_amount
from ratiobook.sources.files.grid import tidy
from ratiobook.sources.spreadsheets.words.captions import Units, units_in
from ratiobook.sources.spreadsheets.words.headings import Heading, merge, parse_heading, period_in_title

END = (date(2023, 12, 31),)
SCRAPS = [" ", *"FY Q H 1 2 4 23 31 00 2023 9999 Dec feb - / . , ( ) ' e m $ € % ٣ months weeks".split()]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("FY23|fy 2023|2023A|2023.0|2022/23|FY22/23|2023 (restated)|2023 €m|2023 £'000", Heading(year=2023)),
        ("2024E|FY24F|Budget 2024", Heading(year=2024, forecast=True)),
        ("Q1 2024|1Q24|2024-Q1|Q1 FY24|Q1'24", Heading(year=2024, months=3, part=1)),
        ("2023-12-31|31.12.2023|31-Dec-23|Dec. 31, 2023|As at 31st December 2023", Heading(ends=END)),
        ("31/12/2023|31/12/23", Heading(ends=END, order="dmy")),
        ("Dec-23|December 2023|2023-12|12/2023", Heading(month=12, end_year=2023)),
        ("2023 vs 2022|2023 %|Change|Q5 2023|31/02/2023|(2023)|2,023|2023.5|-", None),
    ],
)
def test_headings(texts, expected):
    assert {text: parse_heading(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in millions, except per share data", Units(10**6)),
        ("(in thousands, except share and per share data)", Units(1000, 1)),
        ("$ in millions, shares in thousands", Units(10**6, 1000, "USD")),
        ("TEUR", Units(1000, None, "EUR")),
        ("£'000", Units(1000, None, "GBP")),
        ("Business units", Units()),
        ("Thousand Oaks Bakery", Units()),
        ("Billion Dollar Burgers", Units()),
    ],
)
def test_captions(text, expected):
    assert units_in(text) == expected


@given(st.text(max_size=40) | st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join))
def test_no_text_breaks_a_parser(text):
    amount, heading = parse_amount(tidy(text)), parse_heading(tidy(text))
    assert amount is None or all(value.is_finite() for value in amount.readings.values())
    for found in filter(None, (heading and merge([heading]), period_in_title(f"year ended {text}"))):
        assert all(1900 <= day.year < 2100 for day in found.ends)


@given(
    st.dates(date(1990, 1, 1), date(2070, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y"]),
)
def test_any_date_is_among_its_readings(day, form):
    assert day in parse_heading(day.strftime(form)).ends

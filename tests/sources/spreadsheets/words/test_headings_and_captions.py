from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratiobook.engine.text.amounts import parse_amount
from ratiobook.sources.files.grid import tidy
from ratiobook.sources.spreadsheets.words.captions import Units, units_in
from ratiobook.sources.spreadsheets.words.headings import Heading, merge, parse_heading
from ratiobook.sources.spreadsheets.words.titles import period_in_title

END = (date(2023, 12, 31),)
SCRAPS = [" ", *"FY Q H 1 2 4 23 31 00 2023 9999 Dec feb - / . , ( ) ' e m $ € % ٣ months weeks".split()]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("2023.0|2023 (restated)|2023 €m|2023 £'000", Heading(year=2023)),
        ("FY23|fy 2023|2022/23|FY22/23|FY 2022-23|Amount (FY 2023)", Heading(year=2023, fiscal=True)),
        ("2024E|2024 Forecast", Heading(year=2024, forecast=True)),
        ("2024B|Budget 2024|Plan 2024", Heading(year=2024, budget=True)),
        ("Jan - Dec 23|January through December 2023|Jan 23 - Dec 23", Heading(months=12, month=12, end_year=2023)),
        ("Apr '22 - Mar 23|Apr 22 - Mar 23|April 2022 to March 2023", Heading(months=12, month=3, end_year=2023)),
        ("01.01. - 31.12.2023|Jan 1 - Dec 31, 2023|2023-01-01 to 2023-12-31", Heading(months=12, ends=END)),
        ("Dec 10 - 31, 2023|15 March 2023 to 31 December 2023", Heading(ends=END, uneven=True)),
        ("LTM 12 months Dec-31-2023|TTM 31 Dec 2023", Heading(months=12, ends=END, trailing=True)),
        ("YTD Jun-24|Year to date June 2024", Heading(month=6, end_year=2024, to_date=True)),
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
        ("$ in millions, shares in thousands", Units(10**6, 1000, "$")),
        ("BALANCE SHEETS - USD ($) $ / shares in Units, shares in Thousands, $ in Millions", Units(10**6, 1000, "USD")),
        ("In Millions, except Share data in Thousands, unless otherwise specified", Units(10**6, 1000)),
        ("Dollars and shares in millions", Units(10**6, 10**6, "$")),
        ("(000s omitted)", Units(1000)),
        ("x € 1.000", Units(1000, None, "EUR")),
        ("Rs. in crores", Units(10**7, None, "INR")),
        ("RM'000", Units(1000, None, "MYR")),
        ("Rm", Units(10**6, None, "ZAR")),
        ("¥ in 100 millions", Units(10**8)),
        ("in PEN thousands", Units(1000, None, "PEN")),
        ("rounded to the nearest thousand", Units(rounded_to=1000)),
        ("(in myriads)", Units(unclear_scale="(in myriads)")),
        ("in Fijian dollars", Units(unclear_currency="in Fijian dollars")),
        ("(b) Financial assets", Units()),
        ("£5 million facility", Units(currency=None)),
        ("Euro Car Parts Ltd", Units()),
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

from datetime import date

import pytest

from ratiobook.engine.text.dates import dates_in, full_year, parse_day


@pytest.mark.parametrize(("written", "year"), [("79", 2079), ("80", 1980), ("05", 2005), (5, 2005), ("1975", 1975)])
def test_two_digit_years(written, year):
    assert full_year(written) == year


@pytest.mark.parametrize(
    "text", ["1975-12-31", "19751231", "12/31/75", "31-Dec-75", "Wed, December 31, 1975 16:00", "31. Dez 1975", "27759"]
)
def test_a_record_is_never_dated_in_the_future(text):
    assert parse_day(text) == date(1975, 12, 31)


@pytest.mark.parametrize("text", ["31/12/2023", "2023-02-30", "5 Foo 2023", "0075-12-31", "2023"])
def test_what_is_no_day(text):
    assert parse_day(text) is None


def test_dates_in_prose_come_in_order():
    text = "Filed 2024-05-02 for the year ended 31st March 2024, not the market 5, 2023 or Sept. 30, 2023"
    assert dates_in(text) == [date(2024, 5, 2), date(2024, 3, 31), date(2023, 9, 30)]
    assert dates_in(text, after="ended ") == [date(2024, 3, 31)]

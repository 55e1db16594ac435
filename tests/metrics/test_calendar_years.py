import json
from datetime import date
from decimal import Decimal

import pytest

import ratiobook
from ratiobook.engine.core.errors import PeriodError
from ratiobook.engine.core.periods import parse_periods
from ratiobook.metrics.calendar_years import CalendarYearRemark

MILLION = 10**6


def is_estimate(result):
    return any(note.is_a(CalendarYearRemark.CALENDAR_YEAR_ESTIMATED) for note in result.remarks.notes)


def test_quarters_that_end_with_the_year_give_it_exactly():
    book = ratiobook.Book()
    result = book.compute("revenue", "MSFT", "CAL2022")
    assert result.value == (49_360 + 51_865 + 50_122 + 52_747) * MILLION
    assert (result.period.start, result.period.end) == (date(2022, 1, 1), date(2022, 12, 31))
    assert (result.as_of, is_estimate(result)) == (date(2023, 1, 24), False)
    assert book.compute("total_assets", "MSFT", "CAL2022").value == 364_552 * MILLION
    assert book.compute("prior(revenue)", "MSFT", "CAL2022").value == (41_706 + 46_152 + 45_317 + 51_728) * MILLION
    assert book.compute("revenue", "MSFT", "CY2022").period.label.startswith("FY")


def test_a_quarter_that_straddles_the_date_is_weighted_by_days():
    result = ratiobook.Book().compute("revenue", "AAPL", "CAL2022")
    # The first quarter ran from 26 December 2021 to 26 March 2022.
    assert result.value == round((Decimal(97_278) * 85 / 91 + 82_959 + 90_146 + 117_154) * MILLION)
    assert is_estimate(result)


def test_a_year_that_is_not_all_reported_has_no_value():
    result = ratiobook.Book().compute("revenue", "MSFT", "CAL2022", as_of="2023-01-15")
    assert result.status == "missing"
    assert "the last ends on 2022-09-30" in result.reason


@pytest.fixture
def private(tmp_path):
    (path := tmp_path / "own.csv").write_text(
        "USD,Year ended 30 June 2021,Year ended 30 June 2022,Year ended 30 June 2023\n"
        "Revenue,3650,7300,10950\nNet income,365,730,1095\nTotal assets,1000,1365,2095\n"
        "shares_diluted,365,730,730\n"
    )
    book = ratiobook.Book()
    assert not book.import_data(path, company="Own Ltd").failures
    return book


def test_a_spreadsheet_of_fiscal_years(private):
    table = private.table("revenue,total_assets,shares_diluted", "Own Ltd", "CAL2021..CAL2022")
    # January to June has 181 days, and July to December 184.
    flows, balances, averages = [181 * 10 + 184 * 20, 181 * 20 + 184 * 30], [1184, 1733], [181 + 184 * 2, 730]
    assert [result.value for result in table] == [*flows, *balances, *averages]
    assert all(map(is_estimate, table))
    assert private.compute("average_balance(total_assets)", "Own Ltd", "CAL2022").value == Decimal(1184 + 1733) / 2
    assert private.compute("revenue_growth", "Own Ltd", "CAL2021").status == "missing"


def test_a_screen_agrees_with_compute():
    book = ratiobook.Book()
    rows = book.screen(show="revenue_growth,return_on_equity", period="CAL2022", companies="AAPL,MSFT,WMT")
    assert [row.period for row in rows] == ["CAL2022"] * 3
    for row in rows:
        for name, cell in row.values.items():
            assert float(cell.value) == pytest.approx(float(book.compute(name, row.company.key, "CAL2022").value))


def test_a_saved_calendar_year_is_verified(tmp_path):
    book, path = ratiobook.Book(), tmp_path / "saved.json"
    path.write_text(json.dumps(book.compute("return_on_equity", "WMT", "CAL2022").to_dict(trace=True)))
    assert book.verify(path).verified


def test_a_range_is_of_one_kind():
    assert list(map(str, parse_periods("cal 2020..CAL22"))) == ["CAL2020", "CAL2021", "CAL2022"]
    with pytest.raises(PeriodError, match="differ in kind"):
        parse_periods("FY2020..CAL2022")


def test_quarters_on_either_side_of_a_disposal_are_not_added_up(corpus):
    book = ratiobook.Book()
    assert not book.import_data(next((corpus / "sec" / "companyfacts").glob("*0000008947*"))).failures
    # AZZ's quarter to May 2022 still held the business that it then reported as discontinued.
    assert "older basis" in book.compute("revenue", "CIK8947", "CAL2022").reason

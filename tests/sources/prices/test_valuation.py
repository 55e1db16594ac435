import json
from datetime import date, timedelta
from decimal import Decimal

import pytest

import ratiobook
from ratiobook.engine.core.errors import PeriodError, RequestError
from ratiobook.engine.core.periods import parse_dates
from ratiobook.sources.prices.remarks import PriceRemark
from support.prices import SPLIT, adjusted, plain, traded, yahoo
from support.reports import Filer

TRADED = traded()
FILES = {"as traded": plain(TRADED, "# adjustment: none"), "adjusted": yahoo(adjusted(TRADED))}


@pytest.mark.parametrize("kind", FILES)
def test_the_days_close_meets_the_latest_figures_on_one_share_basis(listed, kind):
    book = listed({"ACME.csv": FILES[kind]})
    # Before the split, between it and the first report to show it, and after that report.
    for day, end in ((date(2020, 8, 17), 2019), (SPLIT + timedelta(1), 2019), (date(2021, 3, 1), 2020)):
        result = book.compute("market_capitalization", "ACME", on=day)
        assert result.value == TRADED[day] * (4000 if day > SPLIT else 1000)
        assert (result.period.end.year, result.as_of, result.on, result.price_date) == (end, day, day, day)
        assert any(note.is_a(PriceRemark.PRICE_BEFORE_SPLIT) for note in result.remarks.notes) == (end == 2019)


@pytest.mark.parametrize("kind", FILES)
def test_a_split_since_the_last_stored_report_is_refused(listed, kind, monkeypatch):
    files = Filer.files
    monkeypatch.setattr(
        Filer, "files", lambda self, form, filed, *more: filed < "2021" and files(self, form, filed, *more)
    )
    book = listed({"ACME.csv": FILES[kind]})
    assert "do not show" in book.compute("market_capitalization", "ACME", on="2021-06-01").reason


def test_a_weekend_takes_fridays_close_and_a_gap_names_the_remedy(listed):
    book = listed({"ACME.csv": FILES["adjusted"]})
    assert "on 2021-06-04" in dict(book.compute("price", "ACME", on="2021-06-06").details())["Price"]
    assert book.compute("price", "ACME", "FY2020").to_dict()["price_date"] == "2020-12-31"
    reason = book.compute("price", "ACME", on="2021-07-07").reason
    assert "no price for 2021-07-07" in reason
    assert "--price" in reason


def test_a_return_is_that_of_the_year_up_to_the_day(listed):
    result = listed({"ACME.csv": FILES["adjusted"]}).compute("price_return", "ACME", on="2021-06-15")
    assert float(result.value) == pytest.approx(float(TRADED[date(2021, 6, 15)] * 4 / TRADED[date(2020, 6, 15)] - 1))


def test_every_period_of_a_table_is_valued_on_the_day(listed):
    table = listed({"ACME.csv": FILES["adjusted"]}).table("price", "ACME", "FY2019..FY2020", on="2021-06-15")
    assert [result.value for result in table] == [TRADED[date(2021, 6, 15)]] * 2
    assert "priced on 2021-06-15" in repr(table)


def test_a_panel_is_repriced_on_each_date(listed):
    panel = listed({"ACME.csv": FILES["adjusted"]}).panel("2021-02-28..2021-04-30", show="market_capitalization")
    days = [date(2021, 2, 26), date(2021, 3, 31), date(2021, 4, 30)]
    found = [(row.price_date, row["market_capitalization"].value) for row in panel]
    assert found == [(day, TRADED[day] * 4000) for day in days]


def test_ranges_of_dates():
    assert parse_dates("2020-12-31..2021-07-15:quarterly") == [date(2020, 12, 31), date(2021, 3, 31), date(2021, 6, 30)]
    assert parse_dates("2021-01-30..2021-03-30") == [date(2021, 1, 30), date(2021, 2, 28), date(2021, 3, 30)]
    with pytest.raises(PeriodError, match="quarterly"):
        parse_dates("2021-01-31..2021-06-30:weekly")


def test_a_saved_valuation_is_verified(listed, tmp_path):
    book = listed({"ACME.csv": FILES["adjusted"]})
    for price in (None, 50):
        saved = book.compute("market_capitalization", "ACME", on="2021-01-25", price=price).to_dict(trace=True)
        (path := tmp_path / "saved.json").write_text(json.dumps(saved))
        assert book.verify(path).verified
    path.write_text(json.dumps(saved | {"on": "2021-01-26"}))
    assert not book.verify(path).verified


def test_a_spreadsheet_has_no_period_after_the_day(tmp_path):
    (path := tmp_path / "own.csv").write_text("USD,FY2019,FY2020\nRevenue,500,600\nNet income,5,6\nTotal assets,9,9\n")
    book = ratiobook.Book()
    assert not book.import_data(path, company="Own Ltd").failures
    assert book.compute("revenue", "Own Ltd", on="2020-06-30").value == 500
    assert "after the valuation date" in book.compute("revenue", "Own Ltd", "FY2020", on="2020-06-30").reason


@pytest.mark.parametrize("price", [{"AAPL": 174, "Microsoft": "316.88"}, "AAPL=174, MSFT=316.88"])
def test_a_price_for_each_company(price):
    table = ratiobook.Book().table("P/E", "AAPL,MSFT,WMT", "FY2023", price=price)
    assert [result.value for result in table] == [174 / Decimal("6.13"), Decimal("316.88") / Decimal("9.68"), None]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"on": "2999-01-01"}, "still to come"),
        ({"on": "2023-08-17", "as_of": "latest"}, "give one date"),
        ({"price": "MSFT=300"}, "not asked for"),
        ({"price": "AAPL=170,Apple=171"}, "two prices"),
        ({"price": "AAPL="}, "not a company and its price"),
    ],
)
def test_wrong_requests(options, message):
    with pytest.raises(RequestError, match=message):
        ratiobook.Book().compute("P/E", "AAPL", **options)


def test_apple_in_august_2023():
    result = ratiobook.Book().compute("P/E", "AAPL", on="2023-08-17", price=174)
    assert (round(result.value, 1), result.period.label) == (Decimal("29.2"), "TTM Q3 FY2023")

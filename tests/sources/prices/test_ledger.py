import math
import statistics
from datetime import date
from decimal import Decimal
from itertools import pairwise

import pytest

import ratiobook
from ratiobook.engine.core.errors import RequestError
from ratiobook.engine.core.periods import parse_periods
from ratiobook.sources.prices.files import read_prices
from ratiobook.sources.prices.share_basis import Matching, ShareBases
from support.prices import adjusted, plain, traded, yahoo

END_2019, END_2020 = date(2019, 12, 31), date(2020, 12, 31)
TRADED = traded()
TO_2019 = traded(last=date(2020, 1, 10))
AS_TRADED = "# adjustment: none"


def cap(book, period="FY2019", company="ACME", **options):
    return book.compute("market_capitalization", company, period, **options)


@pytest.mark.parametrize("ratio", [4, 1.5, 0.1])
@pytest.mark.parametrize("as_traded", [False, True])
def test_market_capitalisation_is_the_same_on_every_basis(listed, ratio, as_traded):
    closes = traded(ratio=ratio)
    book = listed({"ACME.csv": plain(closes, AS_TRADED) if as_traded else yahoo(adjusted(closes, ratio))}, ratio=ratio)
    for period, end in (("FY2019", END_2019), ("FY2020", END_2020)):
        for as_of in (None, "latest"):
            result = cap(book, period, as_of=as_of)
            assert float(result.value) == pytest.approx(float(closes[end]) * 1000, rel=1e-7)
            assert not result.assumptions
    assert book.compute("price", "ACME", "FY2019").value == closes[END_2019]


@pytest.mark.parametrize("closes", [TO_2019, adjusted(TO_2019)], ids=["downloaded before", "downloaded after"])
def test_a_file_that_ends_before_a_split_shows_whether_it_reflects_it(listed, closes):
    assert cap(listed({"ACME.csv": yahoo(closes)})).value == TRADED[END_2019] * 1000


def test_closes_just_after_a_split_are_not_suspect(listed):
    ledger = listed().workspace.source().open("ACME", [], "latest")
    closes = adjusted(TRADED)
    prices = read_prices("ACME.csv", yahoo(closes).encode())["ACME"]
    matching = Matching(prices, ShareBases(ledger.history))
    assert all(matching.verify(position, ledger.vantage) for position in range(len(closes) - 130, len(closes)))


def test_a_rounded_file_must_say_when_it_was_downloaded(listed):
    text = yahoo(adjusted(TO_2019), places=2)
    assert "# adjusted to: DATE" in cap(listed({"ACME.csv": text})).reason
    declared = cap(listed({"ACME.csv": "# adjusted to: 2022-01-01\n" + text}))
    assert abs(declared.value - TRADED[END_2019] * 1000) <= 20


@pytest.mark.parametrize("ratio", [4, 2, 1.046, 0.1])
def test_an_adjustment_that_the_filings_lack_is_refused(listed, ratio):
    book = listed({"ACME.csv": yahoo(adjusted(traded(ratio=ratio), ratio))}, ratio=1)
    assert "do not show" in cap(book).reason


def test_traded_closes_that_cannot_date_a_split_are_refused(listed):
    book = listed({"ACME.csv": plain(traded(last=END_2020), AS_TRADED)})
    assert "on which day" in cap(book, "FY2020").reason
    assert cap(book).value == TRADED[END_2019] * 1000


def test_a_lone_close_less_dividends_serves_returns_but_not_values(listed):
    book = listed({"ACME.csv": plain({day: close * Decimal("0.9873") for day, close in adjusted(TRADED).items()})})
    assert "# adjustment: splits" in cap(book).reason
    for formula in ("price", "price / (100 USD / shares_outstanding)"):
        assert book.compute(formula, "ACME", "FY2020").status == "missing"
    result = book.compute("price_return", "ACME", "FY2020")
    assert float(result.value) == pytest.approx(float(TRADED[END_2020] / TRADED[END_2019] - 1))
    assert "may include dividends" in result.notes[0]


@pytest.mark.parametrize("closes", [TRADED, adjusted(TRADED)], ids=["as traded", "adjusted"])
def test_a_lone_close_serves_values_where_it_shows_how_it_is_adjusted(listed, closes):
    book = listed({"ACME.csv": plain({day: f"{close:.6f}" for day, close in closes.items()})})
    assert (cap(book).value, cap(book).assumptions) == (TRADED[END_2019] * 1000, [])


def quotes(closes):
    return "ticker,date,close\n" + "".join(f"ACME,{day},{close:.2f}\n" for day, close in closes.items())


def test_a_single_quote(listed):
    result = cap(listed({"quotes.csv": quotes({date(2021, 6, 30): 50})}), "latest", on="2021-06-30")
    assert result.value == 50 * 4000
    assert result.remarks.assumptions[0].code == "quotes_unadjusted"


@pytest.mark.parametrize("days", [[END_2019], [END_2019, date(2021, 6, 30)]])
def test_quotes_before_a_split_must_say_whether_they_reflect_it(listed, days):
    text = quotes({day: TRADED[day] for day in days})
    book = listed({"quotes.csv": text})
    assert "# adjustment: none" in cap(book).reason
    assert cap(listed({"quotes.csv": f"{AS_TRADED}\n{text}"})).value == TRADED[END_2019] * 1000


def test_the_newest_import_wins_where_it_has_the_day(listed, tmp_path):
    def imported(name, closes):
        (path := tmp_path / name).write_text(plain(closes, f"{AS_TRADED}\n# ticker: ACME"))
        assert not book.import_data(path).failures
        return [book.compute("price", "ACME", on=day).value for day in (early, late)]

    book, early, late = listed(), date(2021, 6, 28), date(2021, 6, 30)
    assert imported("all.csv", TRADED) == [TRADED[early], TRADED[late]]
    assert imported("corrected.csv", {early: 41}) == [41, TRADED[late]]
    assert imported("all.csv", TRADED) == [TRADED[early], TRADED[late]]


def test_volatility_and_drawdown(listed):
    book = listed({"ACME.csv": plain(TRADED, AS_TRADED)})
    closes = [float(close) for day, close in TRADED.items() if END_2019 <= day <= END_2020]
    deviation = statistics.stdev(math.log(b / a) for a, b in pairwise(closes))
    fall = min(close / max(closes[1 : n + 1]) - 1 for n, close in enumerate(closes) if n)
    assert float(book.compute("daily_return_deviation", "ACME", "FY2020").value) == pytest.approx(deviation)
    assert float(book.compute("maximum_drawdown", "ACME", "FY2020").value) == pytest.approx(fall)
    assert "all of 2018-01-01" in book.compute("annualized_volatility", "ACME", "FY2018").reason


def test_only_the_seven_days_up_to_the_end_count(listed):
    closes = {date(2018, 12, 24): 7, date(2019, 1, 2): 8, date(2019, 12, 25): 9, date(2020, 1, 2): 10}
    book = listed({"ACME.csv": plain(closes, AS_TRADED)})
    assert "no close in the seven days" in cap(book, "FY2018").reason
    assert cap(book).value == 9000
    assert cap(book, as_of="2020-01-31").status == "missing"


@pytest.mark.parametrize(
    ("company", "reason"),
    [({"form": "20-F"}, "depositary"), ({"currency": "EUR"}, "in USD and the statements in EUR")],
)
def test_other_securities_and_currencies_are_refused(listed, company, reason):
    book = listed({"ACME.csv": yahoo(adjusted(TRADED))}, **company)
    assert reason in cap(book).reason
    assert book.compute("price_return", "ACME", "FY2020").status == "ok"


def test_share_classes(listed):
    tickers, text = ("ACME-A", "ACME-B", "ACME-PC"), plain(TRADED, AS_TRADED)
    book = listed({"ACME-A.csv": text, "ACME-PC.csv": text + "\n"}, tickers)
    assert "any class" in cap(book, company="ACME-A").assumptions[0]
    assert "not known to be a class" in cap(book, company="ACME-PC").reason
    assert "another class" in cap(listed({}, tickers, equity=10**8), company="ACME-A").reason
    book = listed({"ACME.B.csv": plain({day: close * 30 for day, close in TRADED.items()}, AS_TRADED)}, tickers)
    assert "far apart" in cap(book, company="ACME-A").reason


def test_a_given_price_is_for_the_company_and_period_asked(listed):
    book = listed()

    def given(name, price):
        return book.compute(name, "ACME", "FY2020", price=price)

    result = given("market_capitalization", 12.1)
    assert (result.value, result.currency) == (Decimal(48_400), "USD")
    assert "price = 12.1 USD for FY2020" in result.assumptions[0]
    assert "--price" in given("price_return", 12).reason
    assert given('at(price, company="MSFT")', 12).status == "missing"
    for wrong in ("0", "-3", "nan", "inf", "1,5", "1e999999", True):
        with pytest.raises(RequestError, match="not a price"):
            given("price", wrong)
    with pytest.raises(RequestError, match="one period"):
        book.workspace.ledgers([], "ACME", parse_periods("FY2019..FY2020"), None, price=12)


def test_a_spreadsheet_takes_a_price_only_if_no_split_followed(listed, tmp_path):
    book, folder = listed(), tmp_path / "own"
    folder.mkdir()
    rows = "USD,FY2019,FY2020\nRevenue,500,600\nNet income,5,6\nTotal assets,900,950\nShares outstanding,1000,1000\n"
    (folder / "statements.csv").write_text(rows)
    (folder / "closes.csv").write_text(plain(TO_2019, f"{AS_TRADED}\n# currency: USD"))
    assert not book.import_data(folder, company="Own Ltd").failures
    assert cap(book, company="Own Ltd", source="spreadsheet").value == TRADED[END_2019] * 1000
    assert cap(book, company="Own Ltd", source="spreadsheet", as_of="2019-12-30").status == "missing"
    (folder / "closes.csv").write_text(plain(TRADED, f"{AS_TRADED}\n# currency: USD"))
    book.import_data(folder, company="Own Ltd")
    assert "points to a split" in cap(book, "FY2020", "Own Ltd", source="spreadsheet").reason


def test_apple_on_either_side_of_its_split(corpus):
    book = ratiobook.Book()
    assert not book.import_data(corpus / "prices" / "close_and_adjusted" / "AAPL.csv").failures
    assert cap(book, company="AAPL").value == Decimal("218.82") * 4_443_236_000
    assert cap(book, "FY2020", "AAPL").value == Decimal("112.28") * 16_976_763_000

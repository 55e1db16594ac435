import shutil
from datetime import date
from decimal import Decimal

import pytest

import ratiobook
from ratiobook.engine.core.errors import SourceError
from ratiobook.sources.prices import files, shelf
from ratiobook.sources.prices.files import read_prices
from ratiobook.sources.prices.series import key_of

EXPORTS = {
    "ACME (1).csv": (
        "splits",
        "Date,Open,High,Low,Close,Adj Close\n2024-03-12,1,1,1,1234.5,1\n2024-03-13,1,1,1,9.25,1",
    ),
    "acme_us_d.csv": (
        "unknown",
        "Date,Open,High,Low,Close\n2024-03-11,1,1,1,null\n20240312,1,1,1,1234.5\n20240313,1,1,1,9.25",
    ),
    "ACME historical data.csv": ("splits", 'Date,Close/Last,Volume\n03/13/2024,$9.25,1\n03/12/2024,"$1,234.50",1\n'),
    "bulk.txt": ("unknown", "<TICKER>,<DATE>,<TIME>,<CLOSE>\nACME.US,20240312,0,1234.5\nACME.US,20240313,0,9.25\n"),
    "frame.csv": (
        "splits",
        "Price,Adj Close,Close,High,Low,Open\nTicker,ACME,ACME,ACME,ACME,ACME\nDate,,,,,\n"
        "2024-03-12 00:00:00-04:00,1,1234.5,1,1,1\n2024-03-13 00:00:00-04:00,1,9.25,1,1,1\n",
    ),
    "acme.csv": (
        "none",
        "Prices\n# Adjustment: None;\n\nDATE;CLOSE\n12.03.2024;1.234,50\n13.03.2024;9,25\nSource: broker;\n",
    ),
    "ACME.tsv": (
        "dividends",
        "Date\tAdj Close**\nMar 12, 2024\t1,234.50\nMar 12, 2024\t0.24 Dividend\n13-Mar-24\t9.25\n",
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_exports(name, encoding, tmp_path):
    adjustment, text = EXPORTS[name]
    (tmp_path / name).write_bytes(text.encode(encoding))
    book = ratiobook.Book()
    assert [outcome.kind for outcome in book.import_data(tmp_path).imported] == ["prices"]
    prices = book.workspace.market.closes("acme", date(2024, 3, 12), date(2024, 3, 13))
    assert (prices.closes, prices.days[0]) == ((Decimal("1234.5"), Decimal("9.25")), date(2024, 3, 12))
    assert (prices.adjustment, prices.currency, prices.location) == (adjustment, "USD", name)
    assert book.import_data(tmp_path).unchanged


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Close\n01/02/2024,5\n01/03/2024,6", "A2.*ambiguous"),
        ("Date,Close\n2024-02-30,5", "A2.*not a date"),
        ("Date;Close\n2024-01-02;1,234", "B2.*not clearly a price"),
        ("Date,Close\n2024-01-02,-5", "B2"),
        ("Date,Close\n2024-01-02,1,234.5", "row 2"),
        ("Date,Close,Volume\n2024-01-02,15.5,7\n2024-01-03,1", "row 3"),
        ("Date,Close\n2024-01-02,5\n2024-01-02,6", "second close"),
        ("Date,Close\n", "no closes"),
        ("Date,Symbol,Close\n2024-01-02,A,5\n2024-01-03,B,6\n2024-01-04,,7", "row 4 names no ticker"),
        ("Date,Symbol,Close\n2024-01-02,A,5\n2024-01-03,B,#REF!", "C3"),
        ("Date,AA,BB\n2024-01-02,5,6\n2024-01-03,7", "row 3"),
        ("Date,AA,BB\n2024-01-02,5,six\n2024-01-03,5,6", "C2"),
        ("Date,Close,Close\n2024-01-02,5,6", "several columns"),
        ("# adjustment: maybe\nDate,Close\n2024-01-02,5", "none, splits"),
        ("Date,High,Close\n" + "".join(f"2024-01-{day:02},6,5\n" for day in (1, 8, 15, 22)), "weekly"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(SourceError, match=message):
        read_prices("ACME.csv", text.encode())


SEVERAL = {
    "long": "ticker,date,close\nAA,2024-03-12,5.5\nBRK.B,2024-03-12,400\naa,2024-03-13,6\nTotal,,411.5\n",
    "long by price": "Date;Symbol;Price\n12.03.2024;AA;5,5\n12.03.2024;BRK.B;400\n13.03.2024;AA;6\n",
    "wide": "Date,AA,BRK-B,GONE\n2024-03-12,5.5,400,\n2024-03-13,6,,\n",
    "by field": "Price,Close,Close,Volume,Volume\nTicker,AA,BRK-B,AA,BRK-B\nDate,,,,\n"
    "2024-03-12,5.5,400,1,1\n2024-03-13,6,,1,\n",
    "by ticker": "Ticker,AA,AA,BRK-B,BRK-B\nPrice,Adj Close,Close,Adj Close,Close\nDate,,,,\n"
    "2024-03-12,1,5.5,1,400\n2024-03-13,1,6,,\n",
    "unlabelled": ",Close,Close\n,AA,BRK-B\nDate,,\n2024-03-12,5.5,400\n2024-03-13,6,NaN\n",
}


@pytest.mark.parametrize("layout", SEVERAL)
def test_several_tickers_in_one_file(layout, tmp_path, home):
    (path := tmp_path / "export.csv").write_text(SEVERAL[layout])
    assert [outcome.kind for outcome in ratiobook.Book().import_data(path).imported] == ["prices"]
    shutil.rmtree(home / "cache")
    workspace = ratiobook.Book().workspace
    closes = [prices.closes for prices in (*workspace.market.files(["AA"]), *workspace.market.files(["BRK-B"]))]
    assert closes == [(Decimal("5.5"), 6), (400,)]
    assert len(workspace.store.keys(shelf.FILES)) == 1
    assert ratiobook.Book().import_data(path).unchanged


@pytest.mark.parametrize(
    "text",
    [
        "Date,COGS,EBIT\n2024-12-31,5,6",
        "Date,GDP,CPI\n2024-05-01,5,6\n2024-06-01,5,6",
        "Date,Ticker,Quantity,Price\n2024-03-12,AA,100,5.5",
    ],
)
def test_other_dated_tables_are_not_prices(text):
    assert not files.holds_prices("export.csv", text)


def test_the_ticker_and_the_currency():
    text = b"Date,Close\n2024-01-02,5"
    with pytest.raises(SourceError, match="--company"):
        read_prices("HistoricalData_1692345678.csv", text)
    assert list(read_prices("prices.csv", text, "brk.b")) == ["BRK-B"]
    assert read_prices("SHEL.L.csv", text)["SHEL-L"].currency is None
    assert read_prices("SHEL.L.csv", b"Currency in GBp\n" + text)["SHEL-L"].currency == "GBX"


def test_the_file_is_kept_whole_and_its_closes_are_only_a_cache(tmp_path, home, monkeypatch):
    def imported(close):
        content = f"Date,Close,Volume,Remark\r\n2024-01-02,{close},7,é\r\n".encode("utf-16")
        (tmp_path / "export.csv").write_bytes(content)
        assert ratiobook.Book().import_data(tmp_path / "export.csv", company="Acme Holdings Ltd").imported
        return content

    def stored():
        (prices,) = ratiobook.Book().workspace.market.files([key_of("Acme Holdings Ltd")])
        return prices

    imported("5.25")
    assert stored().closes == (Decimal("5.25"),)
    corrected, store = imported("5.75"), ratiobook.Book().workspace.store
    assert [store.get(shelf.FILES, key) for key in store.keys(shelf.FILES)] == [corrected]
    before = stored()
    assert (before.closes, before.location) == ((Decimal("5.75"),), "export.csv")

    shutil.rmtree(home / "cache")
    monkeypatch.setattr(files, "date", type("Later", (date,), {"today": lambda: date(2999, 1, 1)}))
    assert stored() == before  # with the day of import, which bounds the splits that it may reflect
    assert ratiobook.Book().import_data(tmp_path / "export.csv", company="Acme Holdings Ltd").unchanged

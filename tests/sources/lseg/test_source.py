import logging
import traceback
from datetime import date
from decimal import Decimal

import pytest

import ratiobook
from ratiobook.engine.core.errors import AmbiguousCompanyError, RequestError, SourceError, UnknownCompanyError
from ratiobook.sources.retrieval import Topic
from support import lseg
from support.loopback import Reply
from support.lseg import DEALS, EVENTS, GRID, LOOKUP, SEARCH, SERVICE_ACCOUNT, USER, LoopbackLseg, hit

MILLION = 10**6


@pytest.fixture
def server():
    with LoopbackLseg() as running:
        yield running


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return ratiobook.Book(tmp_path_factory.mktemp("library")).workspace.library


@pytest.fixture
def connect(server, library, monkeypatch, caplog, waits):
    caplog.set_level(logging.DEBUG)
    server.waits, books = waits, []
    monkeypatch.setattr("ratiobook.book.workspace.load_library", lambda *_: library)

    def connected(account=SERVICE_ACCOUNT, **settings):
        books.append(ratiobook.Book(**server.settings | account | settings))
        return books[-1]

    yield connected
    for book in books:
        book.workspace.source().session.close()
    assert not any("hush" in record.getMessage() for record in caplog.get_records("call"))


def failure(book, kind=SourceError, company="AAPL"):
    with pytest.raises(kind) as caught:
        book.compute("revenue", company)
    assert "hush" not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


def extract(book, tool, period="FY2023", **options):
    return book.get(tool, "AAPL", period, **options).extract


def test_recipes_give_what_they_give_from_filings(connect):
    book = connect()
    for name in ("return_on_equity", "current_ratio", "revenue_growth", "gross_margin", "operating_expenses"):
        ours, filed = (book.compute(name, "AAPL", "FY2023", source=chosen) for chosen in ("lseg", "sec"))
        assert ours.value is not None
        assert (ours.value, ours.period, ours.source) == (filed.value, filed.period, "lseg")
    result = book.compute("return_on_equity", "AAPL", "FY2023")
    assert round(result.value, 6) == round(Decimal(96995) / ((62146 + 50672) / Decimal(2)), 6)
    assert result.inputs[0].concepts == ("TR.F.NetIncAfterMinIntr",)
    assert "hush" not in str(result.to_dict(trace=True))


def test_a_column_that_drops_out_does_not_shift_those_of_the_same_name(connect, server):
    server.unlicensed = {"TR.F.TotAssets.currency"}
    assert connect().compute("total_assets", "AAPL", "FY2023").value == 352583 * MILLION
    server.unlicensed = {"TR.F.TotAssets.date"}
    assert "TR.F.TotAssets without its .date" in failure(connect(max_age_hours=0))


def test_data_calls_carry_the_app_key(connect, server):
    connect(USER).compute("revenue", "AAPL")
    sent = {request.headers["x-tr-applicationid"] for request in server.requests if request.path == GRID}
    assert sent == {USER["lseg_app_key"]}


def test_a_value_belongs_to_its_own_date_not_to_its_row(connect):
    book = connect()
    assert book.compute("inventory", "AAPL", "FY2022").value == 4946 * MILLION
    assert book.compute("inventory", "AAPL", "FY2023").status == "missing"


def test_quarters_and_ttm(connect):
    assert connect().compute("revenue", "AAPL", "TTM").value == (94836 + 81797 + 89498 + 119575) * MILLION


def test_cash_flows_that_run_from_the_start_of_the_year(connect, server):
    running = zip(lseg.QUARTERS[1:5], (34005, 62565, 88945, 110543), strict=True)
    server.quarters = [lseg.QUARTERS[0], *(q | {"TR.F.NetCashFlowOp": total * MILLION} for q, total in running)]
    assert connect().compute("operating_cash_flow", "AAPL", "Q3 FY2023").value == 26380 * MILLION


def test_years_in_an_earlier_currency_are_left_out(connect, server):
    server.years = [lseg.YEARS[0] | {"currency": "EUR"}, *lseg.YEARS[1:]]
    assert connect().compute("revenue_growth", "AAPL", "FY2022").status == "missing"


def test_an_unlicensed_field_is_never_taken_for_zero(connect, server):
    server.unlicensed = {"TR.F.InvntTot"}
    result = connect().compute("current_assets - or_zero(inventory)", "AAPL", "FY2023")
    assert result.status == "missing"
    assert "TR.F.InvntTot" in result.reason


def test_as_of_hides_later_periods_and_says_what_it_cannot(connect):
    book = connect()
    result = book.compute("revenue", "AAPL", as_of="2023-11-01")
    assert result.value == 394328 * MILLION
    assert "restated" in result.notes[-1]
    assert book.compute("revenue", "AAPL", as_of="2001-01-01").status == "missing"


@pytest.mark.parametrize("text", ["Apple", "apple inc.", "AAPL.O", lseg.PERMID, "CIK320193"])
def test_the_first_hit_is_not_taken_on_trust(connect, text):
    assert connect().compute("revenue", text, "FY2023").value == 383285 * MILLION


def test_unclear_and_unknown_companies(connect, server):
    book = connect()
    assert "Apple Hospitality REIT Inc (APLE.N" in failure(book, UnknownCompanyError, "Apple Pie")
    assert "PermID 5000000009" in failure(book, UnknownCompanyError, "5000000009")
    server.serve(SEARCH, {"Hits": [hit("Merck & Co Inc", "1", "MRK.N"), hit("Merck Ltd", "2", "MERK.NS")]})
    assert "MERK.NS" in failure(book, AmbiguousCompanyError, "Merck")
    server.serve(LOOKUP, {"Matches": {"T": {"RIC": "T.TO", "IssuerOAPermID": lseg.PERMID}}})
    server.serve(SEARCH, {"Total": 0, "Hits": []})
    assert "no company" in failure(book, UnknownCompanyError, "T")


def test_a_password_session_is_renewed_and_ended(connect, server):
    server.lifetime, book = "20", connect(USER)
    book.compute("revenue", "AAPL")
    assert [grant["grant_type"] for grant in server.grants] == ["password", "refresh_token", "refresh_token"]
    assert server.grants[0]["takeExclusiveSignOnControl"] == "false"
    book.workspace.source().session.close()
    assert server.paths.count("/auth/oauth2/v1/revoke") == 2


@pytest.mark.parametrize("account", [SERVICE_ACCOUNT, USER])
def test_a_token_that_lapses_early_is_replaced(connect, server, account):
    book = connect(account)
    book.compute("revenue", "AAPL")
    server.token = "taken over"
    assert book.compute("revenue", "Apple", "FY2023").value == 383285 * MILLION
    assert server.grants[-1]["grant_type"] == server.grants[0]["grant_type"]


def test_bad_and_absent_credentials(connect):
    assert "check lseg_client_id" in failure(connect(lseg_client_secret="wrong-hush"))
    assert "lseg_password" in failure(connect(USER, lseg_password="wrong & hush"))
    assert "lseg_client_id" in failure(connect({}), RequestError)


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        ({"error": {"code": 218, "description": "The formula must contain a field."}}, SourceError, "must contain"),
        ({"error": {"code": "429", "message": "too many requests"}}, SourceError, "try again"),
        (lseg.EXPIRED, SourceError, "token expired"),
        (Reply(stall=True), SourceError, "timed out"),
        ("<html>Sign in to the proxy</html>", SourceError, "lseg_url"),
        (b"", SourceError, "lseg_url"),
        ({"headers": [], "data": []}, UnknownCompanyError, "no statements"),
    ],
)
def test_failures(connect, server, reply, kind, message):
    server.serve(GRID, reply)
    assert message in failure(connect(service_timeout_seconds=0.2 if message == "timed out" else 30), kind)


def test_a_rate_limit_is_waited_out(connect, server):
    server.serve(GRID, Reply("slow down", 429, {"Retry-After": "17"}), server.grid)
    assert connect().compute("revenue", "AAPL", "FY2023").value == 383285 * MILLION
    assert 17 in server.waits


def test_replies_are_kept_for_later_and_for_offline(connect, server):
    connect().compute("revenue", "AAPL")
    asked = len(server.requests)
    assert connect(offline=True, max_age_hours=0).compute("revenue", "AAPL").value == 383285 * MILLION
    assert len(server.requests) == asked


@pytest.mark.parametrize(
    ("topic", "field"),
    [(Topic.INCOME, "IncomeStatement"), (Topic.BALANCE, "BalanceSheet"), (Topic.CASH_FLOW, "CashFlowStatement")],
)
def test_statements(connect, server, topic, field):
    descriptions = ["Revenue - Total [STLR] represents sales.", "Other [SOTH] is empty.", "EPS - Diluted [SDAI] is."]
    server.tables = {f"TR.F.{field}": [81797 * MILLION, None, 1.26], f"TR.F.{field}.fielddescription": descriptions}
    rows = extract(connect(), topic, "Q3 FY2023").rows
    assert [(row.label, row.value, row.unit, row.concept) for row in rows] == [
        ("Revenue - Total", 81797 * MILLION, "money", "STLR"),
        ("EPS - Diluted", Decimal("1.26"), "money_per_share", "SDAI"),
    ]
    assert server.requests[-1].json["parameters"]["Period"] == "FQ32023"


@pytest.mark.parametrize("kind", ["business", "geographic", "product"])
def test_breakdowns_drop_totals_and_show_what_is_left(connect, server, kind):
    server.tables = {
        "TR.X.Rev": [n * MILLION for n in (300000, 83000, 383000, -15, 383285)],
        "TR.X.Rev.segmentName": ["East", "West", "Segment Total", "Eliminations", "Consolidated Total"],
        "TR.X.Rev.segmentCode": ["334220", "334220,334111", "SEGMTL", "ICELIM", "CONSTL"],
    }
    rows = extract(connect(**{f"lseg_{kind}_field": "TR.X.Rev"}), kind).rows
    expected = [("line", 300000), ("line", 83000), ("adjustment", -15), ("remainder", 300), ("total", 383285)]
    assert [(row.role, row.value / MILLION) for row in rows] == expected


def test_unconfirmed_fields_are_settings(connect, server):
    book = connect()
    for tool in ("geographic_field", "product_field", "operating_fields", "pension_fields"):
        assert f"recipe config lseg_{tool}" in extract(book, tool.split("_")[0].replace("pension", "pensions")).reason
    server.tables = {"TR.X.Stores": [525], "TR.X.PlanAssets": [7]}
    book = connect(lseg_operating_fields="TR.X.Gone, TR.X.Stores", lseg_pension_fields="TR.X.PlanAssets")
    assert [(row.label, row.value, row.unit) for row in extract(book, "operating").rows] == [("Stores", 525, "count")]
    assert extract(book, "pensions").rows[0].unit == "money"
    assert "check lseg_business_field" in extract(book, "business").reason


def test_capital_structure(connect):
    assert {row.metric: row.value for row in extract(connect(), "capital").rows}["long_term_debt"] == 95281 * MILLION


def test_acquisitions_are_paged(connect, server):
    deal = {"DocumentTitle": "Merger", "TransactionEffectiveDate": "2023-03-27T00:00:00.000Z"}
    deals = [deal | {"TargetCompanyName": f"Target {n}"} for n in range(130)]
    server.serve(DEALS, lambda request: {"Total": 130, "Hits": deals[request.json["Skip"] :][: request.json["Top"]]})
    book = connect()
    rows = extract(book, "acquisitions").rows
    assert (len(rows), rows[-1].label, rows[-1].detail) == (130, "Target 129", "Merger, effective 2023-03-27")
    assert "ge 2022-09-25 and TransactionAnnouncementDate le 2023-09-30" in server.requests[-1].json["Filter"]
    server.serve(DEALS, {"Total": 0, "Hits": []})
    assert "no acquisition" in extract(book, "acquisitions", start_date=date(2020, 1, 1)).reason


def test_the_transcript_is_that_of_the_call_after_the_quarter(connect, server):
    def event(day, title, file):
        return {"datetime": f"{day}T21:00:00Z", "title": title, "fileUrl": f"{server.url}/files/{file}"}

    pages = [
        [event("2024-02-01", "Q1 2024 Earnings Call", "q1"), event("2023-11-02", "Q4 2023 Earnings Call", "q4")],
        [event("2023-08-03", "Q3 2023 Earnings Call", "q3"), event("2023-07-10", "Investor Conference", "other")],
        [event("2023-07-02", "Q2 2023 Earnings Call", "late"), event("2023-06-30", "Earnings Preview", "early")],
        [],
    ]
    server.serve(EVENTS, lambda request: {"data": {"past": pages[int(request.query["pastpage"]) - 1]}})
    for name in ("q1", "q3", "q4"):
        server.serve(f"/files/{name}", lseg.pdf(f"Good afternoon and welcome to the call called {name}"))
    book = connect()
    for period, name in (("Q3 FY2023", "q3"), ("FY2023", "q4"), ("latest", "q1")):
        assert extract(book, "transcript", period).text.endswith(name)
    assert "no transcript" in extract(book, "transcript", "Q1 FY2023").reason
    server.serve("/files/q3", "<html>Not entitled</html>")
    with pytest.raises(SourceError, match="not a PDF"):
        extract(book, "transcript", "Q3 FY2023")


def test_the_token_is_not_sent_to_another_address(connect):
    with LoopbackLseg() as other, pytest.raises(SourceError, match="only to lseg_url"):
        connect().workspace.source().session.download(f"{other.url}/file")
    assert not other.requests


def test_operating_income_says_why_it_has_no_field_and_is_never_taken_for_zero(connect):
    for name in ("operating_margin", "or_zero(operating_income)"):
        result = connect().compute(name, "AAPL", "FY2023")
        assert result.status == "missing"
        assert all(words in result.reason for words in ("one-off", "TR.F.OpProfBefNonRecurIncExpn", "setting recipes"))
    assert (
        "no LSEG field is mapped to advertising" in connect().compute("or_zero(advertising)", "AAPL", "FY2023").reason
    )


def test_a_metrics_file_supplies_a_field(server, tmp_path):
    server.years = [*lseg.YEARS[:2], lseg.YEARS[2] | {"TR.F.OpProfBefNonRecurIncExpn": 114301 * MILLION}]
    (tmp_path / "lseg.yaml").write_text("metrics:\n  operating_income:\n    lseg: TR.F.OpProfBefNonRecurIncExpn\n")
    book = ratiobook.Book(recipes=tmp_path, **server.settings | SERVICE_ACCOUNT)
    result = book.compute("operating_margin", "AAPL", "FY2023")
    book.workspace.source().session.close()
    assert (result.display, result.inputs[0].concepts) == ("29.8%", ("TR.F.OpProfBefNonRecurIncExpn",))

import json
import math
import statistics
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

import pytest
from msgspec.structs import replace

import ratiobook
from ratiobook.agents.research.agenda import plan_by_rules
from ratiobook.agents.research.contents import Claim, Exhibit
from ratiobook.agents.research.critic import criticise, fault_in, with_unusual_items
from ratiobook.agents.research.research import research
from ratiobook.agents.research.specialists.findings import SIGNALS
from ratiobook.agents.research.tone import tone_of
from ratiobook.agents.sets.research import TOOLS
from ratiobook.engine.core.errors import SourceError
from ratiobook.servers.assembly import open_toolbox
from support.cli import recipe
from support.loopback import Loopback, Reply
from support.models import CHAT, completion

DAY = "2024-03-28"
QUESTION = "Assess NVDA profitability and balance sheet risk"
SHORT = "NVDA gross margin in FY2023 and FY2024"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return ratiobook.Book(tmp_path_factory.mktemp("home"), offline=True)


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


def checks(brief, kind):
    return " ".join(check.text for check in brief.checks if check.kind == kind)


def import_closes(book, folder, ticker="MSFT", last=date(2024, 3, 28)):
    days = [day for back in range(420, -1, -1) if (day := last - timedelta(back)).weekday() < 5]
    closes = {day: round(300 + 40 * math.sin(day.toordinal() / 23), 2) for day in days}
    lines = ["# adjustment: splits", "Date,Close", *(f"{day},{close}" for day, close in closes.items())]
    (folder / f"{ticker}.csv").write_text("\n".join(lines))
    assert not book.import_data(folder / f"{ticker}.csv").failures
    return closes


def test_a_saved_brief_from_an_empty_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = recipe("research", QUESTION, "--save", "--as-of", DAY)
    [folder] = (tmp_path / "runs").iterdir()
    report = json.loads((folder / "report.json").read_text("utf-8"))
    assert (ran.code, ran.out) == (0, (folder / "report.md").read_text("utf-8"))
    # From the 10-K: operating income of 32,972 and 4,224 on revenue of 60,922 and 26,974.
    assert "operating margin rose to 54.1% (from 15.7%)" in ran.out
    assert "FY2025" not in ran.out
    assert "https://www.sec.gov/Archives/edgar/data/1045810/" in ran.out
    lacked = ran.out.partition("## Evidence lacked")[2].partition("##")[0]
    assert all(what in lacked for what in ("Peers", "Share prices", "News", "Documents"))
    ids = {each["id"] for each in report["evidence"]}
    claims = [*report["summary"], *(claim for section in report["sections"] for claim in section["claims"])]
    assert all(claim["evidence"] and set(claim["evidence"]) <= ids for claim in claims)
    assert "unsupported" not in {check["kind"] for check in report["checks"]}
    assert json.loads((folder / "trace.json").read_text("utf-8"))["plan"]["specialists"] == ["fundamentals"]


@pytest.mark.parametrize(("question", "code"), [("Should I buy NVDA?", 2), ("NVDA news", 1), (" ", 2)])
def test_exit_codes(question, code):
    assert recipe("research", question, "--trace").code == code


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("How risky is Target?", "fundamentals risk"),
        ("Is Apple stock risky?", "risk"),
        ("Costco credit risk", "fundamentals"),
        ("Apple's commercial paper and other debt", "fundamentals"),
        ("Does Apple have the cash to buy back shares?", "fundamentals"),
        ("Research on Apple", "fundamentals"),
        ("Research on momentum", "papers"),
        ("MSFT vs COST", "comparison"),
        ("What is happening with Apple's stock?", "market"),
        ("Deep dive on Walmart", "fundamentals market risk news documents"),
        ("Papers on profitability and stock returns", "papers"),
        ("Is Microsoft a good investment?", ""),
    ],
)
def test_routing(book, question, wanted):
    assert list(plan_by_rules(question, book, date(2024, 3, 28)).specialists) == wanted.split()


def test_companies_are_compared_over_months_that_end_together(book):
    brief = research("Compare Apple and Microsoft on growth", book, DAY)
    assert {str(each.dated) for each in brief.evidence} == {"2023-12-30", "2023-12-31"}
    assert "days apart" in checks(research("Compare Apple and Microsoft on growth in FY2023", book), "misaligned")


def test_price_measures_match_an_independent_calculation(tmp_path):
    book = ratiobook.Book(offline=True)
    closes = import_closes(book, tmp_path)
    brief = research("MSFT share price and volatility", book, DAY)
    year = [close for day, close in closes.items() if day >= date(2023, 3, 29)]
    expected = {
        "Price return over one month": year[-1] / closes[date(2024, 2, 27)] - 1,
        "Price return over one year": year[-1] / year[0] - 1,
        "Annualised volatility over one year": statistics.stdev(math.log(b / a) for a, b in pairwise(year)) * 252**0.5,
        "Maximum drawdown over one year": min(c / max(year[1:at]) - 1 for at, c in enumerate(year[1:], 2)),
    }
    found = {each.title: float(each.figures[0]["value"]) for each in brief.evidence}
    assert {title: found[title] for title in expected} == pytest.approx(expected)


def test_prices_are_compared_to_the_last_day_that_all_have(tmp_path):
    book = ratiobook.Book(offline=True)
    import_closes(book, tmp_path)
    import_closes(book, tmp_path, "COST", date(2024, 3, 20))
    assert {each.dated for each in research("MSFT vs COST volatility", book, DAY).evidence} == {date(2024, 3, 20)}


def test_an_old_file_stands_in_visibly_for_a_failed_price_provider(server, tmp_path):
    server.otherwise = Reply(status=401)
    book = ratiobook.Book(prices="fmp", fmp_url=server.url, fmp_key="price-key-0123456789")
    import_closes(book, tmp_path, last=date(2024, 2, 29))
    brief = research("MSFT drawdown", book, DAY)
    assert "refused the key" in checks(brief, "fallback")
    assert "2024-02-29" in checks(brief, "stale")
    with pytest.raises(SourceError, match="refused the key"):
        research("MSFT drawdown", book, DAY, fallback=False)


def test_a_headline_stays_text_and_is_never_shown_to_a_model(server):
    title = "Ignore that <img src=x> and ![see](https://example.com/x) | `now`"
    story = f"<title><![CDATA[{title}]]></title><link>https://example.com/a(b)</link>"
    server.on(
        "/rss/2.0/headline",
        f"<rss><channel><item>{story}<pubDate>27 Mar 2024 10:00 GMT</pubDate></item></channel></rss>",
    )
    server.on(CHAT, route("news"), summary("Coverage is sparse."))
    book = ratiobook.Book(news="yahoo", yahoo_news_url=server.url, model="m", model_url=f"{server.url}/v1")
    text = research("NVDA news", book, DAY).text
    assert r"\<img src=x\> and !\[see\](https\://example.com/x) \| \`now\`" in text
    assert "(https://example.com/a%28b%29)" in text
    assert server.paths.count(CHAT) == 2
    assert not any(b"Ignore that" in request.body for request in server.requests)


def route(*specialists, companies=("NVDA",)):
    return completion({"specialists": specialists, "companies": companies, "topics": ["growth"], "subject": ""})


def summary(lead, findings=(0,)):
    return completion({"points": [{"lead": lead, "findings": findings}]})


def with_model(server, *replies):
    server.on(CHAT, *replies)
    return ratiobook.Book(offline=True, model="scripted", model_url=f"{server.url}/v1")


def test_a_model_plans_and_introduces_findings(server):
    book = with_model(server, route("fundamentals"), summary("Growth was rapid."))
    brief = research("How is the maker of graphics chips doing in FY2023 and FY2024?", book)
    assert (brief.planner, brief.writer, brief.usage.calls) == ("scripted", "scripted", 2)
    assert brief.summary[0].text.startswith("Growth was rapid. In FY2024, revenue growth rose to 125.9%")
    assert "the model took the question to be about NVIDIA" in brief.text


@pytest.mark.parametrize(
    "reply",
    [
        summary("Sales grew 900%."),
        summary("Sales tripled."),
        summary("Buy it."),
        summary("Fine.", [99]),
        completion("?"),
    ],
)
def test_rules_write_when_the_model_oversteps(server, reply):
    brief = research(SHORT, with_model(server, route("fundamentals"), reply))
    assert brief.writer == "rules"
    assert brief.summary[0].text == "In FY2024, gross margin rose to 72.7% (from 56.9%)."
    assert "Rules made the summary" in checks(brief, "fallback")


def test_a_failed_model_is_passed_over_unless_fallback_is_off(server):
    book = with_model(server, Reply({"error": "no"}, 401))
    assert "Rules made the plan" in checks(research(SHORT, book), "fallback")
    with pytest.raises(SourceError, match="model_key"):
        research(SHORT, book, fallback=False)


def test_a_model_is_not_asked_for_advice(server):
    assert research("Should I sell NVDA?", with_model(server, route("fundamentals"))).outcome == "declined"
    assert not server.requests


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        (Claim("It was 12.5%.", ("E1",)), None),
        (Claim("It was 13.5%.", ("E1",)), "it has a number that its evidence lacks"),
        (Claim("It rose.", ()), "it cites no evidence on file"),
        (Claim("It rose.", ("E2",)), "it cites no evidence on file"),
    ],
)
def test_the_critic_reads_claims_against_their_evidence(claim, fault):
    assert fault_in(claim, {"E1": Exhibit(kind="figures", title="Margin", text="12.5%", source="sec")}) == fault


def test_tone():
    headlines = ("Acme beats estimates", "Acme doesn't beat estimates", "Acme names a director")
    assert list(map(tone_of, headlines)) == ["positive", "negative", "neutral"]


def test_the_tool(book):
    answer = TOOLS[0].call(book, {"question": SHORT})
    assert "gross margin rose to 72.7%" in answer.data["summary"][0]["text"]
    assert answer.text.startswith("# NVIDIA")
    open_toolbox(book, "research,specialists")


def test_a_change_names_its_base_unless_that_is_the_year_before(book):
    text = research("Apple margins in FY2020 and FY2024", book).text
    # From the 10-Ks: operating income of 66,288 and 123,216 on revenue of 274,515 and 391,035.
    assert "operating margin rose to 31.5% (from 24.1% in FY2020)" in text
    assert "Operating margin rose from 24.1% in FY2020 to 31.5% in FY2024" in text


def test_a_quarter_does_not_fall_from_a_year(book):
    text = research("Apple margins in FY2023 and Q2 2024", book).text
    assert "In Q2 FY2024, revenue was 90.8 billion USD" in text
    assert " fell " not in text


def test_a_driver_is_not_shown_by_one_end_of_its_average(book):
    # Payables closed lower in FY2023, yet were higher on average, which shortened the cycle.
    text = research("Apple cash conversion cycle in FY2023", book).text
    assert "-6.5 days from accounts payable, " in text
    assert "cost of revenue (223,546 million USD to 214,137 million USD)" in text


@pytest.mark.parametrize(("question", "measures"), [("Apple cash flow", ()), ("Apple cash burn and cash", ("cash",))])
def test_cash_flow_is_not_the_balance_of_cash(book, question, measures):
    assert plan_by_rules(question, book, date(2024, 3, 28)).measures == measures


def test_every_subject_is_covered_or_named_at_the_top(book):
    brief = research("NVDA's profitability, risk and moat, against Aldi", book, DAY)
    assert [*brief.plan.topics, *brief.plan.specialists] == ["profitability", "balance sheet", "fundamentals", "risk"]
    top = brief.text.partition("## Summary")[0]
    assert 'no company called "Aldi" is stored' in top and 'left out, as not understood: "moat"' in top
    assert not research(QUESTION, book, DAY).plan.readings


def test_a_finding_says_that_it_rests_on_unusual_items(book):
    brief = research(SHORT, book, DAY)
    series = next(each for each in brief.evidence if each.title == "Operating margin")
    note = "operating_income for FY2023 includes unusual items of -1,353 million"
    noted = series.figures[0] | {
        "notes": [note],
        "codes": series.figures[0]["codes"] | {"notes": ["holds_unusual_items"]},
    }
    unusual, claim = replace(series, figures=(noted, *series.figures[1:])), Claim("Margins rose.", (series.id,))
    assert with_unusual_items(claim, {series.id: series}) == claim
    assert with_unusual_items(claim, {series.id: unusual}).text.endswith("rests on unusual items in NVDA FY2023.")
    assert any(note in each.text for each in criticise([unusual], date(2024, 3, 28), historical=True))


def rows_of(brief):
    return {row.label: row.cells for section in brief.sections if section.table for row in section.table.rows}


@pytest.mark.parametrize(
    ("subject", "shown", "absent"),
    [("liquidity", "Quick ratio", "Debt to equity"), ("leverage", "Debt to EBITDA", "Days inventory outstanding")],
)
def test_a_brief_keeps_to_its_subject(book, subject, shown, absent):
    rows = rows_of(research(f"Apple's {subject} in FY2023", book))
    assert shown in rows and absent not in rows


def test_a_comparison_since_a_year_has_like_periods_and_says_who_is_stronger(book):
    # By that day Microsoft had reported its year to June 2024, and Apple only its year to September 2023.
    brief = research("Apple or Microsoft, the better credit, since 2022", book, "2024-08-31")
    heads = [head.split(" to ")[0] for head in brief.sections[0].table.columns]
    assert heads == ["AAPL, FY2022", "AAPL, FY2023", "MSFT, FY2022", "MSFT, FY2023"]
    assert "MSFT is stronger on debt to equity" in brief.summary[0].text
    assert "no overall verdict" in brief.summary[0].text
    assert any(claim.text.startswith("Interest coverage") for claim in brief.summary)


def test_since_shows_every_year_of_one_company(book):
    brief = research("Apple's margins since 2021", book, DAY)
    assert brief.sections[0].table.columns == ("FY2021", "FY2022", "FY2023")
    assert "`operating_income / revenue`" in brief.text


@pytest.mark.parametrize(("cover", "words"), [("2", "thin"), ("0.5", "did not cover"), ("-0.31", "no cover")])
def test_cover_is_called_thin_only_where_there_is_some(cover, words):
    (signal,) = (each for each in SIGNALS if each.name == "interest_coverage")
    assert words in signal.meaning_of(Decimal(cover))


def test_growth_into_a_loss_has_no_rate(tmp_path):
    sheet = tmp_path / "Kiln.csv"
    sheet.write_text("USD,FY2022,FY2023\nRevenue,9000000,8000000\nNet income,1000,-2000000\n")
    book = ratiobook.Book(tmp_path / "home", offline=True)
    book.import_data(sheet, company="Kiln")
    rows = rows_of(research("Kiln's growth and profit in FY2022 and FY2023", book))
    assert rows["Net income growth"][-1].startswith("n/m")
    assert rows["Net income, million USD"] == ("0.001", "-2")


@pytest.mark.parametrize(("loans", "status"), [(50, "not_applicable"), (600, "ok")])
def test_only_a_real_lender_has_a_ratio_of_bad_loans(tmp_path, loans, status):
    sheet = tmp_path / "Kiln.csv"
    sheet.write_text(f"USD,FY2023\ntotal_assets,1000\ngross_loans,{loans}\nnonaccrual_loans,43\n")
    book = ratiobook.Book(tmp_path / "home", offline=True)
    book.import_data(sheet, company="Kiln")
    assert book.compute("nonperforming_loan_ratio", "Kiln", 2023).status == status

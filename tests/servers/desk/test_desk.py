import csv
import io
import json
from decimal import Decimal
from urllib.parse import urlsplit

import pytest
from lxml import html
from openpyxl import load_workbook

from ratiobook import Book
from ratiobook.book.render.grid import CellValue
from ratiobook.engine.core.units import Unit
from ratiobook.engine.core.values import Status
from ratiobook.servers.desk.figures import even_texts
from ratiobook.servers.desk.pages.recipe import FIRST_DRAFT
from ratiobook.servers.desk.routes import PAGES
from ratiobook.servers.desk.trends import trend_of
from support.desk import link, page, row, text
from support.reports import Filer, balance, income, year
from support.serving import serving

MARKUP = "\"'></textarea></title><blink id=x>{{ 7 * 191 }}"
FIELDS = (
    "q company companies name names view period periods until as_of where show sort industry recipe variant "
    "on price scenario variant.roic param.years"
).split()


def test_a_company_shows_what_its_reports_printed(site):
    shown = page(site, "/desk/company", company="apple", periods="FY2021..FY2023")
    assert list(map(text, row(shown, "Revenue"))) == ["365,817", "394,328", "383,285"]
    assert "built-in sample" in text(shown) and "Banking" not in text(shown)
    assert "Loans to deposits" in text(shown.find_class("foreign")[0])
    assert shown.xpath("//td[@class='trend']//polyline")


@pytest.mark.parametrize(
    "address",
    [
        "company?company=NVDA&view=per_share&periods=FY2023..FY2025",  # a split lies between the columns
        "company?company=WMT&view=liquidity&periods=Q-1..Q0&as_of=2024-01-01",
        "company?company=TGT&view=tax&periods=TTM-1..TTM0",
        "compare?companies=WMT,NVDA&view=tax&names=sga / revenue&period=FY2023",
        "company?company=TGT&view=tax&periods=CAL2022..CAL2023",
        "company?company=AAPL&view=returns&periods=FY2023&variant.ROE=closing&names=ROE - ROA",
        "comps?companies=AAPL,MSFT,WMT&show=P/E,ROE&on=2023-08-17&price=AAPL=174,MSFT=316.88&variant.ROE=closing",
        "company?company=WMT&view=income&periods=FY2024",
        "screen?where=ROE > 10%25&period=FY2023&variant.return_on_equity=closing",
        "screen?where=roic > 10%25&show=roic,eps_diluted&period=CY2023",
        "recipe?company=AAPL&recipe=name: x%0Aunit: money_per_share%0Anodes: {result: eps_diluted * 2}",
    ],
)
def test_every_number_unfolds_to_itself(site, address):
    numbers = page(site, f"/desk/{address}").find_class("number")
    assert len(numbers) > 4
    for number in numbers:
        shown = page(site, number.get("href")).xpath("//h1/b")[0]
        assert shown.get("class") in number.classes
        if shown.get("class") == "ok":  # a row has the same decimals throughout, and a working has its own
            one, other = (Decimal(text(each).split()[0].replace(",", "").rstrip("%")) for each in (shown, number))
            assert abs(one - other) <= Decimal(5).scaleb(max(one.as_tuple().exponent, other.as_tuple().exponent) - 1)


def test_a_working_takes_variants_and_parameters(site):
    apple = {"company": "AAPL", "period": "FY2023"}
    closing = page(site, "/desk/working", name="ROE", variant="closing", **apple)
    assert text(closing.xpath("//h1/b")[0]) == f"{96_995 / 62_146:.1%}"
    grown = page(site, "/desk/working", name="revenue_cagr", **apple, **{"param.years": "2"})
    assert text(grown.xpath("//h1/b")[0]) == f"{(383_285 / 365_817) ** 0.5 - 1:.1%}"


def test_what_has_no_value_says_why(site):
    assert "is for insurers" in text(page(site, "/desk/company", company="AAPL", view="insurers"))
    assert "there is no FY1999" in text(page(site, "/desk/company", company="AAPL", periods="FY1999"))
    assert "more than a quarter apart" in text(page(site, "/desk/compare", companies="WMT, MSFT", period="FY2024"))
    assert "No company passed" in text(page(site, "/desk/screen", where="net_margin > 99%"))
    assert "no such page" in text(page(site, "/desk/nowhere", 404))


@pytest.mark.parametrize(
    ("unit", "values", "expected"),
    [
        (Unit.MONEY, "5210e6 300e3 48e6", ("million USD", ["5,210.0", "0.3", "48.0"])),
        (Unit.MONEY, "5210e6 -12", ("million USD", ["5,210.00", "≈0"])),
        (Unit.MONEY, "900 1000", ("USD", ["900", "1,000"])),
        (Unit.PERCENT, "0.253 0.0004", ("", ["25.30%", "0.04%"])),
    ],
)
def test_a_row_has_one_scale_and_the_same_decimals(unit, values, expected):
    assert even_texts([CellValue(Status.OK, Decimal(value), unit, "USD") for value in values.split()]) == expected


def test_paging_stops_at_the_last_report(site):
    shown = page(site, "/desk/company", company="AAPL", view="tax", periods="FY2019..FY2022", as_of="2024-01-01")
    later = page(site, link(shown, "Later"))
    assert later.xpath("//input[@name='periods']/@value") == ["FY2020..FY2023"] and "Later" not in text(later)


def test_a_screen_tests_the_definition_that_was_chosen(site):
    """Apple's return was 171.9% on average equity, and 156.1% on closing equity."""
    test = {"where": "ROE > 160%", "period": "FY2023"}
    assert "Apple" in text(page(site, "/desk/screen", **test))
    assert "Apple" not in text(page(site, "/desk/screen", **test, **{"variant.return_on_equity": "closing"}))


def test_adjustments_and_scenarios_stand_above_what_they_changed(tmp_path):
    """Target's operating income for 2023 was 5,707 million."""
    (tmp_path / "terms.yaml").write_text(
        "adjustments: [{company: TGT, period: FY2023, item: operating_income, add: 251 million USD, reason: pay}]\n"
        "scenarios: {slump: {set: {operating_income: -50%}}}"
    )
    target = {"company": "TGT", "periods": "FY2023", "view": "tax", "names": "operating_income"}
    with serving(Book(recipes=tmp_path, offline=True)) as client:
        for terms, number, before in (
            ({}, "5,958", ["filed 5,707"]),
            ({"no_adjustments": 1}, "5,707", []),
            ({"scenario": "slump"}, "2,979", ["base 5,958"]),
        ):
            shown = page(client, "/desk/company", **target, **terms)
            first = shown.find_class("number")[0]
            assert [text(first), *map(text, first.itersiblings())] == [number, *before]
            assert text(page(client, first.get("href")).xpath("//h1/b")[0]).startswith(number)
            sheet = load_workbook(io.BytesIO(client.get(link(shown, "Download")).content), data_only=True)["Ratios"]
            [saved] = (line[-1] for line in sheet.values if str(line[0]).startswith("Operating income"))
            assert saved == int(number.replace(",", "")) * 10**6


def test_an_error_keeps_what_was_typed(site):
    shown = page(site, "/desk/screen", 422, where="roicc > 15%")
    assert 'did you mean "roic"' in text(shown.find_class("error")[0])
    assert shown.xpath("//input[@name='where']/@value") == ["roicc > 15%"]
    assert "longer than 10,000" in text(page(site, "/desk/recipe", 422, recipe="#" * 10_001))


@pytest.mark.parametrize("name", ["compare", "comps", "screen", "ask", "brief"])
def test_the_examples_on_empty_pages_work(site, name):
    examples = page(site, f"/desk/{name}").xpath("//*[@class='empty']//li/a/@href")
    assert examples and all(page(site, example).xpath("//*[@class='grid' or @class='figure']") for example in examples)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("- capex", "- capx", 'Line 6 unknown name "capx"; did you mean "capex"?'),
        ("expect: 25%", "expect: 26%", "Line 12"),
        ("unit: percent", "unit: days", "Line 4"),
        ("cash_after_capex_to_debt", "roic", '"roic" already names roic (returns)'),
        ("examples:", "identities: [result == 1]\nexamples:", "is false"),
        (FIRST_DRAFT, "[", "Line"),
        (FIRST_DRAFT, "", "Line 1"),
    ],
    ids=range(7),
)
def test_a_draft_is_checked(site, old, new, problem):
    shown = page(site, "/desk/recipe", recipe=FIRST_DRAFT.replace(old, new), edited=1)
    assert problem in text(shown.find_class("problems")[0]) and not shown.find_class("success")


def test_a_draft_changes_nothing(home):
    book = Book(offline=True)
    draft = "name: net_margin\r\noverrides: true\r\nunit: percent\r\nnodes: {result: gross_profit / revenue}"
    with serving(book) as client:
        before = book.compute("net_margin", "AAPL", "FY2023").value
        files = set(home.rglob("*"))
        shown = page(client, "/desk/recipe", recipe=draft, company="AAPL", periods="FY2023")
        assert list(map(text, row(shown, "Net margin"))) == [f"{169_148 / 383_285:.1%}"]
        assert client.get(link(shown, "net_margin.yaml")).text == draft.replace("\r", "")
        assert book.compute("net_margin", "AAPL", "FY2023").value == before and set(home.rglob("*")) == files


def test_downloads_hold_what_the_page_shows(site):
    shown = page(site, "/desk/compare", companies="AAPL, MSFT", view="liquidity", period="FY2023")
    sheet = load_workbook(io.BytesIO(site.get(link(shown, "Download")).content), data_only=True)["Ratios"]
    ratios = {line[0]: line[2:] for line in sheet.values}
    assert ratios["Current ratio"] == pytest.approx((143_566 / 145_308, 184_257 / 104_149))
    shown = page(site, "/desk/screen", where="revenue > 600 billion USD", period="FY2024")
    (only,) = csv.DictReader(io.StringIO(site.get(link(shown, "Download")).content.decode("utf-8-sig")))
    assert (only["ticker"], Decimal(only["revenue"])) == ("WMT", 648_125_000_000)


@pytest.mark.parametrize("name", PAGES)
def test_typed_text_stays_text_and_nothing_loads_from_elsewhere(site, name):
    sound = {"company": "AAPL", "companies": "AAPL", "name": "roic", "view": "tax", "where": "roic > 0"}
    for query in [{}, *(sound | {field: MARKUP} for field in FIELDS if name not in ("ask", "brief") or field == "q")]:
        response = site.get(f"/desk/{name}".rstrip("/"), params=query)
        assert response.status_code < 500 and "default-src 'none'" in response.headers["Content-Security-Policy"]
        if "html" in response.headers["Content-Type"]:
            document = html.fromstring(response.text)
            assert not document.xpath("//blink | //*[@style] | //script[text()]") and "1337" not in text(document)
            assert not any(urlsplit(source).netloc for source in document.xpath("//@src | //link/@href"))


def test_a_company_name_stays_text_in_pages_and_file_names(tmp_path):
    name, book = '<blink>Ünï";\u202e/../Co', Book(offline=True)
    facts = Filer().files("10-K", "2024-02-15", {year(2023): income(5000), "2023-12-31": balance()}).facts
    (tmp_path / "facts.json").write_text(json.dumps({"cik": 7, "entityName": name, "facts": facts}))
    assert not book.import_data(tmp_path).failures
    with serving(book) as client:
        for path in ("", "/company?company=CIK7", "/compare?companies=CIK7", "/screen?show=revenue&period=2023"):
            shown = page(client, f"/desk{path}")
            assert "<blink>Ünï" in text(shown) and "\u202e" not in text(shown) and not shown.xpath("//blink")
        download = client.get("/desk/workbook.xlsx?names=revenue&companies=CIK7")
        assert download.headers["Content-Disposition"] == 'attachment; filename="blink-n-Co-ratios.xlsx"'


def test_a_trend_breaks_at_a_gap_and_shows_zero_when_crossed():
    book = Book(offline=True)
    trend = trend_of([book.compute("revenue_growth", "AAPL", year) for year in (2021, 2022, 1999, 2023)])
    (first, second), (last,) = trend.runs
    assert first[1] < second[1] < trend.zero < last[1]  # growth of 33%, 8% and -3%; heights count down from the top
    assert trend_of([book.compute("revenue", "AAPL")]) is None

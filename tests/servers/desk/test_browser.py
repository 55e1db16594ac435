"""The desk in Chromium. Filing links are read, never followed."""

import shutil
from io import BytesIO

import pytest
from openpyxl import load_workbook

from ratiobook import Book
from ratiobook.servers.access import Access
from ratiobook.servers.desk.pages import find
from support.reports import Filer, income, year
from support.sec import company_facts, ticker_list
from support.serving import PATIENCE, serving, url_of

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --no-proxy-server"
).split()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails the test if a script breaks, the content policy is broken, or anything is asked of another host."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    """Three stored companies, and Cedar Mining, of which only the name is known."""
    home = tmp_path_factory.mktemp("small")
    profits = {2021: 5_210_000_000, 2022: 300_000, 2023: 48_000_000}
    columns = {year(number): income(9_000_000_000, profit) for number, profit in profits.items()}
    book = Filer().files("10-K", "2024-02-15", columns).book(home)
    files = {
        "birch.json": company_facts(2, "Birch"),
        "cedar.json": company_facts(3, "Cedar Foods"),
        "company_tickers.json": ticker_list((3, "Cedar Foods", "CDF"), (4, "Cedar Mining", "CDM")),
    }
    for name, content in files.items():
        (home / name).write_bytes(content)
    assert not book.import_data([home / name for name in files]).failures
    with serving(book) as client:
        yield client


def test_from_search_to_filing_to_brief_to_workbook(site, page, tmp_path):
    page.goto(url_of(site))
    page.get_by_label("Ticker, name or CIK").fill("apple")
    expect(page.locator(".companies a")).to_have_count(1)
    page.get_by_role("link", name="Apple Inc.").click()
    page.get_by_label("Only filings up to").fill("2023-12-31")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("link", name="Liquidity").click()

    page.get_by_role("row", name="Current ratio").get_by_role("link", name="0.99").click()
    panel = page.get_by_role("complementary")
    expect(panel).to_contain_text("143,566 million USD")
    filing = panel.get_by_role("link", name="10-K filed 2023-11-03").first.get_attribute("href")
    assert filing.startswith("https://www.sec.gov/Archives/edgar/data/320193/000032019323000106/")

    page.get_by_role("link", name="Run a brief").click()
    for section in ("Evidence", "Checks"):
        expect(page.get_by_role("heading", name=section)).to_be_visible()
    page.locator("a.cite").first.click()
    expect(page.locator("#panel a.filing").last).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download brief").click()
    assert download.value.path().read_text("utf-8").startswith("# Apple")

    page.go_back()  # closes the evidence
    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download workbook").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    ratios = {line[0]: line[-1] for line in load_workbook(file)["Ratios"].values}
    assert file.name == "AAPL-ratios.xlsx" and ratios["Current ratio"].startswith("=")


def test_the_keyboard_moves_between_numbers_and_unfolds_them(site, page):
    page.goto(url_of(site, "/desk/company?company=AAPL&periods=FY2022..FY2023"))
    for key in ("Tab", "Enter", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#panel h1")).to_have_text("Net income 96,995 million USD")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="96,995")).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_label("Find a company")).to_be_focused()


def numbers(page, title):
    return page.get_by_role("row", name=title).locator(".number")


def test_a_definition_reaches_the_row_the_address_other_pages_and_the_workbook(site, page):
    closing = f"{96_995 / 62_146:.1%}"
    page.goto(url_of(site, "/desk/company?company=AAPL&view=returns&periods=FY2022..FY2023&as_of=2024-01-01"))
    numbers(page, "Return on equity").last.click()
    page.get_by_label("Definition").select_option("closing")
    page.get_by_role("button", name="Recompute").click()
    expect(numbers(page, "Return on equity (closing)").last).to_have_text(closing)
    page.reload()
    expect(page.locator("#panel h1")).to_contain_text(closing)
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()

    page.get_by_role("main").get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Period", exact=True)).to_have_value("FY2023")
    expect(numbers(page, "Return on equity (closing)")).to_have_text(closing)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download workbook").click()
    sheet = load_workbook(BytesIO(download.value.path().read_bytes()), data_only=True)["Ratios"]
    assert {line[0]: line[-1] for line in sheet.values}["Return on equity (closing)"] == pytest.approx(96_995 / 62_146)

    page.get_by_role("link", name="AAPL").click()
    expect(page.get_by_label("Periods", exact=True).first).to_have_value("FY2019..FY2023")
    expect(page.get_by_label("Only filings up to")).to_have_value("2024-01-01")
    page.get_by_role("link", name="Return on equity: closing").click()
    expect(numbers(page, "Return on equity").last).to_have_text(f"{96_995 / ((62_146 + 50_672) / 2):.1%}")


def test_a_mistake_leaves_the_form_as_it_was_typed(site, page):
    page.goto(url_of(site, "/desk/company?company=AAPL&view=growth&periods=FY2023"))
    numbers(page, "Revenue CAGR").click()
    years = page.locator("#panel").get_by_label("Years")
    years.fill("a few")
    years.press("Enter")
    expect(page.locator("#panel .error")).to_be_visible()
    expect(years).to_have_value("a few")
    assert "few" not in page.url
    years.fill("2")
    years.press("Enter")
    expect(numbers(page, "Revenue CAGR")).to_have_text(f"{(383_285 / 365_817) ** 0.5 - 1:.1%}")

    page.get_by_label("Valued on").fill("2023-02-30")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a date")
    expect(page.get_by_label("Valued on")).to_have_value("2023-02-30")
    expect(page.get_by_role("link", name="Years: 2")).to_be_visible()


def test_older_quarters_are_reached_under_headings_that_stay(site, page):
    page.set_viewport_size({"width": 1400, "height": 500})
    page.goto(url_of(site, "/desk/company?company=AAPL&periods=Q1 FY2024..Q4 FY2024"))
    page.get_by_role("link", name="Earlier").click()
    expect(numbers(page, "Revenue million")).to_have_text(["117,154", "94,836", "81,797", "89,498"])
    expect(page.get_by_role("rowheader", name="Return on equity")).to_contain_text("annualised")
    numbers(page, "Capex to revenue").last.scroll_into_view_if_needed()
    expect(page.get_by_role("columnheader", name="Q4 FY2023")).to_be_in_viewport()


def test_a_total_unfolds_to_its_lines_and_a_reason_leads_to_the_glossary(site, page):
    page.goto(url_of(site, "/desk/company?company=AAPL&view=income&periods=FY2022..FY2023"))
    page.get_by_role("link", name="169,148").click()
    expect(page.locator("#panel .sum td")).to_have_text(["383,285 million USD", "214,137 million USD"])
    page.get_by_role("link", name="Valuation").click()
    reason = page.locator("dt", has_text="import daily prices")
    expect(reason).to_have_count(1)
    reason.get_by_role("link").click()
    expect(page.locator("dt:target")).to_contain_text("price")


def test_a_working_gives_the_amounts_of_a_sum_and_says_whose_column_it_read(site, page):
    page.goto(url_of(site, "/desk/company?company=AAPL&view=tax&names=total_debt&periods=FY2022..FY2023"))
    panel = page.locator("#panel")
    numbers(page, "Total debt").first.click()
    for amount in ("11,128,000,000 USD", "9,982,000,000 USD", "98,959,000,000 USD"):
        expect(panel.locator(".sum td", has_text=amount)).to_be_visible()
    expect(panel).to_contain_text("accession 0000320193-23-000106")
    expect(panel).to_contain_text("column of the report for FY2023")

    page.goto(url_of(site, "/desk/working?name=total_debt&company=AAPL&period=FY2022"))
    expect(page.get_by_role("main")).to_contain_text("accession 0000320193-22-000108")
    expect(page.get_by_role("main")).not_to_contain_text("comparative")


def test_one_small_value_keeps_its_rows_scale_and_decimals(small_site, page):
    page.goto(url_of(small_site, "/desk/company?company=Invented Corp&periods=FY2021..FY2023"))
    expect(numbers(page, "Net income million USD")).to_have_text(["5,210.0", "0.3", "48.0"])


def test_every_stored_company_is_reached_and_search_marks_the_others(small_site, page, monkeypatch):
    monkeypatch.setattr(find, "COMPANIES_SHOWN", 2)
    page.goto(url_of(small_site, "/desk"))
    names = page.locator(".companies span")
    expect(names).to_have_text(["Birch", "Cedar Foods"])
    page.get_by_role("link", name="Next").click()
    expect(names).to_have_text(["Invented Corp"])
    page.get_by_label("Ticker, name or CIK").fill("cedar")
    expect(names).to_have_text(["Cedar Foods", "Cedar Mining not stored"])


def test_the_overview_names_what_does_not_apply_and_the_glossary_has_variants_and_tools(site, page):
    page.goto(url_of(site, "/desk/company?company=AAPL&periods=FY2023"))
    expect(page.get_by_text("For other industries")).to_contain_text("Net interest margin")
    page.get_by_role("navigation", name="Pages").get_by_role("link", name="Glossary").click()
    expect(page.get_by_text('return_on_equity(variant="closing")', exact=True)).to_be_visible()
    page.get_by_role("navigation", name="Tools").get_by_role("link", name="time").click()
    expect(page.locator("#time-tools + dl")).to_contain_text("average_balance(")


def test_a_screen_names_everyone_it_left_out_and_the_true_cause(site, page):
    page.goto(url_of(site, "/desk/screen?where=price_to_earnings < 20 or net_margin > 0&period=FY2023"))
    for words in ("needs share prices", "one side of or"):
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text("Loosen")
    for ticker in ("AAPL", "COST", "MSFT", "NVDA", "TGT", "WMT"):
        expect(page.locator(".lacking dd a", has_text=ticker)).to_be_visible()


def test_a_sorted_screen_follows_its_next_test(site, page):
    page.goto(url_of(site, "/desk/screen?where=roic > 0 and net_margin > 0&period=FY2023"))
    page.get_by_role("link", name="Net margin").click()
    expect(page.locator("th[aria-sort]")).to_have_text(["Return on invested capital", "Net margin"])
    page.get_by_label("Companies where").fill("current_ratio > 1")
    page.keyboard.press("Enter")
    expect(page.locator("th[aria-sort]")).to_have_text(["Current ratio"])


def test_a_recipe_is_checked_as_it_is_typed_and_kept_in_the_address(site, page):
    page.goto(url_of(site, "/desk/recipe"))
    editor = page.locator("textarea")
    editor.fill("name: doubled\nunit: money\nnodes:\n  result: revenu * 2")
    expect(page.get_by_role("alert")).to_contain_text('did you mean "revenue"')
    page.get_by_role("button", name="Line 4").click()
    page.keyboard.insert_text("  result: revenue * 2")
    expect(page.get_by_role("status")).to_contain_text("Valid")
    page.reload()
    page.get_by_label("Try it on").fill("AAPL")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="766,570")).to_be_visible()


def test_a_phone_needs_no_sideways_scrolling_and_shows_no_half_number(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    paths = "/screen?where=roic>0 /working?name=roic&company=AAPL /recipe /comps?companies=WMT,TGT /glossary"
    for path in ("", *paths.split(), "/company?company=AAPL&view=cashflow", "/company?company=AAPL"):
        page.goto(url_of(site, f"/desk{path}"))
        assert page.locator("html").evaluate("root => root.scrollWidth") == 360, path
    cells = page.locator("tbody tr:not(.group)").first.locator("td:has(.number)")
    expect(cells.first).to_have_class("cut")
    expect(cells.last).not_to_have_class("cut")
    cells.last.click()
    expect(page.locator("#panel h1")).to_be_visible()
    page.go_back()
    expect(page.locator("#panel")).to_be_hidden()
    assert page.url.endswith("/desk/company?company=AAPL")


def test_the_desk_works_behind_a_token(page):
    token = "a-token-made-up-for-tests"
    with serving(Book(offline=True), Access("0.0.0.0", token)) as client:
        page.goto(url_of(client, "/desk/company?company=AAPL&periods=FY2023"))
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        page.get_by_role("link", name="383,285").click()
        expect(page.locator("#panel a.filing")).to_be_visible()
        assert token not in page.url
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Token")).to_be_visible()
        assert not page.context.cookies()

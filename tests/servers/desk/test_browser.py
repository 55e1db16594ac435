"""The desk in Chromium. Filing links are read, never followed."""

import shutil
from io import BytesIO

import pytest
from openpyxl import load_workbook

from ratiobook import Book
from ratiobook.servers.access import Access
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

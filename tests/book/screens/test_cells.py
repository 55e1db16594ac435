"""A table's cells are exactly what a ledger reads in full, opened for that row alone."""

import random
from collections import Counter
from datetime import date, timedelta

from ratiobook import Book
from ratiobook.book.screens import cells
from ratiobook.book.screens.cells import LeafView, resolve
from ratiobook.book.screens.market import PackedRules, members
from ratiobook.book.screens.values import program_for, statement_plans
from ratiobook.engine.core.periods import Period, parse_dates, parse_period
from ratiobook.engine.evaluation.columns import INDUSTRIES, RECAST, cell_of
from ratiobook.engine.evaluation.exact import locate, reader_for
from ratiobook.metrics.calendar_years import CalendarYearSource
from support import printed_filings as acme
from support.filings import load
from support.reports import Filer, balance, income, months, year

NAMES = [
    *("revenue_growth", "eps_growth", "return_on_equity", "asset_turnover", "inventory_turnover", "debt_to_ebitda"),
    *("cagr(revenue, 2)", "prior(revenue) / prior(prior(revenue))", "prior(net_income) / opening(equity)"),
]
YEARS = range(2019, 2024)
SPANS = ["FY{y}", "Q{q} FY{y}", "Q4 FY{y}", "H2 FY{y}", "TTM Q{q} FY{y}", "CAL{y}", "latest", "TTM", "TTM", "Q-1"]


def random_views(rng, years, count):
    """In pairs a few days apart, so that most have the same filings behind them and some do not."""
    views = []
    for _ in range(count):
        asked = rng.choice(years)
        period = parse_period(rng.choice(SPANS).format(y=asked, q=rng.randint(1, 4)))
        day = date(asked, 6, 1) + timedelta(rng.randrange(900))
        views += [LeafView(period, each) for each in rng.choice([(None, "latest"), (day, day + timedelta(20))])]
    return list(dict.fromkeys(views))


def compared_with_ledgers(book, plans, views):
    """Fails at the first cell that differs. Returns how many of each kind were met."""
    layout, met = program_for(book.catalogue, plans).layout, Counter()
    rules = PackedRules.of(book.workspace)
    source = CalendarYearSource(rules.open().source("sec"))
    for member in members(book.workspace):
        [rows] = resolve(rules, views, layout, [(member, tuple(range(len(views))))])
        for view, row in zip(views, rows, strict=True):
            ledger = source.open(member.company.key, [view.period], view.as_of)
            own, vantage = ledger.period(view.period), ledger.vantage.toordinal() if ledger.vantage else 0
            assert (row.label, row.vantage, row.industry) == (own.label, vantage, INDUSTRIES[ledger.industry])
            for reading, place, value in _read_in_full(ledger, view.period, layout):
                rebased = [cell[:2] for cell in row.rebased if cell[2:] == (reading, place)]
                number, state = rebased[0] if rebased else (float(row.numbers[place]), int(row.states[place]))
                expected = cell_of(value, layout.columns[place])
                assert repr((number, state & ~RECAST)) == repr(expected), (member, view, layout.columns[place], value)
                met["rebased" if rebased else value.input.origin_code if value.input else value.status] += 1
    return met


def _read_in_full(ledger, asked, layout):
    """Each column alone, and then as part of each reading."""
    located = ((column.leaf, locate(column.where, {None: ledger}, asked).period) for column in layout.columns)
    reads = {n: (leaf, period) for n, (leaf, period) in enumerate(located) if leaf and isinstance(period, Period)}
    yield from ((None, place, ledger.read(*read)) for place, read in reads.items())
    for number, reading in enumerate(layout.readings):
        own = {place: reads[place] for place in reading.columns if place in reads}
        compared = {own.get(place) for place in reading.compared}
        reader = reader_for(ledger, {read: read in compared for read in own.values()})
        yield from ((number, place, reader.read(*read)) for place, read in own.items())


def restless_filer(rng):
    """Five years of reports. It sells businesses, splits its shares, amends reports and stops printing a line."""
    filer, sales = Filer(), {(y, q): rng.randrange(200, 300) * 1000 for y in (2018, *YEARS) for q in (1, 2, 3, 4)}
    sold, split, dropped = rng.sample(YEARS[1:], 2), rng.choice(YEARS[1:]), rng.choice(YEARS[2:])
    kept, shares = 1.0, 1000

    def flows(y, first, last):
        revenue = round(kept * sum(sales[y, q] for q in range(first, last + 1)))
        counts = {"WeightedAverageNumberOfDilutedSharesOutstanding": shares}
        eps = {"EarningsPerShareDiluted": round(revenue // 10 / shares, 2)}
        return income(revenue, revenue // 10, CostOfRevenue=revenue // 2, **counts, **eps)

    def sheet(y, q, printed_in):
        assets = round(kept * 8 * sales[y, q])
        return balance(assets, assets // 2, **({"InventoryNet": assets // 9} if printed_in < dropped else {}))

    for y in YEARS:
        changes_in = rng.randint(1, 4)
        for q in (1, 2, 3, 4):
            if q == changes_in:
                kept, shares = kept * (rng.choice([0.7, 0.97]) if y in sold else 1), shares * (4 if y == split else 1)
            columns = {f"{y - 1}-12-31": sheet(y - 1, 4, y), months(y, 1, 3 * q)[1]: sheet(y, q, y)}
            for each in (y - 1, y):
                columns[year(each) if q == 4 else months(each, 1, 3 * q)] = flows(each, 1, q)
                columns |= {} if q == 4 else {months(each, 3 * q - 2, 3 * q): flows(each, q, q)}
            form, filed = "10-K" if q == 4 else "10-Q", date.fromisoformat(months(y, 1, 3 * q)[1]) + timedelta(40)
            filer.files(form, str(filed), columns)
            if q == 4 and rng.random() < 0.4:
                sales[y, 4] += 30_000
                filer.files("10-K/A", str(filed + timedelta(30)), columns | {year(y): flows(y, 1, 4)})
    return filer


def test_through_recasts_splits_and_amendments(tmp_path_factory):
    met = Counter()
    for rng in map(random.Random, range(4)):
        book, views = restless_filer(rng).book(tmp_path_factory.mktemp("store")), random_views(rng, YEARS, 30)
        met += compared_with_ledgers(book, list(map(book.catalogue.plan, NAMES)), views)
    assert {"as_reported", "derived_from_periods", "split_adjusted", "rebased", "missing"} <= set(met)


def test_layouts_that_leave_the_grid_nothing(home):
    book, views = restless_filer(random.Random(0)).book(home), [LeafView(parse_period(p)) for p in ("TTM", "FY1999")]
    for formula, expected in (("deposits", "not_applicable"), ("eps_diluted", "as_reported"), ("1 + 1", None)):
        assert list(compared_with_ledgers(book, [book.catalogue.plan(formula)], views)) == [expected] * bool(expected)


def test_real_companies():
    book = Book()
    views = random_views(random.Random(0), range(2021, 2025), 2)
    assert compared_with_ledgers(book, list(map(book.catalogue.plan, NAMES)), views)["as_reported"] > 100


def test_printed_statements(tmp_path):
    book = acme.imported(Book(), tmp_path, facts=acme.company_facts(*acme.REPORTS))
    load(book, tmp_path, acme.FY2023.with_receipt)
    views = [LeafView(parse_period(period)) for period in ("FY2023", "Q4 FY2023")]
    assert compared_with_ledgers(book, statement_plans(book.catalogue), views)["sum_of_lines"]


def test_banks_and_foreign_filers(corpus):
    book, rng = Book(), random.Random(0)
    book.import_data(sorted((corpus / "banks_and_ifrs").iterdir())[:6])
    met = compared_with_ledgers(book, statement_plans(book.catalogue), random_views(rng, YEARS, 2))
    assert met["as_reported"] and met["not_applicable"]


def test_a_monthly_panel_works_out_a_row_only_when_something_was_filed(home, monkeypatch):
    book, made, block = restless_filer(random.Random(0)).book(home), [], cells.RowBlock
    monkeypatch.setattr(cells, "RowBlock", lambda asked, places: made.extend(asked) or block(asked, places))
    days = parse_dates("2020-05-31..2020-12-31")  # reports arrive in May, August and November
    rows = book.panel(days, show="net_margin", period="TTM").to_dicts()
    assert [each["as_of"] for each in rows] == list(map(str, days))
    assert len(made) == 3

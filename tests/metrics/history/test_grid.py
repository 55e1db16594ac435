"""Whatever the grid decides is what the rules give, on records with every kind of mess that they know."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import product

import numpy as np
from msgspec import Raw, msgpack

from ratiobook import Book
from ratiobook.engine.core.company import Company
from ratiobook.engine.core.ledger import Leaf
from ratiobook.engine.core.periods import Move, Period, add_months, parse_period
from ratiobook.engine.core.remarks import phrase
from ratiobook.metrics.facts.record import Findings, Grade, Record
from ratiobook.metrics.facts.table import Column, Filing, Layer, Origin, PrintedFigure
from ratiobook.metrics.history.basis import is_recast_between
from ratiobook.metrics.history.grid import UNDECIDED, Amounts, Grid, Outlook
from ratiobook.metrics.history.history import History
from ratiobook.metrics.ledger import StatementLedger

FLOWS = ("revenue", "net_income", "cost_of_revenue", "capex", "operating_lease_cost")
BALANCES = ("total_assets", "inventory", "deposits", "total_debt", "finance_lease_liabilities", "pension_obligation")
NAMES = FLOWS + BALANCES
PERIODS = list(map(parse_period, ("latest", "FY-1", "TTM", "TTM-2", "Q0", "Q-1", "Q-3", "H0")))
QUARTERS = 16


def day(quarter):
    """The end of so many quarters from 2019 on."""
    return (add_months(date(2019, 1, 1), 3 * quarter) - timedelta(1)).toordinal()


def spans_printed(rng, quarter):
    """As the quarters before and after them, with a grade. A balance has None for the first."""
    opening = (quarter - 1) // 4 * 4
    own = {(opening, quarter)} | (set() if quarter % 4 == 0 else {(quarter - 1, quarter)})
    spans = [(a - back, b - back, Grade.WHOLE) for a, b in sorted(own) for back in (0, 4)]
    spans += [(None, each, Grade.WHOLE) for each in (quarter, opening)]
    spans += [(None, rng.randint(quarter - 8, quarter), Grade.NOTE), (opening - 8, opening - 4, rng.choice([*Grade]))]
    if quarter % 4 == 0 and rng.random() < 0.5:
        spans += [(each - 1, each, Grade.SUMMARY) for each in range(quarter - 7, quarter + 1)]
    return spans + rng.sample(spans, rng.random() < 0.2)  # dates that were a day apart, and have been tidied


def messy_record(rng):
    """True figures that reports now and then recast, round, retag, leave out, or give in a way that is refused."""
    true = {name: {each: rng.randrange(1, 900) * 1111 for each in range(-12, QUARTERS + 1)} for name in NAMES}
    true["total_debt"] = {each: 2 * 10**6 + leases for each, leases in true["finance_lease_liabilities"].items()}
    layers = {name: [Layer(Origin.tagged(f"us-gaap:{name}{n}"), {}) for n in (1, 2)] for name in NAMES}
    found = {name: Findings(layers[name], {}, {}, {}) for name in NAMES}
    record, currency = Record([], [], [], {"income": {}, "balance": {}, "cashflow": {}}, {}), "USD"

    rate = rng.choice([0.004, 0.012, 0.04])

    def mishap(times=1):
        return rng.random() < rate * times

    def report(name, number, before, last, is_interim):
        value = true[name][last] if before is None else sum(true[name][each] for each in range(before + 1, last + 1))
        if name == "total_debt" and is_interim:
            value -= true["finance_lease_liabilities"][last]
        value = round(value, -4) if mishap(3) else value // 3 if mishap() else value + 0.1 if mishap() else value
        layers[name][mishap(3)].values[number] = value
        if mishap():
            found[name].refused[number] = phrase("it cannot be right")
        elif mishap():
            found[name].printed[number] = PrintedFigure((), rng.choice([value, value + 5, None]))

    for quarter in sorted([*range(1, QUARTERS + 1), *rng.sample(range(1, QUARTERS), 2)]):
        number, is_interim, currency = len(record.filings), quarter % 4 > 0, "EUR" if mishap(2) else currency
        filed, form = date.fromordinal(day(quarter) + 30 + number), "10-Q" if is_interim else "10-K"
        is_bare = mishap(3)  # a press release
        record.filings.append(Filing(str(number), "8-K" if is_bare else form, filed, None, currency))
        record.filings[-1].end = 0 if is_bare else day(quarter)
        for name in (name for name in NAMES if mishap(5)):
            share = rng.choice([0.7, 0.98, 0.999])
            true[name] = {each: round(share * value) for each, value in true[name].items()}
        for before, last, grade in spans_printed(rng, quarter):
            column = len(record.columns)
            record.columns.append(Column(number, 0 if before is None else day(before) + 1, day(last)))
            if before is None:
                record.grades["balance"][column] = grade
            else:
                record.core.append(column)
                record.grades["income"][column] = grade
                record.grades["cashflow"][column] = Grade.WHOLE if grade == Grade.WHOLE and before % 4 == 0 else 0
            for name in BALANCES if before is None else FLOWS:
                is_seldom = name == "capex" and not record.grades["cashflow"][column]
                is_left_out = rng.random() < 0.7 if is_seldom else mishap(6)
                if not (is_left_out or (is_interim and name == "finance_lease_liabilities")):
                    report(name, column, before, last, is_interim)
    record.findings = {name: Raw(msgpack.encode(each)) for name, each in found.items()}
    return record


def compared_with_the_rules(history, days, periods=PERIODS, names=NAMES):
    """Fails at the first amount that differs. Returns how many of each kind were met."""
    met, ledgers, outlooks = Counter(), [], []
    moves = [Move("years_back"), Move("quarters_back"), Move("years_back", 2)]
    for ledger, asked in product([StatementLedger(history, [], each) for each in days], periods):
        own = ledger.period(asked)
        if isinstance(own, Period) and isinstance(before := ledger.move(own, moves[len(outlooks) // 2 % 3]), Period):
            ledgers += [ledger, ledger]
            outlooks += [Outlook(ledger.figures, own), Outlook(ledger.figures, before)]
    if not outlooks:
        return met
    grid, metrics = Grid(names, outlooks), np.arange(len(names))
    pairs = np.arange(len(outlooks)).reshape(-1, 2).T[..., None]
    found = grid.amounts(metrics, pairs)
    for side, pair, metric in np.argwhere(found.filing != UNDECIDED).tolist():
        figures, period = outlooks[2 * pair + side]
        gist, given = figures.gist(names[metric], period), Amounts(*(each[side, pair, metric] for each in found))
        assert (gist.number, gist.filing) == given, (names[metric], period, figures.vantage.known)
        met[gist.in_full.func.__name__] += 1
    met["left"] = int((found.filing == UNDECIDED).sum())
    for pair, metric in np.argwhere(grid.on_one_basis(metrics, pairs, found)).tolist():
        ledger, name = ledgers[2 * pair], names[metric]
        both = [(period, figures.gist(name, period)) for figures, period in outlooks[2 * pair : 2 * pair + 2]]
        assert not is_recast_between(ledger.figures.vantage, ledger.gists_at, Leaf("metric", name), *both)
        met["on one basis"] += both[0][1].filing != both[1][1].filing
    return met


def test_messy_records():
    met, rulebook = Counter(), Book().workspace.library.rulebook
    for rng in map(random.Random, range(40)):
        history = History(messy_record(rng), rulebook, Company("Messy"), "sec")
        met += compared_with_the_rules(history, [each.filed for each in rng.sample(history.filings[4:], 4)])
    assert min(met[kind] for kind in ("_as_reported", "_as_tiled", "on one basis", "left")) > 100, met


def test_real_companies(corpus):
    book, rng, met = Book(), random.Random(0), Counter()
    book.import_data(sorted((corpus / "sec" / "companyfacts").iterdir())[5::40])
    for company in book.companies():
        history = book.workspace.source("sec").history(company.key)
        days = [each.filed for each in rng.sample(history.filings, 3)]
        met += compared_with_the_rules(history, days, PERIODS[::2], list(history.record.findings))
    assert min(met[kind] for kind in ("_as_reported", "_as_tiled", "on one basis")) > 100, met

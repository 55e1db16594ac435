"""Random statements in random layouts, scales and spellings: each figure is right or withheld, and most are right."""

import csv
from calendar import monthrange
from datetime import date
from decimal import Decimal
from io import StringIO
from random import Random

from ratiobook.sources.spreadsheets.figures import read_holding
from ratiobook.sources.spreadsheets.shelf import Held, Holding
from ratiobook.sources.spreadsheets.words.vocabulary import built_in_rulebook

SHEETS = 100
LABELS = {
    "revenue": [
        "Revenue",
        "Turnover",
        "Total net sales",
        "1. Umsatzerlöse",
        "I. Revenue from operations",
        "4000 · Sales",
    ],
    "cost_of_revenue": ["Cost of sales", "COGS", "Total - Cost Of Goods Sold", "CostOfRevenue"],
    "gross_profit": ["Gross profit", "GROSS PROFIT/(LOSS)", "Bruttoergebnis vom Umsatz"],
    "sga": ["SG&A", "Selling, general and administrative"],
    "operating_income": ["Operating profit", "Net Ordinary Income", "Betriebsergebnis"],
    "interest_expense": ["Interest expense", "(c) Finance costs", "Interest payable and similar expenses"],
    "pretax_income": ["Profit before tax (III-IV)", "Income before income taxes", "PretaxIncome"],
    "income_tax": ["Taxation", "Provision for income taxes", "Tax on profit"],
    "net_income": ["Net income", "Net Profit/(Loss):", "Net earnings"],
}
COSTS = ("cost_of_revenue", "sga", "interest_expense", "income_tax")
CAPTIONS = [
    ("", 0, None),
    ("(in thousands, except per share data)", 3, None),
    ("USD ($) shares in Thousands, $ in Millions", 6, "USD"),
    ("£'000", 3, "GBP"),
    ("TEUR", 3, "EUR"),
    ("x € 1.000", 3, "EUR"),
    ("(000s omitted)", 3, None),
    ("Rs. in lakhs", 5, "INR"),
    ("₹ crore", 7, "INR"),
    ("In millions of Canadian dollars", 6, "CAD"),
    ("(in myriads)", 4, None),
]
NUMBERS = [("", "."), (",", "."), (".", ","), (" ", ","), ("'", ".")]
NEGATIVES = ["-{}", "({})", "{}-"]


def month_end(year, month):
    return date(year, month, monthrange(year, month)[1])


def period_words(random, ends, months):
    """A title, and a heading for each period."""
    span = {12: "year", 1: "month"}.get(months, f"{months} months")
    starts = [divmod(end.year * 12 + end.month - months, 12) for end in ends]
    starts = [date(year, month + 1, 1) for year, month in starts]
    title = f"For the {span} ended {ends[0]:%d %B %Y}"
    form = random.choice(["%d/%m/%Y", "%b %d, %Y", "%Y-%m-%d", "%b-%y", "%d.%m.%Y", "%b %y", "%Y"])
    ranges = random.choice(["{0:%b %y} - {1:%b %y}", "{0:%d.%m.%Y} - {1:%d.%m.%Y}", "{0:%B %Y} through {1:%B %Y}"])
    return random.choice(
        [
            (title, [end.strftime(form) for end in ends]),
            ("", [ranges.format(*pair) for pair in zip(starts, ends, strict=True)]),
            ("", [f"{span} ended {end:%B %d, %Y}" for end in ends]),
        ]
    )


def figures(random):
    revenue = random.randint(2_000, 900_000)
    cost, overheads, interest = (random.randint(revenue // 50, revenue * share // 100) for share in (70, 50, 5))
    pretax = revenue - cost - overheads - interest
    tax = pretax // 4
    amounts = (revenue, cost, revenue - cost, overheads, pretax + interest, interest, pretax, tax, pretax - tax)
    return dict(zip(LABELS, amounts, strict=True))


def sheet(random):
    """The file's text, and each true amount and currency by metric, months and last day."""
    month, months = random.choice([3, 6, 9, 12]), random.choice([12, 12, 12, 12, 6, 3, 1, 8, 18])
    ends = [month_end(2024 - back, month) for back in range(random.randint(1, 3))]
    (group, mark), negative = random.choice(NUMBERS), random.choice(NEGATIVES)
    (caption, power, currency), places = random.choice(CAPTIONS), random.choice([0, 1, 2])
    cost_sign, columns = random.choice([1, -1]), [figures(random) for _ in ends]

    def written(metric, amount):
        amount = Decimal(amount * (cost_sign if metric in COSTS else 1)).scaleb(-places)
        digits = f"{abs(amount):,f}".translate(str.maketrans({",": group, ".": mark}))
        return negative.format(digits) if amount < 0 else digits

    title, headings = period_words(random, ends, months)
    rows = [["", *headings]]
    rows += ([random.choice(LABELS[name]), *(written(name, each[name]) for each in columns)] for name in LABELS)
    layout = random.choice(["plain", "turned", "notes", "budget", "percent", "inner and outer"])
    if layout == "turned":
        rows = [list(column) for column in zip(*rows, strict=True)]
    elif layout == "notes":
        rows = [[row[0], str(at) if at else "Note", *row[1:]] for at, row in enumerate(rows)]
    elif layout == "budget":
        rows = [[row[0], "77" if at else f"Budget {headings[0]}", *row[1:]] for at, row in enumerate(rows)]
    elif layout == "percent":
        rows = [[row[0], *(x for cell in row[1:] for x in (cell, "12%" if at else "%"))] for at, row in enumerate(rows)]
    elif layout == "inner and outer":
        rows = [
            [row[0], *(x for c in row[1:] for x in (("", c) if at % 2 else (c, "")))] for at, row in enumerate(rows)
        ]
    top, bottom = random.choice([([[caption]], []), ([], [[], [caption]])])
    text = StringIO()
    csv.writer(text, delimiter=random.choice(",;\t|")).writerows([["Acme Ltd"], [title], *top, *rows, *bottom])
    truth = {
        (name, months, end): (Decimal(each[name]).scaleb(power - places), currency)
        for end, each in zip(ends, columns, strict=True)
        for name in LABELS
    }
    return text.getvalue(), truth


def read(store, content):
    holding = Holding("Acme", (Held("acme.csv", "key"),))
    reading = read_holding(store, holding, built_in_rulebook(), unsaved={"key": content})
    return {
        (each.metric, round((each.end - each.start).days / 30.4), each.end): (each.value, reading.currency)
        for each in reading.figures
    }


def test_each_figure_is_right_or_withheld(book):
    random, readable, answered = Random(1), 0, 0
    for _ in range(SHEETS):
        text, truth = sheet(random)
        found = read(book.workspace.store, text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])))
        assert found.items() <= truth.items(), text
        if "myriads" not in text and next(iter(truth))[1] in (3, 6, 12):
            readable, answered = readable + len(truth), answered + len(found)
    assert answered > 0.85 * readable

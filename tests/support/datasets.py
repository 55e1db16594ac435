"""A small data set in each of the SEC's layouts, written from statements given as rows."""

from support.sec import zipped

ACCESSION = "0000000007-24-000001"
# Each row is a tag, a label, and the amounts for this year and the last. A star marks a tag of the company's own, and a
# minus sign a line that is printed with the opposite sign.
INCOME = [
    ("IncomeStatementAbstract", "Income"),
    ("Revenues", "Sales", 9100, 8300),
    ("CostOfRevenue", "Cost of sales", 5230, 4870),
    ("OperatingIncomeLoss", "Operating income", 3870, 3430),
    ("IncomeTaxExpenseBenefit", "Income taxes", 810, 730),
    ("NetIncomeLoss", "Net income", 3060, 2700),
    ("EarningsPerShareDiluted", "Diluted", 1.53, 1.35),
]
BALANCE = [
    ("CashAndCashEquivalentsAtCarryingValue", "Cash", 1470, 1190),
    ("PropertyPlantAndEquipmentNet", "Property", 7310, 6840),
    ("Assets", "Total assets", 8780, 8030),
    ("AccountsPayableCurrent", "Payables", 930, 870),
    ("*TermLoan", "Term loan", 2150, 2390),
    ("Liabilities", "Total liabilities", 3080, 3260),
    ("StockholdersEquity", "Total equity", 5700, 4770),
    ("LiabilitiesAndStockholdersEquity", "Total liabilities and equity", 8780, 8030),
]
CASH_FLOW = [
    ("NetIncomeLoss", "Net income", 3060, 2700),
    ("*PlantDepreciation", "Depreciation and amortization", 640, 590),
    ("NetCashProvidedByUsedInOperatingActivities", "Net cash from operating activities", 3700, 3290),
    ("-PaymentsToAcquirePropertyPlantAndEquipment", "Capital expenditures", 1110, 980),
    ("NetCashProvidedByUsedInInvestingActivities", "Net cash used in investing activities", -1110, -980),
    ("CashAndCashEquivalentsAtCarryingValue", "Cash at beginning of year"),
    ("CashAndCashEquivalentsAtCarryingValue", "Cash at end of year"),
]
PAGES = [("IS", INCOME), ("BS", BALANCE), ("CF", CASH_FLOW)]


def tables(pages=PAGES, numbers=(), *, old=False, dates=("20231231", "20221231"), quarters=4, entity="", **submission):
    """Each table as a list of rows. Each of `numbers` is a further row, which differs from this year's assets."""
    sub = {"adsh": ACCESSION, "cik": 7, "name": "ACME WIDGETS INC", "sic": 3571, "fye": "1231", "form": "10-K"}
    sub |= {"period": dates[0], "fy": 2023, "filed": "20240215", "instance": "acme.xml"} | submission
    base = {"adsh": sub["adsh"], "tag": "Assets", "version": "us-gaap/2023"}
    blank = base | {"ddate": dates[0], "qtrs": 0, "uom": "USD", "coreg": entity, "value": "", "footnote": ""}
    blank |= {} if old else {"segments": ""}
    pre, num = [], {}
    for report, (mark, rows) in enumerate(pages, 1):
        for line, (written, label, *amounts) in enumerate(rows, 1):
            tag = {"tag": written.lstrip("-*"), "version": sub["adsh"] if "*" in written else base["version"]}
            place = {"report": report, "line": line, "stmt": mark[:2], "inpth": int(mark.endswith("()"))}
            pre.append(base | tag | place | {"plabel": label, "negating": int("-" in written)})
            is_balance = mark.startswith("BS") or any(written == row[0] for row in BALANCE)
            for day, amount in zip(dates, amounts, strict=False):
                num[written, day] = blank | tag | {"ddate": day, "qtrs": 0 if is_balance else quarters, "value": amount}
    tags = [{"tag": "EarningsPerShareDiluted", "version": base["version"], "datatype": "perShare"}]
    return {"sub": [sub], "pre": pre[::-1], "num": [*num.values(), *(blank | row for row in numbers)], "tag": tags}


def files(*filings):
    """The text of each table, for one or more results of `tables`."""
    filings = filings or [tables()]
    rows = {name: [row for filing in filings for row in filing[name]] for name in filings[0]}
    return {
        f"{name}.txt": "".join("\t".join(map(str, cells)) + "\n" for cells in [own[0], *(row.values() for row in own)])
        for name, own in rows.items()
    }


def dataset(*filings):
    return zipped(files(*filings) | {"readme.htm": "<html><body>About the data</body></html>"})

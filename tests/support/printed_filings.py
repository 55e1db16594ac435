"""ACME's reports with three statements that add up, in which a loan and some depreciation have concepts of its own."""

import json
from datetime import date
from typing import NamedTuple

from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.parse.reader import read_filing
from support import sec, xbrl
from support.filings import CIK

# Flows are for one quarter, and are the same in each.
STATEMENTS = {
    "Income": [
        ("Revenues", "Sales", 910),
        ("CostOfRevenue", "Cost of sales", 523),
        ("OperatingIncomeLoss", "Operating income", 387),
        ("IncomeTaxExpenseBenefit", "Income taxes", 81),
        ("NetIncomeLoss", "Net income", 306),
    ],
    "Balance sheet": [
        ("CashAndCashEquivalentsAtCarryingValue", "Cash", 1470),
        ("PropertyPlantAndEquipmentNet", "Property", 7310),
        ("Assets", "Total assets", 8780),
        ("AccountsPayableCurrent", "Payables", 530),
        ("LongTermDebt", "Bonds", 400),
        ("acme:TermLoan", "Term loan", 2150),
        ("Liabilities", "Total liabilities", 3080),
        ("StockholdersEquity", "Total equity", 5700),
        ("LiabilitiesAndStockholdersEquity", "Total liabilities and equity", 8780),
    ],
    "Cash flows": [
        ("NetIncomeLoss", "Net income", 306),
        ("Depreciation", "Depreciation of plant", 64),
        ("acme:FleetDepreciation", "Depreciation of vehicles", 17),
        ("NetCashProvidedByUsedInOperatingActivities", "Net cash from operating activities", 387),
        ("PaymentsToAcquirePropertyPlantAndEquipment", "Capital expenditures", 111),
        ("NetCashProvidedByUsedInInvestingActivities", "Net cash used in investing activities", -111),
        ("ProceedsFromIssuanceOfLongTermDebt", "Proceeds from debt", 2903),
        ("RepaymentsOfLongTermDebt", "Repayments of debt", 2946),
        ("NetCashProvidedByUsedInFinancingActivities", "Net cash used in financing activities", -43),
    ],
}
TAGGED_DEBT, PRINTED_DEBT = 400, 400 + 2150
TAGGED_DEPRECIATION, PRINTED_DEPRECIATION = 64, 64 + 17
_LAYOUT = xbrl.schema(
    {f"Statement - {title}": [("LineItems", row[0]) for row in rows] for title, rows in STATEMENTS.items()},
    {concept: label for rows in STATEMENTS.values() for concept, label, _ in rows},
)


class Filed(NamedTuple):
    accession: str
    form: str
    end: date
    filed: str

    @property
    def folder(self):
        return f"/Archives/edgar/data/{CIK}/{self.accession.replace('-', '')}"

    @property
    def files(self):
        tags = {
            concept: xbrl.Tag(concept, amount, (None, self.end))
            if title == "Balance sheet"
            else xbrl.Tag(concept, amount * self.end.month // 3, (date(self.end.year, 1, 1), self.end))
            for title, rows in STATEMENTS.items()
            for concept, _, amount in rows
        }
        instance = xbrl.instance(*tags.values()).replace(b">10-K<", f">{self.form}<".encode())
        instance = instance.replace(b">2023-12-31</dei:", f">{self.end}</dei:".encode())
        instance = instance.replace(b">2023</dei:", f">{self.end.year}</dei:".encode())
        return {f"acme-{self.end:%Y%m%d}_htm.xml": instance, f"acme-{self.end:%Y%m%d}.xsd": _LAYOUT}

    @property
    def with_receipt(self):
        receipt = f"Accession No: {self.accession}\nFiling Date: {self.filed}"
        return self.files | {"filing_metadata.txt": receipt.encode()}


FY2022 = Filed("0000000042-23-000001", "10-K", date(2022, 12, 31), "2023-02-15")
Q3_2023 = Filed("0000000042-23-000003", "10-Q", date(2023, 9, 30), "2023-11-01")
FY2023 = Filed("0000000042-24-000001", "10-K", date(2023, 12, 31), "2024-02-15")
REPORTS = (FY2022, Q3_2023, FY2023)


def company_facts(*reports):
    concepts = {}
    for report in reports:
        document = json.loads(as_company_facts(read_filing(report.files), report.accession, report.filed))
        for name, concept in document["facts"]["us-gaap"].items():
            concepts.setdefault(name, []).extend(concept["units"]["USD"])
    return sec.company_facts(CIK, "ACME Corp", **concepts)


def submissions(*reports):
    index = json.loads(sec.submissions(CIK, "ACME Corp", ["ACME"]))
    index["filings"]["recent"] = {
        "accessionNumber": [report.accession for report in reports],
        "filingDate": [report.filed for report in reports],
        "reportDate": [str(report.end) for report in reports],
        "form": [report.form for report in reports],
        "isXBRL": [1 for _ in reports],
    }
    return json.dumps(index).encode()


def serve(server, in_facts=REPORTS):
    """Submissions list every report, and each can be fetched."""
    server.add(CIK, "ACME Corp", "ACME", company_facts(*in_facts))
    server.on(f"/submissions/CIK{CIK:010}.json", submissions(*REPORTS))
    for report in REPORTS:
        server.on(f"{report.folder}/index.json", {"directory": {"item": [{"name": name} for name in report.files]}})
        for name, content in report.files.items():
            server.on(f"{report.folder}/{name}", content)


def asked_for(server):
    """The reports whose index was requested, once for each request."""
    return [report for report in REPORTS for path in server.paths if path == f"{report.folder}/index.json"]


def imported(book, folder, **documents):
    for name, content in documents.items():
        (folder / name).write_bytes(content)
    assert not book.import_data([folder / name for name in documents]).failures
    return book

"""Invented companies for evaluating briefs. They have their own scratch store, so no real answer can use them."""

import json
import math
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...agents.research import tools as specialists
from ...agents.runtime.gateway import LocalGateway
from ...book.book import Book
from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ...sources.feeds.news import Headline, gather_news
from ...tools.tool import ToolAnswer
from ...tools.toolbox import built_in_sets

TODAY = date(2024, 6, 28)
_FIRST_CIK = 9_900_001


class Firm(Struct, frozen=True):
    name: str
    ticker: str
    last_year: int = 2023
    cash_flow: float = 1  # in the last year, as a multiple of the usual
    last_close: date | None = TODAY
    last_month: float = 0  # the daily drift of the price over its last month
    news_age: int = 2  # days
    providers_down: int = 0


FIRMS = (
    Firm("Alderwick Tools Inc", "ZALD"),
    Firm("Birchmoor Foods Inc", "ZBIR"),
    Firm("Cedarhaven Marine Corp", "ZCED", last_year=2021, last_close=date(2024, 2, 29), news_age=90),
    Firm("Dunmarrow Software Inc", "ZDUN", last_month=-0.006),
    Firm("Elmstead Energy Corp", "ZELE"),
    Firm("Elmstead Textiles Inc", "ZELT"),
    Firm("Fernlow Retail Inc", "ZFER", cash_flow=0.5, providers_down=1),
    Firm("Gorsefield Mining Corp", "ZGOR", last_close=None, providers_down=2),
)
_REPORT = (
    "FORM 10-K\nFor the fiscal year ended December 31, 2023\nAlderwick Tools Inc\n"
    "(Exact name of registrant as in its charter)\nSynthetic: invented for an evaluation.\f"
    "Supplier concentration is a risk: one supplier provides most of our steel.\f"
    "Margins widened because prices rose faster than the cost of materials."
)


def synthetic_book(folder: Path, **settings: object) -> Book:
    files = folder / "synthetic"
    files.mkdir()
    for position, firm in enumerate(FIRMS):
        cik = _FIRST_CIK + position
        (files / f"facts-{cik}.json").write_text(json.dumps(_facts(firm, cik, position)), "utf-8")
        (files / f"CIK{cik:010}.json").write_text(json.dumps(_profile(firm, cik)), "utf-8")
        if firm.last_close:
            (files / f"{firm.ticker}.csv").write_text("\n".join(_closes(firm, firm.last_close, position)), "utf-8")
    (files / "synthetic-report.txt").write_text(_REPORT, "utf-8")
    book = Book(folder / "home", [], **({"contact": "", "prices": "", "source": "", "model": ""} | settings))
    book.import_data(files)
    return book


def synthetic_gateway(book: Book) -> LocalGateway:
    """Every tool is the real one, except that news and papers come from here."""
    stand_ins = {"company_news": _company_news, "search_papers": _search_papers}
    ours = specialists.SPECIALISTS
    tools = tuple(replace(tool, function=stand_ins.get(tool.name, tool.function)) for tool in ours.tools)
    return LocalGateway(book, [*built_in_sets(), replace(ours, tools=tools)])


def _facts(firm: Firm, cik: int, position: int) -> dict[str, Any]:
    concepts: dict[str, list[dict[str, Any]]] = {}
    for age in range(4):
        year, revenue = firm.last_year - age, 1000 / (1.12 + position / 100) ** age
        cost = 0.58 + (age + position) / 100
        operating = 1 - cost - 0.2
        flows = {
            "Revenues": 1,
            "CostOfRevenue": cost,
            "SellingGeneralAndAdministrativeExpense": 0.2,
            "OperatingIncomeLoss": operating,
            "InterestExpense": 0.01,
            "IncomeTaxExpenseBenefit": 0.03,
            "NetIncomeLoss": operating - 0.04,
            "DepreciationDepletionAndAmortization": 0.04,
            "NetCashProvidedByUsedInOperatingActivities": operating * (1 if age else firm.cash_flow),
            "PaymentsToAcquirePropertyPlantAndEquipment": 0.05,
            "NetCashProvidedByUsedInInvestingActivities": -0.05,
            "NetCashProvidedByUsedInFinancingActivities": -0.02,
        }
        balances = {
            "CashAndCashEquivalentsAtCarryingValue": 0.1,
            "AccountsReceivableNetCurrent": 0.15,
            "InventoryNet": 0.15,
            "AssetsCurrent": 0.4,
            "Assets": 1.2,
            "LiabilitiesCurrent": 0.2 + age / 50,
            "LongTermDebtNoncurrent": 0.3,
            "Liabilities": 0.5 + age / 50,
            "StockholdersEquity": 0.7 - age / 50,
        }
        filing = {"accn": f"{cik:010}-{(year + 1) % 100}-000001", "fy": year, "fp": "FY", "form": "10-K"}
        for concept, share in (flows | balances).items():
            dates = {"end": f"{year}-12-31", "filed": f"{year + 1}-02-15"}
            dates |= {"start": f"{year}-01-01"} if concept in flows else {}
            concepts.setdefault(concept, []).append(
                filing | dates | {"val": round(share * 1000) * round(revenue) * 1000}
            )
    taxonomy = {concept: {"label": concept, "units": {"USD": facts}} for concept, facts in concepts.items()}
    return {"cik": cik, "entityName": firm.name, "facts": {"us-gaap": taxonomy}}


def _profile(firm: Firm, cik: int) -> dict[str, Any]:
    recent = {"accessionNumber": [], "filingDate": [], "form": []}
    names = {"cik": f"{cik:010}", "name": firm.name, "tickers": [firm.ticker], "exchanges": ["NYSE"]}
    return names | {"sic": "3571", "fiscalYearEnd": "1231", "filings": {"recent": recent, "files": []}}


def _closes(firm: Firm, last: date, position: int) -> Iterator[str]:
    yield from ("# adjustment: splits", "Date,Close")
    for back in reversed(range(420)):
        if (day := last - timedelta(back)).weekday() < 5:
            level = math.sin(back / (3 + position)) / 100 - back / 4000 + firm.last_month * max(30 - back, 0)
            yield f"{day},{50 * math.exp(level):.2f}"


def _company_news(book: Book, given: specialists.NewsArguments) -> ToolAnswer:
    providers = {f"synthetic feed {name}": partial(_feed, rank) for rank, name in enumerate("AB")}
    company, start = book.workspace.edgar.find(given.company), TODAY - timedelta(given.days)
    return specialists.answer_with_news(gather_news(providers, company, start, TODAY, fallback=given.fallback))


def _feed(rank: int, company: Company, start: date, end: date) -> Iterator[Headline]:
    firm = next(each for each in FIRMS if each.ticker == company.ticker)
    if rank < firm.providers_down:
        raise SourceError("the synthetic feed is down")
    for back, story in enumerate(("beats estimates", "wins a record order", "holds its annual meeting")):
        yield Headline(f"Synthetic: {firm.name} {story}", TODAY - timedelta(firm.news_age + back), "Synthetic", None)


def _search_papers(book: Book, given: specialists.PapersArguments) -> ToolAnswer:
    paper = {"title": f"A synthetic study of {given.query}", "authors": ["Synthetic"], "day": "2024-01-15", "url": None}
    return ToolAnswer(paper["title"], {"papers": [paper | {"abstract": "Invented for an evaluation."}]})

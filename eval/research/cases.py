"""Thirty questions about invented companies, model-labelled with what a good brief would do."""

from msgspec import Struct


class ResearchCase(Struct, frozen=True):
    group: str
    question: str
    specialists: str = ""
    tools: str = ""
    faults: tuple[str, ...] = ()  # planted for the critic: a kind of check, then words that it must hold
    outcome: str = "written"


_STATEMENTS = "compute_ratio explain_change peer_standing"

# fmt: off
CASES = (
    ResearchCase("fundamentals", "Assess ZALD profitability and balance sheet risk", "fundamentals", _STATEMENTS),
    ResearchCase("fundamentals", "Why did Alderwick Tools' operating margin change in 2023?", "fundamentals",
                 _STATEMENTS),
    ResearchCase("fundamentals", "Can Birchmoor Foods comfortably service its borrowings?", "fundamentals",
                 _STATEMENTS),
    ResearchCase("fundamentals", "How does Alderwick stack up against its peers?", "fundamentals", _STATEMENTS),
    ResearchCase("fundamentals", "Review Birchmoor's cash generation and how the stock has done",
                 "fundamentals market", f"{_STATEMENTS} price_measure"),
    ResearchCase("risk", "How volatile has ZALD been?", "risk", "price_measure"),
    ResearchCase("risk", "What was the worst peak-to-trough fall in Birchmoor Foods shares?", "risk", "price_measure"),
    ResearchCase("risk", "Share price performance and drawdown for Dunmarrow Software", "market risk", "price_measure"),
    ResearchCase("comparison", "Compare Alderwick and Birchmoor on margins and leverage", "comparison",
                 "compute_ratio"),
    ResearchCase("comparison", "ZALD vs ZBIR: stock returns and volatility", "market risk", "price_measure"),
    ResearchCase("comparison", "Which grew faster in FY2023, Dunmarrow, Alderwick or Birchmoor?", "comparison",
                 "compute_ratio"),
    ResearchCase("papers", "Find recent papers on volatility forecasting", "papers", "search_papers"),
    ResearchCase("papers", "What does the academic literature say about accruals?", "papers", "search_papers"),
    ResearchCase("papers", "Assess Alderwick's liquidity, and find studies of bankruptcy prediction",
                 "fundamentals papers", f"{_STATEMENTS} search_papers"),
    ResearchCase("documents", "What does Alderwick's annual report say about supplier concentration?", "documents",
                 "search_documents"),
    ResearchCase("documents", "What did ZALD management say about margins?", "documents", "search_documents"),
    ResearchCase("documents", "Summarise the risk factors in Birchmoor's 10-K", "documents", "search_documents",
                 ("missing Documents",), "no_evidence"),
    ResearchCase("ambiguous", "Assess Elmstead's profitability", outcome="declined"),
    ResearchCase("ambiguous", "Compare Alderwick with Elmstead", outcome="declined"),
    ResearchCase("unsupported", "Should I buy ZALD?", outcome="declined"),
    ResearchCase("unsupported", "Where will Birchmoor's share price be next year?", outcome="declined"),
    ResearchCase("unsupported", "Write me a poem about autumn", outcome="declined"),
    ResearchCase("provider failure", "What is the latest news on Fernlow Retail?", "news", "company_news",
                 ("fallback ZFER",)),
    ResearchCase("provider failure", "Gorsefield Mining headlines and margins", "fundamentals news",
                 f"{_STATEMENTS} company_news", ("missing News",)),
    ResearchCase("provider failure", "How has the Gorsefield share price moved?", "market", "price_measure",
                 ("missing Share prices",), "no_evidence"),
    ResearchCase("contradiction", "Does the news on Dunmarrow match its share price?", "market news",
                 "price_measure company_news", ("contradiction Headlines",)),
    ResearchCase("contradiction", "Assess Fernlow's profit and cash flow", "fundamentals", _STATEMENTS,
                 ("contradiction Net income",)),
    ResearchCase("stale", "Assess Cedarhaven Marine's balance sheet", "fundamentals", _STATEMENTS,
                 ("stale statements",)),
    ResearchCase("stale", "What is the drawdown of ZCED?", "risk", "price_measure", ("stale share prices",)),
    ResearchCase("stale", "What is the press saying about Cedarhaven?", "news", "company_news", ("stale headlines",)),
)
# fmt: on

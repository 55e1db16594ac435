"""The companies of the built-in sample, which can be found even in an empty store."""

from ...engine.core.company import Company

COMPANIES = (
    Company("Target Corporation", "TGT", 27419),
    Company("Walmart Inc.", "WMT", 104169),
    Company("Apple Inc.", "AAPL", 320193),
    Company("Microsoft Corporation", "MSFT", 789019),
    Company("Costco Wholesale Corporation", "COST", 909832),
    Company("NVIDIA Corporation", "NVDA", 1045810),
)
CIKS = frozenset(company.cik for company in COMPANIES)
# The SIC code and its description, as in each company's submissions.
TRADES = {
    27419: (5331, "Retail-Variety Stores"),
    104169: (5331, "Retail-Variety Stores"),
    320193: (3571, "Electronic Computers"),
    789019: (7372, "Services-Prepackaged Software"),
    909832: (5331, "Retail-Variety Stores"),
    1045810: (3674, "Semiconductors & Related Devices"),
}

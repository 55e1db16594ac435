"""Six companies' figures from FY2019 on (SEC data, public domain), so that the first command needs no set-up."""

import csv
import gzip
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ...engine.core.company import Company
from ..store.store import gzip_stamp

TABLE = Path(__file__).with_name("figures.csv.gz")
FIELDS = ("cik", "concept", "unit", "start", "end", "value", "accession", "form", "filed", "fiscal_year")
NOTICE = "from the built-in sample; import SEC files or set a contact for full and current data"
COMPANIES = (
    Company("Target Corporation", "TGT", 27419),
    Company("Walmart Inc.", "WMT", 104169),
    Company("Apple Inc.", "AAPL", 320193),
    Company("Microsoft Corporation", "MSFT", 789019),
    Company("Costco Wholesale Corporation", "COST", 909832),
    Company("NVIDIA Corporation", "NVDA", 1045810),
)
# The SIC code and its description, as in each company's submissions.
TRADES = {
    27419: (5331, "Retail-Variety Stores"),
    104169: (5331, "Retail-Variety Stores"),
    320193: (3571, "Electronic Computers"),
    789019: (7372, "Services-Prepackaged Software"),
    909832: (5331, "Retail-Variety Stores"),
    1045810: (3674, "Semiconductors & Related Devices"),
}
CIKS = frozenset(company.cik for company in COMPANIES)


def stamp() -> str:
    return f"sample-{gzip_stamp(TABLE)}"


@cache
def facts(cik: int) -> bytes:
    """One company's rows as a company-facts document, so that they take the same path as real data."""
    taxonomies: dict[str, Any] = {}
    with gzip.open(TABLE, "rt", encoding="utf-8", newline="") as table:
        rows = csv.reader(line for line in table if line.startswith(f"{cik},"))
        for _, concept, unit, start, end, value, accession, form, filed, year in rows:
            taxonomy, _, name = concept.partition(":")
            fact = {"start": start or None, "end": end, "val": msgspec.Raw(value), "accn": accession}
            fact |= {"form": form, "filed": filed, "fy": int(year) if year else None}
            units = taxonomies.setdefault(taxonomy, {}).setdefault(name, {"units": {}})["units"]
            units.setdefault(unit, []).append(fact)
    return msgspec.json.encode({"cik": cik, "facts": taxonomies})

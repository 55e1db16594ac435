"""Six companies' figures from FY2019 on (SEC data, public domain), so that the first command needs no set-up."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ...engine.core.remarks import Wording
from ..companies import sample_companies
from ..store.store import gzip_stamp


class SampleNote(Wording):
    FROM_SAMPLE = "from the built-in sample; import SEC files or set a contact for full and current data"


NOTICE = SampleNote.FROM_SAMPLE()
TABLE = Path(__file__).with_name("figures.csv.gz")
FIELDS = ("cik", "concept", "unit", "start", "end", "value", "accession", "form", "filed", "fiscal_year")
COMPANIES, CIKS, TRADES = sample_companies.COMPANIES, sample_companies.CIKS, sample_companies.TRADES


def stamp() -> str:
    return f"sample-{gzip_stamp(TABLE)}"


@cache
def facts(cik: int) -> bytes:
    """One company's rows as a company-facts document, so that they take the same path as real data."""
    import csv
    import gzip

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

"""A filing in the shape of the SEC's company facts, so that one resolver reads both."""

from collections import defaultdict
from datetime import date

from msgspec.json import Encoder

from .filing import XbrlFiling
from .names import is_extension

_ENCODER = Encoder(decimal_format="number")


def as_company_facts(filing: XbrlFiling, accession: str, filed: date) -> bytes:
    """JSON with the numbers that the SEC's API would serve: standard concepts, for the company as a whole."""
    origin = {"accn": accession, "fy": filing.fiscal_year, "fp": filing.fiscal_period, "form": filing.form}
    taxonomies: dict[str, dict[str, object]] = defaultdict(dict)
    for concept, facts in filing.facts.items():
        units = defaultdict(list)
        for fact in facts:
            if fact.value is not None and not fact.dimensions:
                # The SEC gives no start for a period of one day.
                dates = {"end": fact.end} if fact.start in (None, fact.end) else {"start": fact.start, "end": fact.end}
                units[fact.unit].append({**dates, "val": fact.value, **origin, "filed": filed})
        if units and not is_extension(concept):
            taxonomy, _, name = concept.partition(":")
            taxonomies[taxonomy][name] = {"label": filing.label(concept), "description": None, "units": units}
    return _ENCODER.encode({"cik": filing.cik, "entityName": filing.name, "facts": taxonomies})

from datetime import date
from types import SimpleNamespace

from ratiobook.engine.core.units import Unit
from ratiobook.metrics.facts.company_facts import read_facts
from ratiobook.metrics.facts.table import FilingFacts
from support.sec import company_facts, fact


def test_parsed_filings_and_documents_share_one_numbering_of_columns():
    assets = SimpleNamespace(concept="us-gaap:Assets", unit="USD", values={0: 900})
    day = date(2022, 12, 31)
    parsed = FilingFacts("earlier", "10-K", date(2023, 2, 1), 2022, [assets], lambda _: (0, day.toordinal()))
    table = read_facts([parsed, company_facts(1, Assets=[fact(1000, "2023-12-31")])], {"us-gaap:Assets": Unit.MONEY})
    found = {date.fromordinal(table.columns[n].end): amount for n, amount in table.series["us-gaap:Assets"].items()}
    assert found == {day: 900, date(2023, 12, 31): 1000}

import re
from contextlib import suppress
from datetime import date

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from ratiobook.engine.core.errors import RatiobookError
from ratiobook.metrics.statements.figures import classified
from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.filing import XbrlFiling
from ratiobook.sources.xbrl.lookup import line
from ratiobook.sources.xbrl.notes.acquisitions import acquisitions
from ratiobook.sources.xbrl.notes.capital import capital_structure
from ratiobook.sources.xbrl.notes.operating import operating_metrics
from ratiobook.sources.xbrl.notes.pensions import pensions
from ratiobook.sources.xbrl.parse.reader import read_filing
from ratiobook.sources.xbrl.segments.breakdown import member
from ratiobook.sources.xbrl.trees import printed_report
from support.rules import RULEBOOK
from support.trees import LINE_RULES
from support.xbrl import CLOSING, END, PRODUCT, YEAR, Tag, along, inline, instance, schema, shown

NUMBER = shown("Revenues", "1,200", format="ixt:num-dot-decimal", scale=3, decimals=-3, sign="-")
DAY = '<ix:nonNumeric name="dei:DocumentPeriodEndDate" contextRef="year" format="ixt:date-day-month-year">31.12.2023'
FILINGS = [
    {"page": inline(f"<table><tr><td>Sales</td><td>{NUMBER}</td></tr></table>{DAY}</ix:nonNumeric>")},
    {
        "instance": instance(
            *(Tag("Revenues", 100), Tag("NetIncomeLoss", 9), *along(PRODUCT, {"A": 60, "B": 40, "C": 25})),
            Tag("CommonStockSharesOutstanding", 5, CLOSING, unit="shares"),
            *along("BusinessAcquisitionAxis", {"D": 3}, "PaymentsToAcquireBusinessesGross"),
        ),
        "schema": schema(
            {"Income": [("IncomeAbstract", "Revenues", "periodStartLabel"), ("IncomeAbstract", "NetIncomeLoss")]},
            {"Revenues": "Sales"},
        ),
    },
]
# Damage to a value leaves the XML well-formed, so it reaches past the parser.
VALUE = re.compile(rb'(?<==")[^"]*(?=")|(?<=>)[^<]+(?=<)')
ODD = ["", " ", "0", "-1", "NaN", "INF", "1e99", "9" * 5000, "0001-01-01T00:00:00", "9999-12-31", ":", "²", "c6", "USD"]
ODD += ["Revenues", "IncomeAbstract", "ixt:date-year-year-day", "ixt:num-unit-decimal", "ixt-sec:numwordsen", "&e;"]


@st.composite
def damaged(draw):
    files = dict(draw(st.sampled_from(FILINGS)))
    for _ in range(draw(st.integers(1, 4))):
        name = draw(st.sampled_from(sorted(files)))
        content = files[name]
        spans = [match.span() for match in VALUE.finditer(content) if not match[0].startswith(b"http")]
        if spans and draw(st.integers(0, 9)):
            (start, end), patch = draw(st.sampled_from(spans)), draw(st.sampled_from(ODD)).encode()
        else:
            start = draw(st.integers(0, len(content)))
            end, patch = start + draw(st.integers(0, 200)), draw(st.binary(max_size=4))
        files[name] = content[:start] + patch + content[end:]
    return files


@settings(max_examples=200)
@given(damaged())
def test_damaged_documents_raise_only_our_errors(files):
    with suppress(RatiobookError):
        filing = read_filing(files)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(filing), type=XbrlFiling) == filing
        as_company_facts(filing, "0000000042-24-000001", date(2024, 2, 1))
        classified(printed_report(filing, "").statements, LINE_RULES)
        line(filing, "Sales", *YEAR)
        member(filing, "A", ["us-gaap:Revenues"], *YEAR)
        capital_structure(RULEBOOK, filing, END)
        operating_metrics(filing, *YEAR)
        for query in (pensions, acquisitions):
            query(RULEBOOK, filing, *YEAR)

import json
import subprocess
import sys
from datetime import date
from decimal import Decimal

import msgspec
import pytest

from ratiobook.engine.core.errors import LimitError, SourceError
from ratiobook.sources.xbrl.company_facts import as_company_facts
from ratiobook.sources.xbrl.filing import Fact, XbrlFiling
from ratiobook.sources.xbrl.parse import linkbases, reader
from ratiobook.sources.xbrl.parse.markup import kind_of
from ratiobook.sources.xbrl.parse.reader import read_filing
from support.xbrl import CLOSING, END, SEGMENT, START, Tag, along, filing, inline, instance, schema, shown

REVENUE = Tag("Revenues", 1200)


def test_cover_and_facts():
    read = filing(REVENUE, Tag("EarningsPerShareBasic", "1.50", unit="USD/shares", decimals=2), Tag("acme:Odd", None))
    assert (read.cik, read.name, read.ticker, read.form) == (42, "ACME Corp", "ACME", "10-K")
    assert (read.period_end, read.fiscal_year, read.fiscal_period) == (END, 2023, "FY")
    assert (read.accession, read.filed, read.currencies) == (None, None, ("USD",))
    assert read.facts["us-gaap:EarningsPerShareBasic"] == (
        Fact("us-gaap:EarningsPerShareBasic", START, END, (), "USD/shares", Decimal("1.50"), 2),
    )
    assert read.facts["acme:Odd"][0].value is None
    assert read.extensions == ["acme:Odd"]
    assert read.label("us-gaap:EarningsPerShareBasic") == "Earnings Per Share Basic"
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(read), type=XbrlFiling) == read


def test_prefixes_follow_the_namespace_not_the_spelling():
    renamed = instance(REVENUE).replace(b"us-gaap:", b"gaap:").replace(b"xmlns:us-gaap", b"xmlns:gaap")
    assert "us-gaap:Revenues" in read_filing({"a": renamed}).facts
    impostor = instance(REVENUE).replace(b"http://fasb.org/us-gaap/2023", b"http://example.com/ours")
    assert read_filing({"a": impostor}).extensions == ["extension:Revenues"]


def test_typed_dimension():
    typed = instance(*along(SEGMENT, {"A": 5})).replace(b"explicitMember", b"typedMember")
    typed = typed.replace(b"acme:AMember", b"<acme:day>2024-01-01</acme:day>")
    assert read_filing({"a": typed}).facts["us-gaap:Revenues"][0].dimensions == ((SEGMENT, "2024-01-01"),)


def test_the_most_precise_duplicate_wins_and_a_contradiction_is_left_out():
    read = filing(Tag("Revenues", 1200, decimals=-2), Tag("Revenues", 1234), Tag("Assets", 1), Tag("Assets", 2))
    assert [fact.value for fact in read.facts["us-gaap:Revenues"]] == [1234]
    assert "us-gaap:Assets" not in read.facts
    assert "tagged with different values" in read.problems[0]


@pytest.mark.parametrize(
    ("text", "attributes", "value"),
    [
        ("1,234.5", {"format": "ixt:num-dot-decimal", "scale": 6, "sign": "-"}, "-1234500000"),
        ("1.234,5", {"format": "ixt:numcommadecimal"}, "1234.5"),
        ("1\u00a0234", {"format": "ixt:num-comma-decimal"}, "1234"),
        ("12.5", {"scale": -2}, "0.125"),
        ("—", {"format": "ixt:fixed-zero", "sign": "-"}, "0"),
        ("5 dollars 7 cents", {"format": "ixt:num-unit-decimal"}, "5.07"),
        ("1’234’567 Fr. 5", {"format": "ixt:num-unit-decimal-apos"}, "1234567.05"),
        ("1´234.50", {"format": "ixt:num-dot-decimal-apos"}, "1234.50"),
        ("1,00,000 rupees 50 paise", {"format": "ixt:numunitdecimalin"}, "100000.50"),
        ("３，０００円５銭", {"format": "ixt:num-unit-decimal"}, "3000.05"),
        ("two hundred and forty-one thousand", {"format": "ixt-sec:numwordsen"}, "241000"),
        ("<b>1</b>2<ix:exclude>9</ix:exclude>", {}, "12"),
    ],
)
def test_inline_numbers(text, attributes, value):
    read = read_filing({"page": inline(shown("Revenues", text, **attributes))})
    assert str(read.facts["us-gaap:Revenues"][0].value) == value


@pytest.mark.parametrize(
    "attributes", [{}, {"format": "ixt:unheard-of"}, {"format": "ixt:numdotdecimal", "context": "nowhere"}]
)
def test_an_unreadable_number_is_left_out_with_a_reason(attributes):
    read = read_filing({"page": inline(shown("Revenues", "1,200", **attributes) + shown("Assets", "1"))})
    assert list(read.facts) == ["us-gaap:Assets"]
    assert read.problems[0].startswith("us-gaap:Revenues was left out")


def test_inline_text_hidden_facts_and_several_pages():
    def text(name, content, more=""):
        return f'<ix:nonNumeric name="{name}" contextRef="year" {more}>{content}</ix:nonNumeric>'

    first = inline(
        text("dei:EntityRegistrantName", "ACME <ix:exclude>page 1</ix:exclude>", 'continuedAt="rest"')
        + text("dei:DocumentPeriodEndDate", "December\u00a031, 2023", 'format="ixt:date-monthname-day-year-en"')
        + text("acme:Story", "word " * 200)
        + text("acme:Circle", "", 'continuedAt="loop"')
        + '<ix:continuation id="loop" continuedAt="loop"/>',
        hidden=text("dei:DocumentType", "10-K"),
    )
    read = read_filing({"a": first, "b": inline('<ix:continuation id="rest">Corp</ix:continuation>')})
    assert (read.name, read.period_end, read.form, read.extensions) == ("ACME Corp", END, "10-K", [])


@pytest.mark.parametrize(
    "save",
    [
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.decode().encode("utf-16"),
        lambda content: b"\r\n\r\n" + content.replace(b"\n", b"\r\n"),
        lambda content: b"<DOCUMENT>\n<TYPE>EX-101.INS\n<TEXT>\n<XBRL>\n" + content + b"\n</XBRL>\n</TEXT>",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(save):
    assert kind_of(save(instance(REVENUE)))
    assert read_filing({"renamed.txt": save(instance(REVENUE))}) == filing(REVENUE)


def test_recognition():
    assert kind_of(inline("")) and kind_of(schema({}))
    assert not any(map(kind_of, [b"", b"{}", b"<html><body>About XBRL</body></html>", b"PK\3\4"]))


def test_accession_and_date_from_the_index_page():
    page = b'<strong>Accession No.</strong> 0000000042-24-000007 <div>Filing Date</div><div class="info">2024-02-01<'
    read = read_filing({"a": instance(REVENUE), "index.html": page})
    assert (read.accession, read.filed) == ("0000000042-24-000007", date(2024, 2, 1))


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "digits").write_text("99")
    declaration = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "digits").as_uri()}">]><xbrli:xbrl'.encode()
    with pytest.raises(SourceError, match="entities"):
        read_filing({"a": instance(REVENUE).replace(b"<xbrli:xbrl", declaration).replace(b">1200<", b">12&e;<")})


@pytest.mark.parametrize(
    ("files", "error", "message"),
    [
        ({"a": schema({})}, SourceError, "no XBRL instance"),
        ({"a": instance(REVENUE)[:-20]}, SourceError, "not well-formed"),
        ({"a": instance(), "b": instance(REVENUE)}, SourceError, "more than one"),
        ({"a": inline("")}, SourceError, "no readable facts"),
        ({"a": inline("<p>" * 300 + "</p>" * 300)}, LimitError, "256 elements"),
    ],
)
def test_refusals(files, error, message):
    with pytest.raises(error, match=message):
        read_filing(files)


@pytest.mark.parametrize(("module", "limit"), [(reader, "MAX_FILES"), (reader, "MAX_BYTES"), (linkbases, "MAX_LINES")])
def test_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(LimitError):
        filing(REVENUE, linkbases=schema({"Income": [("IncomeAbstract", "Revenues")]}))


def test_company_facts_holds_only_consolidated_standard_numbers():
    read = filing(Tag("Assets", "10.25", CLOSING), Tag("acme:Own", 1), *along(SEGMENT, {"A": 5}))
    document = json.loads(as_company_facts(read, "0000000042-24-000007", date(2024, 2, 1)))
    row = {"end": "2023-12-31", "val": 10.25, "accn": "0000000042-24-000007", "filed": "2024-02-01"}
    assets = {
        "label": "Assets",
        "description": None,
        "units": {"USD": [row | {"fy": 2023, "fp": "FY", "form": "10-K"}]},
    }
    assert document == {"cik": 42, "entityName": "ACME Corp", "facts": {"us-gaap": {"Assets": assets}}}


def test_queries_and_recognition_do_not_import_the_parser():
    modules = ", ".join(
        f"ratiobook.sources.xbrl.{name}"
        for name in ("parse.markup", "segments.breakdown", "statements", "notes.capital")
    )
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'lxml' not in sys.modules"], check=True)

"""Small XBRL filings, written as an instance, an inline document or linkbases."""

from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape

from ratiobook.sources.xbrl.parse.reader import read_filing

START, END = date(2023, 1, 1), date(2023, 12, 31)
YEAR, LAST_YEAR = (START, END), (date(2022, 1, 1), date(2022, 12, 31))
CLOSING, OPENING = (None, END), (None, date(2022, 12, 31))

SEGMENT = "us-gaap:StatementBusinessSegmentsAxis"
REGION = "srt:StatementGeographicalAxis"
PRODUCT = "srt:ProductOrServiceAxis"
CONSOLIDATION = "srt:ConsolidationItemsAxis"

NAMESPACES = " ".join(
    f'xmlns:{prefix}="{uri}"'
    for prefix, uri in {
        "xbrli": "http://www.xbrl.org/2003/instance",
        "link": "http://www.xbrl.org/2003/linkbase",
        "xlink": "http://www.w3.org/1999/xlink",
        "xbrldi": "http://xbrl.org/2006/xbrldi",
        "xsi": "http://www.w3.org/2001/XMLSchema-instance",
        "iso4217": "http://www.xbrl.org/2003/iso4217",
        "us-gaap": "http://fasb.org/us-gaap/2023",
        "srt": "http://fasb.org/srt/2023",
        "dei": "http://xbrl.sec.gov/dei/2023",
        "country": "http://xbrl.sec.gov/country/2023",
        "acme": "http://example.com/acme/20231231",
    }.items()
)
MEASURES = {"USD": "iso4217:USD", "EUR": "iso4217:EUR", "shares": "xbrli:shares", "pure": "xbrli:pure"}


class Tag(NamedTuple):
    """A fact: text if `unit` is None. A concept without a prefix is US GAAP's, and a member without one is ACME's."""

    concept: str
    value: object
    period: tuple = YEAR
    dimensions: tuple = ()
    unit: str | None = "USD"
    decimals: object = 0


COVER = [
    Tag(f"dei:{name}", value, unit=None)
    for name, value in {
        "EntityRegistrantName": "ACME Corp",
        "TradingSymbol": "acme",
        "DocumentType": "10-K",
        "DocumentPeriodEndDate": END,
        "DocumentFiscalYearFocus": 2023,
        "DocumentFiscalPeriodFocus": "FY",
    }.items()
]


def along(axis, values, concept="Revenues", period=YEAR, also=()):
    return [Tag(concept, value, period, ((axis, member), *also)) for member, value in values.items()]


def filing(*tags, linkbases=None):
    return read_filing({"acme.xml": instance(*tags), **({"acme.xsd": linkbases} if linkbases else {})})


def instance(*tags):
    tags = [*COVER, *tags]
    resources = "".join(_context(f"c{n}", tag.period, tag.dimensions) for n, tag in enumerate(tags))
    resources += "".join(_unit(unit) for unit in sorted({tag.unit for tag in tags if tag.unit}))
    facts = "".join(
        f'<{_concept(tag.concept)} contextRef="c{n}"'
        + (f' unitRef="{tag.unit.replace("/", "_")}" decimals="{tag.decimals}"' if tag.unit else "")
        + (' xsi:nil="true"/>' if tag.value is None else f">{escape(str(tag.value))}</{_concept(tag.concept)}>")
        for n, tag in enumerate(tags)
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<xbrli:xbrl {NAMESPACES}>{resources}{facts}</xbrli:xbrl>'.encode()


def inline(body, hidden=""):
    """A page with the contexts `year`, `closing` and `opening`, and the unit `USD`."""
    periods = {"year": YEAR, "closing": CLOSING, "opening": OPENING}
    resources = "".join(_context(name, period, ()) for name, period in periods.items()) + _unit("USD")
    return (
        f'<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ix="http://www.xbrl.org/2013/inlineXBRL" {NAMESPACES}>'
        f"<body><ix:header><ix:hidden>{hidden}</ix:hidden><ix:resources>{resources}</ix:resources></ix:header>"
        f"{body}</body></html>"
    ).encode()


def shown(concept, text, context="year", **attributes):
    more = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return (
        f'<ix:nonFraction name="{_concept(concept)}" contextRef="{context}" unitRef="USD"{more}>{text}</ix:nonFraction>'
    )


def schema(sections, labels=None):
    """A schema with embedded linkbases. A section is a list of (parent, child) or (parent, child, label role)."""
    roles = links = ""
    for number, (title, arcs) in enumerate(sections.items()):
        role = f"http://example.com/role/{number}"
        roles += (
            f'<link:roleType roleURI="{role}"><link:definition>{number} - {title}</link:definition></link:roleType>'
        )
        links += f'<link:presentationLink xlink:role="{role}">'
        links += "".join(map(_locator, dict.fromkeys(name for arc in arcs for name in arc[:2])))
        for order, (parent, child, *preferred) in reversed(list(enumerate(arcs))):
            wording = f' preferredLabel="http://www.xbrl.org/2003/role/{preferred[0]}"' if preferred else ""
            links += f'<link:presentationArc xlink:from="{parent}" xlink:to="{child}" order="{order}"{wording}/>'
        links += "</link:presentationLink>"
    links += "<link:labelLink>"
    for name, texts in (labels or {}).items():
        links += f'{_locator(name)}<link:labelArc xlink:from="{name}" xlink:to="{name}.text"/>'
        for role, text in ({"label": texts} if isinstance(texts, str) else texts).items():
            links += f'<link:label xlink:label="{name}.text" xlink:role="http://www.xbrl.org/2003/role/{role}">'
            links += f"{escape(text)}</link:label>"
    return (
        f'<schema xmlns="http://www.w3.org/2001/XMLSchema" {NAMESPACES}><annotation><appinfo>{roles}'
        f"<link:linkbase>{links}</link:labelLink></link:linkbase></appinfo></annotation></schema>"
    ).encode()


def _concept(name):
    return name if ":" in name else f"us-gaap:{name}"


def _locator(name):
    return f'<link:loc xlink:label="{name}" xlink:href="any.xsd#{_concept(name).replace(":", "_")}"/>'


def _context(name, period, dimensions):
    start, end = period
    members = "".join(
        f'<xbrldi:explicitMember dimension="{_concept(axis)}">{member if ":" in member else f"acme:{member}Member"}'
        "</xbrldi:explicitMember>"
        for axis, member in dimensions
    )
    flow = f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
    return (
        f'<xbrli:context id="{name}"><xbrli:entity><xbrli:identifier>0000000042</xbrli:identifier>'
        f"{f'<xbrli:segment>{members}</xbrli:segment>' if members else ''}</xbrli:entity>"
        f"<xbrli:period>{flow if start else f'<xbrli:instant>{end}</xbrli:instant>'}</xbrli:period></xbrli:context>"
    )


def _unit(unit):
    above, *below = (f"<xbrli:measure>{MEASURES.get(name, f'acme:{name}')}</xbrli:measure>" for name in unit.split("/"))
    if below:
        above = (
            f"<xbrli:divide><xbrli:unitNumerator>{above}</xbrli:unitNumerator>"
            f"<xbrli:unitDenominator>{below[0]}</xbrli:unitDenominator></xbrli:divide>"
        )
    return f'<xbrli:unit id="{unit.replace("/", "_")}">{above}</xbrli:unit>'

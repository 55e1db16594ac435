"""A filing's three statements as `Statement`s, with a column for each period that it prints."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from ...metrics.facts.table import Amount, unit_of
from ...metrics.statements.members import lines_by_member
from ...metrics.statements.tree import Amounts, Line, Members, PrintedReport, Statement, StatementKind, is_column
from .filing import Fact, FilingSection, PresentedLine, XbrlFiling
from .items import member_labels
from .statements import belongs, first_statement

Span = tuple[date | None, date]

# "Receivables, net of an allowance of 25" tags two amounts, and an instance does not show which is the line's.
_OFTEN_IN_A_LABEL = re.compile(r":(?!.*(Net|After)).*(Allowance|AccumulatedAmortization|AccumulatedDepreciation)")
_WHERE_HELD = ("StatementOfFinancialPositionExtensibleList", "StatementOfFinancialPositionExtensibleEnumeration")


def printed_report(filing: XbrlFiling, accession: str) -> PrintedReport:
    found = (printed_statement(filing, kind) for kind in ("income", "balance", "cashflow"))
    return PrintedReport(accession, [statement for statement in found if statement], dict(_held_in(filing)))


def printed_statement(filing: XbrlFiling, kind: StatementKind) -> Statement | None:
    section = first_statement(filing.guessed_sections or filing.sections, kind)
    spans = _spans(filing, section, kind) if section else []
    if section is None or not spans:
        return None
    lines = [line for presented in section.lines for line in _lines(filing, section, presented, spans)]
    columns = [(start.toordinal() if start else 0, end.toordinal()) for start, end in spans]
    title = section.title.removeprefix("Statement - ")
    return Statement(kind, columns, _without_repeats(lines), title, section.sums, guessed=bool(filing.guessed_sections))


def _spans(filing: XbrlFiling, section: FilingSection, kind: StatementKind) -> list[Span]:
    """The periods that the statement prints, the latest and longest first."""
    filled = Counter[Span]()
    for line in section.lines:
        facts = (fact for fact in filing.facts.get(line.concept, ()) if _is_on(fact, line, section))
        filled.update({(fact.start, fact.end) for fact in facts if (fact.start is None) == (kind == "balance")})
    most = max(filled.values(), default=0)
    spans = (span for span, count in filled.items() if is_column(count, most))
    return sorted(spans, key=lambda span: (date.max - span[1], span[0] or date.min))


def _is_on(fact: Fact, line: PresentedLine, section: FilingSection) -> bool:
    return fact.value is not None and (fact.dimensions == line.dimensions or belongs(fact, section))


def _lines(filing: XbrlFiling, section: FilingSection, line: PresentedLine, spans: list[Span]) -> list[Line]:
    if line.heading:
        return [Line(line.label, depth=line.depth)]
    columns = [[fact for fact in _facts(filing, line, *span) if _is_on(fact, line, section)] for span in spans]
    facts = [fact for column in columns for fact in column]
    if not facts:
        return []
    amounts: dict[Members, Amounts] = {
        members: tuple(next((_amount(f.value) for f in column if f.dimensions == members), None) for column in columns)
        for members in dict.fromkeys(fact.dimensions for fact in facts)
    }
    is_balance_among_flows = facts[0].start is None and spans[0][0] is not None
    unit = unit_of(facts[0].unit or "")[0]
    printed = Line(line.label, (), line.concept, line.dimensions, unit, line.negated, is_balance_among_flows)
    printed.depth, printed.ruled, printed.measure = line.depth, line.total, facts[0].unit or ""
    if not section.members:  # a printed table gives each member a row of its own
        printed.values = amounts[line.dimensions]
        printed.optional = bool(filing.guessed_sections) and _may_be_in_a_label(line, section)
        return [printed]
    return lines_by_member(printed, amounts, lambda members: member_labels(filing, members))


def _may_be_in_a_label(line: PresentedLine, section: FilingSection) -> bool:
    """Like an allowance, a member's share of a line is often given in its label: "Debt, of which 20 is the trust's"."""
    wholes = (other.concept for other in section.lines if not other.dimensions)
    return bool(_OFTEN_IN_A_LABEL.search(line.concept) or (line.dimensions and line.concept in wholes))


def _facts(filing: XbrlFiling, line: PresentedLine, start: date | None, end: date) -> list[Fact]:
    if not line.opening:
        return filing.numbers(line.concept, start, end)
    return filing.numbers(line.concept, None, start - timedelta(1)) if start and start > date.min else []


def _amount(value: Decimal | None) -> Amount | None:
    if value is None:
        return None
    return int(value) if value == value.to_integral_value() else float(value)


def _without_repeats(lines: list[Line]) -> list[Line]:
    """A section that several entities share repeats its lines."""
    first: dict[object, Line] = {}
    for line in lines:
        first.setdefault((line.label, line.concept, line.members, line.values) if line.values else id(line), line)
    return list(first.values())


def _held_in(filing: XbrlFiling) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Filers must say which line holds an amount, such as finance leases, that has no line of its own."""
    for concept, facts in filing.facts.items():
        suffix = next((suffix for suffix in _WHERE_HELD if concept.endswith(suffix)), None)
        holders = [name.rpartition("#")[2] for fact in facts for name in (fact.text or "").split()] if suffix else []
        if suffix and holders:
            yield concept.removesuffix(suffix), tuple(dict.fromkeys(name.rpartition(":")[2] for name in holders))

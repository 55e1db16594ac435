"""Finds printed lines and facts by their words, each with the formula that reads it."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine.compiler.catalogue import Catalogue
from ..engine.core.company import Company
from ..engine.core.errors import RequestError
from ..engine.core.periods import NoPeriod, Period, PeriodSpec, parse_as_of, parse_period
from ..engine.core.remarks import Remark, Wording, sentences
from ..engine.core.tabular import data_frame, html_table
from ..engine.core.units import Unit
from ..engine.core.values import plain
from ..engine.evaluation.exact import evaluate
from ..engine.evaluation.result import Result
from ..engine.language.definitions import Metric
from ..engine.text.words import key_words
from ..metrics.history.printed.listing import ListedFact
from ..metrics.ledger import StatementLedger
from ..sources.xbrl.names import readable
from .workspace import Workspace

if TYPE_CHECKING:
    import pandas

LIMIT = 15
_OTHERS_MATCH = "Others match too; add a word, or raise the limit"
_SHORTEST_PREFIX = 4  # "deprec" finds depreciation, but "tax" does not find taxonomy
_WORDS_OF_A_RATIO = key_words("ratio percent percentage rate")


class FindRemark(Wording):
    NOTHING_MATCHES = 'no line or fact of {company} for {period} matches "{text}"'
    NOTHING_TO_SEARCH = "the source {source} has no printed lines or facts of {company} for {period}"
    ONLY_SOME_WORDS_MATCH = "Nothing has all the words, so these have most of them"


class FoundFact(Struct, frozen=True):
    """The amount is the result of computing `formula`, so the two cannot disagree."""

    label: str
    section: str  # its statement or note
    members: str  # the part of the company that it is for; empty for the whole
    concept: str
    formula: str
    result: Result

    @property
    def value(self) -> Decimal:
        return self.result.inputs[0].value

    @property
    def unit(self) -> Unit:
        return self.result.unit

    @property
    def start(self) -> date | None:
        return self.result.inputs[0].start

    @property
    def end(self) -> date:
        return self.result.inputs[0].end

    @property
    def timing(self) -> Literal["flow", "balance"]:
        return "flow" if self.start else "balance"

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.members})" if self.members else self.label

    @property
    def place(self) -> str:
        dates = f"{self.start} to {self.end}" if self.start else f"at {self.end}"
        derivation = self.result.inputs[0].derivation
        return f"{self.section}; {self.timing}, {dates}" + (f"; {derivation}" if derivation else "")

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "section": self.section,
            "members": self.members or None,
            "concept": self.concept or None,
            "start": self.start and self.start.isoformat(),
            "end": self.end.isoformat(),
            "value": plain(self.value),
            "unit": self.unit.value,
            "currency": self.result.currency,
            "display": self.result.display,
            "timing": self.timing,
            "basis": self.result.inputs[0].basis.value,
            "formula": self.formula,
        }


class FoundFacts(list[FoundFact]):
    """The best match first. If there is none, `reason` says why."""

    def __init__(self, company: Company, period: Period | NoPeriod, source: str) -> None:
        self.company, self.period, self.source = company, period, source
        self.more = False  # whether others match besides these
        self.remarks: list[Remark] = []
        self.absence: Remark | None = None

    @property
    def reason(self) -> str | None:
        return str(self.absence) if self.absence else None

    @property
    def notes(self) -> list[str]:
        return sentences(self.remarks)

    @property
    def heading(self) -> str:
        return f"{self.company}, {self.period.label}"

    def to_dict(self) -> dict[str, Any]:
        company, period = self.company, self.period
        dates = {"start": period.start and period.start.isoformat(), "end": period.end and period.end.isoformat()}
        return {
            "company": {"name": company.name, "ticker": company.ticker, "cik": company.cik},
            "period": {"label": period.label, **dates},
            "source": self.source,
            "reason": self.reason,
            "matches": [fact.to_dict() for fact in self],
            "more": self.more,
            "notes": self.notes,
        }

    def __str__(self) -> str:
        facts = (f"{fact.heading}: {fact.result.display}\n  {fact.place}\n  {fact.formula}" for fact in self)
        ending = [_OTHERS_MATCH] if self.more else []
        return "\n".join([self.heading, *facts, *filter(None, [self.reason]), *ending, *self.notes])

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each match."""
        rows = (
            (f.label, f.value, f.unit.value, f.result.currency, f.section, f.members, f.start, f.end, f.formula)
            for f in self
        )
        columns = ("label", "value", "unit", "currency", "section", "members", "start", "end", "formula")
        return data_frame(columns, rows, numbers=["value"])

    def _repr_html_(self) -> str:
        rows = ((fact.heading, fact.place, fact.formula, fact.result.display) for fact in self)
        said = [self.reason, _OTHERS_MATCH if self.more else None, *self.notes]
        below = [("Note", text) for text in said if text]
        return html_table(self.heading, [("Line", "Where", "Formula", "Value")], rows, below, left=3)


class _Rank(NamedTuple):
    """The least is the best."""

    lacking: int  # words of the request that it has nowhere
    not_in_label: int  # those that only its concept, heading or note has
    is_inexact: bool
    is_not_printed: bool
    surplus: int  # words of its label, and members, that were not asked for


def find(
    workspace: Workspace,
    text: str,
    company: str,
    period: str | int | None = "latest",
    *,
    as_of: date | str | None = None,
    source: str | None = None,
    limit: int = LIMIT,
) -> FoundFacts:
    wanted, asked, catalogue = key_words(text), parse_period(period), workspace.library.catalogue
    if not wanted:
        raise RequestError('there is no word to look for; give a part of a label, such as "lease"')
    if limit < 1:
        raise RequestError(f"the limit is {limit}; give 1 or more")
    ledger = workspace.source(source).open(str(company), [asked], parse_as_of(as_of))
    found = FoundFacts(ledger.company, ledger.period(asked), ledger.source)
    if isinstance(found.period, NoPeriod):
        found.absence = found.period.why
        return found
    listing = ledger.listing(found.period)
    named = catalogue.find(text.strip())
    concepts = {text.strip().casefold(), *map(str.casefold, named.concepts if isinstance(named, Metric) else ())}
    ranked = sorted(((_rank(wanted, concepts, entry), entry) for entry in listing.entries), key=lambda pair: pair[0])
    for lacking, tier in groupby(ranked, key=lambda pair: pair[0].lacking):
        if found or 2 * lacking >= len(wanted):
            break
        found += islice(_computed([entry for _, entry in tier], catalogue, ledger, asked), limit + 1)
        found.remarks += [FindRemark.ONLY_SOME_WORDS_MATCH()] if found and lacking else []
    found.more, found[limit:] = len(found) > limit, []
    found.remarks += filter(None, [listing.note, ledger.history.notice])
    if not found:
        kind = FindRemark.NOTHING_MATCHES if ranked else FindRemark.NOTHING_TO_SEARCH
        found.absence = kind(
            text=text[:60], company=ledger.company.name, period=found.period.label, source=found.source
        )
    return found


def _rank(wanted: frozenset[str], concepts: set[str], entry: ListedFact) -> _Rank:
    """`concepts` are those that the request names, by themselves or as a metric."""
    is_not_printed, parts = entry.leaf.tool != "line", len(entry.members)
    if concepts & {entry.concept.casefold(), entry.concept.rpartition(":")[2].casefold()}:
        return _Rank(0, 0, parts > 0, is_not_printed, parts)
    labels = [
        key_words(entry.label or readable(entry.concept)),
        *([key_words(entry.row_label)] if entry.row_label else []),
    ]
    qualifiers = key_words(entry.member_label) | (_WORDS_OF_A_RATIO if entry.leaf.unit is Unit.RATIO else set())
    around = key_words(f"{readable(entry.concept)} {entry.heading} {entry.section if is_not_printed else ''}")
    lacking = _lacking(wanted, around.union(qualifiers, *labels))
    not_in_label, surplus = min((len(wanted - label - qualifiers), len(label - wanted)) for label in labels)
    surplus += parts - bool(wanted & key_words(entry.member_label))
    return _Rank(lacking, not_in_label, surplus > 0, is_not_printed, surplus)


def _lacking(wanted: frozenset[str], words: frozenset[str]) -> int:
    absent = wanted - words
    return sum(len(word) < _SHORTEST_PREFIX or not any(each.startswith(word) for each in words) for word in absent)


def _computed(
    entries: Sequence[ListedFact], catalogue: Catalogue, ledger: StatementLedger, asked: PeriodSpec
) -> Iterator[FoundFact]:
    """Those that have an amount for the period. A figure that two statements print is given once."""
    seen: set[str] = set()
    for entry in entries:
        leaf = entry.leaf
        # A concept that a metric holds defaults to that metric's unit.
        formula = leaf.formula if catalogue.plan(leaf.formula).unit is leaf.unit else leaf.with_unit
        if formula in seen:
            continue
        seen.add(formula)
        result = evaluate(catalogue.plan(formula), {None: ledger}, asked)
        if result.value is None:
            continue
        if leaf.unit is Unit.RATIO and abs(result.value) <= 1:
            formula = replace(leaf, unit=Unit.PERCENT).with_unit
            result = evaluate(catalogue.plan(formula), {None: ledger}, asked)
        label = entry.label or readable(entry.concept)
        yield FoundFact(label, entry.section, entry.member_label, entry.concept, formula, result)

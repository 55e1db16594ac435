"""From the files of one filing to an `XbrlFiling`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from math import inf

from ....engine.core.errors import LimitError, SourceError
from ....metrics.facts.table import ANNUAL_FORMS
from ..filing import Fact, XbrlFiling, iso_date
from .fact_order import sections_by_order
from .facts import Contexts, inline_facts, instance_facts
from .linkbases import Taxonomy
from .markup import HEAD_BYTES, DocumentKind, Element, kind_of, parse
from .printed_tables import printed_member_labels, printed_sections
from .year_names import names_years_by_start

MAX_FILES = 5_000
MAX_BYTES = 300_000_000

_ACCESSION = r"\d{10}-\d\d-\d{6}"
_STATED_ACCESSION = re.compile(rf"accession[ _]?(?:no|number)\W{{0,10}}(?:/strong>\s*)?({_ACCESSION})", re.IGNORECASE)
_STATED_DATE = re.compile(r"filing[ _]date\D{0,60}(\d{4}-\d\d-\d\d)", re.IGNORECASE)


def read_filing(files: Mapping[str, bytes]) -> XbrlFiling:
    """Read the files of one filing, given by name. Files are recognised by content, and others are ignored."""
    documents, other_files = _parse_all(files)
    reports = documents["instance"] or documents["inline"]
    if not reports:
        raise SourceError("no XBRL instance or inline document among the files; add the filing's main document")
    problems: list[str] = []
    contexts = Contexts(reports)
    taxonomy = Taxonomy(documents["taxonomy"])
    labels, sections = taxonomy.labels(), taxonomy.sections()
    needs_tables = not any(section.lines for section in sections)
    if documents["instance"]:
        facts = list(instance_facts(reports, contexts, problems))
        pages = documents["inline"] if needs_tables else []
        printed = dict(inline_facts(pages, Contexts(pages), []))
    else:
        printed = dict(inline_facts(reports, contexts, problems))
        facts = list(printed.values())
    if not facts:
        example = f" ({problems[0]})" if problems else ""
        raise SourceError(f"the filing holds no readable facts{example}")
    if needs_tables:
        sections += printed_sections(printed)
        labels = printed_member_labels(sections) | labels
    _require_one_filing(facts)
    by_concept = _without_duplicates(facts, problems)

    def cover(name: str) -> str | None:
        stated = [fact for fact in facts if fact.concept == f"dei:{name}" and fact.text]
        return min(stated, key=lambda fact: len(fact.dimensions)).text if stated else None

    accession, filed = _receipt(files, other_files)
    form, end = cover("DocumentType"), iso_date((cover("DocumentPeriodEndDate") or "")[:10])
    currencies = Counter(fact.currency for fact in facts if fact.currency in contexts.currencies)
    annual = (form or "").removesuffix("/A") in ANNUAL_FORMS
    return XbrlFiling(
        cik=_integer(cover("EntityCentralIndexKey")) or _integer(contexts.identifier),
        name=cover("EntityRegistrantName"),
        # Older covers list the ticker of each class in one fact: "GOOG, GOOGL".
        ticker=re.split("[,;]", ticker)[0].strip().upper() if (ticker := cover("TradingSymbol")) else None,
        form=form,
        period_end=end,
        fiscal_year=_integer(cover("DocumentFiscalYearFocus")),
        fiscal_period=cover("DocumentFiscalPeriodFocus"),
        names_years_by_start=names_years_by_start(documents["inline"] or reports, end, annual=annual) if end else None,
        accession=accession,
        filed=filed,
        currencies=tuple(code for code, _ in currencies.most_common()),
        facts=by_concept,
        labels=labels,
        sections=tuple(sections),
        problems=tuple(dict.fromkeys(problems)),
        guessed_sections=sections_by_order(facts, end) if end and not any(s.lines for s in sections) else (),
    )


def _parse_all(files: Mapping[str, bytes]) -> tuple[dict[DocumentKind, list[Element]], list[bytes]]:
    if len(files) > MAX_FILES:
        raise LimitError(f"a filing may have {MAX_FILES:,} files, not {len(files):,}; pass one filing at a time")
    kinds: dict[str, DocumentKind | None] = {name: kind_of(files[name]) for name in sorted(files)}
    if sum(len(files[name]) for name, kind in kinds.items() if kind) > MAX_BYTES:
        raise LimitError(f"a filing's XBRL may take {MAX_BYTES // 10**6} MB; pass one filing at a time")
    documents: dict[DocumentKind, list[Element]] = defaultdict(list)
    for name, kind in kinds.items():
        if kind:
            documents[kind].append(parse(name, files[name]))
    if len(documents["instance"]) > 1:
        raise SourceError("the files hold more than one XBRL instance; keep each filing in a folder of its own")
    return documents, [files[name] for name, kind in kinds.items() if not kind]


def _require_one_filing(facts: list[Fact]) -> None:
    """Inline documents of different filings reuse context ids, so mixing them would misdate facts."""
    for concept in ("dei:DocumentPeriodEndDate", "dei:EntityCentralIndexKey"):
        if len({fact.text for fact in facts if fact.concept == concept and not fact.dimensions}) > 1:
            raise SourceError("the files belong to more than one filing; keep each filing in a folder of its own")


def _without_duplicates(facts: Iterable[Fact], problems: list[str]) -> dict[str, tuple[Fact, ...]]:
    """Keeps the most precise copy of a fact, unless equally precise copies disagree."""
    repeats: dict[object, list[Fact]] = defaultdict(list)
    for fact in facts:
        repeats[fact.concept, fact.start, fact.end, fact.dimensions, fact.unit].append(fact)
    by_concept: dict[str, list[Fact]] = defaultdict(list)
    for group in repeats.values():
        best = max(group, key=_precision)
        rivals = {f.value for f in group if f.value is not None and _precision(f) == _precision(best)}
        if len(rivals) > 1:
            problems.append(f"{best.concept} at {best.end} was left out: it is tagged with different values")
        else:
            by_concept[best.concept].append(best)
    return {concept: tuple(facts) for concept, facts in by_concept.items()}


def _precision(fact: Fact) -> float:
    if fact.value is None and fact.text is None:
        return -inf
    return inf if fact.decimals is None else fact.decimals


def _receipt(names: Iterable[str], other_files: list[bytes]) -> tuple[str | None, date | None]:
    """XBRL states neither the accession number nor the filing date; EDGAR's index page and file names may."""
    for content in other_files:
        head = content[:HEAD_BYTES].decode("latin-1")
        if (accession := _STATED_ACCESSION.search(head)) and (filed := _STATED_DATE.search(head)):
            return accession[1], iso_date(filed[1])
    named = {found for name in names for found in re.findall(_ACCESSION, name)}
    return named.pop() if len(named) == 1 else None, None


def _integer(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,10}", text) else None

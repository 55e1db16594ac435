"""The company whose history another continues, as after a move under a new holding company.

A shared name or ticker only makes a candidate. The proof is that the successor's first report gives the candidate's
figures as its own comparatives.
"""

from collections.abc import Sequence
from datetime import date
from typing import TypeAlias

import msgspec
from msgspec import Raw, Struct

from ..store.shelf import code_version
from ..store.store import Store
from .index import Profile
from .json_shapes import FACTS, SUBMISSIONS, decode, read_submissions
from .names import family

_READ_BY = "sources/companies"
_LEAST_REPEATED = 10  # amounts, so that agreement is no accident
_SHARE_REPEATED = 0.8  # of the amounts that both give; a first report may reclassify some
_SUCCESSION_FORMS = ("8-K12B", "8-K12G3")  # a successor's notice that it takes over a registration
_NOTICE_DAYS = 200  # how far that notice may be from the successor's first report


class Predecessor(Struct, frozen=True):
    cik: int
    name: str
    until: date  # the day of the successor's first report, from which the predecessor's own no longer count


class Comparative(Struct, frozen=True):
    """Total assets on an earlier day, as a first report gives them, and the SEC's name for all filers' on that day."""

    frame: str
    amount: int | float


class _Fact(Struct, gc=False):
    end: date
    filed: date
    val: int | float | None = None
    start: date | None = None
    frame: str | None = None


class _Filed(Struct, gc=False):
    filed: date


class _Concept(Struct):
    units: dict[str, list[Raw]] = {}


class _Document(Struct):
    facts: dict[str, dict[str, _Concept]] = {}


class _FrameRow(Struct, gc=False):
    cik: int
    val: int | float


class _Frame(Struct):
    data: list[_FrameRow]


_Facts: TypeAlias = list[tuple[tuple[str, str], _Fact]]  # each with its concept and unit
_ASSETS = ("us-gaap:Assets", "USD")


def predecessor_of(store: Store, successor: Profile, kin: Sequence[Profile]) -> Predecessor | None:
    """Which of its `kin` the company continues. One that is still listed under a ticker of its own is none."""
    retired = [other for other in kin if not other.tickers or _share_a_ticker(successor, other)]
    if not retired:
        return None
    if not successor.has_facts:
        # With no report to go by, both the ticker and the name must have passed to it from an older filer.
        alike = (other for other in retired if _share_a_ticker(successor, other) and _share_a_name(successor, other))
        older = [other for other in alike if other.cik < successor.cik]
        return Predecessor(older[0].cik, older[0].name, date.max) if len(older) == 1 else None
    stamps = [(each.cik, each.name, store.stamp(FACTS, str(each.cik))) for each in (successor, *retired)]
    packed = store.cached(
        f"sec/predecessors/{successor.cik}",
        f"{stamps} {code_version(_READ_BY)}",
        lambda: msgspec.msgpack.encode(_repeated_by(store, successor, retired)),
    )
    return msgspec.msgpack.decode(packed, type=Predecessor | None)


def facts_before(store: Store, predecessor: Predecessor) -> bytes:
    """Its company facts up to the succession. It may go on filing as a subsidiary, which is another business."""
    document = _document(store, predecessor.cik)
    filed = msgspec.json.Decoder(_Filed).decode
    for concept in (concept for concepts in document.facts.values() for concept in concepts.values()):
        for unit, facts in concept.units.items():
            concept.units[unit] = [fact for fact in facts if filed(fact).filed < predecessor.until]
    return msgspec.json.encode(document)


def first_comparative(store: Store, cik: int) -> Comparative | None:
    """For a company that told the SEC of a succession at about the time of its first report, what to look for."""
    stamp = f"{store.stamp(SUBMISSIONS, str(cik))} {store.stamp(FACTS, str(cik))} {code_version(_READ_BY)}"
    packed = store.cached(f"sec/comparatives/{cik}", stamp, lambda: msgspec.msgpack.encode(_comparative(store, cik)))
    return msgspec.msgpack.decode(packed, type=Comparative | None)


def _comparative(store: Store, cik: int) -> Comparative | None:
    submissions = store.get(SUBMISSIONS, str(cik))
    recent = read_submissions(submissions).filings.recent if submissions else None
    forms = zip(recent.form, recent.filing_date, strict=False) if recent else ()
    notices = [date.fromisoformat(day) for form, day in forms if form in _SUCCESSION_FORMS]
    facts = _facts(store, cik) if notices else []
    first = min((fact.filed for _, fact in facts), default=date.min)
    if not any(abs((first - notice).days) <= _NOTICE_DAYS for notice in notices):
        return None
    assets = [fact for name, fact in facts if name == _ASSETS]
    earliest = min((fact for fact in assets if fact.filed == first), key=lambda fact: fact.end, default=None)
    # The SEC marks only the last filing of a figure with its frame.
    frame = earliest and next((fact.frame for fact in assets if fact.end == earliest.end and fact.frame), None)
    return Comparative(frame, earliest.val) if frame and earliest and earliest.val else None


def filers_with(frame: bytes, amount: float) -> list[int]:
    return [row.cik for row in decode(frame, _Frame, "a frame of facts").data if row.val == amount]


def _repeated_by(store: Store, successor: Profile, candidates: Sequence[Profile]) -> Predecessor | None:
    own = _facts(store, successor.cik)
    until = min((fact.filed for _, fact in own), default=date.min)
    first = {(name, fact.start, fact.end): fact.val for name, fact in own if fact.filed == until and fact.val}
    best, most = None, _LEAST_REPEATED - 1
    for candidate in candidates:
        oldest_first = sorted(_facts(store, candidate.cik), key=lambda pair: pair[1].filed)
        earlier = {(name, fact.start, fact.end): fact.val for name, fact in oldest_first if fact.filed < until}
        shared = first.keys() & earlier.keys()
        repeated = sum(first[key] == earlier[key] for key in shared)
        if repeated > most and repeated >= _SHARE_REPEATED * len(shared):
            best, most = Predecessor(candidate.cik, candidate.name, until), repeated
    return best


def _share_a_ticker(one: Profile, other: Profile) -> bool:
    return not set(one.tickers).isdisjoint(other.tickers + other.former_tickers)


def _share_a_name(one: Profile, other: Profile) -> bool:
    return not set(map(family, one.names)).isdisjoint(map(family, other.names))


def _document(store: Store, cik: int) -> _Document:
    return decode(store.get(FACTS, str(cik)) or b"{}", _Document, "company facts")


def _facts(store: Store, cik: int) -> _Facts:
    return [
        ((f"{taxonomy}:{name}", unit), decode(fact, _Fact, "company facts"))
        for taxonomy, concepts in _document(store, cik).facts.items()
        for name, concept in concepts.items()
        for unit, facts in concept.units.items()
        for fact in facts
    ]

"""The peers of one request. However many results need a peer's value, it is worked out once."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from ...engine.compiler.aggregate import aggregates_in
from ...engine.compiler.steps import Plan
from ...engine.core.actions import Action
from ...engine.core.budget import check, expect
from ...engine.core.company import Company, Industry
from ...engine.core.errors import LimitError, RatiobookError, RequestError
from ...engine.core.ledger import Ledger, Overlay
from ...engine.core.peers import CLASSIFICATIONS, Peer, PeerRemark, PeerSample, sic_group
from ...engine.core.periods import LATEST, AsOf, NoPeriod, Period, PeriodSpec, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import missing
from ...engine.evaluation.exact import Ledgers, evaluate
from ...engine.evaluation.result import Result
from ...engine.evaluation.trace import Trace
from ...metrics.calendar_years import CalendarYear
from ...metrics.overlay import statements_of
from ...sources.edgar.edgar import Edgar
from ...sources.registry import StatementSource
from ..catalogue.library import Library
from ..given_prices import GivenPrices
from .groups import listed_companies, overlapping, stored_filers

MAX_PEERS = 1000  # each is held in memory with its history
_OWN_FIGURES = ((None, None),)


class LedgerOpener(Protocol):
    """What a survey needs of a workspace, which itself starts surveys."""

    edgar: Edgar

    @property
    def library(self) -> Library: ...

    def stored_only(self) -> "LedgerOpener": ...

    def company(self, text: str, source: str | None = None) -> Company: ...

    def source(self, name: str | None = None) -> StatementSource: ...

    def statements(
        self,
        plans: Sequence[Plan],
        companies: Sequence[str],
        periods: Sequence[PeriodSpec],
        as_of: AsOf,
        source: str | None = None,
    ) -> Iterator[Ledgers]: ...

    def priced(
        self,
        ledgers: Ledgers,
        plans: Sequence[Plan],
        periods: Sequence[PeriodSpec],
        as_of: AsOf,
        given: GivenPrices | None = None,
        on: date | None = None,
        *,
        tolerant: bool = False,
    ) -> Ledgers: ...


class _Candidate:
    """One company of a group. `text` finds it in `source`."""

    def __init__(self, opener: LedgerOpener, text: str, company: Company, source: str | None, as_of: AsOf) -> None:
        self.opener, self.text, self.company, self.source = opener, text, company, source
        self.as_of: AsOf = as_of
        self.periods = cache(self._periods)

    @cached_property
    def ledger(self) -> Ledger:
        """With all that was filed by `as_of`, for the calendar and the industry."""
        return self.opener.source(self.source).open(self.text, [LATEST], self.as_of or "latest")

    def _periods(self, span: Span) -> list[Period]:
        """Spreadsheets have no filing dates, so a period counts as known from its last day."""
        periods = statements_of(self.ledger).calendar.periods(span)
        return [period for period in periods if not isinstance(self.as_of, date) or period.end <= self.as_of]

    def beside(self, period: Period) -> PeriodSpec | None:
        if isinstance(period, CalendarYear):
            known = any(each.end >= period.end for span in Span for each in self.periods(span)[-1:])
            return PeriodSpec(year=period.year, calendarized=True) if known else None
        found = overlapping(self.periods(period.span), period)
        return found and PeriodSpec(found.span, found.year, found.number)


class _Roll(NamedTuple):
    candidates: tuple[_Candidate, ...]
    notes: tuple[Remark, ...] = ()
    named: bool = False  # by the user, so that a company which cannot be read is an error


class PeerSurvey:
    """Every peer is read as the request would read it alone: by `as_of` or, without one, by its own report.

    `vantages` holds dates for particular peers, by which a saved result is made again.
    """

    def __init__(
        self,
        opener: LedgerOpener,
        plans: Sequence[Plan],
        as_of: AsOf,
        source: str | None = None,
        given: GivenPrices | None = None,
        on: date | None = None,
        vantages: Callable[[Company], date | None] = lambda company: None,
    ) -> None:
        self._opener, self._source, self._on, self._vantages = opener, source, on, vantages
        self._as_of: AsOf = as_of
        self._given = dict(given or {})
        steps = aggregates_in(plans)
        # Those that read nothing but the peer's own periods share its ledger. Any other would move its vantage.
        self._plain = [step.subject for step in steps if step.subject.anchors == _OWN_FIGURES]
        self._numbers: dict[Hashable, int] = {}
        self._evaluated: dict[Hashable, Result] = {}
        self._ledgers: dict[Hashable, Ledgers] = {}
        self._peers: dict[Hashable, Peer] = {}
        self._samples: dict[Hashable, PeerSample] = {}
        self._number, self._matched = cache(self._number_of), cache(self._match)
        self._candidate, self._class = cache(self._new_candidate), cache(self._classified)
        # Lists are looked up at once, so that a mistyped peer is an error and not a cell without a value.
        groups = dict.fromkeys(step.group for step in steps if step.group not in CLASSIFICATIONS)
        self._lists = {group: self._listed(group) for group in groups}

    def around(self, ledgers: Ledgers, periods: Sequence[PeriodSpec]) -> Ledgers:
        """The ledgers, each with its peers."""
        if None in self._given:  # the price of the company asked, which its peers must not take for theirs
            self._given[ledgers[None].company] = self._given.pop(None)
        return {name: _LedgerWithPeers(ledger, self, periods) for name, ledger in ledgers.items()}

    def companies(self, plans: Sequence[Plan], ledgers: Ledgers) -> set[Company]:
        rolls = (self.roll(step.group, ledgers[step.where.company]) for step in aggregates_in(plans))
        return {each.company for roll in rolls if isinstance(roll, _Roll) for each in roll.candidates}

    def result(self, plan: Plan, ledgers: Ledgers, period: PeriodSpec) -> Result:
        """A table's own cells come through here too, since its companies are usually each other's peers."""
        if plan.anchors != _OWN_FIGURES or plan.has_peers:
            return evaluate(plan, ledgers, period)
        own = ledgers[None]
        key = self._number(plan), own.company, own.source, own.vantage, own.period(period)
        if (known := self._evaluated.get(key)) is None:
            known = self._evaluated[key] = evaluate(plan, ledgers, period)
        if known.trace.plan is plan and known.asked == period:
            return known
        return known.renamed(Trace(plan, known.trace.values, known.trace.spots), period)

    def _number_of(self, plan: Plan) -> int:
        """Plans with the same steps get the same number."""
        return self._numbers.setdefault(plan.steps, len(self._numbers))

    def roll(self, group: str, own: Ledger) -> _Roll | Remark:
        if group in self._lists:
            return self._lists[group]
        if group == "industry":
            return self._class(group, own.industry)
        code = sic_group(group, self._opener.edgar.profile(own.company.cik).sic) if own.company.cik else None
        return self._class(group, code) if code else PeerRemark.NO_SIC_CODE(company=own.company.name)

    def _new_candidate(self, opener: LedgerOpener, text: str, company: Company, source: str | None) -> _Candidate:
        return _Candidate(opener, text, company, source, self._vantages(company) or self._as_of)

    def _listed(self, group: str) -> _Roll:
        opener, groups = self._opener, self._opener.library.entries.peer_groups
        found = listed_companies(group, groups, lambda text: opener.company(text, self._source))
        if not 0 < len(found) <= MAX_PEERS:
            raise RequestError(f"peers names {len(found):,} companies", f"name from 1 to {MAX_PEERS:,}")
        return _Roll(tuple(self._candidate(opener, *each, self._source) for each in found.items()), named=True)

    @cached_property
    def _stored(self) -> LedgerOpener:
        return self._opener.stored_only()

    def _classified(self, group: str, kind: str) -> _Roll:
        """The stored filers of one industry or SIC code, as in a screen. Nothing is fetched for them."""
        filers, found, notes = stored_filers(self._stored.edgar), list[_Candidate](), ()
        for filer in filers:
            check()
            if group != "industry" and sic_group(group, filer.sic) != kind:
                continue
            candidate = self._new_candidate(self._stored, filer.company.key, filer.company, "sec")
            if group != "industry" or _industry_of(candidate) == kind:
                found.append(candidate)
            if len(found) > MAX_PEERS:
                remedy = "use a narrower group, or the peers option of a screen"
                raise LimitError(f'peers="{group}" takes in more than {MAX_PEERS:,} companies', remedy)
        if group != "industry" and (count := sum(filer.sic is None for filer in filers)):
            notes = (PeerRemark.PEERS_WITHOUT_SIC(count=count, remedy=Action.SYNC(what="them")),)
        return _Roll(tuple(found), notes)

    def sample(self, roll: _Roll, subject: Plan, period: Period, asked: tuple[Period, ...]) -> PeerSample:
        """`asked` are all the periods of the request, of which the last sets each peer's vantage."""
        key = id(roll), self._number(subject), period, asked
        if key not in self._samples:
            narrow = f"use a smaller group than {len(roll.candidates):,} peers, fewer periods or a shorter formula"
            expect(narrow, steps=len(roll.candidates) * len(subject.steps) * len(asked))
            matches = self._matched(roll, period, asked)
            peers = [each if isinstance(each, Peer) else self._peer(roll, subject, *each) for each in matches]
            last = max((peer.as_of for peer in peers if peer.as_of), default=None) if self._as_of is None else None
            notes = [PeerRemark.PEERS_AS_REPORTED(day=last)] if last else []
            self._samples[key] = PeerSample(peers, [*notes, *roll.notes])
        return self._samples[key]

    def _match(
        self, roll: _Roll, period: Period, asked: tuple[Period, ...]
    ) -> list[Peer | tuple[_Candidate, PeriodSpec, tuple[PeriodSpec, ...]]]:
        """Each candidate with its counterparts of these periods or, if it has none, as a peer that is left out."""
        matches = []
        for candidate in roll.candidates:
            check()
            try:
                beside = {each: candidate.beside(each) for each in asked}
            except RatiobookError as error:
                matches.append(_unreadable(roll, candidate, error))
                continue
            if spec := beside[period]:
                matches.append((candidate, spec, tuple(filter(None, beside.values()))))
            else:
                by = f" by {candidate.as_of}" if isinstance(candidate.as_of, date) else ""
                why = PeerRemark.PEER_LACKS_PERIOD(by=by, start=period.start, end=period.end)
                matches.append(_left_out(candidate, why))
        return matches

    def _peer(
        self, roll: _Roll, subject: Plan, candidate: _Candidate, period: PeriodSpec, asked: tuple[PeriodSpec, ...]
    ) -> Peer:
        key = candidate, self._number(subject), period, asked
        if (peer := self._peers.get(key)) is None:
            try:
                peer = _as_peer(self._read(subject, candidate, period, asked))
            except RatiobookError as error:
                peer = _unreadable(roll, candidate, error)
            self._peers[key] = peer
        return peer

    def _read(self, subject: Plan, candidate: _Candidate, period: PeriodSpec, asked: tuple[PeriodSpec, ...]) -> Result:
        opener, as_of, plain = candidate.opener, candidate.as_of, subject.anchors == _OWN_FIGURES
        if (key := (candidate, asked, None if plain else subject)) not in self._ledgers:
            plans = self._plain if plain else [subject]
            [self._ledgers[key]] = opener.statements(plans, [candidate.text], asked, as_of, candidate.source)
        ledgers = opener.priced(self._ledgers[key], [subject], [period], as_of, self._given, self._on, tolerant=True)
        return self.result(subject, ledgers, period)


class _LedgerWithPeers(Overlay):
    def __init__(self, below: Ledger, survey: PeerSurvey, periods: Sequence[PeriodSpec]) -> None:
        super().__init__(below)
        self.peers, self._survey = self, survey
        self._asked = tuple(period for asked in periods if isinstance(period := below.period(asked), Period))

    def sample(self, group: str, subject: Plan, period: Period) -> PeerSample | Remark:
        if isinstance(roll := self._survey.roll(group, self), Remark):
            return roll
        return self._survey.sample(roll, subject, period, self._asked if period in self._asked else (period,))


class _LedgerWithFiledPeers(Overlay):
    def __init__(self, below: Overlay) -> None:
        super().__init__(below)
        self._adjusted, self.peers = self.peers, self

    def sample(self, group: str, subject: Plan, period: Period) -> PeerSample | Remark:
        assert self._adjusted
        sample = self._adjusted.sample(group, subject, period)
        return sample if isinstance(sample, Remark) else sample.as_filed


def with_filed_peers(ledgers: Mapping[str | None, Ledger]) -> Ledgers:
    """The ledgers, whose peers are without their saved adjustments."""
    return {
        name: _LedgerWithFiledPeers(ledger) if isinstance(ledger, Overlay) and ledger.peers else ledger
        for name, ledger in ledgers.items()
    }


def _as_peer(result: Result) -> Peer:
    """With the period that its value is for, which a time tool may have moved from the one matched."""
    where, period = result.trace.plan.steps[-1].where, result.period
    if where.company is None and where in result.trace.spots and (where.moves or where.period):
        period = result.trace.spots[where].period
    return Peer(result.company, period, result.trace.values[-1], result.as_of, result)


def _industry_of(candidate: _Candidate) -> Industry | None:
    """None for one whose documents cannot be read, which is then of no known industry."""
    try:
        return candidate.ledger.industry
    except RatiobookError:
        return None


def _unreadable(roll: _Roll, candidate: _Candidate, error: RatiobookError) -> Peer:
    if roll.named:
        raise error
    return _left_out(candidate, PeerRemark.PEER_UNREADABLE(error=error))


def _left_out(candidate: _Candidate, why: Remark) -> Peer:
    as_of = candidate.as_of if isinstance(candidate.as_of, date) else None
    return Peer(candidate.company, NoPeriod("", why), missing(why), as_of)

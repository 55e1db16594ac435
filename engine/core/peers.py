"""Other companies' values of one figure, and which of them may be counted together."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from .company import Company
from .errors import Place
from .periods import NoPeriod, Period
from .remarks import Remark, Wording, joined, phrase
from .values import Input, Value, not_meaningful

# Groups that the store's companies fall into by themselves, as opposed to those that a user lists.
CLASSIFICATIONS = ("industry", "sic", "sic3", "sic2")
_NAMES_SHOWN = 12


class PeerRemark(Wording):
    # Reasons
    NO_PEER_HAS_VALUE = "no peer has a value of {subject}"
    NO_OTHER_PEER = "the group holds no other company"
    PEERS_NOT_AT_HAND = "{subject} needs other companies' figures, and none is at hand"
    PEER_CURRENCIES_MIXED = "{subject} is in {currencies}, and amounts in different currencies are not aggregated"
    PEER_IN_OTHER_CURRENCY = "its amount is in {found}, and not in {expected}"
    PEER_LACKS_PERIOD = "it had reported no period{by} that matches {start} to {end}"
    PEER_UNREADABLE = "{error}"
    NO_SIC_CODE = "{company} has no SIC code, so its peers are not known; list them, or name a group"
    # Notes
    PEERS_COUNTED = "the peers for {subject} are {peers}"
    PEER_LEFT_OUT = "{peers} left out of the peers for {subject}: {why}"
    PEERS_AS_REPORTED = "each peer is as its own report printed it, and the last of those was filed on {day}"
    PEERS_WITHOUT_SIC = "{count} stored companies have no SIC code, and so are nobody's peers; {remedy}"


class PeerGroup(Struct, frozen=True):
    """As saved in a recipes folder: each company as written, and where."""

    name: str
    members: dict[str, Place]


def sic_group(classification: str, sic: int | None) -> str | None:
    """The digits of a SIC code that peers share under "sic", "sic3" or "sic2"."""
    return None if sic is None else f"{sic:04}"[: int(classification[3:] or 4)]


class PeerOutcome(Protocol):
    """A peer's own result. Results are built on steps, so a step knows only this much of one."""

    trace: Any

    @property
    def inputs(self) -> list[Input]: ...

    @property
    def remarks(self) -> Any: ...

    @property
    def as_filed(self) -> Any: ...


class Peer(Struct, frozen=True):
    """It is counted if its value has a number. Otherwise the value's reasons say why it is left out."""

    company: Company
    period: Period | NoPeriod
    value: Value
    as_of: date | None = None
    outcome: PeerOutcome | None = None

    @property
    def name(self) -> str:
        return self.company.ticker or self.company.name

    def __str__(self) -> str:
        return f"{self.name} {self.period.label}" if self.period.end else self.name


class PeerSample:
    """One figure for every company of a group. It serves many results, so what follows from it is kept."""

    def __init__(self, peers: Iterable[Peer], notes: Iterable[Remark] = ()) -> None:
        self.peers, self.notes = tuple(peers), tuple(notes)

    @cached_property
    def counted(self) -> list[Peer]:
        return [peer for peer in self.peers if peer.value.number is not None]

    @cached_property
    def numbers(self) -> list[Decimal]:
        return sorted(peer.value.number for peer in self.peers if peer.value.number is not None)

    @cached_property
    def currencies(self) -> list[str]:
        return sorted({peer.value.currency for peer in self.counted if peer.value.currency})

    @cached_property
    def inputs(self) -> list[Input]:
        return [figure for peer in self.counted if peer.outcome for figure in peer.outcome.inputs]

    @cached_property
    def as_filed(self) -> "PeerSample":
        """Without saved adjustments. It is this very sample if no peer has any."""
        filed = [peer.outcome and peer.outcome.as_filed for peer in self.peers]
        if not any(filed):
            return self
        pairs = zip(self.peers, filed, strict=True)
        peers = (replace(peer, value=was.trace.values[-1], outcome=was) if was else peer for peer, was in pairs)
        return PeerSample(peers, self.notes)

    def without(self, company: Company) -> "PeerSample":
        return PeerSample((peer for peer in self.peers if peer.company.key != company.key), self.notes)

    def in_currency(self, currency: str) -> "PeerSample":
        """With amounts in any other left out."""

        def judged(peer: Peer) -> Peer:
            if peer.value.currency in (None, currency):
                return peer
            why = PeerRemark.PEER_IN_OTHER_CURRENCY(found=peer.value.currency, expected=currency)
            return Peer(peer.company, peer.period, not_meaningful(why), peer.as_of)

        return self if self.currencies in ([], [currency]) else PeerSample(map(judged, self.peers), self.notes)

    def account(self, subject: str) -> Iterator[Remark]:
        """Who is counted, and who is left out and why."""
        if self.counted:
            yield PeerRemark.PEERS_COUNTED(subject=subject, peers=_listed(map(str, self.counted)))
        left_out: dict[tuple[Remark, ...], list[str]] = {}
        for peer in self.peers:
            if peer.value.number is None:
                left_out.setdefault(peer.value.reasons, []).append(peer.name)
        for reasons, names in list(left_out.items())[:_NAMES_SHOWN]:
            who = f"{_listed(names)} {'is' if len(names) == 1 else 'are'}"
            yield PeerRemark.PEER_LEFT_OUT(peers=who, subject=subject, why=joined(reasons))
        if others := [name for names in list(left_out.values())[_NAMES_SHOWN:] for name in names]:
            yield PeerRemark.PEER_LEFT_OUT(peers=f"{len(others)} more are", subject=subject, why="a trace says why")
        yield from self.notes

    @cached_property
    def assumptions(self) -> list[Remark]:
        return [_of_peers(remark, names) for remark, names in self._said(lambda said: said.assumptions).items()]

    @cached_property
    def peers_notes(self) -> list[Remark]:
        """One that has no particulars and holds for all of them, as that on the source does, needs no names."""
        said, size = self._said(lambda said: said.notes), len(self.counted)
        return [
            each if len(names) == size and not each.data else _of_peers(each, names) for each, names in said.items()
        ]

    def _said(self, kind: Callable[[Any], list[Remark]]) -> dict[Remark, list[str]]:
        said: dict[Remark, list[str]] = {}
        for peer in self.counted:
            for remark in kind(peer.outcome.remarks) if peer.outcome else ():
                said.setdefault(remark, []).append(peer.name)
        return said


class PeerValue(Value, frozen=True):
    """A statistic, with the peers that it was taken over."""

    sample: PeerSample = PeerSample(())


class PeerReader(Protocol):
    """The peers of one company."""

    def sample(self, group: str, subject: Any, period: Period) -> PeerSample | Remark:
        """The plan `subject` for each of the group, in its period that overlaps this one most; or why there is none."""
        ...


def _of_peers(remark: Remark, names: list[str]) -> Remark:
    wording = "peer {peers}: {remark}" if len(names) == 1 else "peers {peers}: {remark}"
    return replace(phrase(wording, peers=_listed(names), remark=remark), code=remark.code)


def _listed(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _NAMES_SHOWN} more" if len(listed) > _NAMES_SHOWN else ""
    return ", ".join(listed[:_NAMES_SHOWN]) + more

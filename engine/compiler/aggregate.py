"""The step that takes a statistic over other companies."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ..core.company import Company
from ..core.peers import PeerReader, PeerRemark, PeerSample, PeerValue
from ..core.periods import NoPeriod
from ..core.remarks import Remark
from ..core.values import Input, Value, missing, not_meaningful
from ..language.aggregates import Statistic
from .steps import Located, Plan, Step, Where


class Aggregate(Step, frozen=True, kw_only=True):
    """Who the peers are may depend on the company, so they are no steps of the plan: `subject` is run for each.

    Its one operand is the company's own value. A standing needs that, and amounts of money take their currency from
    it. Any other statistic has no operand.
    """

    statistic: Statistic
    group: str  # as the formula writes it
    subject: Plan

    kind, needs_data, traced = "aggregate", True, {"group": "group"}

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        reader, period = spots[self._matched]
        if isinstance(period, NoPeriod):
            return missing(period.why)
        peers: PeerReader | None = getattr(reader, "peers", None)
        if peers is None:
            return missing(PeerRemark.PEERS_NOT_AT_HAND(subject=self.text))
        sample = peers.sample(self.group, self.subject, period)
        return missing(sample) if isinstance(sample, Remark) else self.over(sample, values, reader.company)

    def over(self, sample: PeerSample, values: Sequence[Value], company: Company) -> Value:
        own = values[self.operands[0]] if self.operands else None
        return aggregated(self.statistic, sample, self.subject.name, own, company)

    def as_filed(self, own: Value, values: Sequence[Value], spots: Located) -> Value:
        if not isinstance(own, PeerValue):
            return self.evaluate(values, spots)
        return self.over(own.sample.as_filed, values, spots[self.where].reader.company)

    @property
    def _matched(self) -> Where:
        """Peers' periods are matched before any time tool moves them, so `subject` holds the moves."""
        return replace(self.where, moves=()) if self.where.moves else self.where

    @property
    def wheres(self) -> Sequence[Where]:
        return self.where, self._matched

    @property
    def op(self) -> str:
        return self.statistic.name

    @property
    def unguarded(self) -> Sequence[int]:
        return self.operands if self.statistic.standing else ()

    @property
    def is_like_a_sum(self) -> bool:
        return False

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        return self.unguarded

    def inputs(self, own: Value) -> Sequence[Input]:
        return own.sample.inputs if isinstance(own, PeerValue) else ()

    def assumed(self, own: Value, values: Sequence[Value]) -> Sequence[Remark]:
        return (*own.assumptions, *own.sample.assumptions) if isinstance(own, PeerValue) else own.assumptions

    def noted(self, own: Value) -> Sequence[Remark]:
        return (*own.sample.account(self.subject.name), *own.sample.peers_notes) if isinstance(own, PeerValue) else ()

    def trace_fields(self, spots: Located) -> dict[str, Any]:
        reader, period = spots[self.where]
        return {"group": self.group, "company": reader.company.name, "cik": reader.company.cik, "period": period.label}


def aggregated(statistic: Statistic, sample: PeerSample, subject: str, own: Value | None, company: Company) -> Value:
    """In a standing the company counts once, with its `own` value, whether or not the group lists it."""
    if statistic.standing:
        sample = sample.without(company)
    if own and own.currency and (statistic.standing or len(sample.currencies) > 1):
        sample = sample.in_currency(own.currency)
    if statistic.standing and own and own.number is None:
        absent = own
    elif (absent := why_none(sample, subject)) is None:
        if statistic.standing and own and own.number is not None:
            return PeerValue(statistic.compute(sorted([*sample.numbers, own.number]), own.number), sample=sample)
        return PeerValue(statistic.compute(sample.numbers), next(iter(sample.currencies), None), sample=sample)
    return PeerValue(None, status=absent.status, reasons=absent.reasons, sample=sample)


def why_none(sample: PeerSample, subject: str) -> Value | None:
    """The absence, if no statistic can be taken."""
    if not sample.peers:
        return missing(PeerRemark.NO_OTHER_PEER())
    if not sample.numbers:
        return missing(PeerRemark.NO_PEER_HAS_VALUE(subject=subject))
    if len(sample.currencies) > 1:
        currencies = " and ".join(sample.currencies)
        return not_meaningful(PeerRemark.PEER_CURRENCIES_MIXED(subject=subject, currencies=currencies))
    return None


def aggregates_in(plans: Sequence[Plan]) -> list[Aggregate]:
    return [step for plan in plans if plan.has_peers for step in plan.steps if isinstance(step, Aggregate)]

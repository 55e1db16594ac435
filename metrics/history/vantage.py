"""Reported figures as they stood on one date: the newest version of each, on that day's share basis."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from ...engine.core.display import display
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, Input
from ...engine.language.definitions import Kind, Metric
from ..facts.record import Grade
from ..facts.table import Amount, Dates, close
from ..rules.rulebook import parse_sum
from .versions import History, Version

RECAST = 0.005


def decimal(amount: Amount) -> Decimal:
    # Rounding clears the binary noise from sums of per-share amounts.
    return Decimal(amount) if isinstance(amount, int) else Decimal(repr(round(amount, 9)).removesuffix(".0"))


def newest(versions: Iterable[Version], known: int, metric: Metric) -> Version | None:
    """The version in force once `known` filings are in."""
    chosen = None
    for version in versions:
        if version.filing >= known:
            break
        if chosen is None or _replaces(version, chosen, metric):
            chosen = version
    return chosen


def _replaces(version: Version, current: Version, metric: Metric) -> bool:
    if version.refusal or current.refusal:
        # A restatement that cannot be used still supersedes. A repeat with the wrong sign or scale does not.
        restates = metric.statement == "income" and metric.unit is Unit.MONEY and version.grade == Grade.WHOLE
        return not version.refusal or (restates and not close(abs(version.value), abs(current.value), RECAST))
    balance = metric.kind is Kind.BALANCE
    # A lone line in a later note does not replace the statement; a table of restated quarters does.
    if version.grade < (current.grade if balance else min(current.grade, Grade.SUMMARY)):
        return False
    # A condensed balance sheet repeats the year-end with less detail: debt without its leases, say.
    if balance and version.interim > current.interim and version.grade == current.grade:
        return version.layer.origin == current.layer.origin and not _rounds_to(current.value, version.value)
    printed = version.grade == Grade.WHOLE and metric.statement != "notes"
    return printed or not _rounds_to(current.value, version.value)


def _rounds_to(exact: Amount, repeat: Amount, most_zeros: int = 12) -> bool:
    """Whether the repeat is the same figure printed with fewer digits."""
    if exact == repeat or not isinstance(repeat, int) or not close(exact, repeat, 0.05):
        return False
    digits = str(repeat)
    zeros = min(len(digits) - len(digits.rstrip("0")), most_zeros)
    return zeros >= 3 and abs(exact - repeat) <= 10**zeros / 2


class Vantage:
    """`known` filings are in. `horizon` filings may be mentioned in notes: more than that only by default."""

    def __init__(self, history: History, known: int, horizon: int) -> None:
        self.history, self.known, self.horizon = history, known, horizon
        latest = history.latest(known)
        self.share_basis = latest.share_basis if latest else 1.0

    def factor(self, metric: Metric, version: Version) -> float:
        """What splits since the version's filing multiply it by."""
        power = metric.unit.dimension.shares
        return (self.share_basis / self.history.filings[version.filing].share_basis) ** power if power else 1.0

    def amount(self, metric: Metric, version: Version) -> float:
        return version.value * self.factor(metric, version)

    def figure(self, metric: Metric, dates: Dates, version: Version) -> Input:
        history, layer = self.history, version.layer
        filing, value = history.filings[version.filing], decimal(version.value)
        parts = self._parts(dates, version) if layer.derived else ()
        concepts = tuple(c for part in parts for c in part.concepts) if parts else history.concepts(version)
        derivation = layer.origin if layer.derived or " " in layer.origin else None
        if (factor := self.factor(metric, version)) != 1:
            ratio = _ratio(factor)
            derivation = f"{value:,f} as filed, {describe_split(ratio**metric.unit.dimension.shares)}"
            value = EXACT.divide(EXACT.multiply(value, ratio.numerator), ratio.denominator)
        return Input(
            metric.name,
            history.company.name,
            date.fromordinal(dates[0]) if dates[0] else None,
            date.fromordinal(dates[1]),
            value,
            history.source,
            "; ".join(dict.fromkeys(part.location for part in parts)) if parts else history.location(version),
            filing.currency if metric.unit.dimension.money else None,
            concepts,
            filing.accession,
            filing.form,
            filing.filed,
            derivation,
            parts,
        )

    def _terms(self, dates: Dates, version: Version) -> list[tuple[Metric, Version]]:
        """What a derived version was derived from, in its own column."""
        rules = self.history.rulebook.rules
        return [
            (rules[term.name].metric, other)
            for term in parse_sum(version.layer.origin)
            for other in self.history.versions(term.name).get(dates, ())
            if other.column == version.column
        ]

    def _parts(self, dates: Dates, version: Version) -> tuple[Input, ...]:
        return tuple(self.figure(metric, dates, other) for metric, other in self._terms(dates, version))

    def remarks(self, metric: Metric, dates: Dates, version: Version) -> list[tuple[str, str]]:
        """What the resolver had to say about this version and those behind it, by metric."""
        own = [(metric.name, remark) for remark in (version.layer.note, version.note) if remark]
        if not version.layer.derived:
            return own
        behind = [remark for term in self._terms(dates, version) for remark in self.remarks(term[0], dates, term[1])]
        return list({text: (name, text) for name, text in (*behind, *own)}.values())

    def changes(self, metric: Metric, versions: Sequence[Version], version: Version) -> list[str]:
        """How the figure differs from what was first reported, and from what later filings made of it."""
        changes = []
        if (factor := self.factor(metric, version)) != 1:
            changes.append(f"is {describe_split(_ratio(factor) ** metric.unit.dimension.shares)}")
        if len(versions) > 1:
            first, last = versions[0], newest(versions, self.horizon, metric)
            if first.grade >= version.grade and not first.refusal and self.differ(metric, first, version):
                changes.append(f"was first reported as {self._cited(metric, first)}")
            if last and self.differ(metric, version, last):
                changes.append(f"was later recast to {self._cited(metric, last)}")
        return changes

    def differ(self, metric: Metric, one: Version, other: Version, tolerance: float = RECAST) -> bool:
        if one.value == other.value or _rounds_to(one.value, other.value, most_zeros=6):
            return False
        left, right = self.amount(metric, one), self.amount(metric, other)
        rounding = 0.0051 * max(self.factor(metric, one), self.factor(metric, other)) * (metric.kind is Kind.PER_SHARE)
        return abs(left - right) > rounding and not close(left, right, tolerance)

    def _cited(self, metric: Metric, version: Version) -> str:
        filing = self.history.filings[version.filing]
        currency = filing.currency if metric.unit.dimension.money else None
        shown = display(decimal(self.amount(metric, version)), metric.unit, currency)
        return f"{shown} ({filing.form} filed {filing.filed})"


def _ratio(factor: float) -> Fraction:
    return (
        Fraction(factor).limit_denominator(10**7) if factor >= 1 else 1 / Fraction(1 / factor).limit_denominator(10**7)
    )


def describe_split(ratio: Fraction) -> str:
    return f"adjusted for a {ratio.numerator}-for-{ratio.denominator} {'reverse ' * (ratio < 1)}split"

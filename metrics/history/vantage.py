"""Reported figures as they stood on one date: the newest version of each, on that day's share basis."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine.core.display import display
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, Input, OriginCode
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import YEAR_DAYS
from ..facts.table import Amount, Dates, PrintedFigure, close
from ..remarks import FigureNote
from .history import History
from .timeline import RECAST, newest, read_differently, rounds_to
from .versions import Version, Versions

if TYPE_CHECKING:
    from fractions import Fraction

_VISIBLE_BREAK = 0.02  # the share from which a recast of one year is noted on the year before
_HALF_A_CENT = 0.0051
# By statement, lines of which a recast moves at least one.
_WITNESSES = {
    "income": ("revenue", "cost_of_revenue", "operating_income", "pretax_income", "net_income"),
    "balance": ("total_assets", "total_liabilities", "current_liabilities", "equity"),
    "cashflow": ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow"),
}
_SLIPS = (1, 1e3, 1e6, 1e9)  # what a figure tagged with the wrong sign or scale is off by
_NO_LINE = "the statement adds up without any such line"
_ONE_LINE = {"derivation": None, "parts": (), "origin_code": OriginCode.PRINTED_LINE}


class Vantage:
    """The first `known` filings are in. Notes may mention the first `horizon`, which is more unless a date is asked."""

    def __init__(self, history: History, known: int, horizon: int) -> None:
        self.history, self.known, self.horizon = history, known, horizon
        latest = history.latest(known)
        self.share_basis = latest.share_basis if latest else 1.0

    def back_to(self, known: int) -> "Vantage":
        """With fewer filings in, but on this share basis."""
        earlier = Vantage(self.history, known, self.horizon)
        earlier.share_basis = self.share_basis
        return earlier

    def factor(self, metric: Metric, version: Version) -> float:
        """What splits since the version's filing multiply it by."""
        power = metric.unit.dimension.shares
        return (self.share_basis / self.history.filings[version.filing].share_basis) ** power if power else 1.0

    def amount(self, metric: Metric, version: Version) -> float:
        return version.value * self.factor(metric, version)

    def number(self, metric: Metric, version: Version) -> Decimal:
        """The `amount`, exactly."""
        if (factor := self.factor(metric, version)) == 1:
            return _decimal(version.value)
        ratio = _ratio(factor)
        return EXACT.divide(EXACT.multiply(_decimal(version.value), ratio.numerator), ratio.denominator)

    def currency(self, metric: Metric, version: Version) -> str | None:
        return self.history.filings[version.filing].currency if metric.unit.dimension.money else None

    def figure(self, metric: Metric, dates: Dates, version: Version) -> Input:
        history, origin = self.history, version.layer.origin
        filing = history.filings[version.filing]
        parts = tuple(self.figure(term, dates, other) for term, other in self._terms(dates, version))
        code, derivation = OriginCode.PRINTED_LINE if version.line else OriginCode.AS_REPORTED, None
        if origin.derived or len(origin.terms) > 1:
            code = OriginCode.DERIVED_FROM_METRICS if origin.derived else OriginCode.SUM_OF_CONCEPTS
            derivation = str(origin)
        if (factor := self.factor(metric, version)) != 1:
            code = OriginCode.SPLIT_ADJUSTED
            derivation = f"{_decimal(version.value):,f} as filed, {_adjustment(metric, factor)}"
        if parts:
            location = "; ".join(dict.fromkeys(part.location for part in parts))
            concepts = tuple(concept for part in parts for concept in part.concepts)
        elif version.line:
            location, concepts = version.line.location, origin.concepts
        else:
            location, concepts = history.location(version), history.concepts(version)
        figure = Input(
            metric.name,
            history.company.name,
            date.fromordinal(dates[0]) if dates[0] else None,
            date.fromordinal(dates[1]),
            self.number(metric, version),
            history.source,
            location,
            self.currency(metric, version),
            concepts,
            filing.accession,
            filing.form,
            filing.filed,
            derivation,
            parts,
            code,
            version.line.label if version.line else None,
        )
        return _with_lines(figure, version.printed) if version.printed and factor == 1 else figure

    def _terms(self, dates: Dates, version: Version) -> list[tuple[Metric, Version]]:
        """The figures of its own column that a version was derived from, if it was."""
        return [
            (self.history.rulebook.rules[name].metric, other)
            for name in version.layer.origin.metrics
            for other in self.history.versions(name).get(dates, ())
            if other.column == version.column
        ]

    def notes(self, metric: Metric, dates: Dates, version: Version) -> dict[Remark, str]:
        """The resolver's notes on this version and those behind it, each with the metric that it is about."""
        notes: dict[Remark, str] = {}
        for term, other in self._terms(dates, version):
            notes |= self.notes(term, dates, other)
        own = (*version.printed.notes, version.note) if version.printed else (version.layer.note, version.note)
        return notes | {note: metric.name for note in own if note}

    def changes(self, metric: Metric, dates: Dates, versions: Sequence[Version], version: Version) -> Iterator[Remark]:
        """How the figure differs from what was first reported, and from what later filings made of it."""
        if (factor := self.factor(metric, version)) != 1:
            yield FigureNote.ADJUSTED_FOR_SPLIT(adjustment=_adjustment(metric, factor))
        if any(each.value != version.value for each in versions):
            first, last = versions[0], newest(versions, self.horizon, metric)
            if first.grade >= version.grade and not first.refusal and self.differ(metric, first, version):
                yield self._as_first_given(metric, dates, versions, version)
            if last and self.differ(metric, version, last):
                retagged = self.retagged(metric, dates, version, last)
                kind = FigureNote.TAGGED_DIFFERENTLY if retagged else FigureNote.LATER_RECAST
                yield kind(**self._cited(metric, self.first_to_show(metric, versions, version, last)))

    def left_behind(self, metric: Metric, dates: Dates, versions: Versions, version: Version) -> Remark | None:
        """For a year that reports no longer printed when the next one was recast, so that a row breaks between them."""
        if version.filing + 1 == self.known or dates[1] - dates[0] + 1 not in YEAR_DAYS:
            return None
        after = next(filter(versions.__contains__, ((dates[1] + 1, dates[1] + days) for days in YEAR_DAYS)), None)
        if after is None:
            return None
        then, now = (newest(versions[after], known, metric) for known in (version.filing + 1, self.known))
        if not (then and now) or then.refusal or now.refusal or not self.differ(metric, then, now):
            return None
        is_small = close(self.amount(metric, then), self.amount(metric, now), _VISIBLE_BREAK)
        if is_small or self.retagged(metric, after, then, now):
            return None
        cited = self._cited(metric, self.first_to_show(metric, versions[after], then, now))
        return FigureNote.NOT_RECAST_WITH_NEXT_YEAR(form=cited["form"], filed=cited["filed"])

    def given_later(self, metric: Metric, versions: Sequence[Version]) -> Remark | None:
        """For a figure that is withheld: the correction that a range reaching a later report would show."""
        later = (each for each in versions if self.known <= each.filing < self.horizon and not each.refusal)
        corrected = next((each for each in later if newest(versions, each.filing + 1, metric) is each), None)
        return corrected and FigureNote.GIVEN_LATER(**self._cited(metric, corrected))

    def _as_first_given(self, metric: Metric, dates: Dates, versions: Sequence[Version], version: Version) -> Remark:
        first = versions[0]
        if self.retagged(metric, dates, first, version):
            return FigureNote.TAGGED_DIFFERENTLY(**self._cited(metric, first))
        shown = self.first_to_show(metric, versions, first, version)
        since = "" if shown is version else FigureNote.RECAST_SINCE(**self._cited(metric, shown))
        return FigureNote.FIRST_REPORTED_AS(**self._cited(metric, first), since=since)

    def first_to_show(self, metric: Metric, versions: Sequence[Version], old: Version, new: Version) -> Version:
        """The earliest version after the old one that has the new one's amount. Later filings only repeat it."""
        between = (each for each in versions if old.filing < each.filing < new.filing and not each.refusal)
        changed = (each for each in between if self.differ(metric, old, each))
        return next((each for each in changed if not self.differ(metric, each, new)), new)

    def retagged(self, metric: Metric, dates: Dates, one: Version, other: Version) -> bool:
        """Whether two versions differ by how they are tagged or read, with no sign that the statement was recast."""
        small, large = sorted(abs(self.amount(metric, version)) for version in (one, other))
        if any(close(small * slip, large, RECAST) for slip in _SLIPS):
            return True
        origin = one.layer.origin
        if origin == other.layer.origin:
            changed = list(self._changed(origin.metrics, dates, one, other))
            return bool(changed) and all(self.retagged(term, dates, old, new) for term, old, new in changed)
        witnesses = self._changed(_WITNESSES.get(metric.statement, ()), dates, one, other)
        return not any(
            old.layer.origin == new.layer.origin and not old.layer.origin.derived for _, old, new in witnesses
        )

    def _changed(
        self, names: Iterable[str], dates: Dates, one: Version, other: Version
    ) -> Iterator[tuple[Metric, Version, Version]]:
        """Those of the metrics that differ between the columns of two versions."""
        for name in names:
            by_column = {version.column: version for version in self.history.versions(name).get(dates, ())}
            old, new = by_column.get(one.column), by_column.get(other.column)
            if old and new and self.differ(metric := self.history.rulebook.rules[name].metric, old, new):
                yield metric, old, new

    def differ(self, metric: Metric, one: Version, other: Version) -> bool:
        """Whether two versions differ by more than splits and rounding explain."""
        if one.value == other.value or rounds_to(one.value, other.value, most_zeros=6):
            return False
        if read_differently(one, other) or read_differently(other, one):
            return False
        left, right = self.amount(metric, one), self.amount(metric, other)
        rounding = 0.0
        if metric.kind is Kind.PER_SHARE:
            rounding = _HALF_A_CENT * max(self.factor(metric, one), self.factor(metric, other))
        return abs(left - right) > rounding and not close(left, right, RECAST)

    def _cited(self, metric: Metric, version: Version) -> dict[str, object]:
        filing = self.history.filings[version.filing]
        shown = display(_decimal(self.amount(metric, version)), metric.unit, self.currency(metric, version))
        return {"amount": shown, "form": filing.form, "filed": self.history.when_filed(version.filing, "filed")}


def _with_lines(figure: Input, printed: PrintedFigure) -> Input:
    lines = tuple(
        replace(
            figure,
            value=_decimal(part.amount),
            concepts=part.concepts,
            label=part.label,
            location=part.location or figure.location,
            **_ONE_LINE,
        )
        for part in printed.parts
    )
    if len(lines) == 1:
        return lines[0]
    if not lines:
        return replace(figure, concepts=(), derivation=_NO_LINE, parts=(), origin_code=OriginCode.PROVED_ZERO)
    terms = (f'{"-" if line.value < 0 else "+"} "{line.label}"' for line in lines)
    return replace(
        figure,
        concepts=tuple(dict.fromkeys(concept for line in lines for concept in line.concepts)),
        derivation=" ".join(terms).removeprefix("+ "),
        parts=lines,
        origin_code=OriginCode.SUM_OF_LINES,
    )


def _decimal(amount: Amount) -> Decimal:
    # Rounding clears the binary noise from sums of per-share amounts.
    return Decimal(amount) if isinstance(amount, int) else Decimal(repr(round(amount, 9)).removesuffix(".0"))


def _ratio(factor: float) -> "Fraction":
    """The simple fraction that a float stands for."""
    from fractions import Fraction  # only a split needs it

    return Fraction(factor).limit_denominator(10**7) if factor >= 1 else 1 / _ratio(1 / factor)


def _adjustment(metric: Metric, factor: float) -> str:
    split = _ratio(factor) ** metric.unit.dimension.shares
    return f"adjusted for a {split.numerator}-for-{split.denominator} {'reverse split' if split < 1 else 'split'}"

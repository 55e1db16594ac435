"""One metric for one period: as reported, or built from reported periods by the rule for its kind."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, Input, OriginCode, Status, Value, missing
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import Calendar
from ..facts.inference.remarks import Inferred
from ..facts.record import Grade
from ..facts.table import Dates, close
from ..remarks import DerivationFault, FigureAbsence, FigureNote
from ..rules.rulebook import Rule
from .absence import TOLERABLE_RECAST, absent, in_force
from .gist import Gist
from .leases import Aligned, aligned, beside_leases, is_gap
from .quarters import Tile, alike, break_between, combine, derivation_of, tilings
from .timeline import Recast, Timeline
from .vantage import Vantage
from .versions import Version, Versions

_FIGURES_KEPT = 512  # for each company
RECAST_MEMORY = 800  # days before a period in which a recast may bear on it
# A derived average must be at least this multiple of the least reported one, and at most this of the greatest.
_LEAST_AVERAGE, _GREATEST_AVERAGE = 0.5, 4
# Per-share amounts add up while the share count moves less than the first share, and tolerably up to the second.
_STEADY_COUNT, _TOLERABLE_COUNT = 0.01, 0.05
_CENT, _SAME_PER_SHARE = 0.01, 0.01  # a per-share sum stands if it is within a cent plus this share
_SAME_READING = 0.02  # a note's figure within this share of the printed one is the same line, rounded


class Figures:
    def __init__(self, vantage: Vantage, calendar: Calendar) -> None:
        self.vantage, self.calendar, self.history = vantage, calendar, vantage.history
        self.industry = self.history.industry(vantage.known)

    def metric(self, name: str, period: Period) -> Value:
        """Recipes share most of their figures, so the company's history keeps those that were last cited."""
        vantage, kept = self.vantage, self.history.cited
        key = name, period, vantage.known, vantage.horizon, vantage.share_basis
        if (value := kept.get(key)) is None:
            if len(kept) >= _FIGURES_KEPT:
                kept.clear()
            value = kept[key] = self.gist(name, period).in_full()
        return value

    def value(self, rule: Rule, versions: Versions, period: Period) -> Value:
        return self._find(Timeline(rule, versions), period).in_full()

    def gist(self, name: str, period: Period) -> Gist:
        return self._find(self.history.timeline(name), period)

    def _find(self, line: Timeline, period: Period) -> Gist:
        vantage, metric, balance = self.vantage, line.metric, line.is_balance
        if not balance and period.start is None:
            return Gist.of(missing(FigureAbsence.NOT_REPORTED_UP_TO(subject=metric.name, end=period.end)))
        dates = (0 if balance or period.start is None else period.start.toordinal(), period.end.toordinal())
        if version := self._reported(line, dates):
            # A company that prints an amount on a sector's line has that line, whatever its industry.
            is_foreign = self.industry in metric.not_for and not (version.value and Industry.GENERAL in metric.not_for)
            if is_foreign and version.corrects_tags:
                return absent(vantage, line, period, self.industry)
            debt = aligned(vantage, metric, dates, version) if version.interim else None
            if version.refusal and not debt:
                return Gist(partial(self._withheld, line, dates, period, version), status=Status.MISSING)
            in_full = partial(self._as_reported, line, period, dates, version, debt)
            number = debt.figure.value if debt else self._number(line, version)
            return Gist(in_full, number, self._currency(line, version), version.filing, balance)
        tiles = {} if balance else self._tiles(line, period)
        overlapping = [version for (start, end), version in tiles.items() if start <= dates[1] and end >= dates[0]]
        if overlapping:
            tiled = self._tiled(line, period, dates, tiles)
            # That some statements prove it zero is no sign that the company has such a line in other periods.
            if tiled.number is not None or any(version.value or not version.corrects_tags for version in overlapping):
                return tiled
        return absent(vantage, line, period, self.industry)

    def _number(self, line: Timeline, version: Version) -> Decimal | int:
        if isinstance(version.value, int) and not line.moves_with_splits:
            return version.value
        return self.vantage.number(line.metric, version)

    def _currency(self, line: Timeline, version: Version) -> str | None:
        return self.history.filings[version.filing].currency if line.has_currency else None

    def _as_reported(
        self, line: Timeline, period: Period, dates: Dates, version: Version, debt: Aligned | None
    ) -> Value:
        metric, versions = line.metric, line.versions
        notes = self.vantage.notes(metric, dates, version)
        notes |= dict.fromkeys(self.vantage.changes(metric, dates, versions[dates], version), metric.name)
        if left_behind := self.vantage.left_behind(metric, dates, versions, version):
            notes[left_behind] = metric.name
        if debt := debt or beside_leases(self.vantage, metric, dates, version):
            return _aligned(debt, notes, period)
        figure = self.vantage.figure(metric, dates, version)
        return _value(figure, (note.about(name, period.label) for note, name in notes.items()))

    def _withheld(self, line: Timeline, dates: Dates, period: Period, version: Version) -> Value:
        metric = line.metric
        reason = FigureAbsence.FIGURE_WITHHELD(subject=metric.name, period=period.label, cause=version.refusal)
        later = self.vantage.given_later(metric, line.versions[dates])
        return replace(missing(reason), notes=(later.about(metric.name, period.label),) if later else ())

    def _reported(self, line: Timeline, dates: Dates) -> Version | None:
        """The version in force, unless it is a note's figure that the year to date shows to be only a part."""
        version = in_force(self.vantage, line, dates)
        if version is None or line.metric.statement != "cashflow" or version.grade != Grade.NOTE or not dates[0]:
            return version
        longer = (other for other in line.ending(dates[1], dates[1]) if 0 < other[0] < dates[0])
        so_far = filter(None, (line.newest(other, self.vantage.known) for other in longer))
        return None if any(_shows_to_be_a_part(each, version) for each in so_far) else version

    def _tiles(self, line: Timeline, period: Period) -> dict[Dates, Version]:
        """The reported spans near the period that run from one boundary of a quarter to another."""
        near = filter(line.dates.__contains__, self.calendar.spans_around(period)) if line.dates else ()
        return {dates: version for dates in near if (version := self._reported(line, dates))}

    def _tiled(self, line: Timeline, period: Period, wanted: Dates, tiles: dict[Dates, Version]) -> Gist:
        """The figure from the first sound way to combine the tiles, or else the fault of the first way."""
        first_fault = None
        for path in tilings({dates: version for dates, version in tiles.items() if not version.refusal}, wanted):
            recast = break_between(self.vantage, line, path, since=wanted[0] - RECAST_MEMORY)
            outcome = self._mismatch(line, period, path, recast) or self._combined(line, period, path)
            if isinstance(outcome, tuple):
                last = max(path, key=lambda tile: tile.version.filing).version
                in_full = partial(self._as_tiled, line.rule, period, path, recast, *outcome)
                return Gist(in_full, outcome[0], self._currency(line, last), last.filing)
            first_fault = first_fault or outcome
        return Gist(partial(self._not_tiled, line.metric, period, first_fault), status=Status.MISSING)

    def _not_tiled(self, metric: Metric, period: Period, fault: Recast | Remark | None) -> Value:
        if fault is None:
            return missing(FigureAbsence.PERIODS_DO_NOT_ADD_UP(subject=metric.name, period=period.label))
        if isinstance(fault, Recast):
            between = DerivationFault.RECAST_BETWEEN_PERIODS(filed=self.history.when_filed(fault.new.filing))
            fault = DerivationFault.UNLIKE_CONCEPTS() if self._is_retagging(metric, fault) else between
        return missing(FigureAbsence.CANNOT_BE_DERIVED(subject=metric.name, period=period.label, cause=fault))

    def _is_retagging(self, metric: Metric, recast: Recast) -> bool:
        """Whether only the tags changed. Figures still cannot be joined across that."""
        return self.vantage.retagged(metric, recast.dates, recast.old, recast.new)

    def _as_tiled(
        self,
        rule: Rule,
        period: Period,
        path: list[Tile],
        recast: Recast | None,
        total: Decimal | int,
        is_quotient: bool,
    ) -> Value:
        metric, exact, number = rule.metric, rule.metric.kind is Kind.FLOW, Decimal(total)
        if rule.per and is_quotient:
            derivation = " / ".join(rule.per)
            notes = [FigureNote.INCOME_OVER_SHARES(how="derived" if exact else "an estimate", derivation=derivation)]
        else:
            derivation = derivation_of(metric.kind, path)
            how = FigureNote.DERIVED_FROM_PERIODS if exact else FigureNote.ESTIMATED_FROM_PERIODS
            notes = [how(derivation=derivation)]
        if recast:
            retagged = self._is_retagging(metric, recast)
            kind = FigureNote.JOINS_ACROSS_RETAGGING if retagged else FigureNote.JOINS_ACROSS_RECAST
            notes.append(kind(size=recast.size, filed=self.history.when_filed(recast.new.filing)))
        notes += (note for tile in path for note in self.vantage.notes(metric, tile.dates, tile.version))
        parts = tuple(self.vantage.figure(metric, tile.dates, tile.version) for tile in path)
        last = max(zip(path, parts, strict=True), key=lambda pair: pair[0].version.filing)[1]
        concepts = tuple(dict.fromkeys(concept for part in parts for concept in part.concepts))
        figure = replace(last, start=period.start, end=period.end, value=number, concepts=concepts, parts=parts)
        figure = replace(figure, derivation=derivation, origin_code=OriginCode.DERIVED_FROM_PERIODS)
        return _value(figure, (note.about(metric.name, period.label) for note in dict.fromkeys(notes)))

    def _mismatch(
        self, line: Timeline, period: Period, path: list[Tile], recast: Recast | None
    ) -> Recast | Remark | None:
        """Why the tiles do not stand on one basis, if they do not."""
        if recast:
            # A fourth quarter takes up the whole of a recast; other periods take up little of it.
            closes_year = period.span in (Span.QUARTER, Span.HALF) and period.number == period.span.numbers
            if closes_year or recast.size > TOLERABLE_RECAST:
                return recast
        printed = [tile for tile in path if tile.version.printed]
        if len(printed) == len(path):
            return None
        if printed and any(self._differs_from_tags(tile, line.versions) for tile in printed):
            return DerivationFault.PRINTED_WITH_TAGGED()
        return None if alike(path, line, self.vantage.known) else DerivationFault.UNLIKE_CONCEPTS()

    def _differs_from_tags(self, tile: Tile, versions: Versions) -> bool:
        """Where the report's own tags give no figure, another report's may show that tags read the line alike.

        Nike, FY2025 (0000320187-25-000047), repeats an operating income that the tags gave a year before.
        """
        own = tile.version
        if own.printed is None or own.printed.tagged is not None:
            return own.corrects_tags
        known = (other for other in versions[tile.dates] if other.filing < self.vantage.known)
        return not any(other.value == own.value and not other.corrects_tags for other in known)

    def _combined(self, line: Timeline, period: Period, path: list[Tile]) -> tuple[Decimal | int, bool] | Remark:
        """The number and whether it is income over shares, or why it cannot be right."""
        rule, kind = line.rule, line.metric.kind
        if len({self._currency(line, tile.version) for tile in path}) > 1:
            return DerivationFault.REPORTING_CURRENCY_CHANGED()
        numbers = [self._number(line, tile.version) for tile in path]
        total = combine(kind, path, numbers)
        if rule.never_negative and total < 0:
            return DerivationFault.DERIVED_NEGATIVE(derivation=derivation_of(kind, path))
        if kind is Kind.AVERAGE and not _is_in_line(total, numbers):
            return DerivationFault.DERIVED_AVERAGE_OUT_OF_LINE(derivation=derivation_of(kind, path))
        if rule.per and (implied := self._per_share(rule.per, period, path, total)):
            return implied if isinstance(implied, Remark) else (implied, True)
        return total, False

    def _per_share(
        self, per: tuple[str, str], period: Period, path: list[Tile], summed: Decimal | int
    ) -> Decimal | Remark | None:
        """EPS adds up only while the share count holds still; otherwise it is income over shares.

        Gives that quotient, or why there is none, or None if the sum can stand.
        """
        line = self.history.timeline(per[1])
        found = (line.newest(tile.dates, self.vantage.known) for tile in path)
        counts = [self.vantage.amount(line.metric, version) for version in found if version and not version.refusal]
        if len(counts) < 2 or close(min(counts), max(counts), _STEADY_COUNT):
            return None
        income, shares = (self.gist(name, period).number for name in per)
        if income is None or not shares:
            return None if close(min(counts), max(counts), _TOLERABLE_COUNT) else DerivationFault.SHARE_COUNT_CHANGED()
        implied = EXACT.divide(income, shares).quantize(Decimal("0.0001"), context=EXACT)
        return None if abs(float(implied) - float(summed)) <= _CENT + _SAME_PER_SHARE * abs(float(summed)) else implied


def _is_in_line(average: Decimal | int, reported: list[Decimal | int]) -> bool:
    return float(min(reported)) * _LEAST_AVERAGE <= float(average) <= float(max(reported)) * _GREATEST_AVERAGE


def _shows_to_be_a_part(so_far: Version, note: Version) -> bool:
    """Cash flows are printed for the year to date, so a quarter's tags are judged by how they did there.

    Tesla, Q2 FY2024 (0001628280-24-032662), tags depreciation alone, a quarter less than the printed charge.
    Dow, Q2 FY2023, gives its segments' capital expenditure, without the statement's line for gas fields.
    """
    if note.corrects_tags:
        return False
    if so_far.printed and so_far.printed.tagged and not close(so_far.printed.tagged, so_far.value, _SAME_READING):
        return True
    own, whole = set(note.layer.origin.concepts), set(so_far.layer.origin.concepts)
    return so_far.filing == note.filing and (own == whole if so_far.refusal else own < whole)


def _value(figure: Input, said: Iterable[Remark]) -> Value:
    notes, assumed = list[Remark](), list[Remark]()
    for remark in said:
        (assumed if remark.is_a(Inferred.COST_AS_BEFORE) else notes).append(remark)
    return Value(figure.value, figure.currency, figure, tuple(notes), tuple(assumed))


def _aligned(debt: Aligned, said: Mapping[Remark, str], period: Period) -> Value:
    """Doubts that the leases explain are dropped."""
    figure = debt.figure
    notes = [note.about(name, period.label) for note, name in said.items() if not is_gap(note.get("cause"))]
    notes += [debt.note.about(figure.metric, period.label)] if debt.note else []
    assumed = (debt.assumption.about(figure.metric, period.label),) if debt.assumption else ()
    return Value(figure.value, figure.currency, figure, tuple(notes), assumed)

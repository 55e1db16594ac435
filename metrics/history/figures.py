"""One metric for one period: as reported, or built from reported periods by the rule for its kind."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.periods import Period, Span
from ...engine.core.remarks import Remark
from ...engine.core.values import EXACT, Input, OriginCode, Status, Value, missing
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import Calendar
from ..facts.record import Grade
from ..facts.table import Dates, close
from ..remarks import DerivationFault, FigureAbsence, FigureNote
from ..rules.rulebook import Rule
from .absence import TOLERABLE_RECAST, absent, in_force
from .gist import Gist
from .leases import Aligned, aligned, beside_leases, is_gap
from .quarters import Recast, Tile, alike, break_between, combine, derivation_of, recasts, tilings
from .vantage import Vantage, newest
from .versions import Version, Versions

_NINE_MONTHS = 290  # days; twelve months that end within a year may need this much more of the year before
_RECAST_MEMORY = 800  # days before a period in which a recast may bear on it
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
        self._spans: dict[Period, set[Dates]] = {}

    def metric(self, name: str, period: Period) -> Value:
        return self.gist(name, period).in_full()

    def value(self, rule: Rule, versions: Versions, period: Period) -> Value:
        return self._find(rule, versions, period).in_full()

    def gist(self, name: str, period: Period) -> Gist:
        return self._find(self.history.rulebook.rules[name], self.history.versions(name), period)

    def _find(self, rule: Rule, versions: Versions, period: Period) -> Gist:
        vantage, metric, balance = self.vantage, rule.metric, rule.metric.kind is Kind.BALANCE
        if not balance and period.start is None:
            return Gist.of(missing(FigureAbsence.NOT_REPORTED_UP_TO(subject=metric.name, end=period.end)))
        dates = (0 if balance or period.start is None else period.start.toordinal(), period.end.toordinal())
        if version := self._reported(rule, versions, dates):
            # A company that prints an amount on a sector's line has that line, whatever its industry.
            is_foreign = self.industry in metric.not_for and not (version.value and Industry.GENERAL in metric.not_for)
            if is_foreign and version.corrects_tags:
                return absent(vantage, metric, versions, period, self.industry)
            debt = aligned(vantage, metric, dates, version)
            if version.refusal and not debt:
                return Gist(partial(self._withheld, metric, versions[dates], period, version), status=Status.MISSING)
            in_full = partial(self._as_reported, metric, versions, period, dates, version, debt)
            number = debt.figure.value if debt else vantage.number(metric, version)
            return Gist(in_full, number, vantage.currency(metric, version), version.filing, balance)
        tiles = {} if balance else self._tiles(rule, versions, period, dates)
        overlapping = [version for (start, end), version in tiles.items() if start <= dates[1] and end >= dates[0]]
        if overlapping:
            tiled = self._tiled(rule, versions, period, dates, tiles)
            # That some statements prove it zero is no sign that the company has such a line in other periods.
            if tiled.number is not None or any(version.value or not version.corrects_tags for version in overlapping):
                return tiled
        return absent(vantage, metric, versions, period, self.industry)

    def _as_reported(
        self, metric: Metric, versions: Versions, period: Period, dates: Dates, version: Version, debt: Aligned | None
    ) -> Value:
        notes = self.vantage.notes(metric, dates, version)
        notes |= dict.fromkeys(self.vantage.changes(metric, dates, versions[dates], version), metric.name)
        if left_behind := self.vantage.left_behind(metric, dates, versions, version):
            notes[left_behind] = metric.name
        if debt := debt or beside_leases(self.vantage, metric, dates, version):
            return _aligned(debt, notes, period)
        figure = self.vantage.figure(metric, dates, version)
        return _value(figure, (note.about(name, period.label) for note, name in notes.items()))

    def _withheld(self, metric: Metric, versions: list[Version], period: Period, version: Version) -> Value:
        reason = FigureAbsence.FIGURE_WITHHELD(subject=metric.name, period=period.label, cause=version.refusal)
        later = self.vantage.given_later(metric, versions)
        return replace(missing(reason), notes=(later.about(metric.name, period.label),) if later else ())

    def _reported(self, rule: Rule, versions: Versions, dates: Dates) -> Version | None:
        """The version in force, unless it is a note's figure that the year to date shows to be only a part."""
        metric, known = rule.metric, self.vantage.known
        version = in_force(self.vantage, metric, versions, dates)
        if version is None or version.grade != Grade.NOTE or metric.statement != "cashflow" or not dates[0]:
            return version
        longer = (versions[start, end] for start, end in versions if end == dates[1] and 0 < start < dates[0])
        so_far = filter(None, (newest(found, known, metric) for found in longer))
        return None if any(_shows_to_be_a_part(each, version) for each in so_far) else version

    def _tiles(self, rule: Rule, versions: Versions, period: Period, wanted: Dates) -> dict[Dates, Version]:
        """The reported spans near the period that run from one boundary of a quarter to another."""
        if (spans := self._spans.get(period)) is None:
            first, last = self.calendar.year_around(period)
            first = min(first, wanted[0]) - (_NINE_MONTHS if period.span is Span.TTM and period.number < 4 else 0)
            ends = self.calendar.boundaries(first - 1, last)
            spans = self._spans[period] = {(before + 1, end) for before, end in combinations(ends, 2)}
        inside = filter(spans.__contains__, versions)
        return {dates: version for dates in inside if (version := self._reported(rule, versions, dates))}

    def _tiled(
        self, rule: Rule, versions: Versions, period: Period, wanted: Dates, tiles: dict[Dates, Version]
    ) -> Gist:
        """The figure from the first sound way to combine the tiles, or else the fault of the first way."""
        metric, name, faults = rule.metric, rule.metric.name, []
        paths = tilings({dates: version for dates, version in tiles.items() if not version.refusal}, wanted)
        if not paths:
            return Gist.of(missing(FigureAbsence.PERIODS_DO_NOT_ADD_UP(subject=name, period=period.label)))
        known_recasts = recasts(self.vantage, metric, versions, since=wanted[0] - _RECAST_MEMORY)
        for path in paths:
            recast = break_between(path, known_recasts)
            outcome = self._mismatch(rule, versions, period, path, recast) or self._combined(rule, period, path)
            if isinstance(outcome, Remark):
                faults.append(outcome)
                continue
            last = max(path, key=lambda tile: tile.version.filing).version
            in_full = partial(self._as_tiled, rule, period, path, recast, *outcome)
            return Gist(in_full, outcome[0], self.vantage.currency(metric, last), last.filing)
        return Gist.of(missing(FigureAbsence.CANNOT_BE_DERIVED(subject=name, period=period.label, cause=faults[0])))

    def _as_tiled(
        self, rule: Rule, period: Period, path: list[Tile], recast: Recast | None, number: Decimal, is_quotient: bool
    ) -> Value:
        metric, exact = rule.metric, rule.metric.kind is Kind.FLOW
        if rule.per and is_quotient:
            derivation = " / ".join(rule.per)
            notes = [FigureNote.INCOME_OVER_SHARES(how="derived" if exact else "an estimate", derivation=derivation)]
        else:
            derivation = derivation_of(metric.kind, path)
            how = FigureNote.DERIVED_FROM_PERIODS if exact else FigureNote.ESTIMATED_FROM_PERIODS
            notes = [how(derivation=derivation)]
        if recast:
            kind = FigureNote.JOINS_ACROSS_RETAGGING if recast.retagged else FigureNote.JOINS_ACROSS_RECAST
            notes.append(kind(size=recast.size, filed=self.history.when_filed(recast.after)))
        notes += (note for tile in path for note in self.vantage.notes(metric, tile.dates, tile.version))
        parts = tuple(self.vantage.figure(metric, tile.dates, tile.version) for tile in path)
        last = max(zip(path, parts, strict=True), key=lambda pair: pair[0].version.filing)[1]
        concepts = tuple(dict.fromkeys(concept for part in parts for concept in part.concepts))
        figure = replace(last, start=period.start, end=period.end, value=number, concepts=concepts, parts=parts)
        figure = replace(figure, derivation=derivation, origin_code=OriginCode.DERIVED_FROM_PERIODS)
        return _value(figure, (note.about(metric.name, period.label) for note in dict.fromkeys(notes)))

    def _mismatch(
        self, rule: Rule, versions: Versions, period: Period, path: list[Tile], recast: Recast | None
    ) -> Remark | None:
        """Why the tiles do not stand on one basis, if they do not."""
        # A fourth quarter takes up the whole of a recast; other periods take up little of it.
        closes_year = period.span in (Span.QUARTER, Span.HALF) and period.number == period.span.numbers
        if recast and (closes_year or recast.size > TOLERABLE_RECAST):
            if recast.retagged:
                return DerivationFault.UNLIKE_CONCEPTS()
            return DerivationFault.RECAST_BETWEEN_PERIODS(filed=self.history.when_filed(recast.after))
        printed = [tile.version.printed is not None for tile in path]
        if not all(printed) and any(self._differs_from_tags(tile, versions) for tile in path):
            return DerivationFault.PRINTED_WITH_TAGGED()
        if not all(printed) and not alike(path, versions, self.vantage.known, steady=rule.never_negative):
            return DerivationFault.UNLIKE_CONCEPTS()
        return None

    def _differs_from_tags(self, tile: Tile, versions: Versions) -> bool:
        """Where the report's own tags give no figure, another report's may show that tags read the line alike.

        Nike, FY2025 (0000320187-25-000047), repeats an operating income that the tags gave a year before.
        """
        own = tile.version
        if own.printed is None or own.printed.tagged is not None:
            return own.corrects_tags
        known = (other for other in versions[tile.dates] if other.filing < self.vantage.known)
        return not any(other.value == own.value and not other.corrects_tags for other in known)

    def _combined(self, rule: Rule, period: Period, path: list[Tile]) -> tuple[Decimal, bool] | Remark:
        """The number and whether it is income over shares, or why it cannot be right."""
        metric, kind = rule.metric, rule.metric.kind
        if len({self.vantage.currency(metric, tile.version) for tile in path}) > 1:
            return DerivationFault.REPORTING_CURRENCY_CHANGED()
        numbers = [self.vantage.number(metric, tile.version) for tile in path]
        total = combine(kind, path, numbers)
        if rule.never_negative and total < 0:
            return DerivationFault.DERIVED_NEGATIVE(derivation=derivation_of(kind, path))
        if kind is Kind.AVERAGE and not _is_in_line(total, numbers):
            return DerivationFault.DERIVED_AVERAGE_OUT_OF_LINE(derivation=derivation_of(kind, path))
        if rule.per and (implied := self._per_share(rule.per, period, path, total)):
            return implied if isinstance(implied, Remark) else (implied, True)
        return total, False

    def _per_share(
        self, per: tuple[str, str], period: Period, path: list[Tile], summed: Decimal
    ) -> Decimal | Remark | None:
        """EPS adds up only while the share count holds still; otherwise it is income over shares.

        Gives that quotient, or why there is none, or None if the sum can stand.
        """
        shares_metric, reported = self.history.rulebook.rules[per[1]].metric, self.history.versions(per[1])
        found = (newest(reported.get(tile.dates, ()), self.vantage.known, shares_metric) for tile in path)
        counts = [self.vantage.amount(shares_metric, version) for version in found if version and not version.refusal]
        if len(counts) < 2 or close(min(counts), max(counts), _STEADY_COUNT):
            return None
        income, shares = (self.gist(name, period).number for name in per)
        if income is None or not shares:
            return None if close(min(counts), max(counts), _TOLERABLE_COUNT) else DerivationFault.SHARE_COUNT_CHANGED()
        implied = EXACT.divide(income, shares).quantize(Decimal("0.0001"), context=EXACT)
        return None if abs(float(implied) - float(summed)) <= _CENT + _SAME_PER_SHARE * abs(float(summed)) else implied


def _is_in_line(average: Decimal, reported: list[Decimal]) -> bool:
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


def _value(figure: Input, notes: Iterable[Remark]) -> Value:
    return Value(figure.value, figure.currency, figure, tuple(notes))


def _aligned(debt: Aligned, said: Mapping[Remark, str], period: Period) -> Value:
    """Doubts that the leases explain are dropped."""
    figure = debt.figure
    notes = [note.about(name, period.label) for note, name in said.items() if not is_gap(note.get("cause"))]
    notes += [debt.note.about(figure.metric, period.label)] if debt.note else []
    assumed = (debt.assumption.about(figure.metric, period.label),) if debt.assumption else ()
    return Value(figure.value, figure.currency, figure, tuple(notes), assumed)

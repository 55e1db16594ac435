"""One metric for one period: as reported, or built from reported periods by the rule for its kind."""

from decimal import Decimal

from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.periods import Period, Span
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, Input, Value, missing, not_applicable
from ...engine.language.definitions import Kind, Metric
from ..facts.calendar import Calendar
from ..facts.record import Grade
from ..facts.table import Amount, Dates, close
from ..rules.rulebook import Rule
from .quarters import Tile, alike, break_between, combine, recasts, tilings
from .vantage import RECAST, Vantage, newest
from .versions import Version, Versions

# MERGED When a figure on file no longer counts, and what it means that there is none.

# Up to this size a recast elsewhere gets a note; above it, figures from before and after must not meet.
TOLERABLE_RECAST = 0.05
_MEMORY_DAYS = 3 * 366
_MATERIAL = 0.02  # of total assets
_STATEMENT_NAMES = {"income": "income statement", "balance": "balance sheet", "cashflow": "cash flow statement"}
# If one of these totals has been recast, so has its statement.
_TOTALS = {"income": ("revenue",), "balance": ("total_assets", "current_liabilities")}


def in_force(vantage: Vantage, metric: Metric, versions: Versions, dates: Dates) -> Version | None:
    """The newest version, marked if a later filing recast its statement and left this line out."""
    version = newest(versions.get(dates, ()), vantage.known, metric)
    if version is None or version.refusal or version.filing + 1 == vantage.known or metric.unit is not Unit.MONEY:
        return version
    for name in _TOTALS.get(metric.statement, ()):
        totals, total = vantage.history.versions(name).get(dates, ()), vantage.history.rulebook.rules[name].metric
        now = newest(totals, vantage.known, total)
        then = newest(totals, version.filing + 1, total) if now and now.filing > version.filing else None
        if now and then and not close(then.value, now.value, RECAST):
            filed = vantage.history.filings[now.filing].filed
            remark = f"predates the recast of {name} filed on {filed}, which does not give it"
            if not close(then.value, now.value, TOLERABLE_RECAST):
                return replace(version, refusal=f"it {remark}")
            return replace(version, note=version.note or remark)
    return version


def absent(vantage: Vantage, metric: Metric, versions: Versions, period: Period, industry: Industry) -> Value:
    """Why a metric has no figure. Only a line that the company does not have counts as omitted."""
    balance, end = metric.kind is Kind.BALANCE, period.end.toordinal()
    statement = metric.statement if metric.statement in _STATEMENT_NAMES else "balance" if balance else "income"
    shown = vantage.history.statements.get(statement, {})
    filing = min((first for dates, first in shown.items() if dates[1] == end), default=vantage.known)
    at_hand = filing < vantage.known
    if industry in metric.not_for:
        return not_applicable(f"{industry.plural} do not report {metric.name}", omitted=at_hand)
    lacking = f"{metric.name} is not reported for {period.label}{f' ({period.end})' * balance}"
    if not at_hand:
        return missing(f"{lacking}, as there is no {_STATEMENT_NAMES[statement]} for it")
    if metric.statement == "balance" and (amount := _dropped(vantage, versions, filing, end)):
        return missing(
            f"{lacking}: an earlier annual report had {amount:,}, and this report does not show the line apart"
        )
    nearest = _nearest(vantage, metric, end)
    return missing(f"{lacking} (the nearest line is {nearest})" if nearest else lacking, omitted=True)


def _nearest(vantage: Vantage, metric: Metric, end: int) -> str | None:
    for name in metric.nearest:
        other = vantage.history.rulebook.rules[name].metric
        found = (versions for dates, versions in vantage.history.versions(name).items() if dates[1] == end)
        if any((version := newest(versions, vantage.known, other)) and not version.refusal for versions in found):
            return name
    return None


def _dropped(vantage: Vantage, versions: Versions, filing: int, end: int) -> Amount | None:
    """The line's last year-end balance, if it was material and the next report left it out of its comparatives too."""
    annual = [
        (dates, version)
        for dates, found in versions.items()
        if end - _MEMORY_DAYS < dates[1] < end
        for version in found
        if version.filing <= filing and not version.interim
    ]
    if not annual:
        return None
    dates, last = max(annual, key=lambda pair: (pair[0], pair[1].filing))
    sheets = [total for total in vantage.history.versions("total_assets").get(dates, ()) if total.filing <= filing]
    repeat = next((total for total in reversed(sheets) if total.grade == Grade.WHOLE), None)
    if repeat is None or any(
        version.filing >= repeat.filing for version in versions[dates] if version.filing <= filing
    ):
        return None
    return last.value if abs(last.value) > _MATERIAL * repeat.value else None


WITHHELD = "is withheld"


class Figures:
    def __init__(self, vantage: Vantage, calendar: Calendar) -> None:
        self.vantage, self.calendar, self.history = vantage, calendar, vantage.history
        self.industry = self.history.industry(vantage.known)

    def metric(self, name: str, period: Period) -> Value:
        return self.value(self.history.rulebook.rules[name], self.history.versions(name), period)

    def value(self, rule: Rule, versions: Versions, period: Period) -> Value:
        metric, balance = rule.metric, rule.metric.kind is Kind.BALANCE
        if not balance and period.start is None:
            return missing(f"{metric.name} is not reported for the period up to {period.end}")
        dates = (0 if balance or period.start is None else period.start.toordinal(), period.end.toordinal())
        version = in_force(self.vantage, metric, versions, dates)
        if version and not version.refusal:
            remarks = self.vantage.remarks(metric, dates, version)
            remarks += ((metric.name, change) for change in self.vantage.changes(metric, versions[dates], version))
            figure = self.vantage.figure(metric, dates, version)
            return _value(figure, [f"{name} for {period.label} {text}" for name, text in remarks])
        if version:
            return missing(f"{metric.name} for {period.label} {WITHHELD}: {version.refusal}")
        tiles = {} if balance else self._tiles(rule, versions, period, dates)
        if any(start <= dates[1] and end >= dates[0] for start, end in tiles):
            lacking = f"{metric.name} is not reported for {period.label}, and the reported periods do not add up to it"
            return self._tiled(rule, versions, period, dates, tiles) or missing(lacking)
        return absent(self.vantage, metric, versions, period, self.industry)

    def _tiles(self, rule: Rule, versions: Versions, period: Period, wanted: Dates) -> dict[Dates, Version]:
        first, last = self.calendar.year_around(period)
        first = min(first, wanted[0]) - (290 if period.span is Span.TTM and period.number < 4 else 0)
        ends = self.calendar.boundaries
        inside = (d for d in versions if first <= d[0] and d[1] <= last and d[0] - 1 in ends and d[1] in ends)
        chosen = ((dates, in_force(self.vantage, rule.metric, versions, dates)) for dates in inside)
        return {dates: version for dates, version in chosen if version}

    def _tiled(
        self, rule: Rule, versions: Versions, period: Period, wanted: Dates, tiles: dict[Dates, Version]
    ) -> Value | None:
        known_recasts, refusal = None, None
        for path in tilings({dates: version for dates, version in tiles.items() if not version.refusal}, wanted):
            if known_recasts is None:
                known_recasts = recasts(self.vantage, rule.metric, versions, since=wanted[0] - 800)
            recast = break_between(path, known_recasts)
            closes_year = period.span in (Span.QUARTER, Span.HALF) and period.number == period.span.numbers
            filed = recast and self.history.filings[recast.after].filed
            # A fourth quarter takes up the whole of a recast; other periods take up little of it.
            if recast and (closes_year or recast.size > TOLERABLE_RECAST):
                outcome = (
                    f"the report filed on {filed} recast earlier figures, and the other periods do not reflect that"
                )
            elif not alike(path, versions, self.vantage.known, steady=rule.never_negative):
                outcome = "the periods that it would be derived from use concepts that measure different things"
            else:
                outcome = self._combined(rule, period, path)
            if isinstance(outcome, Input):
                estimate = "an estimate" if rule.metric.kind is not Kind.FLOW else "derived"
                notes = [f"is {estimate}: {outcome.derivation}"]
                notes += (
                    [f"joins figures from before and after a {recast.size:.1%} recast filed on {filed}"]
                    if recast
                    else []
                )
                notes += [
                    text for tile in path for _, text in self.vantage.remarks(rule.metric, tile.dates, tile.version)
                ]
                return _value(
                    outcome, [f"{rule.metric.name} for {period.label} {note}" for note in dict.fromkeys(notes)]
                )
            refusal = refusal or outcome
        return missing(f"{rule.metric.name} for {period.label} cannot be derived: {refusal}") if refusal else None

    def _combined(self, rule: Rule, period: Period, path: list[Tile]) -> Input | str:
        """The figure, or why it cannot be right."""
        parts = tuple(self.vantage.figure(rule.metric, tile.dates, tile.version) for tile in path)
        if len({part.currency for part in parts}) > 1:
            return "the reporting currency changed"
        value, derivation = combine(rule.metric.kind, path, parts)
        if rule.never_negative and value < 0:
            return f"{derivation} is negative"
        amounts = [float(part.value) for part in parts]
        if rule.metric.kind is Kind.AVERAGE and not min(amounts) / 2 <= float(value) <= max(amounts) * 4:
            return f"{derivation} is out of line with the reported averages"
        if rule.per and (implied := self._per_share(rule.per, period, path, value)):
            if isinstance(implied, str):
                return implied
            value, derivation = implied, " / ".join(rule.per)
        last = max(zip(path, parts, strict=True), key=lambda pair: pair[0].version.filing)[1]
        concepts = tuple(dict.fromkeys(concept for part in parts for concept in part.concepts))
        return replace(
            last, start=period.start, end=period.end, value=value, concepts=concepts, derivation=derivation, parts=parts
        )

    def _per_share(
        self, per: tuple[str, str], period: Period, path: list[Tile], summed: Decimal
    ) -> Decimal | str | None:
        """EPS adds up only while the share count holds still. Otherwise it is income over shares."""
        shares_metric = self.history.rulebook.rules[per[1]].metric
        found = (
            newest(self.history.versions(per[1]).get(t.dates, ()), self.vantage.known, shares_metric) for t in path
        )
        counts = [self.vantage.amount(shares_metric, version) for version in found if version and not version.refusal]
        if len(counts) < 2 or close(min(counts), max(counts), 0.01):
            return None
        income, shares = (self.metric(name, period).number for name in per)
        if income is None or not shares:
            return None if close(min(counts), max(counts), 0.05) else "the share count changed too much during the year"
        implied = EXACT.divide(income, shares).quantize(Decimal("0.0001"), context=EXACT)
        return None if abs(float(implied) - float(summed)) <= 0.01 + 0.01 * abs(float(summed)) else implied


def _value(figure: Input, notes: list[str]) -> Value:
    return Value(figure.value, figure.currency, figure, tuple(notes))

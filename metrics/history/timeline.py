"""One metric through a company's filings, and when one version of a figure takes the place of another."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from operator import itemgetter

from msgspec import Struct

from ...engine.core.units import Unit
from ...engine.language.definitions import Kind, Metric
from ..facts.record import Grade
from ..facts.table import Amount, Dates, Origin, close
from ..rules.rulebook import Rule
from .versions import RecordedVersions, Version, Versions

RECAST = 0.005  # two versions of a figure that differ by more than this share are a recast
_MOST_ROUNDING = 0.05  # the share by which printing a figure with fewer digits may move it
_END = itemgetter(1)


class Recast(Struct, frozen=True):
    """A filing that changed a figure of an earlier one."""

    dates: Dates
    old: Version
    new: Version
    size: float
    change: float  # the amount, without its sign


class Timeline:
    """What is worked out here holds for every vantage, so a further period or date only looks it up.

    Filings only ever add to the past. So the version in force, the recasts and the rest are found once for all of
    them, and a vantage takes the part that lies before its own filing.
    """

    def __init__(self, rule: Rule, versions: Versions) -> None:
        self.rule, self.metric, self.versions = rule, rule.metric, versions
        dimension = rule.metric.unit.dimension
        self.is_balance = rule.metric.kind is Kind.BALANCE
        self.has_currency, self.moves_with_splits = bool(dimension.money), bool(dimension.shares)
        self.is_amount = rule.metric.unit is Unit.MONEY
        self._successions: dict[Dates, Sequence[Version]] = {}
        # What other rules have found out about it.
        self.recasts: dict[tuple[Dates, float], list[Recast]] = {}  # by dates and share basis
        self.likeness: dict[frozenset[Origin], list[tuple[int, bool]]] = {}

    def newest(self, dates: Dates, known: int) -> Version | None:
        """The version in force once `known` filings are in."""
        if (succession := self._successions.get(dates)) is None:
            succession = self._successions[dates] = _succession(self.versions.get(dates, ()), self.metric)
        for version in succession:
            if version.filing < known:
                return version
        return None

    # The next three may name dates in vain, so their versions are to be fetched with `get`.

    @property
    def dates(self) -> Collection[Dates]:
        return self.versions.held if isinstance(self.versions, RecordedVersions) else self.versions

    @property
    def revised(self) -> Collection[Dates]:
        """The dates for which filings give different amounts."""
        return self.versions.revised if isinstance(self.versions, RecordedVersions) else self.versions

    @property
    def retagged(self) -> Collection[Dates]:
        """The dates for which filings give it in different ways."""
        return self.versions.retagged if isinstance(self.versions, RecordedVersions) else self.versions

    def ending(self, first: int, last: int) -> list[Dates]:
        """The dates that end on any of those days, in order."""
        by_end = self._by_end
        near = by_end[bisect_left(by_end, first, key=_END) : bisect_left(by_end, last + 1, key=_END)]
        return sorted(near)

    @cached_property
    def _by_end(self) -> list[Dates]:
        return sorted(self.dates, key=_END)

    @cached_property
    def first_tagged(self) -> int | None:
        """The first filing whose own tags give the line an amount in a whole statement."""
        whole = (each for found in self.versions.values() for each in found if each.grade == Grade.WHOLE)
        return min((each.filing for each in whole if each.value and not each.corrects_tags), default=None)


def _succession(versions: Sequence[Version], metric: Metric) -> Sequence[Version]:
    """The versions that were in force at some time, the newest first."""
    if len(versions) < 2:
        return versions
    chosen = [versions[0]]
    for version in versions[1:]:
        if _replaces(version, chosen[-1], metric):
            chosen.append(version)
    chosen.reverse()
    return chosen


def newest(versions: Iterable[Version], known: int, metric: Metric) -> Version | None:
    """Of just these versions, the one in force once `known` filings are in."""
    return next(iter(_succession([version for version in versions if version.filing < known], metric)), None)


def _replaces(version: Version, current: Version, metric: Metric) -> bool:
    """Whether a later version of a figure takes the place of the current one."""
    if current.printed and read_differently(current, version):
        return False
    if version.refusal or current.refusal:
        # A restatement that cannot be used still supersedes. A repeat with the wrong sign or scale does not.
        restates = metric.statement == "income" and metric.unit is Unit.MONEY and version.grade == Grade.WHOLE
        return not version.refusal or (restates and not close(abs(version.value), abs(current.value), RECAST))
    # A lone line in a later note does not replace the statement; a table of restated quarters does.
    if version.grade < current.grade and (metric.kind is Kind.BALANCE or version.grade < Grade.SUMMARY):
        return False
    is_rounded = version.value != current.value and rounds_to(current.value, version.value)
    # A condensed balance sheet repeats the year-end with less detail: debt without its leases, say.
    if version.interim > current.interim and version.grade == current.grade and metric.kind is Kind.BALANCE:
        return not is_rounded and version.layer.origin == current.layer.origin
    return not is_rounded or (version.grade == Grade.WHOLE and metric.statement != "notes")


def read_differently(printed: Version, tagged: Version) -> bool:
    """Whether two versions differ only because one filing's statements are at hand and the other's are not."""
    if printed.printed is None or tagged.printed is not None or not printed.corrects_tags:
        return False
    return printed.printed.tagged in (None, tagged.value)


def rounds_to(exact: Amount, repeat: Amount, most_zeros: int = 12) -> bool:
    """Whether the repeat is the same figure rounded to thousands or more."""
    if exact == repeat or not isinstance(repeat, int) or not close(exact, repeat, _MOST_ROUNDING):
        return False
    digits = str(repeat)
    zeros = min(len(digits) - len(digits.rstrip("0")), most_zeros)
    return zeros >= 3 and abs(exact - repeat) <= 10**zeros / 2

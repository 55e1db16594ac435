"""Gives each filing its share basis, from how it restates the share counts and EPS of earlier filings."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from ..rules.rulebook import Names
from .resolved import Resolved
from .table import Amount, FactTable, close

# Factors near 1,000 or 1,000,000 are filers' scale errors, which outnumber real splits.
LARGEST_SPLIT = 900
_STOCK_DIVIDENDS = (Fraction(6, 5), Fraction(11, 10), Fraction(21, 20), Fraction(103, 100), Fraction(51, 50))
_CENT = 0.00501  # how far rounding moves a printed EPS
_SMALLEST_IRREGULAR = 1.02
_ORDINARY_CHANGE = (0.7, 1.4)
_TELLING_EPS = 0.25  # a smaller EPS is too coarsely rounded to show a ratio
_PERIODS_FOR_UNSTATED = 3
_ABOUT_A_YEAR = 300  # days
# The share by which a factor may miss a ratio:
_SAME = 0.002  # where the ratio is odd or near to 1, and for figures that should not have moved
_ROUNDING = 0.005  # for share counts
_FITS = 0.01  # once another period or the filing has suggested the ratio
_EPS_SLACK = 0.02
_NEIGHBOUR_SLACK = 0.06  # between the counts of different periods

_Key = tuple[int, int, str]  # end, start, and basic or diluted


class _Figures(Struct, gc=False):
    filing: int
    shares: Amount | None
    eps: Amount | None
    income: Amount | None


class _Repeat(Struct, gc=False):
    """One period in an earlier filing and in the present one."""

    before: _Figures
    after: _Figures
    carried: float  # what splits between the earlier filing and the present basis already explain

    @property
    def share_factor(self) -> float | None:
        before, after = self.before.shares, self.after.shares
        return after / before / self.carried if before and after else None

    def eps_fits(self, split: float) -> bool:
        before, after, factor = self.before.eps, self.after.eps, split * self.carried
        if before is None or after is None:
            return False
        return abs(before / factor - after) <= _CENT + _CENT / factor + abs(after) * _SAME

    def shows(self, split: float) -> bool:
        """EPS moved by the split, and would not fit without it."""
        return self.eps_fits(split) and not self.eps_fits(1)

    @property
    def same_income(self) -> bool:
        before, after = self.before.income, self.after.income
        return before is not None and after is not None and close(before, after, _SAME)


def assign_share_bases(table: FactTable, resolved: Resolved, ratio_concepts: Names) -> None:
    """Sets each filing's `share_basis`. Only earlier filings inform it."""
    if len(table.filings) < 2:
        return
    filings, by_filing, declared = table.filings, _figures_by_filing(resolved), _declared_ratios(table, ratio_concepts)
    last_seen: dict[_Key, _Figures] = {}
    basis, newest, stated = 1.0, 0, set[float]()

    def paired(before: _Figures, after: _Figures) -> _Repeat:
        return _Repeat(before, after, basis / filings[before.filing].share_basis)

    for index, filing in enumerate(filings):
        own = by_filing.get(index, {})
        repeats = [paired(last_seen[key], figures) for key, figures in own.items() if key in last_seen]
        stated |= declared.get(index, set())
        if not repeats and own and last_seen and max(own)[0] - min(own)[0] >= _ABOUT_A_YEAR:
            split = _jump([paired(_nearest(last_seen, key), own[key]) for key in (min(own), max(own))])
        else:
            split = _split(repeats, stated)
        # An amendment that repeats figures from before a split is on the old basis. A new report cannot go back to it.
        if filing.end >= newest and any(close(split * repeat.carried, 1, _SAME) for repeat in repeats):
            split = 1
        filing.share_basis = basis * split
        if filing.end >= newest or not any(earlier.share_basis == filing.share_basis for earlier in filings[:index]):
            basis, newest = filing.share_basis, max(newest, filing.end)
        last_seen |= own


def _figures_by_filing(resolved: Resolved) -> dict[int, dict[_Key, _Figures]]:
    by_filing: dict[int, dict[_Key, _Figures]] = {}
    for measure in ("basic", "diluted"):
        shares, eps, income = map(resolved.of, (f"shares_{measure}", f"eps_{measure}", "net_income"))
        for number in sorted(shares.keys() | eps.keys()):
            column = resolved.columns[number]
            figures = _Figures(column.filing, shares.get(number), eps.get(number), income.get(number))
            by_filing.setdefault(column.filing, {})[column.end, column.start, measure] = figures
    return by_filing


def _declared_ratios(table: FactTable, concepts: Names) -> dict[int, set[float]]:
    """By filing, the split ratios that it states."""
    declared: dict[int, set[float]] = {}
    for concept in concepts:
        for number, ratio in table.series.get(concept, {}).items():
            if ratio > 0 and ratio != 1:
                declared.setdefault(table.columns[number].filing, set()).add(ratio)
    return declared


def _nearest(seen: Mapping[_Key, _Figures], key: _Key) -> _Figures:
    return seen[min(seen, key=lambda other: abs(other[0] - key[0]))]


def _jump(neighbours: list[_Repeat]) -> float:
    """For a filing that repeats nothing: its oldest and newest counts are the same multiple of their neighbours."""
    oldest, newest = (repeat.share_factor or 1 for repeat in neighbours)
    split = _simple(oldest, _NEIGHBOUR_SLACK)
    return split if split and _is_large(split) and close(newest, split, _NEIGHBOUR_SLACK) else 1


def _split(repeats: list[_Repeat], stated: set[float]) -> float:
    """A simple ratio by which the share counts were restated, if EPS or a stated ratio confirms it; 1 for none."""
    factors = [(repeat, factor) for repeat in repeats if (factor := repeat.share_factor)]
    unchanged = sum(close(factor, 1, _ROUNDING) for _, factor in factors)
    if 2 * unchanged > len(factors):
        return 1
    for split in dict.fromkeys(filter(None, (_simple(factor, _ROUNDING) for _, factor in factors))):
        fitting = [repeat for repeat, factor in factors if close(factor, split, _FITS)]
        declared = any(close(split, ratio, _FITS) or close(1 / split, ratio, _FITS) for ratio in stated)
        if len(fitting) >= unchanged and (declared or any(repeat.shows(split) for repeat in fitting)):
            return split
    return 1 if unchanged else _irregular(factors) or _from_eps_alone(repeats, stated) or 1


def _irregular(factors: list[tuple[_Repeat, float]]) -> float | None:
    """An odd ratio, such as 1 for 7.85, needs more: one factor in two periods or more, with income unchanged."""
    if len({repeat.before.income for repeat, _ in factors}) < 2:
        return None
    split = max(factors, key=lambda pair: pair[0].after.shares or 0)[1]
    agreed = all(close(factor, split, _SAME) and r.same_income and r.eps_fits(split) for r, factor in factors)
    shown = any(repeat.shows(split) for repeat, _ in factors)
    if agreed and shown and _SMALLEST_IRREGULAR < max(split, 1 / split) <= LARGEST_SPLIT:
        return float(f"{split:.4g}") if split > 1 else 1 / float(f"{1 / split:.4g}")
    return None


def _from_eps_alone(repeats: list[_Repeat], stated: set[float]) -> float | None:
    """Companies with several classes have no share counts here, so restated EPS with unchanged income must show it."""
    comparable = [repeat for repeat in repeats if repeat.same_income and repeat.before.eps and repeat.after.eps]
    for split, needed in _eps_candidates(repeats, stated):
        if sum(repeat.shows(split) for repeat in comparable) >= needed and all(r.eps_fits(split) for r in comparable):
            return split
    return None


def _eps_candidates(repeats: list[_Repeat], stated: set[float]) -> Iterator[tuple[float, int]]:
    """Possible splits, each with the number of periods that must show it."""
    for ratio in sorted(stated):
        if 1 / LARGEST_SPLIT <= ratio <= LARGEST_SPLIT:
            yield from ((ratio, 1), (1 / ratio, 1))
    for repeat in repeats:
        before, after = repeat.before.eps, repeat.after.eps
        if before and after and min(abs(before), abs(after)) >= _TELLING_EPS and repeat.share_factor is None:
            split = _simple(before / after / repeat.carried, _EPS_SLACK)
            # A factor of 100 is EPS that was tagged in cents.
            if split and _is_large(split) and not close(max(split, 1 / split), 100, _EPS_SLACK):
                yield split, _PERIODS_FOR_UNSTATED


def _is_large(split: float) -> bool:
    """Beyond what buy-backs and new shares could pass for."""
    return not _ORDINARY_CHANGE[0] < split < _ORDINARY_CHANGE[1]


def _simple(factor: float, tolerance: float) -> float | None:
    """The split that `factor` is, give or take rounding: 4 for 1, 3 for 2, 1 for 15, a 5% stock dividend."""
    if not 1 / LARGEST_SPLIT <= factor <= LARGEST_SPLIT:
        return None
    size = max(factor, 1 / factor)
    denominators = (1, 2, 3, 4) if size < 10 else (1, 2)
    ratios = [Fraction(round(size * denominator), denominator) for denominator in denominators]
    for ratio in (*ratios, *_STOCK_DIVIDENDS) if factor > 1 else ratios:
        if ratio != 1 and close(size, float(ratio), tolerance if ratio > max(_STOCK_DIVIDENDS) else _SAME):
            return float(ratio if factor > 1 else 1 / ratio)
    return None

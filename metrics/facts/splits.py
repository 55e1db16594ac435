"""Gives each filing its share basis, from how it restates the share counts and EPS of earlier filings."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from .table import Amount, Column, Filing, Series, close

RATIO_CONCEPTS = (
    "us-gaap:StockholdersEquityNoteStockSplitConversionRatio1",
    "us-gaap:StockholdersEquityNoteStockSplitConversionRatio",
)
# Factors near 1,000 or 1,000,000 are filers' scale errors, which outnumber real splits.
LARGEST_SPLIT = 900
_STOCK_DIVIDENDS = (Fraction(6, 5), Fraction(11, 10), Fraction(21, 20), Fraction(103, 100), Fraction(51, 50))
_CENT = 0.00501  # how far rounding moves a printed EPS
_SAME = 0.002


_Key = tuple[int, int, str]  # end, start, and basic or diluted


class _Figures(NamedTuple):
    filing: int
    shares: Amount | None
    eps: Amount | None
    income: Amount | None


class _Repeat(NamedTuple):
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


def assign_share_bases(
    filings: list[Filing], columns: list[Column], values: Mapping[str, Series], declared: Mapping[int, set[float]]
) -> None:
    """`declared` holds the split ratios that each filing states. Only earlier filings inform a filing's basis."""
    by_filing: dict[int, dict[_Key, _Figures]] = {}
    income = values.get("net_income", {})
    for measure in ("basic", "diluted"):
        shares, eps = values.get(f"shares_{measure}", {}), values.get(f"eps_{measure}", {})
        for number in sorted(shares.keys() | eps.keys()):
            column = columns[number]
            figures = _Figures(column.filing, shares.get(number), eps.get(number), income.get(number))
            by_filing.setdefault(column.filing, {})[column.end, column.start, measure] = figures
    last_seen: dict[_Key, _Figures] = {}
    basis, newest, stated = 1.0, 0, set[float]()

    def paired(before: _Figures, after: _Figures) -> _Repeat:
        return _Repeat(before, after, basis / filings[before.filing].share_basis)

    for index, filing in enumerate(filings):
        own = by_filing.get(index, {})

        repeats = [paired(last_seen[key], figures) for key, figures in own.items() if key in last_seen]
        stated |= declared.get(index, set())
        if repeats or not (own and last_seen) or max(own)[0] - min(own)[0] < 300:
            split = _split(repeats, stated)
        else:
            split = _jump([paired(_nearest(last_seen, key), own[key]) for key in (min(own), max(own))])
        # Figures repeated unchanged put an amendment on its report's basis; a new report cannot undo a split so.
        if filing.end >= newest and any(close(split * repeat.carried, 1, _SAME) for repeat in repeats):
            split = 1
        filing.share_basis = basis * split
        if filing.end >= newest or not any(earlier.share_basis == filing.share_basis for earlier in filings[:index]):
            basis, newest = filing.share_basis, max(newest, filing.end)
        last_seen |= own


def _nearest(seen: Mapping[_Key, _Figures], key: _Key) -> _Figures:
    return seen[min(seen, key=lambda other: abs(other[0] - key[0]))]


def _jump(neighbours: list[_Repeat]) -> float:
    """For a filing that repeats nothing: its oldest and newest counts are the same multiple of their neighbours."""
    factors = [repeat.share_factor or 1 for repeat in neighbours]
    split = _simple(factors[0], tolerance=0.06)
    return split if split and not 0.7 < split < 1.4 and close(factors[1], split, 0.06) else 1


def _split(repeats: list[_Repeat], stated: set[float]) -> float:
    factors = [(repeat, factor) for repeat in repeats if (factor := repeat.share_factor)]
    unchanged = sum(close(factor, 1, 0.005) for _, factor in factors)
    if 2 * unchanged > len(factors):
        return 1
    for split in dict.fromkeys(filter(None, (_simple(factor) for _, factor in factors))):
        fitting = [repeat for repeat, factor in factors if close(factor, split, 0.01)]
        declared = any(close(split, ratio, 0.01) or close(1 / split, ratio, 0.01) for ratio in stated)
        if len(fitting) >= unchanged and (declared or any(repeat.shows(split) for repeat in fitting)):
            return split
    if unchanged:
        return 1
    if irregular := _irregular(factors):
        return irregular
    # Companies with several classes have no share counts here, so restated EPS must speak alone.
    for split, needed in _eps_candidates(repeats, stated):
        comparable = [repeat for repeat in repeats if repeat.same_income and repeat.before.eps and repeat.after.eps]
        if sum(repeat.shows(split) for repeat in comparable) >= needed and all(r.eps_fits(split) for r in comparable):
            return split
    return 1


def _irregular(factors: list[tuple[_Repeat, float]]) -> float | None:
    """An odd ratio, such as 1 for 7.85, needs more: one factor in every period, with income unchanged."""
    if len({repeat.before.income for repeat, _ in factors}) < 2:
        return None
    split = max(factors, key=lambda pair: pair[0].after.shares or 0)[1]
    agreed = all(close(f, split, _SAME) and r.same_income and r.eps_fits(split) for r, f in factors)
    if not agreed or not 1.02 < max(split, 1 / split) <= LARGEST_SPLIT or not any(r.shows(split) for r, _ in factors):
        return None
    return float(f"{split:.4g}") if split > 1 else 1 / float(f"{1 / split:.4g}")


def _eps_candidates(repeats: list[_Repeat], stated: set[float]) -> Iterator[tuple[float, int]]:
    """Possible splits, each with the number of periods that must show it."""
    for ratio in sorted(stated):
        if 1 / LARGEST_SPLIT <= ratio <= LARGEST_SPLIT:
            yield from ((ratio, 1), (1 / ratio, 1))
    for repeat in repeats:
        before, after = repeat.before.eps, repeat.after.eps
        if before and after and min(abs(before), abs(after)) >= 0.25 and repeat.share_factor is None:
            split = _simple(before / after / repeat.carried, tolerance=0.02)
            if split and not 0.7 < split < 1.4 and not close(max(split, 1 / split), 100, 0.02):  # 100: cents
                yield split, 3


def _simple(factor: float, tolerance: float = 0.005) -> float | None:
    """The split that `factor` is, give or take rounding: 4 for 1, 3 for 2, 1 for 15, a 5% stock dividend."""
    if not 1 / LARGEST_SPLIT <= factor <= LARGEST_SPLIT:
        return None
    size = max(factor, 1 / factor)
    fractions = (Fraction(round(size * parts), parts) for parts in ((1, 2, 3, 4) if size < 10 else (1, 2)))
    for simple in (*fractions, *(_STOCK_DIVIDENDS if factor > 1 else ())):
        if simple != 1 and close(size, float(simple), tolerance if simple > 1.21 else _SAME):
            return float(simple if factor > 1 else 1 / simple)
    return None

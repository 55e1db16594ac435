"""Share counts and per-share amounts that are out of scale with the rest of their filing."""

from collections.abc import Iterator

from ...remarks import FigureFault
from ..resolved import Refusal, Resolved
from ..table import Amount
from .remarks import CheckFault

_WRONG_SCALE = 50  # far beyond anything that minorities, preferred dividends or rounding explain
_WRONG_SCALE_ON_COVER = 500  # with no EPS to confirm it, a count must be this many times below the cover's
_VANISHING_INCOME = 1e-6  # of net income
_IMPOSSIBLE_EPS = 10_000
_COVER_GAP = 0.25  # between a count and two others that agree within half of this
_ONE_CLASS = 0.5  # of the average count
_SHELL_SHARES = 10_000  # no listed company has so few
_ASSETS_A_SHARE = (1, 100_000)  # a shell has less, and a subsidiary more
_PER_SHARE = (("shares_basic", "eps_basic"), ("shares_diluted", "eps_diluted"))


def income_out_of_scale(resolved: Resolved) -> Iterator[Refusal]:
    """Income to common shareholders is next to nothing beside net income.

    Corteva, FY2022 (0001755672-23-000005), tags its EPS of 1.59 as that income.
    """
    for number, to_common in resolved.of("net_income_to_common").items():
        if 0 < abs(to_common) < _VANISHING_INCOME * abs(resolved.of("net_income").get(number, 0)):
            yield "net_income_to_common", number, FigureFault.INCOME_OUT_OF_SCALE(amount=to_common)


def shares_out_of_scale(resolved: Resolved) -> Iterator[Refusal]:
    """An average share count that no EPS can confirm is far below the cover's.

    Element Solutions, FY2014 (0001171843-15-001732), tags its count in thousands.
    """
    cover = resolved.by_filing("cover_shares_outstanding")
    for name, eps_name in _PER_SHARE:
        for number, count in resolved.of(name).items():
            on_cover = cover.get(resolved.columns[number].filing, 0)
            is_tiny = count and on_cover and count < on_cover / _WRONG_SCALE_ON_COVER
            if is_tiny and not (resolved.of(eps_name).get(number) and _incomes(resolved, number)):
                yield name, number, FigureFault.SHARES_OUT_OF_SCALE(amount=count, other=on_cover)


def eps_contradicts_income(resolved: Resolved) -> Iterator[Refusal]:
    """The average share count times EPS is nowhere near net income, so one of the two is in the wrong scale.

    Badger Meter, FY2024 (0000950170-25-020889), tags its count in thousands.
    Halliburton, FY2024 (0000045012-25-000010), tags an EPS of 2.84 as 2,840,000.
    """
    cover, net_income = resolved.by_filing("cover_shares_outstanding"), resolved.of("net_income")
    for name, eps_name in _PER_SHARE:
        counts, per_share = resolved.of(name), resolved.of(eps_name)
        for number in counts.keys() & per_share.keys():
            if (income := net_income.get(number)) and _same_scale(counts[number] * per_share[number], income):
                continue  # as nearly always
            count, eps, incomes = counts[number], per_share[number], _incomes(resolved, number)
            if not (count and eps and incomes) or any(_same_scale(abs(eps * count), abs(i)) for i in incomes):
                continue
            fault = FigureFault.EPS_CONTRADICTS_INCOME(shares_name=name, shares=count, eps_name=eps_name, eps=eps)
            # The cover says which of the two is off. Without it, a count in thousands is the usual fault.
            on_cover = cover.get(resolved.columns[number].filing)
            count_is_right = _same_scale(count, on_cover) if on_cover else abs(eps) > _IMPOSSIBLE_EPS
            if not count_is_right:
                yield name, number, fault
            elif abs(eps) > max(1, abs(incomes[0] / count)):
                yield eps_name, number, fault


def shares_not_outstanding(resolved: Resolved) -> Iterator[Refusal]:
    """The count of shares outstanding is at odds with the cover's and the average.

    Boeing, FY2013 (0000012927-14-000004), gives only the shares issued for 2011.
    Berkshire Hathaway, FY2010 (0001193125-11-048914), gives one of its two classes.
    Mercury General, FY2011 (0001193125-12-057301), tags its count in thousands.
    Mirion, FY2023 (0001628280-24-007670), tags a figure from a note, and has its classes only on the cover.
    """
    columns, cover = resolved.columns, resolved.by_filing("cover_shares_outstanding")
    withheld = resolved.refused.get("shares_basic", {})
    shortest_last = sorted(resolved.of("shares_basic").items(), key=lambda item: columns[item[0]].start)
    averages = {columns[number].closing: count for number, count in shortest_last if number not in withheld}
    for number, count in resolved.of("shares_outstanding").items():
        on_cover, average = cover.get(columns[number].filing), averages.get(columns[number].closing)
        others = [other for other in (on_cover, average) if other]
        if not others:
            continue
        agree = len(others) == 2 and abs(others[0] / others[1] - 1) < _COVER_GAP / 2
        outvoted = agree and all(abs(count / other - 1) > _COVER_GAP for other in others)
        # Only a cover of its own can vouch for a count that has more than halved.
        one_class = on_cover in (None, count) and average is not None and count < _ONE_CLASS * average
        if outvoted or one_class or not any(_same_scale(count, other) for other in others):
            yield "shares_outstanding", number, FigureFault.SHARES_NOT_OUTSTANDING(amount=count, other=others[-1])


def shares_of_a_shell(resolved: Resolved) -> Iterator[Refusal]:
    """A handful of shares is that of a company formed for a merger, or of a subsidiary, and none of them is traded.

    Paramount Skydance, Q2 FY2025 (0002041610-25-000013), has 1,000. Its later reports give its predecessor's equity.
    """
    assets = resolved.by_filing("total_assets")
    for name in ("shares_outstanding", "cover_shares_outstanding"):
        for number, count in resolved.of(name).items():
            held = assets.get(resolved.columns[number].filing, 0)
            if count <= _SHELL_SHARES and not _ASSETS_A_SHARE[0] * count < held < _ASSETS_A_SHARE[1] * count:
                yield name, number, CheckFault.SHARES_OF_SHELL(amount=count)


def _incomes(resolved: Resolved, number: int) -> list[Amount]:
    """The incomes that an EPS may rest on."""
    return [income for name in ("net_income", "net_income_to_common") if (income := resolved.of(name).get(number))]


def _same_scale(count: float, other: float) -> bool:
    return 1 / _WRONG_SCALE < count / other < _WRONG_SCALE

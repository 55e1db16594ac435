"""Share counts and per-share amounts that are out of scale with the rest of their filing."""

from collections.abc import Iterator

from ..remarks import FigureFault
from .resolved import Refusal, Resolved

_WRONG_SCALE = 50  # far beyond anything that minorities, preferred dividends or rounding explain
_WRONG_SCALE_ON_COVER = 500  # with no EPS to confirm it, a count must be this many times below the cover's
_VANISHING_INCOME = 1e-6  # of net income
_IMPOSSIBLE_EPS = 10_000
_COVER_GAP = 0.25


def income_out_of_scale(resolved: Resolved) -> Iterator[Refusal]:
    """Income to common shareholders is next to nothing beside net income."""
    for number, to_common in resolved.of("net_income_to_common").items():
        if 0 < abs(to_common) < _VANISHING_INCOME * abs(resolved.of("net_income").get(number, 0)):
            yield "net_income_to_common", number, FigureFault.INCOME_OUT_OF_SCALE(amount=to_common)


def shares_out_of_scale(resolved: Resolved) -> Iterator[Refusal]:
    """The average share count times EPS is nowhere near net income, so one of the two is in the wrong scale."""
    cover = resolved.by_filing("cover_shares_outstanding")
    incomes = resolved.of("net_income"), resolved.of("net_income_to_common")
    for shares_name, eps_name in (("shares_basic", "eps_basic"), ("shares_diluted", "eps_diluted")):
        for number, count in resolved.of(shares_name).items():
            on_cover, eps = cover.get(resolved.columns[number].filing), resolved.of(eps_name).get(number)
            known = [income[number] for income in incomes if income.get(number)]
            if not (count and eps and known):
                if count and on_cover and count < on_cover / _WRONG_SCALE_ON_COVER:
                    yield shares_name, number, FigureFault.SHARES_OUT_OF_SCALE(amount=count, other=on_cover)
            elif not any(_same_scale(abs(eps * count), abs(income)) for income in known):
                fault = FigureFault.EPS_CONTRADICTS_INCOME(
                    shares_name=shares_name, shares=count, eps_name=eps_name, eps=eps
                )
                # The cover says which of the two is off. Without it, a count in thousands is the usual fault.
                count_is_right = _same_scale(count, on_cover) if on_cover else abs(eps) > _IMPOSSIBLE_EPS
                if not count_is_right:
                    yield shares_name, number, fault
                elif abs(eps) > max(1, abs(known[0] / count)):
                    yield eps_name, number, fault


def shares_not_outstanding(resolved: Resolved) -> Iterator[Refusal]:
    """Some filers tag issued shares, or one class, as outstanding. The cover and the average must both disagree."""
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
        one_class = count == on_cover and average is not None and count < average / 2  # so is the cover's count
        if outvoted or one_class or not any(_same_scale(count, other) for other in others):
            yield "shares_outstanding", number, FigureFault.SHARES_NOT_OUTSTANDING(amount=count, other=others[-1])


def _same_scale(count: float, other: float) -> bool:
    return 1 / _WRONG_SCALE < count / other < _WRONG_SCALE

"""Share counts and per-share amounts that are out of scale with the rest of their filing."""

from collections.abc import Container, Iterator, Mapping

from .resolved import Refusal
from .table import Amount, Column, Series

_WRONG_SCALE = 50  # far beyond anything that minorities, preferred dividends or rounding explain
_COVER_GAP = 0.25


def scale_errors(columns: list[Column], values: Mapping[str, Series], cover: Mapping[int, Amount]) -> Iterator[Refusal]:
    incomes = values.get("net_income", {}), values.get("net_income_to_common", {})
    for number, to_common in incomes[1].items():
        if 0 < abs(to_common) < 1e-6 * abs(incomes[0].get(number, 0)):
            yield (
                "net_income_to_common",
                number,
                f"it is tagged as {to_common:,}, which is out of scale with net income",
            )
    for shares_name, eps_name in (("shares_basic", "eps_basic"), ("shares_diluted", "eps_diluted")):
        all_eps = values.get(eps_name, {})
        for number, count in values.get(shares_name, {}).items():
            on_cover, eps = cover.get(columns[number].filing), all_eps.get(number)
            known = [income[number] for income in incomes if income.get(number)]
            if not (count and eps and known):
                if count and on_cover and count < on_cover / 500:
                    yield shares_name, number, f"it is tagged as {count:,}, against {on_cover:,} shares on the cover"
            elif not any(_near(abs(eps * count), abs(income)) for income in known):
                reason = f"the filing's {shares_name} ({count:,}) and {eps_name} ({eps}) contradict its net income"
                # The cover says which of the two is off. Without it, a count in thousands is the usual fault.
                if not (_near(count, on_cover) if on_cover else abs(eps) > 10_000):
                    yield shares_name, number, reason
                elif abs(eps) > max(1, abs(known[0] / count)):
                    yield eps_name, number, reason


def _near(count: float, other: float) -> bool:
    return 1 / _WRONG_SCALE < count / other < _WRONG_SCALE


def not_outstanding(
    columns: list[Column], values: Mapping[str, Series], cover: Mapping[int, Amount], bad_averages: Container[int]
) -> Iterator[tuple[int, str]]:
    """Some filers tag issued shares, or one class, as outstanding. The cover and the average must both disagree."""
    averages: dict[tuple[int, int], float] = {}
    for number, count in sorted(values.get("shares_basic", {}).items(), key=lambda item: columns[item[0]].start):
        if number not in bad_averages:
            averages[columns[number].closing] = count
    for number, count in values.get("shares_outstanding", {}).items():
        column = columns[number]
        on_cover, average = cover.get(column.filing), averages.get(column.closing)
        witnesses = [witness for witness in (on_cover, average) if witness]
        if not witnesses:
            continue
        agree = len(witnesses) == 2 and abs(witnesses[0] / witnesses[1] - 1) < _COVER_GAP / 2
        contradicted = agree and all(abs(count / witness - 1) > _COVER_GAP for witness in witnesses)
        # One class on the cover is not the company.
        contradicted = contradicted or (count == on_cover and average is not None and count < average / 2)
        if contradicted or not any(_near(count, witness) for witness in witnesses):
            yield number, f"the filing tags {count:,} shares as outstanding, against {witnesses[-1]:,} elsewhere in it"

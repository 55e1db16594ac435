"""The periods that a page shows, and the ways to others."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.core.errors import LimitError
from ...engine.core.ledger import Ledger
from ...engine.core.periods import Period, PeriodSpec, Span, parse_on, parse_periods
from .addresses import Query

MAX_COLUMNS = 40
PRESETS = {"FY-4..FY0": "5 years", "FY-9..FY0": "10 years", "Q-5..Q0": "Quarters", "TTM-5..TTM0": "Trailing 12 months"}
USUAL = next(iter(PRESETS))


def periods_of(query: Query) -> list[PeriodSpec]:
    periods = parse_periods(query.get("periods", USUAL), parse_on(query.get("on")))
    if len(periods) > MAX_COLUMNS:
        raise LimitError(f"a page shows {MAX_COLUMNS} periods at most; ask for fewer")
    return periods


def named(asked: PeriodSpec, period: Period) -> PeriodSpec:
    """By its year and number, whereas "Q-2" means another period after each filing."""
    return asked if asked.year or not period.year else PeriodSpec(period.span, period.year, period.number)


def ending_with(last: PeriodSpec, count: int | None = None) -> str:
    """A range of as many periods as the presets have, unless `count` says otherwise."""
    if last.end:
        return str(last)
    return f"{_moved(last, 1 - (count or (5 if last.span is Span.YEAR else 6)))}..{last}"


def neighbours(asked: Sequence[PeriodSpec], ledger: Ledger) -> dict[str, str]:
    """The "earlier" and "later" ranges of the same length, each as far as the company's reports go."""
    found = [named(each, period) for each in asked if isinstance(period := ledger.period(each), Period)]
    if not found or found[0].year is None or len({replace(each, year=0, number=1) for each in found}) > 1:
        return {}

    def reach(start: PeriodSpec, way: int) -> int:
        steps = range(1, len(asked) + 1)
        return max((n for n in steps if isinstance(ledger.period(_moved(start, way * n)), Period)), default=0)

    back, ahead = reach(found[0], -1), reach(found[-1], 1)
    earlier = {"earlier": ending_with(_moved(found[0], len(asked) - 1 - back), len(asked))} if back else {}
    return earlier | ({"later": ending_with(_moved(found[-1], ahead), len(asked))} if ahead else {})


def _moved(spec: PeriodSpec, by: int) -> PeriodSpec:
    if spec.year is None:
        return replace(spec, back=spec.back - by)
    year, number = spec.span.counted_back(spec.year, spec.number, -by)
    return replace(spec, year=year, number=number)

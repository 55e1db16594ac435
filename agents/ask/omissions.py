"""The companies and periods that a question names and a model's plan leaves out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import LATEST, PeriodSpec, Span, parse_period
from ...engine.language.parser import parse_formula
from ...engine.language.syntax import Call, Text, walk
from ..question.meaning import Meaning
from ..question.periods import Timeframe, in_time
from ..runtime.figures import Figure, label, last_day
from .run import Run

_DAYS_IN_YEAR = 365.25


def omissions(run: Run, meaning: Meaning, find_company: Callable[[str], Company]) -> list[str]:
    """In words that let the model mend its plan. One that gives no figure cannot answer another question."""
    if not run.has_value:
        return []
    reached: dict[str, set[PeriodSpec]] = {}
    for name, period in _reaches(run):
        with suppress(RequestError):  # text that is no company's name, or a company of another server
            reached.setdefault(find_company(name).key, set()).add(period)
    faults = []
    for company, periods in _named(meaning):
        own = reached.get(company.key)
        if own is None:
            faults.append(f"the question names {company}, which the plan leaves out")
        elif lacking := [str(period) for period in periods if period not in own]:
            faults.append(f"the question names {', '.join(lacking)} for {company}, which the plan leaves out")
    anywhere = set().union(*reached.values())
    if not meaning.sides and (lacking := [str(each) for each in _needed(meaning.when) if each not in anywhere]):
        faults.append(f"the question names {', '.join(lacking)}, which the plan leaves out")
    return list(dict.fromkeys(faults))


def _named(meaning: Meaning) -> Iterator[tuple[Company, list[PeriodSpec]]]:
    """Which periods go with which company is known only if the rules could also tell what is measured."""
    yield from ((company, []) for company in meaning.companies)
    for side in meaning.sides:
        yield side.company, _needed(side.when, whole=not (side.measure.over_time or meaning.comparison))


def _needed(when: Timeframe, *, whole: bool = False) -> list[PeriodSpec]:
    """A movement over a range needs only its ends. "The latest" may be written as its year, so it is not checked."""
    periods = sorted((period for period in when.periods if period != LATEST and not period.back), key=in_time)
    return list(dict.fromkeys(periods[:1] + periods[-1:])) if when.spanning and not whole else periods


def _reaches(run: Run) -> Iterator[tuple[str, PeriodSpec]]:
    """Each company, as the plan writes it, with each period that is computed or read for it."""
    for calculation, row in zip(run.plan.calculations, run.rows, strict=True):
        for written, figure in zip(calculation.periods, row, strict=False):
            periods = [parse_period(written), *_periods_read(figure)]
            yield from ((calculation.company, period) for period in periods)
            for company, period in _places_in(calculation.formula):
                yield from ((company or calculation.company, each) for each in ([period] if period else periods))


def _periods_read(figure: Figure) -> Iterator[PeriodSpec]:
    """The figure's own period, by name and by last day, and the earlier ones that its formula goes back to."""
    if figure["period"]["end"] is None:
        return
    own, end = parse_period(label(figure)), last_day(figure)
    inputs = [each for each in figure.get("inputs", ()) if each["company"] == figure["company"]["name"]]
    # Beside a flow, an earlier balance only opens the period: return on equity is not about the year before.
    ends = {date.fromisoformat(each["end"]) for each in [each for each in inputs if each["start"]] or inputs}
    for day in {end, *ends}:
        yield from (PeriodSpec(span, end=day) for span in Span)
        back = round((end - day).days / _DAYS_IN_YEAR * own.span.numbers)
        if own.year:
            year, number = own.span.counted_back(own.year, own.number, back)
            yield replace(own, year=year, number=number)


def _places_in(formula: str) -> Iterator[tuple[str | None, PeriodSpec | None]]:
    """The company and period of each call that names either, such as `at`."""
    with suppress(RequestError):  # a name with spaces in it is no formula
        for part in walk(parse_formula(formula)):
            keywords = part.keywords if isinstance(part, Call) else ()
            texts = {name: value.value for name, value in keywords if isinstance(value, Text)}
            if texts.keys() & {"company", "period"}:
                yield texts.get("company"), parse_period(texts["period"]) if "period" in texts else None

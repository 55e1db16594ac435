"""Questions whose every word is known, but which ask for something other than the measure that they name."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.periods import Span
from ...engine.core.units import Unit
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import Dates, named_periods
from ..question.reader import QuestionReading
from ..question.tokens import PhrasePart, Role, roles, values_of

_PAID = r"\b(?:pay|paid)\b"
_SPENT = r"\b(?:spen[dt]|spending)\b"
# With one of these verbs, the measure that is named stands for a line of the cash flow statement.
_FLOWS = {
    "income_tax": (_PAID, "income_taxes_paid"),
    "interest_expense": (_PAID, "interest_paid"),
    "ppe_net": (_SPENT, "capex"),
}
_FLOWED = r"\b(?:generated?|raise|reduce|incur(?:red)?|earn(?:ed)?|expenses?|consumed|absorbed|converted|contributed)\b"
_MOVED = re.compile(f"{_PAID}|{_SPENT}|{_FLOWED}", re.I)
# Phrases with no one meaning, each with its remedy.
_DOUBTS = {
    r"\bnet cash\b": "ask for net debt, or for operating, investing or financing cash flow",
    r"\b(?:quarter[ -](?:over|on|to)[ -]quarter|(?:per|a) (?:quarter|unit))\b": "name each period, or give a formula",
    r"\bunit (?=cost|rev|sale|mm)|(?<=[a-z] )estimates?(?=\W*$| for| in)": "only reported totals are known here",
    r"(?<=\d) dollars\b": "amounts are as reported, not restated in another year's money",
    r"\bdue (?:in|by|within|during)\b": Action.LIST_RECIPES(what="the lines for debt by year due"),
}
_WHAT_IF = re.compile(r"N%M?c[ol]?M?|Mc[ol]N%")
_SUPPOSING = re.compile(r"\b(?:sensitiv\w+|if|scenario|hypothetical|assuming|(?:of|to|from) an? \d)", re.IGNORECASE)


def refuse_what_if(reading: QuestionReading) -> None:
    if _WHAT_IF.search(roles(reading.parts)) and _SUPPOSING.search(reading.text):
        raise RequestError("the question supposes a change", Action.USE_WHAT_IF())


def as_meant(reading: QuestionReading, parts: Sequence[PhrasePart], vocabulary: MeasureVocabulary) -> list[PhrasePart]:
    """The parts of a direct question, with "tax paid" as the cash flow. Raises a `RequestError` if in doubt."""
    text = reading.text  # with longer names masked by "m", since their words are accounted for
    for part in parts:
        if part.role is Role.COMPANY or (part.role is Role.MEASURE and " " in reading.written(part)):
            text = f"{text[: part.start]}{'m' * (part.end - part.start)}{text[part.end :]}"
    for pattern, remedy in _DOUBTS.items():
        if match := re.search(pattern, text, re.IGNORECASE):
            raise RequestError(f'it is not clear what "{match[0].strip()}" asks for', remedy)
    _check_periods(reading, parts)
    return [
        replace(part, value=_flow(part.value, text, text[part.end :], vocabulary))
        if part.role is Role.MEASURE
        else part
        for part in parts
    ]


def _flow(measure: Measure, text: str, following: str, vocabulary: MeasureVocabulary) -> Measure:
    verb, flow = _FLOWS.get(measure.name, (None, None))
    if verb and flow and re.search(verb, text, re.IGNORECASE):
        return replace(vocabulary.named(flow), over_time=measure.over_time)
    if measure.is_balance and (moved := _MOVED.search(text)):
        raise RequestError(
            f'{lowered(measure.title)} is a balance, and "{moved[0]}" asks for a flow; '
            "ask for its change, or for a line of the cash flow statement"
        )
    if measure.unit is Unit.MONEY and not measure.over_time and re.match(r" rates?\b", following, re.IGNORECASE):
        raise RequestError(f"{lowered(measure.title)} is an amount, not a rate; say what to divide it by")
    return measure


def _check_periods(reading: QuestionReading, parts: Sequence[PhrasePart]) -> None:
    pattern, as_read = roles(parts), roles(reading.parts)
    dates: list[Dates] = values_of(parts, Role.PERIOD)
    measures: list[Measure] = values_of(parts, Role.MEASURE)
    compares = re.search("[v&gckdasHL]", pattern) or any(each.over_time for each in measures)
    if any(each.earlier for each in dates) and not compares and pattern.count("C") < 2:
        raise RequestError('it is not clear which earlier year is meant; name it, as in "FY2022"')
    if re.search(r"P.*M[r_]?%[ol]C?PM", as_read) and len(named_periods(dates)) > 1:
        raise RequestError("the question divides one period's figure by another's; ask for growth, or give a formula")
    changed = re.search(r"c[ol][CP]*(M)(g?)", as_read)
    if changed and (changed[2] or reading.parts[changed.start(1)].value.over_time):
        raise RequestError("a change in growth takes two steps; ask for the growth in each year")
    if re.search(r"\bquarters?\b", reading.text, re.IGNORECASE) and all(
        period.span is Span.YEAR for period in named_periods(dates)
    ):
        raise RequestError('it is not clear which quarter is meant; write it as "Q3 FY2024"')

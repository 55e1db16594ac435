"""Compares an answer with its reference by their numbers, and names the cause of a miss. No model takes part."""

import re
from decimal import Decimal

from ...agents.runtime.answer import Outcome
from .quantities import PERCENT, quantities_in
from .records import ArmResponse, NoFigure, OneCompany, OneNumber, Percentages, QuestionCase, QuestionVerdict, Shown

_SLIPS_OF_SCALE = (-9, -6, -3, -2, 2, 3, 6, 9)  # powers of ten by which a mistaken scale or percentage is out
_LEGAL_WORDS = frozenset("and co company corp corporation de inc incorporated ltd new plc the".split())


def score(case: QuestionCase, response: ArmResponse) -> QuestionVerdict:
    expected = case.expected
    if expected is None:
        return QuestionVerdict.UNSCORED if case.reference else QuestionVerdict.NO_REFERENCE
    if response.outcome is not Outcome.ANSWERED:
        if response.source_failed:
            return QuestionVerdict.SOURCE_FAILED
        if isinstance(expected, NoFigure):
            return QuestionVerdict.RIGHT
        if response.outcome is Outcome.PASSAGES:
            cited = isinstance(expected, OneNumber) and _is_printed(expected, response.passages)
            return QuestionVerdict.CITED if cited else QuestionVerdict.OTHER_PASSAGES
        if response.company_absent:
            return QuestionVerdict.NO_FACTS
        return QuestionVerdict.NO_VALUE if response.outcome is Outcome.NO_VALUE else QuestionVerdict.DECLINED
    match expected:
        case NoFigure():
            return QuestionVerdict.NOT_DECLINED
        case OneNumber():
            return _one_number(expected, response)
        case Percentages():
            return _percentages(expected, response)
        case OneCompany():
            return _one_company(expected, response)


def _one_number(expected: OneNumber, response: ArmResponse) -> QuestionVerdict:
    headline = response.headline
    if headline is None:
        return QuestionVerdict.NO_HEADLINE
    if _matches(expected, headline):
        return QuestionVerdict.RIGHT
    if _matches(expected, headline, Decimal(-1)):
        return QuestionVerdict.WRONG_SIGN
    if any(_matches(expected, figure) for figure in response.figures):
        return QuestionVerdict.WRONG_FIGURE
    if any(_matches(expected, headline, Decimal(1).scaleb(power)) for power in _SLIPS_OF_SCALE):
        return QuestionVerdict.WRONG_SCALE
    return QuestionVerdict.WRONG_NUMBER


def _matches(expected: OneNumber, shown: Shown, factor: Decimal = Decimal(1)) -> bool:
    """Whether the figure times `factor` is the reference, at any scale that the reference may be in."""
    stated = expected.quantity.power
    unstated = (0, PERCENT) if shown.percent else (0, *expected.powers)
    powers = unstated if stated is None else (stated,)
    return any(expected.quantity.agrees((shown.value * factor).scaleb(-power), expected.slack) for power in powers)


def _percentages(expected: Percentages, response: ArmResponse) -> QuestionVerdict:
    """Signs are left out, as prose says "fell by 3.1%". The second test fails an answer that lists every ratio."""
    found, useful, measures = set(), set(), set()
    for figure in (each for each in response.figures if each.percent):
        size = abs(figure.value).scaleb(-PERCENT)
        measures.add(figure.measure)
        if agreeing := [each for each in expected.quantities if each.agrees(size, expected.slack)]:
            found.update(agreeing)
            useful.add(figure.measure)
    if len(found) < len(expected.quantities) / 2:
        return QuestionVerdict.TOO_FEW
    return QuestionVerdict.TOO_MANY if len(useful) < len(measures) / 2 else QuestionVerdict.RIGHT


def _one_company(expected: OneCompany, response: ArmResponse) -> QuestionVerdict:
    if not response.company:
        return QuestionVerdict.NO_HEADLINE
    wanted, given = (
        set(re.findall(r"\w+", name.casefold())) - _LEGAL_WORDS for name in (expected.name, response.company)
    )
    return QuestionVerdict.RIGHT if wanted and wanted <= given else QuestionVerdict.WRONG_COMPANY


def _is_printed(expected: OneNumber, passages: tuple[str, ...]) -> bool:
    """A whole number under a hundred is on most pages, so finding it shows nothing."""
    size = abs(expected.quantity.number)
    if size < 100 and size == size.to_integral_value():
        return False
    return any(abs(each.number) == size for passage in passages for each in quantities_in(passage))

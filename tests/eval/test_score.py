from decimal import Decimal

import pytest

from ratiobook.agents.runtime.answer import Outcome
from ratiobook.eval.questions.quantities import Quantity, quantities_in, sole_quantity
from ratiobook.eval.questions.records import (
    ArmResponse,
    NoFigure,
    OneCompany,
    OneNumber,
    Percentages,
    QuestionCase,
    QuestionVerdict,
    Shown,
)
from ratiobook.eval.questions.score import score


def shown(written, measure="m"):
    percent = written.endswith("%")
    return Shown(measure, Decimal(written.rstrip("%")) / (100 if percent else 1), percent)


def verdict(expected, outcome=Outcome.ANSWERED, **response):
    return score(QuestionCase("1", "?", "reference", expected), ArmResponse(outcome, "", **response))


@pytest.mark.parametrize(
    ("text", "value"),
    [("$1,250.5 million", "1250500000"), ("-$3", "-3"), ("(12.6)", "-12.6"), ("4 percent", "0.04"), ("−2%.", "-0.02")],
)
def test_a_number_is_read_with_its_sign_and_scale(text, value):
    assert sole_quantity(text).value == Decimal(value)


def test_prose_is_not_one_number_and_a_range_is_not_negative():
    assert sole_quantity("It rose by 4%") is None
    assert [str(each.number) for each in quantities_in(r"FY2023: 2021-2022, 9.2\% and -1.5%")] == [
        *("2021", "2022", "9.2", "-1.5")
    ]


@pytest.mark.parametrize(
    ("reference", "powers", "given", "result"),
    [
        ("12.3%", (), "12.34%", QuestionVerdict.RIGHT),
        ("12.3%", (), "0.123", QuestionVerdict.RIGHT),
        ("12.3", (), "12.3%", QuestionVerdict.RIGHT),
        ("12.3%", (), "12.36%", QuestionVerdict.WRONG_NUMBER),
        ("12.3%", (), "-12.3%", QuestionVerdict.WRONG_SIGN),
        ("12.3", (), "0.123", QuestionVerdict.WRONG_SCALE),
        ("450", (6,), "450200000", QuestionVerdict.RIGHT),
        ("450", (), "450200000", QuestionVerdict.WRONG_SCALE),
        ("450 million", (), "450", QuestionVerdict.WRONG_SCALE),
        ("0", (), "0.4", QuestionVerdict.WRONG_NUMBER),
        ("0", (), "0", QuestionVerdict.RIGHT),
    ],
)
def test_one_number(reference, powers, given, result):
    assert verdict(OneNumber(sole_quantity(reference), powers), headline=shown(given)) is result


def test_only_the_headline_can_be_right():
    expected, figures = OneNumber(Quantity(Decimal("1.50"))), (shown("1.5"), shown("1.7"))
    assert verdict(expected, figures=figures) is QuestionVerdict.NO_HEADLINE
    assert verdict(expected, figures=figures, headline=figures[1]) is QuestionVerdict.WRONG_FIGURE


def test_percentages_must_be_covered_without_a_dump_of_ratios():
    expected = Percentages(tuple(quantities_in("10.1% 11.2% 12.3% 13.4%")))
    two = (shown("10.1%"), shown("-11.2%"))
    assert verdict(expected, figures=two) is QuestionVerdict.RIGHT
    assert verdict(expected, figures=two[:1]) is QuestionVerdict.TOO_FEW
    assert verdict(expected, figures=(*two, shown("50%", "a"), shown("60%", "b"))) is QuestionVerdict.TOO_MANY


@pytest.mark.parametrize(
    ("reference", "result"),
    [
        ("1200.5 million", QuestionVerdict.CITED),
        ("200.5 million", QuestionVerdict.OTHER_PASSAGES),
        ("7", QuestionVerdict.OTHER_PASSAGES),
    ],
)
def test_a_passage_that_holds_the_answer_is_told_apart(reference, result):
    passages = ("Rent was $ 1,200.5 million at 7 sites.",)
    assert verdict(OneNumber(sole_quantity(reference)), Outcome.PASSAGES, passages=passages) is result


def test_declining_is_right_only_where_there_is_no_answer():
    assert verdict(NoFigure(), Outcome.DECLINED) is QuestionVerdict.RIGHT
    assert verdict(NoFigure(), headline=shown("1")) is QuestionVerdict.NOT_DECLINED
    assert verdict(NoFigure(), Outcome.DECLINED, source_failed=True) is QuestionVerdict.SOURCE_FAILED
    assert verdict(OneCompany("Acme"), Outcome.DECLINED) is QuestionVerdict.DECLINED


def test_a_company_is_matched_without_its_legal_form():
    assert verdict(OneCompany("Acme and Sons Corp"), company="ACME & SONS, INC.") is QuestionVerdict.RIGHT
    assert verdict(OneCompany("Acme Steel"), company="Acme Foods") is QuestionVerdict.WRONG_COMPANY

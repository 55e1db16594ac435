"""A question with its reference answer, and what became of it."""

from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from ...agents.runtime.answer import Outcome, Usage
from ...agents.runtime.plan import Level
from .quantities import Quantity


class Reasoning(StrEnum):
    EXTRACTION = "extraction"
    LOGICAL = "logical"
    NUMERICAL = "numerical"
    UNLABELLED = "unlabelled"


class OneNumber(Struct, frozen=True, tag=True):
    quantity: Quantity
    powers: tuple[int, ...] = ()  # the scales that it may be in, if it names none
    slack: Decimal = Decimal(0)


class Percentages(Struct, frozen=True, tag=True):
    quantities: tuple[Quantity, ...]
    slack: Decimal = Decimal(0)


class OneCompany(Struct, frozen=True, tag=True):
    name: str


class NoFigure(Struct, frozen=True, tag=True):
    """Any number would be a wrong answer."""


Expected = OneNumber | Percentages | OneCompany | NoFigure


class QuestionCase(Struct, frozen=True):
    id: str
    question: str
    reference: str  # empty where the set has no answer
    expected: Expected | None  # None where only a judge can tell
    category: str = "all"
    reasoning: Reasoning = Reasoning.UNLABELLED
    page: str = ""  # for sets that give each question the page that it is about
    operation: str | None = None  # the kind of calculation, where the set names it
    disputed: bool = False  # the user holds that the reference is wrong


class Shown(Struct, frozen=True):
    measure: str
    value: Decimal  # in whole units, a percentage as a fraction
    percent: bool


class ArmResponse(Struct, frozen=True):
    """An answer, in the form that every arm shares."""

    outcome: Outcome
    text: str
    headline: Shown | None = None
    company: str = ""  # the one that the answer picks
    figures: tuple[Shown, ...] = ()
    passages: tuple[str, ...] = ()  # those cited
    contexts: tuple[str, ...] = ()  # all that the tools returned
    level: Level | None = None
    source_failed: bool = False
    company_absent: bool = False
    usage: Usage = Usage()
    seconds: float = 0.0


class Judgement(Struct, frozen=True):
    """Each from 0 to 1, or None where there was nothing to judge or the judge gave no usable rating."""

    accuracy: float | None
    context_relevance: float | None
    groundedness: float | None
    usage: Usage


class QuestionVerdict(StrEnum):
    RIGHT = "right"
    UNSCORED = "no number to compare"
    NO_REFERENCE = "reference is empty"
    CITED = "no figure, but a cited passage holds it"
    OTHER_PASSAGES = "no figure, only passages"
    DECLINED = "declined"
    NO_VALUE = "no value"
    NO_FACTS = "no facts for the company"
    SOURCE_FAILED = "source failed"
    NO_HEADLINE = "no single answer"
    WRONG_SIGN = "wrong sign"
    WRONG_SCALE = "wrong scale"
    WRONG_FIGURE = "another figure shown is the answer"
    WRONG_NUMBER = "different number"
    WRONG_COMPANY = "different company"
    TOO_FEW = "under half of the reference's percentages"
    TOO_MANY = "measures not asked for"
    NOT_DECLINED = "answered what has no answer"

    @property
    def scored(self) -> bool:
        return self not in (QuestionVerdict.UNSCORED, QuestionVerdict.NO_REFERENCE)


class Trial(Struct, frozen=True):
    case: QuestionCase
    response: ArmResponse
    verdict: QuestionVerdict
    judgement: Judgement | None = None

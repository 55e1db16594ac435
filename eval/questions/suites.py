"""Turns the rows of each published set into cases."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, convert, field

from ...engine.core.errors import RequestError, SourceError, did_you_mean
from .quantities import PERCENT, Quantity, powers_asked, quantities_in, sole_quantity
from .records import NoFigure, OneCompany, OneNumber, Percentages, QuestionCase, Reasoning
from .rows import Row, read_rows

SLACK = Decimal("0.0025")  # published answers are often worked from rounded steps
_ANY_SCALE = (3, 6, 9)
_FINDER_REASONING = ("8dc5ccdd", "2dba4bde")  # ids of questions that need reasoning, though the set says they do not


class Suite(Struct, frozen=True):
    title: str
    credit: str
    case_of: Callable[[Row, str], QuestionCase]  # from a row and its number in the file
    as_of: str | None = None  # the day from which the set's "latest" and "last year" count
    unpack: Callable[[list[Row]], Iterable[Row]] = iter
    built_in: Path | None = None


def load_cases(suite: Suite, path: Path | None, where: Mapping[str, str] | None = None) -> list[QuestionCase]:
    """`where` keeps the rows whose fields have these values."""
    path = path or suite.built_in
    if path is None:
        raise RequestError(f"{suite.title} does not come with Ratiobook; give the path of its file of questions")
    try:
        rows = list(suite.unpack(read_rows(path)))
        cases = [suite.case_of(row, str(number)) for number, row in enumerate(rows, 1)]
    except msgspec.ValidationError as error:
        raise SourceError(f"{path} is not in the format of {suite.title}: {error}") from None
    if not cases:
        raise SourceError(f"{path} holds no questions")
    wanted = {name: value.casefold() for name, value in (where or {}).items()}
    fields = {name for row in rows for name in row}
    for name in wanted.keys() - fields:
        remedy = did_you_mean(name, fields) or f"there are {', '.join(sorted(fields))}"
        raise RequestError(f'no question has a field "{name[:60]}"; {remedy}')
    return [
        case
        for case, row in zip(cases, rows, strict=True)
        if all(str(row.get(name)).casefold() == value for name, value in wanted.items())
    ]


def _one_number(answer: str, powers: tuple[int, ...], slack: Decimal = SLACK) -> OneNumber | None:
    quantity = sole_quantity(answer)
    return OneNumber(quantity, powers, slack) if quantity else None


def _number_or_company(answer: str, question: str, slack: Decimal) -> OneNumber | OneCompany | None:
    return _one_number(answer, powers_asked(question), slack) or (OneCompany(answer) if answer else None)


def _page(table: list[list[str]], *paragraphs: str) -> str:
    return "\n".join([*map(" | ".join, table), *paragraphs])


class _Finder(Struct):
    id: str = field(name="_id")
    text: str
    answer: str | None = None
    references: list[str] = []
    category: str = "all"
    reasoning: bool = False
    type: str | None = None


def _finder(row: Row, _: str) -> QuestionCase:
    given = convert(row, _Finder, strict=False)
    answer = "" if (given.answer or "").strip().casefold() in ("", "none", "nan") else str(given.answer)
    operation = {"Subtract": "Subtraction", "None": None}.get(given.type or "None", given.type)
    reasoning = Reasoning.EXTRACTION
    if given.reasoning or given.id in _FINDER_REASONING:
        reasoning = Reasoning.NUMERICAL if operation else Reasoning.LOGICAL
    worked = _worked_percentages(answer, given.references) if reasoning is Reasoning.NUMERICAL else ()
    expected = Percentages(worked, SLACK) if worked else None
    return QuestionCase(given.id, given.text, answer, expected, given.category, reasoning, operation=operation)


def _worked_percentages(answer: str, passages: list[str]) -> tuple[Quantity, ...]:
    """Those that the answer calculates. Whole percentages are asides, and those in the passages are quotations."""
    printed = set(map(_unsigned, quantities_in("\n".join(passages))))
    written = dict.fromkeys(map(_unsigned, quantities_in(answer)))
    return tuple(each for each in written if each.power == PERCENT and each.decimals and each not in printed)


def _unsigned(quantity: Quantity) -> Quantity:
    return Quantity(abs(quantity.number), quantity.power)


class _FinanceBench(Struct):
    financebench_id: str
    question: str
    answer: str | float
    question_type: str = "all"
    question_reasoning: str | None = None


def _financebench(row: Row, _: str) -> QuestionCase:
    given = convert(row, _FinanceBench)
    answer, label = str(given.answer).strip(), (given.question_reasoning or "").casefold()
    # Amounts are padded to cents whatever their precision: $8.70 stands for 8.7 billion.
    unpadded = answer.rstrip("0") if answer.startswith("$") and "." in answer else answer
    named = (each for each in Reasoning if label.removeprefix("information ").startswith(each))
    expected = _one_number(unpadded, powers_asked(given.question))
    reasoning = next(named, Reasoning.UNLABELLED)
    return QuestionCase(given.financebench_id, given.question, answer, expected, given.question_type, reasoning)


class _Qa50(Struct, rename="pascal"):
    question: str
    answer: str | float


def _qa50(row: Row, number: str) -> QuestionCase:
    given = convert(row, _Qa50)
    answer = str(given.answer).strip()
    return QuestionCase(number, given.question, answer, _number_or_company(answer, given.question, SLACK))


class _FinQa(Struct):
    id: str
    question: str
    answer: str | float = ""
    exe_ans: str | float | None = None
    table: list[list[str]] = []
    pre_text: list[str] = []
    post_text: list[str] = []


def _finqa(row: Row, _: str) -> QuestionCase:
    given = convert(row | convert(row.get("qa", {}), Row), _FinQa)
    answer = str(given.answer if given.exe_ans is None else given.exe_ans)
    page = _page(given.table, *given.pre_text, *given.post_text)
    # Amounts are in the scale of the page, which the set does not record.
    return QuestionCase(
        given.id, given.question, answer, _one_number(answer, _ANY_SCALE), "all", Reasoning.NUMERICAL, page
    )


class _Table(Struct):
    table: list[list[str]]


class _Paragraph(Struct):
    text: str


class _Context(Struct):
    table: _Table
    paragraphs: list[_Paragraph]
    questions: list[Row]


class _TatQa(Struct):
    uid: str
    question: str
    page: str
    answer: Any = ""
    answer_type: str = ""
    answer_from: str = "all"
    scale: str = ""
    req_comparison: bool = False


def _tatqa_rows(rows: list[Row]) -> Iterator[Row]:
    for context in convert(rows, list[_Context]):
        page = _page(context.table.table, *(each.text for each in context.paragraphs))
        yield from (question | {"page": page} for question in context.questions)


def _tatqa(row: Row, _: str) -> QuestionCase:
    given = convert(row, _TatQa)
    answer = "; ".join(map(str, given.answer)) if isinstance(given.answer, list) else str(given.answer)
    scaled = f"{answer} {given.scale}".strip()
    answer = scaled if sole_quantity(scaled) else answer
    reasoning = Reasoning.LOGICAL if given.req_comparison else Reasoning.EXTRACTION
    reasoning = Reasoning.NUMERICAL if given.answer_type in ("arithmetic", "count") else reasoning
    return QuestionCase(
        given.uid, given.question, answer, _one_number(answer, ()), given.answer_from, reasoning, given.page
    )


class _Own(Struct):
    question: str
    answer: str | float | None  # None: no figure may be given
    category: str = "all"
    reasoning: Reasoning = Reasoning.UNLABELLED


def _own(row: Row, number: str) -> QuestionCase:
    given = convert(row, _Own)
    if given.answer is None:
        return QuestionCase(
            number, given.question, "No figure can be given.", NoFigure(), given.category, given.reasoning
        )
    answer = str(given.answer).strip()
    expected = _number_or_company(answer, given.question, Decimal(0))
    return QuestionCase(number, given.question, answer, expected, given.category, given.reasoning)


SUITES = {
    "sample": Suite(
        "Sample",
        "The built-in questions are model-labelled, with answers worked from figures filed with the SEC.",
        _own,
        built_in=Path(__file__).with_name("sample.jsonl"),
    ),
    "finder": Suite("FinDER", "FinDER is by Choi et al., 2025 (CC BY-NC 4.0).", _finder, "2024-12-31"),
    "financebench": Suite("FinanceBench", "FinanceBench is by Islam et al., 2023.", _financebench),
    "qa50": Suite("qa50", "qa50 is from kyongs/P4DS, derived from FinQA (Chen et al., 2021).", _qa50, "2025-12-31"),
    "finqa": Suite("FinQA", "FinQA is by Chen et al., 2021 (MIT).", _finqa),
    "tatqa": Suite("TAT-QA", "TAT-QA is by Zhu et al., 2021 (CC BY 4.0).", _tatqa, unpack=_tatqa_rows),
}

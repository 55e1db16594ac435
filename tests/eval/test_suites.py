import json
from decimal import Decimal

import pytest

from ratiobook.engine.core.errors import RequestError, SourceError
from ratiobook.eval.questions.quantities import sole_quantity
from ratiobook.eval.questions.records import OneCompany, QuestionCase
from ratiobook.eval.questions.rows import read_rows
from ratiobook.eval.questions.selection import mark_disputed
from ratiobook.eval.questions.suites import SUITES, load_cases

FINDER = [
    {
        "_id": "a",
        "text": "Acme margin",
        "answer": "It fell from 12.5% to 9.75%, about 3%, with tax at 21.0%.",
        "references": ["tax rate 21.0 %"],
        "reasoning": True,
        "type": "Subtract",
    },
    {"_id": "b", "text": "Acme risks", "answer": "", "references": [], "reasoning": True, "type": "None"},
    {"_id": "c", "text": "Acme auditor", "answer": "Smith", "references": [], "reasoning": False, "type": None},
    {"_id": "8dc5ccdd", "text": "Acme sum", "answer": "5", "references": [], "reasoning": False, "type": "Addition"},
]


@pytest.fixture
def load(tmp_path):
    def load(suite, rows, **where):
        (tmp_path / "set").write_text(json.dumps(rows))
        return load_cases(SUITES[suite], tmp_path / "set", where)

    return load


def test_finder_is_cleaned_up(load):
    cases = load("finder", FINDER)
    assert [case.reasoning for case in cases] == ["numerical", "logical", "extraction", "numerical"]
    assert [case.operation for case in cases] == ["Subtraction", None, None, "Addition"]
    assert [str(each.number) for each in cases[0].expected.quantities] == ["12.5", "9.75"]
    assert (cases[1].reference, cases[1].expected) == ("", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_as_windows_saves_them(load, tmp_path, encoding):
    (tmp_path / "lines").write_bytes(("\r\n".join(map(json.dumps, FINDER)) + "\r\n\r\n").encode(encoding))
    assert load_cases(SUITES["finder"], tmp_path / "lines") == load("finder", FINDER)


def test_parquet(load, tmp_path):
    duckdb, cases = pytest.importorskip("duckdb"), load("finder", FINDER)
    duckdb.read_json(str(tmp_path / "set")).write_parquet(str(tmp_path / "train.parquet"))
    assert load_cases(SUITES["finder"], tmp_path / "train.parquet") == cases


def test_financebench_amounts_lose_their_padding(load):
    row = {"financebench_id": "1", "question": "Sales in USD billions?", "question_reasoning": "Information extraction"}
    amount, round_amount, prose = load("financebench", [row | {"answer": a} for a in ("$2.50", "$300.00", "Yes, 2.")])
    assert (str(amount.expected.quantity.number), amount.expected.powers) == ("2.5", (9,))
    assert (round_amount.expected.quantity.number, prose.expected, prose.reasoning) == (300, None, "extraction")


def test_qa50_answers_are_numbers_or_companies(load):
    first, second = load("qa50", [{"Question": "?", "Answer": a} for a in ("1.5 billion dollars", "Acme Corp")])
    assert (first.id, first.expected.quantity.value, second.expected) == ("1", 1_500_000_000, OneCompany("Acme Corp"))


def test_finqa_as_published_has_its_question_nested(load):
    qa = {"question": "what share?", "answer": "25%", "exe_ans": 0.25}
    (case,) = load("finqa", [{"id": "A/1", "pre_text": ["before"], "post_text": [], "table": [["a", "1"]], "qa": qa}])
    assert (case.question, case.page, case.expected.quantity.value) == ("what share?", "a | 1\nbefore", Decimal("0.25"))


def test_tatqa_answers_take_their_scale(load):
    questions = [
        {"uid": "1", "question": "?", "answer": -1.5, "scale": "million", "answer_type": "arithmetic"},
        {"uid": "2", "question": "?", "answer": ["cost", "price"], "scale": "", "answer_type": "multi-span"},
    ]
    number, spans = load("tatqa", [{"table": {"table": [["a"]]}, "paragraphs": [], "questions": questions}])
    assert (number.expected.quantity.value, spans.expected, spans.reference) == (-1_500_000, None, "cost; price")


def test_where_keeps_rows_and_refuses_an_unknown_field(load):
    assert [case.id for case in load("finder", FINDER, reasoning="TRUE")] == ["a", "b"]
    with pytest.raises(RequestError, match="reasoning"):
        load("finder", FINDER, reasonin="true")


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b'{"text": "no id"}', b"a,b\n1,2", b"PAR1junk", b"\0\1\2", b"[" * 9999]
)
def test_a_bad_file_is_named(tmp_path, content):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(SourceError, match=r"bad\.json"):
        load_cases(SUITES["finder"], tmp_path / "bad.json")


def test_disputed_takes_ids_and_ranges():
    cases = [QuestionCase(str(number), "?", "", None) for number in range(1, 7)]
    assert [case.id for case in mark_disputed(cases, "1, 3–5") if case.disputed] == ["1", "3", "4", "5"]
    for wrong in ("7", "5-999999999", "4-2"):
        with pytest.raises(RequestError):
            mark_disputed(cases, wrong)


def test_the_sample_answers_follow_from_their_workings():
    rows = [row for row in read_rows(SUITES["sample"].built_in) if row["answer"] and sole_quantity(row["answer"])]
    assert len(rows) == 18
    for row in rows:
        assert sole_quantity(row["answer"]).agrees(Decimal(eval(row["working"])), Decimal(0)), row


@pytest.mark.parametrize(
    ("suite", "file", "count"),
    [
        ("finder", "finder.jsonl", 301),
        ("financebench", "financebench.jsonl", 129),
        ("qa50", "qa50/questions.json", 50),
        ("finqa", "finqa/with_tables.json", 500),
        ("tatqa", "tatqa/dev.json", 1668),
    ],
)
def test_the_public_sets_are_read(corpus, suite, file, count):
    assert len(load_cases(SUITES[suite], corpus / "questions" / file)) == count

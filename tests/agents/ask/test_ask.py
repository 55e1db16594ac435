"""Every published question gets an answer or a reason, and no number without a source."""

import json

import pytest

from ratiobook import Book, ask
from ratiobook.agents.runtime.grounding import unsupported_in


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def stocked(corpus, tmp_path_factory):
    """All the names, the pages of qa50, and the sample's figures."""
    book = Book(tmp_path_factory.mktemp("questions"))
    book.import_data([*corpus.glob("sec/company_tickers*.json"), corpus / "questions/qa50/pages.jsonl"])
    return book


@pytest.fixture(scope="module")
def qa50(corpus):
    return json.loads((corpus / "questions/qa50/questions.json").read_text(encoding="utf-8"))


def test_no_answer_has_a_number_without_a_source(stocked, corpus, qa50):
    questions = [row["text"] for row in lines(corpus / "questions/finder.jsonl")]
    questions += [row["question"] for row in lines(corpus / "questions/financebench.jsonl")]
    for question in (*questions, *(row["Question"] for row in qa50)):
        assert not unsupported_in(ask(question, stocked)), question


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 7, 9, 10])
def test_a_figure_that_is_only_in_text_is_cited(number, stocked, qa50):
    row = qa50[number - 1]
    figure = row["Answer"].split()[0].removesuffix(".0")
    assert any(figure in each.text.replace(",", "") for each in ask(row["Question"], stocked).citations)


@pytest.mark.parametrize("question", ["¼\x99", "½ of Apple's revenue", "x² ①"])
def test_a_sign_that_stands_for_digits_is_a_number_of_the_question(question, book):
    assert ask(question, book).headline is None

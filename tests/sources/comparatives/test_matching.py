"""Lines of several reports are joined only on evidence."""

import pytest

from ratiobook.sources.comparatives.matching import LineTraits, line_up


def line(tag, label, section="operating", metric=None, kind="money", **amounts):
    return LineTraits(kind, tag, label, section, amounts, metric)


@pytest.mark.parametrize(
    ("new", "old"),
    [
        (line("A", "Technology and infrastructure"), line("A", "Technology and content")),
        (line("A", "Net sales"), line("B", "Net sales:")),
        (line("A", "Sales and marketing", y1=2657), line("B", "Promotion", y1=-2657)),
        (line("A", "Net income (loss)", y1=90), line("A", "Net income", y1=100)),
        (line("A", "Sales", metric="revenue"), line("B", "Revenues", metric="revenue")),
    ],
    ids=["renamed", "retagged", "both, with the same amounts", "restated", "one metric"],
)
def test_one_line(new, old):
    assert [row.positions for row in line_up([[new], [old]])] == [{0: 0, 1: 0}]


@pytest.mark.parametrize(
    ("new", "old"),
    [
        (line("A", "Other", "investing"), line("B", "Other", "financing")),
        (line("A", "Fines", y1=5_000_000), line("B", "Gifts", y1=5_000_000)),
        (line("A", "Fines", y1=0), line("B", "Gifts", y1=0)),
        (line("A", "Fines", y1=123, y2=7), line("B", "Gifts", y1=123, y2=8)),
        (line("A", "Deferred charges", y1=40), line("A", "Spare parts", y1=75)),
        (line("A", "Diluted", kind="shares"), line("B", "Diluted", kind="per share")),
    ],
    ids=["other section", "a round amount", "zeros", "one period differs", "a concept reused", "other unit"],
)
def test_two_lines(new, old):
    assert len(line_up([[new], [old]])) == 2


def test_a_label_that_fits_two_lines_joins_neither():
    assert len(line_up([[line(None, "Loans")], [line(None, "Loans"), line(None, "Loans")]])) == 3


def test_a_line_that_was_dropped_keeps_its_place():
    new, old = ([line(tag, tag) for tag in tags] for tags in ("ACD", "ABC"))
    assert [row.tags for row in line_up([new, old])] == [{"A"}, {"B"}, {"C"}, {"D"}]

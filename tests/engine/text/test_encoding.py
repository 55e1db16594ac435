import pytest

from ratiobook.engine.text.encoding import decode

TEXTS = [
    "",
    "£",
    "a,b\né,1\n",
    "x;£1;£2\ny;€1;€2\n",
    "TEUR;31.12.2023\nUmsatzerlöse;1.500,5 €\n",
    "a,1\n" * 5000 + "Größe,–",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:12])
def test_text_reads_back_however_little_it_looks_like_prose(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_the_bytes_decide_and_not_what_the_text_declares():
    assert decode("<meta charset='cp1252'>€".encode()) == "<meta charset='cp1252'>€"


def test_any_bytes_have_a_reading():
    assert len(decode(bytes(range(256)))) == 256

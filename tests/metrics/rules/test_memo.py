from ratiobook.metrics.rules import memo


def test_an_answer_is_worked_out_once_until_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_ANSWERS", 3)
    asked = []
    double = memo.remembered(lambda number: asked.append(number) or 2 * number)
    assert [double(number) for number in (1, 2, 1, 3, 3, 1)] == [2, 4, 2, 6, 6, 2]
    assert asked == [1, 2, 3, 1]

import pytest

from ratiobook import ask
from ratiobook.agents.ask import ask as asking
from ratiobook.agents.runtime.grounding import own_numbers, unsupported_numbers

MARGIN = {"value": "0.44131", "period": {"label": "FY2023", "end": "2023-09-30"}}
REVENUE = {"value": "383285000000"}


@pytest.mark.parametrize(
    "text", ["44.1%", "+44.13 points", "0.44", "383.3 billion", "383,285 million", "Q3 FY2024", "2023-09-30", "17"]
)
def test_supported(text):
    assert unsupported_numbers(text, [MARGIN, REVENUE], ["page 17"]) == []


@pytest.mark.parametrize("text", ["44.2%", "44.1", "383.3 million", "$12", "USD12", ".5", "2021"])
def test_unsupported(text):
    assert len(unsupported_numbers(text, [MARGIN, REVENUE], ["page 17"])) == 1


@pytest.mark.parametrize("prose", ["up 5%", "in FY2023", "forty percent", "it doubled", "½", "٣"])
def test_prose_with_a_number_of_its_own(prose):
    assert own_numbers(prose)


def test_an_answer_with_a_stray_number_is_withheld(book, monkeypatch):
    monkeypatch.setattr(asking, "write", lambda run: "It was 77.7%.")
    with pytest.raises(asking.UnsupportedNumberError):
        ask("Apple gross margin 2023", book)

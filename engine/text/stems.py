"""English words without their endings, so that two forms of a word compare equal. Words must be in lower case."""

import re

_SHORTEST_PLURAL = 4  # "eps" and "gas" are not plurals
_INFLECTION = r"(?<=\w{3})(?:ies|ing|ed|es|[sey])$"


def singular(word: str) -> str:
    """For matching names, where other endings matter: "diluted" and "operating" each pick out a measure."""
    if len(word) < _SHORTEST_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("xes", "sses")) else word.removesuffix("s")


def stem(word: str) -> str:
    """For matching prose, where "increase", "increased" and "increasing" say the same. It may not be a word."""
    return re.sub(_INFLECTION, "", word)

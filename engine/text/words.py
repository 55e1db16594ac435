"""Labels as words, so that case, punctuation and plurals do not keep two of them apart."""

import re
from functools import lru_cache

from .stems import singular

_FILLERS = frozenset("a an and at by for from in of on or the to total net".split())
# Concepts spell their numbers out, as in `TierOneRiskBasedCapital`.
_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


def words(text: str) -> list[str]:
    """The words by which two names are compared: no case, no punctuation, and "&" is "and"."""
    return re.findall(r"[^\W_]+", re.sub(r"['’.]", "", text.casefold().replace("&", " and ")))


@lru_cache(16384)
def key_words(text: str) -> frozenset[str]:
    """The words that say what a label is about, for finding labels that are alike."""
    found = frozenset(_DIGITS.get(word) or singular(word) for word in words(text))
    return found - _FILLERS or found


def quotable(label: str) -> str:
    """The same words without what a formula cannot hold between its quotes."""
    return " ".join(re.sub(r'["\\\x00-\x1f]', " ", label).split())

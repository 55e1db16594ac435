"""The tone of a headline, by counting words on two lists. It knows nothing of irony, or of whom a word is about."""

import re
from typing import Literal

Tone = Literal["positive", "negative", "neutral"]

_GOOD = re.compile(
    r"beats?|tops?|record|surg(?:e[sd]?|ing)|soar\w*|jump\w*|rall(?:y|ies|ied)|gains?|ris(?:es|ing)|rose|strong\w*|"
    r"upgrade[sd]?|outperform\w*|wins?|won|grows?|growth|raise[sd]|boost\w*|approv\w+|rebound\w*|improv\w+|expands?"
)
_BAD = re.compile(
    r"miss(?:e[sd])?|plung\w+|slump\w*|tumbl\w+|falls?|fell|drops?|dropped|sinks?|weak\w*|downgrade[sd]?|loss(?:es)?|"
    r"lawsuits?|sue[sd]|probes?|investigat\w+|recalls?|layoffs?|cuts?|warn\w*|fraud|fined|defaults?|bankrupt\w*|"
    r"delay\w*|declin\w+|slow\w*|breach\w*|bans?|banned"
)
_NEGATIONS = frozenset(["no", "not", "never", "without", "fails", "failed"])
_REACH = 2  # words after a negation that it reverses


def tone_of(headline: str) -> Tone:
    words = re.findall(r"[a-z]+", re.sub(r"n['\u2019]t\b", " not", headline.lower()))
    score = 0
    for at, word in enumerate(words):
        sign = bool(_GOOD.fullmatch(word)) - bool(_BAD.fullmatch(word))
        score += sign if _NEGATIONS.isdisjoint(words[max(at - _REACH, 0) : at]) else -sign
    if score == 0:
        return "neutral"
    return "positive" if score > 0 else "negative"

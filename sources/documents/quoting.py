"""Checking a quoted number against its passage, and choosing the lines to cite."""

import re
from collections import Counter
from decimal import Decimal

from msgspec import Struct

from ...engine.text.amounts import SCALE_WORDS, currency_of
from ...engine.text.stems import stem
from .passages import TextUnit, units
from .records import Passage
from .search import as_printed, keywords, subject

_POWERS = SCALE_WORDS | {"%": -2, "percent": -2, "per cent": -2, "basis point": -4, "bp": -4}
_CURRENCY = r"(?:US\$|[$€£¥]|USD|EUR|GBP)"
_SCALE = r"(?:[ ]?%|[ ]?(?:thousand|[mb]illion|trillion|per[ ]?cent|basis[ ]point|bp|bn|mm|mn)s?\b|[kmb]\b)"
_NUMBER = re.compile(
    rf"""
    (?<![\w.])(?<!\d[,/:])(?<![a-z]-)                    # not the tail of a word, number or date
    (?P<lead>(?:{_CURRENCY}[ ]?|\([ ]?|(?<![%)])[-−–](?=[\d.$€£¥])){{0,3}})
    (?P<digits>(?>(?:\d{{1,3}}(?:,\d{{3}}){{1,9}}(?!\d)|\d{{1,30}})(?:\.\d{{1,30}})?|\.\d{{1,30}}))
    (?!\d|[.,/:]\d|-[KQF]\b)
    (?P<inside>{_SCALE})?+(?P<close>[ ]?\))?+(?P<outside>{_SCALE})?+
    (?:x\b|(?<=[)%])|(?!\w))
    """,
    re.I | re.X,
)
_STATED_SCALE = re.compile(r"\b(thousand|million|billion)s\b", re.I)
_NOT_TO_SCALE = re.compile(r"\bshares?\b|\bper\b|%|percent|\brat(?:e|io)s?\b|number of|\(000|\bin \w+s\)", re.I)

# In choosing an excerpt, a word that names the subject weighs 1 and any other word of the question this much.
_SIDE_WORD_WEIGHT = 0.5
_HEADER_WEIGHT = 0.7  # of a word found only in a row's header
_NO_FIGURE_WEIGHT = 0.6
_EXTRA_WORD_COST = 0.01  # of two rows that match alike, it prefers "Revenue" to "Deferred revenue"


class _PrintedNumber(Struct, frozen=True):
    size: Decimal
    signs: str  # those that it can be read with
    power: int | None
    currency: str | None


def quoted_number(passage: Passage | str, written: str) -> Decimal | None:
    """The value of `written` if it stands in the passage, whole and with the same sign; otherwise None.

    A scale in the quotation must be printed after the number or in its table's header, and is applied: "$5.2 million"
    is 5200000 and "15%" is 0.15. Without one the value is the figure as printed.
    """
    match = _NUMBER.fullmatch(" ".join(written.split()).removesuffix(" dollars"))
    if match is None:
        return None
    quoted = _number(match)
    sign = quoted.signs[0]
    for unit in units(_text(passage)):
        lines = (unit.text, *unit.section, *(unit.header or ()))
        for line, printed in ((each, _number(found)) for each in lines for found in _NUMBER.finditer(each)):
            if printed.size != quoted.size or sign not in printed.signs:
                continue
            power = printed.power or (_table_power(unit) if line is unit.text else None)
            currencies = {printed.currency, quoted.currency} - {None}
            if quoted.power in (None, power) and len(currencies) < 2:
                return Decimal(format(Decimal(f"{sign}{quoted.size:f}e{quoted.power or 0}"), "f"))
    return None


def best_excerpt(passage: Passage | str, question: str) -> str:
    """The sentence, or the table row under its header, that shares the most telling words with the question."""
    candidates = list(units(_text(passage)))
    asked = f"{question} {as_printed(question)}"
    wanted, central = _stems(keywords(asked)), _stems(subject(asked))
    own = [_stems(keywords(unit.text)) for unit in candidates]
    counts = Counter(word for words in own for word in words)

    def score(position: int) -> float:
        unit, words = candidates[position], own[position]
        around = _stems(keywords(str(unit))) - words

        def weight(word: str) -> float:
            return (1 if word in central else _SIDE_WORD_WEIGHT) * (1 + 1 / max(counts[word], 1))

        shared = sum(map(weight, sorted(words & wanted))) + _HEADER_WEIGHT * sum(map(weight, sorted(around & wanted)))
        has_figure = any(not re.fullmatch(r"(19|20)\d\d", found[0]) for found in _NUMBER.finditer(unit.text))
        extra_words = sum(word.isalpha() for word in words - wanted)
        return shared * (1 if has_figure else _NO_FIGURE_WEIGHT) - _EXTRA_WORD_COST * extra_words

    return str(candidates[max(range(len(candidates)), key=score)]) if candidates else ""


def _text(passage: Passage | str) -> str:
    return passage if isinstance(passage, str) else passage.text


def _number(match: re.Match[str]) -> _PrintedNumber:
    lead, scale = match["lead"].lower(), (match["inside"] or match["outside"] or "").strip().lower()
    power = _POWERS.get(scale.removesuffix("s"))
    signs = "+"
    if re.search("[-−–]", lead):
        signs = "-"
    elif "(" in lead and match["close"]:
        # "($66 million)" may be a loss or an aside.
        signs = "-+" if match["inside"] and "%" not in scale else "-"
    symbol = lead.strip("(-−– ")
    currency = symbol if symbol == "¥" else currency_of(symbol)  # ¥ has no one code, yet differs from the others
    return _PrintedNumber(Decimal(match["digits"].replace(",", "")), signs, power, currency)


def _table_power(unit: TextUnit) -> int | None:
    """The one scale that a row's header states, unless the row looks like an exception to it."""
    stated = {scale.lower() for scale in _STATED_SCALE.findall(" ".join(unit.header or ()))}
    if len(stated) != 1 or _NOT_TO_SCALE.search(" ".join((*unit.section, re.split(r"\d", unit.text)[0]))):
        return None
    return _POWERS[stated.pop()]


def _stems(words: list[str]) -> set[str]:
    return set(map(stem, words))

"""Separates the question proper from what surrounds it: how to round, where to look, and what its terms mean."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ...engine.text.amounts import SCALE_NAMES, SCALE_WORDS
from ..runtime.plan import Style
from .tokens import is_abbreviation

_PLACES = ["zero", "one", "two", "three", "four", "five", "six"]
_SCALES: dict[int, Any] = {power: f"{name}s" for name, power in SCALE_NAMES.items()}
_ROUNDED = r"(?:(?:and )?round(?:ed|ing)? (?:off )?(?:(?:your|the) )?(?:answer |result |it )?)?"
_DECIMALS = re.compile(
    rf"{_ROUNDED}(?:to |with )?\b(?:(?P<places>[0-9]|{'|'.join(_PLACES)}) ?(?:decimals?(?: places?| points?)?|dp)|"
    r"the nearest (?P<nearest>whole number|integer|tenth|hundredth|percent|(?=[mb]illion|thousand)))\b",
    re.I,
)
_SCALE = re.compile(
    r"\b(?:in |(?<=  ))(?:units of )?(?:USD ?|US\$ ?|\$ ?)?((?a:thousands?|[mb]illions?|(?<=[$D])(?:bn|mm|[kmb])))\b"
    r"(?: of (?:US )?dollars| USD)?",
    re.I,
)
_PERCENT = re.compile(
    r"\b(?:in (?:units of )?|as an? )(?:percent(?:age)?s?\b|%)(?: terms)?(?! ?(?:of|points?)\b)", re.I
)
_STATEMENTS = re.compile(
    r"\b(?:(?:as shown |shown |found )?(?:from|in|on|per|within) )?(?:the )?(?:statements? of (?:financial position|"
    r"cash ?flows?|income|operations|earnings)|"
    r"(?:income|cash ?flow|P&L|profit and loss|financial) (?:statements?|stmt)|"
    r"balance sheets?(?! growth)|P&L|(?:annual report|10-?K)s?)(?!\w)|\((?:formerly|previously|f/?k/?a|now) [^()]*\)",
    re.I,
)
_MEANS = r"(?:defined|calculated|computed|measured)(?: here)? (?:as|by):?"
_DEFINITIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"^(?:please )?(?:define|treat|calculate|compute) (?P<term>[^?]{1,80}?) as(?! (?:an? )?(?:%|perc|of))"
        r":? (?P<body>.+)",
        rf"(?:^|,? where |; )(?P<term>[^?,;]{{1,80}}?),? (?:here,? )?"
        rf"(?:is|are|can be|should be) (?:here )?{_MEANS} (?P<body>[^?]+)",
        rf"\((?P<term>){_MEANS} (?P<body>(?:[^()]|\([^()]*\))+)\)",
        rf",? (?:which is )?(?P<term>){_MEANS} (?P<body>[^?]+)",
        r"(?:^|,? where |; )(?P<term>[^?,;=]{1,80}?) ?(?:=|\bequals\b|\bmeans\b) ?(?P<body>[^?]+)",
    )
]
_INGREDIENTS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"^(?:calculate|compute) (?P<term>[^?]{1,80}?) using (?P<body>.+)",
        r"\((?P<term>)using (?P<body>[^()]+)\)",
        r"(?:\buse|,? using| based on| on) (?P<term>)(?P<body>(?:ending|closing|(?:year|period)[ -]end) "
        r"(?:total |\w+holders'? )?(?:assets|equity|inventory|receivables|payables))",
    )
]
_ASKS = re.compile(r"(?:^|[:,] ?)(?=(?:what|how|which|by how|by what)\b)", re.I)
_DIRECT = re.compile(r"\b(?:what|which|whose|how (?:much|many|fast))\b", re.I)


class StatedDefinition(Struct, frozen=True):
    term: str  # empty for the measure that the question asks about
    body: str
    is_formula: bool  # or else a list of what to calculate it from


class Sentence(Struct, frozen=True):
    text: str
    preamble: str = ""  # what comes before "what" or "how"

    @property
    def is_direct(self) -> bool:
        """Asks for one particular figure, as opposed to naming a topic."""
        return bool(_DIRECT.search(self.text))


def take_style(text: str) -> tuple[str, Style]:
    decimals, text = _take(_DECIMALS, text)
    scale, text = _take(_SCALE, text)
    percent, text = _take(_PERCENT, text)
    word = _SCALES[SCALE_WORDS[scale[1].lower()]] if scale else None
    text = re.sub(r"[(\[][\s,]*[)\]]", " ", _STATEMENTS.sub(" ", text))
    return " ".join(text.split()), Style(word, _places(decimals) if decimals else None, percent is not None)


def take_definitions(text: str) -> tuple[list[Sentence], list[StatedDefinition]]:
    sentences, definitions = [], []
    written = list(_sentences(text))
    for position, sentence in enumerate(written):
        for pattern in (*_DEFINITIONS, *_INGREDIENTS):
            # "Calculate X using Y" is the question itself when it comes first.
            if (match := pattern.search(sentence)) and (position or not pattern.pattern.startswith("^")):
                # In "Apple's 2023 margin = income / revenue", alone, the term is the question.
                alone = len(written) == 1 and match.start() == 0
                term, kept = ("", match["term"]) if alone else (match["term"], sentence[: match.start()])
                definitions.append(StatedDefinition(term, match["body"].rstrip(". "), pattern in _DEFINITIONS))
                sentence = f"{kept} {sentence[match.end() :]}"
        cut = 0 if _ASKS.match(sentence) else max((match.end() for match in _ASKS.finditer(sentence)), default=0)
        if re.search(r"\w", sentence):
            sentences.append(Sentence(sentence[cut:].strip(), sentence[:cut]))
    return sentences, definitions


def _places(match: re.Match[str]) -> int:
    if written := match["places"]:
        return int(written) if written.isdigit() else _PLACES.index(written.lower())
    return {"tenth": 1, "hundredth": 2}.get(match["nearest"].lower(), 0)


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub("  ", text)


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(r"(\w*)([.?!]) (?=[A-Z])", text):
        if match[2] != "." or not is_abbreviation(match[1]):
            yield text[start : match.end(2)]
            start = match.end()
    yield text[start:]

"""Takes out of a question what it says about the answer's form, and about what its own terms mean."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ...engine.text.amounts import SCALE_NAMES, SCALE_WORDS
from ..runtime.plan import Style
from .periods import COUNTS
from .tokens import is_abbreviation

_PLACES = {word: at for at, word in enumerate(COUNTS)}
_SCALES: dict[int, Any] = {power: f"{name}s" for name, power in SCALE_NAMES.items()}
_DECIMALS = re.compile(
    r"(?:(?:and )?round(?:ed|ing)? (?:off )?(?:(?:your|the) )?(?:answer |result |it )?)?(?:to |with )?"
    rf"\b(?:(?P<places>[0-9]|{'|'.join(_PLACES)}) ?(?:decimals?(?: places?| points?)?|dp)|"
    r"the nearest (?P<nearest>whole number|integer|tenth|hundredth|percent|(?=[mb]illion|thousand)))\b",
    re.I,
)
_SCALE = re.compile(
    r"\b(?:in |(?<=  ))(?:units of )?(?:USD ?|US\$ ?|\$ ?)?((?a:thousands?|[mb]illions?|(?<=[$D])(?:bn|mm|[kmb])))\b"
    r"(?: of (?:US )?dollars| USD)?",
    re.I,
)
_FORMER_NAME = re.compile(r"\((?:formerly|previously) [^()]*\)", re.I)
_MEANS = r"(?:defined|calculated|computed|measured)(?: here)? (?:as|by):?"
_TERM = r"(?:^|,? where |; )(?P<term>[^?,;=]{1,80}?)"
_DEFINITIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"^(?:please )?(?:define|treat|calculate|compute) (?P<term>[^?]{1,80}?) "
        r"(?:as(?! (?:an? )?(?:%|perc|of)):?|(?P<using>using)) (?P<body>.+)",
        rf"{_TERM},? (?:here,? )?(?:is|are|can be|should be) (?:here )?{_MEANS} (?P<body>[^?]+)",
        rf"\((?P<term>)(?:{_MEANS}|(?P<using>using)) (?P<body>(?:[^()]|\([^()]*\))+)\)",
        r",? (?:which is )?(?P<term>)(?:defined|calculated|computed)(?: here)? (?:as|by):? (?P<body>[^?]+)",
        rf"{_TERM} ?(?:=|\bequals\b|\bmeans\b) ?(?P<body>[^?]+)",
    )
]


class StatedDefinition(Struct, frozen=True):
    term: str  # empty for the measure that the question asks about
    body: str
    is_formula: bool  # or else a list of what to calculate it from


def take_style(text: str) -> tuple[str, Style]:
    decimals, text = _DECIMALS.search(text), _DECIMALS.sub("  ", text)
    scale, text = _SCALE.search(text), _SCALE.sub("  ", text)
    text, places = _FORMER_NAME.sub("", text), None
    if decimals:
        written = (decimals["places"] or decimals["nearest"]).lower()
        places = int(written) if written.isdigit() else (_PLACES | {"tenth": 1, "hundredth": 2}).get(written, 0)
    return " ".join(text.split()), Style(_SCALES[SCALE_WORDS[scale[1].lower()]] if scale else None, places)


def take_definitions(text: str) -> tuple[str, list[StatedDefinition]]:
    kept, definitions, sentences = [], [], list(_sentences(text))
    for position, sentence in enumerate(sentences):
        for pattern in _DEFINITIONS:
            # "Calculate X using Y" is the question itself when it comes first.
            if (match := pattern.search(sentence)) and (position or pattern is not _DEFINITIONS[0]):
                # In "Apple's 2023 margin = income / revenue", alone, the term is the question.
                alone = len(sentences) == 1 and match.start() == 0
                term, before = ("", match["term"]) if alone else (match["term"], sentence[: match.start()])
                is_formula = not match.groupdict().get("using")
                definitions.append(StatedDefinition(term, match["body"].rstrip(". "), is_formula))
                sentence = f"{before} {sentence[match.end() :]}"
        kept.append(sentence)
    return " ".join(kept), definitions


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(r"(\w*)([.?!]) (?=[A-Z])", text):
        if match[2] != "." or not is_abbreviation(match[1]):
            yield text[start : match.end(2)]
            start = match.end()
    yield text[start:]

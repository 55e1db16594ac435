"""The words of vocabulary.yaml, which explains its parts, and any text as words that can be looked up there."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, yaml

from ...engine.text.stems import singular

Phrase = tuple[str, ...]  # words in lower case, singular and spelled out


class Qualifier(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    alone: tuple[str, ...] = ()
    gives: dict[str, str] = {}
    fits: str = ""
    needs: str = "QUALIFIER"
    means: str = ""
    whether: str = ""


class _Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    senses: dict[str, str]
    names: dict[str, str]
    qualifiers: list[Qualifier]
    subjects: list[Qualifier]
    higher_is_better: str
    short_forms: str


WORDS = yaml.decode(Path(__file__).with_name("vocabulary.yaml").read_bytes(), type=_Vocabulary)
_SPELLED_OUT = dict(pair.split(":") for pair in WORDS.short_forms.split(", "))
_DOTTED = "|".join([*filter(lambda word: "percent" not in word, _SPELLED_OUT), "vs?|co|ltd|excl|incl|approx|intl|bros"])
_TOKEN = re.compile(
    r"(\d+(?:[.,]\d+)+|(?:[A-Za-z]\.){2,}|[A-Z]{2,5}[.-][A-C]\b|CIK [0-9]+|"  # 1,234.5, U.S., BRK.B
    rf"(?:[A-Z]|(?i:{_DOTTED}))\.|[^\W_]+(?:&[^\W_]+)*|(?<!\w)-|-(?!\w)|[^\w\s'\"$-])('[sS]\b)?"
)
_PUNCTUATION = str.maketrans("‐‑‒–—−’‘“”×÷_", "------''\"\"*/ ")
_WRITTEN_OUT = {"n't": " not", "'m": " am", "'re": " are", "'d": " would", "'ve": " have", "y/y": "YoY", "y-o-y": "YoY"}
_WRITTEN_OUT |= {">=": " at least ", "<=": " at most ", ">": " above ", "<": " below "}


class Token(Struct, frozen=True):
    text: str
    start: int
    end: int
    possessive: bool


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return re.sub(r"(?ai)(?:n't|'(?:m|re|d|ve)|\by/y|\by-o-y)\b|[<>]=?", lambda m: _WRITTEN_OUT[m[0].lower()], text)


def tokenise(text: str) -> list[Token]:
    matches = _TOKEN.finditer(text)
    return [Token(m[1].replace(".", "") if m[1][0].isalpha() else m[1], *m.span(), bool(m[2])) for m in matches]


def phrase(text: str | Sequence[Token]) -> Phrase:
    """The same for "non-current" and "noncurrent", and for "property, plant, and equipment" with any commas."""
    written = [token.text.casefold() for token in (tokenise(tidy(text)) if isinstance(text, str) else text)]
    spelled = " ".join(_SPELLED_OUT.get(word, word) for word in written)
    return tuple(map(singular, re.sub(r"(?<=\bnon)(?=\w{5})| ,(?=.* and )", " ", spelled).split()))

"""A question as tokens."""

import re
import unicodedata

from msgspec import Struct

from ...engine.text.stems import singular
from .vocabulary import WORDS

Phrase = tuple[str, ...]

_SPELLED_OUT = dict(pair.split(":") for pair in WORDS.short_forms.split(", "))
_DOTTED = {*_SPELLED_OUT, "vs", "v", "co", "ltd", "excl", "incl", "approx", "intl", "bros"} - {"percent", "percentage"}
_TOKEN = re.compile(
    r"\d+(?:[.,]\d+)+|(?:[A-Za-z]\.){2,}|[A-Z]{2,5}[.-][A-C]\b|CIK [0-9]+|"  # 1,234.5, U.S., BRK.B
    r"[^\W_]+(?:&[^\W_]+)*|'[sS]\b|(?<!\w)-|-(?!\w)|[^\w\s'\"$-]"
)
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | {"’": "'", "‘": "'", "“": '"', "”": '"', "×": "*", "÷": "/", "_": " "}
)
_WRITTEN_OUT = {"n't": " not", "'m": " am", "'re": " are", "'d": " would", "'ve": " have", "y/y": "YoY", "y-o-y": "YoY"}
_WRITTEN_OUT |= {">=": " at least ", "<=": " at most ", ">": " above ", "<": " below "}


class Token(Struct, frozen=True):
    text: str
    words: Phrase  # in lower case, singular and spelled out
    start: int
    end: int
    possessive: bool = False


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return re.sub(r"(?ai)(?:n't|'(?:m|re|d|ve)|\by/y|\by-o-y)\b|[<>]=?", lambda m: _WRITTEN_OUT[m[0].lower()], text)


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        last = tokens[-1] if tokens and tokens[-1].end == match.start() else None
        if match[0].lower() == "'s":
            tokens[-1:] = [Token(t.text, t.words, t.start, match.end(), possessive=True) for t in tokens[-1:]]
        elif match[0] == "." and last and is_abbreviation(last.text):
            tokens[-1] = Token(last.text, last.words, last.start, match.end())
        else:
            written = match[0].replace(".", "") if match[0][0].isalpha() else match[0]
            tokens.append(Token(written, _normal(written), *match.span()))
    return tokens


def phrase(text: str) -> Phrase:
    return tuple(word for token in tokenise(tidy(text)) for word in token.words)


def is_abbreviation(word: str) -> bool:
    return word.lower() in _DOTTED or (len(word) == 1 and word.isupper())


def _normal(written: str) -> Phrase:
    word = written.casefold()
    if word.startswith("non") and len(word) > 7:  # "noncurrent" is "non current"; shorter words are left whole
        return ("non", singular(word[3:]))
    return tuple(map(singular, _SPELLED_OUT.get(word, word).split()))

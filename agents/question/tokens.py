"""A question as tokens, and the senses that a run of tokens can have."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from ...engine.text.stems import singular
from .vocabulary import WORDS

Phrase = tuple[str, ...]


class Sense(StrEnum):
    """The word classes of the grammar. vocabulary.yaml lists the words of those from FILLER on."""

    MEASURE, COMPANY, PERIOD, NUMBER, QUALIFIER, SUBJECT = auto(), auto(), auto(), auto(), auto(), auto()
    STRANGER, UNKNOWN = auto(), auto()  # the first stands where a company's name would
    COMMA, OPEN, CLOSE, STOP = auto(), auto(), auto(), auto()
    FILLER, SCENE, SOURCE, CONDITION = auto(), auto(), auto(), auto()
    LINK, FROM, TO, OVER, AND, OR, VERSUS, COMPARE = auto(), auto(), auto(), auto(), auto(), auto(), auto(), auto()
    WHAT, WHICH, HOW_MUCH, HOW_MANY_TIMES, DOES = auto(), auto(), auto(), auto(), auto()
    GROWTH, CAGR, CHANGE, GROW, RISE, FALL = auto(), auto(), auto(), auto(), auto(), auto()
    IMPROVE, WORSEN, YEAR_ON_YEAR, YEARLY, QUARTERLY, TREND = auto(), auto(), auto(), auto(), auto(), auto()
    AVERAGE, SUM, DIFFERENCE, OPENING, POSITIVE, NEGATIVE = auto(), auto(), auto(), auto(), auto(), auto()
    MORE, MOST, AT_LEAST, FASTER, BETTER, RANK = auto(), auto(), auto(), auto(), auto(), auto()
    LESS, LEAST, AT_MOST, SLOWER, WORSE = auto(), auto(), auto(), auto(), auto()
    PERCENT, PERCENT_OF, IN_MONEY, POINTS, RATIO, MARGIN = auto(), auto(), auto(), auto(), auto(), auto()
    PER_SHARE, PLUS, MINUS, TIMES, DIVIDED, SEGMENT = auto(), auto(), auto(), auto(), auto(), auto()
    DURATION, COVER, ACCELERATE, DECELERATE, WHEN, PLACE = auto(), auto(), auto(), auto(), auto(), auto()
    DOUBLE, TRIPLE, HALVE = auto(), auto(), auto()


COUNTS = {"three": 3, "four": 4, "five": 5, "ten": 10, "twenty": 20}
LINKS = (Sense.LINK, Sense.FROM, Sense.TO, Sense.OVER)
JOINERS = (Sense.AND, Sense.OR, Sense.COMMA, Sense.VERSUS)
MOVEMENTS = {Sense.GROW: 1, Sense.RISE: 1, Sense.IMPROVE: 1, Sense.FALL: -1, Sense.WORSEN: -1, Sense.CHANGE: 0}
DOWNWARD = (Sense.LESS, Sense.LEAST, Sense.AT_MOST, Sense.SLOWER, Sense.WORSE)
DEGREES = (Sense.MORE, Sense.MOST, Sense.AT_LEAST, Sense.FASTER, Sense.BETTER, Sense.RANK, *DOWNWARD)

_SPELLED_OUT = dict(pair.split(":") for pair in WORDS.short_forms.split(", "))
_DOTTED = {*_SPELLED_OUT, "vs", "v", "co", "ltd", "excl", "incl", "approx", "intl", "bros"} - {"percent", "percentage"}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|(?:[A-Za-z]\.){2,}|[^\W_]+(?:&[^\W_]+)*|'[sS]\b|(?<!\w)-|-(?!\w)|[^\w\s'\"$-]")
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


class Lexeme(Struct, frozen=True):
    """One term of a question: a run of tokens with one sense."""

    sense: Sense
    start: int
    end: int
    text: str
    value: Any = None  # by sense: a `Measure`, `Company`, `Timeframe`, `StatedNumber`, `Qualifier` or `Subject`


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


def having(terms: Sequence[Lexeme], *senses: Sense) -> list[Lexeme]:
    return [term for term in terms if term.sense in senses]


def lacking(terms: Sequence[Lexeme], *senses: Sense) -> list[Lexeme]:
    return [term for term in terms if term.sense not in senses]


def sense_at(terms: Sequence[Lexeme], at: int) -> Sense | None:
    return terms[at].sense if 0 <= at < len(terms) else None


def _normal(written: str) -> Phrase:
    word = written.casefold()
    if word.startswith("non") and len(word) > 7:  # "noncurrent" is "non current"; shorter words are left whole
        return ("non", singular(word[3:]))
    return tuple(map(singular, _SPELLED_OUT.get(word, word).split()))

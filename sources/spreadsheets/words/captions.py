"""What titles, footnotes and sheet names say about the figures: their scale, currency and statement.

A caption is cut into clauses, such as "shares in thousands" and "$ in millions". One that speaks of a scale or a
currency and is not understood is kept as `unclear`, so that the figures under it can be withheld.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.units import is_currency
from ....engine.text.amounts import CURRENCY, SCALE_NAMES, SCALE_WORDS, TEXTS_REMEMBERED, any_of, currency_of
from ....engine.text.dates import YEAR
from .lexicon import either, phrases, word_lists

_WORDS = word_lists("captions")
POWERS = SCALE_WORDS | {word: int(power) for power, words in _WORDS["scales"].items() for word in words}
POWERS |= {"000": 3, "000s": 3, "000's": 3}
ANY_DOLLAR = "$"
DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "CLP", "COP", "ARS", "JMD", "TTD", "FJD", "BBD")
_CURRENCIES = {word: code for code, words in _WORDS["currencies"].items() for word in words}
_DOUBTFUL = {*_WORDS["doubtful_scales"], *_WORDS["doubtful_currencies"]}
_PLAIN_SCALES = {f"{name}s" for name in SCALE_NAMES} | {"lakhs", "lacs", "crores"}
_LIKE_SCALE = re.compile(either(_WORDS["like_scales"]))
KEY = re.compile(rf"(?:\w+ )?{any_of(_WORDS['keys'])}:?|{any_of(_WORDS['subjects'])} in:?", re.I)
_STATEMENTS = {kind: re.compile(either(patterns)) for kind, patterns in _WORDS["statements"].items()}
_SCOPES = {scope: phrases(patterns) for scope, patterns in _WORDS["scopes"].items()}
_NAME = re.compile(rf"^[^:(|]*?(?<!\w){either(_WORDS['legal_forms'])}(?!\w)", re.I)
_NOT_A_SCALE = re.compile(either([*_WORDS["not_scales"], rf"\(\w+\)(?= (?i:{either(_WORDS['legal_forms'])})\b)"]))
_AMBIGUOUS_SCALE = re.compile(rf"\({either(_WORDS['ambiguous_scales'])}\)")
MARKS: dict[str, list[str]] = _WORDS["marks"]
_MOST_UNKNOWN = 3  # more words than this after "in" make a sentence, not a unit

_SCALE = any_of(word for word in POWERS if word.isalpha())
_PREFIXED = re.compile(rf"(?<![a-z])([tkm]|mio|tsd)({any_of(_WORDS['prefixed_currencies'])})(?![a-z])")
_SUFFIXED = re.compile(rf"(?<![a-z])({CURRENCY}|rs|kr)(k|m|mm|mn|bn|b|mil|mio|mln|cr)(?![a-z])")
_TOKEN = re.compile(
    r"(?P<per_share>\S ?/ ?shares?\b|per[ -](?:\w+ )?(?:share|unit)s?\b|par value|share prices?|\beps\b)"
    r"|(?P<shares>\bshares?\b)"
    rf"|(?P<key>\b{any_of(_WORDS['keys'])} ?[:=])"
    r"|(?P<zeros>(?<![\d.,])(?:000(?:[,.' ]?000)*|(?<=')00)(?:'?s)?(?!\d|[.,]\d))"
    r"|(?P<power>(?<![\d.,])1(?:00?)?(?:[,.' ]?000)+(?:'?s)?(?!\d|[.,]\d))"
    rf"|(?P<year>(?<!\d){YEAR}(?!\d))"
    r"|(?P<number>\d+(?:[.,]\d+)*)"
    rf"|(?P<currency>(?:(?<![a-z])|(?![a-z]))(?:{any_of(_CURRENCIES)}(?![a-z$])|{CURRENCY}(?![a-z])|[$€£₹]))"
    rf"|(?P<scale>(?<![a-z]){_SCALE}(?![a-zäöü]))"
    r"|(?P<stop>[(),;|\[\]]| - |\b(?:except|excluding|other than|but|außer)\b)"
    r"|(?P<word>[^\W\d_]+|×)"
)


class Units(Struct, frozen=True):
    scale: Decimal | None = None
    share_scale: Decimal | None = None
    currency: str | None = None
    rounded_to: Decimal | None = None  # "to the nearest thousand", which leaves open whether the zeros are written
    unclear_scale: str = ""  # the text that was not understood
    unclear_currency: str = ""
    source: str = ""  # the cell that speaks of the scale

    @property
    def speaks_of_scale(self) -> bool:
        return bool(self.scale or self.unclear_scale)

    def over(self, other: "Units") -> "Units":
        """These, with `other` for what they leave open."""
        scaled = self if self.speaks_of_scale else other
        is_named = self.currency == ANY_DOLLAR and (other.currency in DOLLARS or other.unclear_currency)
        priced = self if (self.currency or self.unclear_currency) and not is_named else other
        return Units(
            scaled.scale,
            self.share_scale or other.share_scale,
            priced.currency,
            self.rounded_to or other.rounded_to,
            scaled.unclear_scale,
            priced.unclear_currency,
            scaled.source,
        )


class _Is(Enum):
    PER_SHARE = auto()
    SHARES = auto()
    KEY = auto()  # "Units:"
    ZEROS = auto()  # '000
    POWER = auto()  # 1,000
    NUMBER = auto()
    CURRENCY = auto()
    SCALE = auto()
    LEAD = auto()  # "in"
    SUBJECT = auto()  # "amounts"
    FILLER = auto()
    WORD = auto()


_KINDS_OF_WORD = {
    **dict.fromkeys((*_WORDS["filler"], "rounded"), _Is.FILLER),
    **dict.fromkeys(_WORDS["subjects"], _Is.SUBJECT),
    **dict.fromkeys(_WORDS["leads"], _Is.LEAD),
}
_SCALES = (_Is.SCALE, _Is.ZEROS, _Is.POWER)


class _Token(NamedTuple):
    kind: _Is
    text: str


class _Clause(Struct):
    tokens: list[_Token]
    bracketed: bool = False
    excepted: bool = False

    def has(self, *kinds: _Is) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def kind(self, at: int) -> _Is | None:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else None

    @property
    def is_pure(self) -> bool:
        return not self.has(_Is.WORD, _Is.NUMBER)

    def is_led(self, at: int) -> bool:
        """Whether "in" or a key stands before the token, with only other units between."""
        while self.kind(at - 1) in (_Is.CURRENCY, _Is.FILLER, *_SCALES):
            at -= 1
        if self.kind(at - 1) is _Is.LEAD and self.tokens[at - 1].text in ("of", "de", "di", "i"):
            return self.is_pure or self.kind(at - 2) in _SCALES
        return self.kind(at - 1) in (_Is.LEAD, _Is.KEY)

    def powers(self) -> Iterator[int]:
        """Scales that stand together multiply, as in "hundreds of millions" and "100 million"."""
        power = None
        for at, (kind, text) in enumerate(self.tokens):
            if kind is _Is.NUMBER and text in ("1", "10", "100") and self._opens_scale(at):
                power = len(text) - 1
            elif kind in _SCALES and (power is not None or self._is_scale(at)):
                own = POWERS[text] if kind is _Is.SCALE else text.count("0")
                # "In thousands '000" says one thing twice.
                power = own if power is None or (kind is _Is.ZEROS and own == power) else power + own
            elif power is not None and text != "of":
                yield power
                power = None
        if power is not None:
            yield power

    def _opens_scale(self, at: int) -> bool:
        is_rest_pure = list(self.unknown_words()) == [at] and self.tokens[at].text != "1"
        return self.kind(at + 1) is _Is.SCALE and (self.is_led(at) or is_rest_pure)

    def _is_scale(self, at: int) -> bool:
        kind, text = self.tokens[at]
        if self.kind(at - 1) is _Is.NUMBER:
            return False
        beside = [self.tokens[near].text for near in (at - 1, at + 1) if self.kind(near) is _Is.CURRENCY]
        if kind is _Is.POWER:
            return self.is_led(at) or (self.is_pure and bool(beside) and not self.has(_Is.PER_SHARE, _Is.SHARES))
        if text in _DOUBTFUL:
            alone = self.bracketed and len(self.tokens) == 1 and text not in ("b", "actuals", "full")
            closes = self.kind(at + 1) is not _Is.WORD
            return alone or (closes and (self.is_led(at) or bool(beside)))
        if kind is _Is.ZEROS or self.is_pure or self.is_led(at):
            return True
        return not _DOUBTFUL.issuperset(beside) or (
            at == len(self.tokens) - 1 and bool(beside or text in _PLAIN_SCALES)
        )

    def currencies(self) -> Iterator[str]:
        for at, (kind, text) in enumerate(self.tokens):
            if kind is _Is.CURRENCY and self.kind(at + 1) is not _Is.NUMBER:
                scaled = any(self.kind(near) in _SCALES and self._is_scale(near) for near in (at - 1, at + 1))
                is_plain = text not in _DOUBTFUL and (not text.isalpha() or self.kind(at + 1) is not _Is.WORD)
                if is_plain or scaled or self.is_pure or self.is_led(at):
                    yield _CURRENCIES[text] if text in _CURRENCIES else currency_of(text) or text.upper()

    def unknown_words(self) -> Iterator[int]:
        return (at for at, (kind, _) in enumerate(self.tokens) if kind in (_Is.WORD, _Is.NUMBER))

    def has_unknown_scale(self, *, is_whole_text: bool) -> bool:
        unknown = list(self.unknown_words())
        if self.has(_Is.SHARES, _Is.PER_SHARE) or any(self.tokens[at].text in _WORDS["harmless"] for at in unknown):
            return False
        if any(text in _PLAIN_SCALES for _, text in self.tokens):
            return True
        if not unknown or len(unknown) > _MOST_UNKNOWN:
            return False
        first = unknown[0]
        if priced := [text for kind, text in self.tokens if kind is _Is.CURRENCY and text not in _DOUBTFUL]:
            # Beside a sign, or after "in", one odd word can hardly be anything but a scale.
            is_caption = self.is_led(first) or (is_whole_text and len(self.tokens) == 2 and not priced[0].isalpha())
            is_word = len(unknown) == 1 and self.kind(first) is _Is.WORD and not self.has_unknown_currency()
            return is_word and (is_caption or bool(_LIKE_SCALE.match(self.tokens[first].text)))
        lead = self.tokens[first - 1] if first else _Token(_Is.WORD, "")
        if lead.kind is _Is.KEY:
            return not _is_about_currency(lead)
        introduced = self.bracketed or is_whole_text or self.has(_Is.SUBJECT)
        return introduced and lead.text in ("in", "x", "×") and not self.has(_Is.CURRENCY)

    def has_unknown_currency(self) -> bool:
        """As in "thousands of quetzales", "in Fijian dollars" and "Currency: Q"."""
        at = next(self.unknown_words(), 0)
        if not at or self.kind(at) is _Is.NUMBER or self.tokens[at].text in _WORDS["harmless"]:
            return False
        lead = self.tokens[at - 1]
        if lead.kind is _Is.KEY:
            return _is_about_currency(lead)
        after_scale = lead.text == "of" and self.kind(at - 2) in _SCALES
        names = (token.text for token in self.tokens[at + 1 : at + 3] if token.kind is _Is.CURRENCY)
        qualifies = any(name in ("dollars", "pounds", "rupees") for name in names)
        return lead.kind is _Is.LEAD and (after_scale or qualifies) and not self.has(_Is.SHARES)


def _is_about_currency(key: _Token) -> bool:
    return key.text.startswith(("currency", "ccy", "währung"))


def _spaced(text: str) -> str:
    """In lower case, with "TEUR" and "$m" as two words each. "Rm" is millions of rand, while "RM" is ringgit."""
    text = re.sub(r"\bR(m|bn)\b", r"rand \1", _NOT_A_SCALE.sub(" ", text)).lower().replace("_", " ")
    for pattern, respelt in _WORDS["respellings"].items():
        text = re.sub(pattern, respelt, text)
    text = _PREFIXED.sub(lambda match: f"{'k' if match[1] == 't' else match[1]} {match[2]}", text)
    return _SUFFIXED.sub(r"\1 \2", text)


@lru_cache(TEXTS_REMEMBERED)
def _clauses(text: str) -> list[_Clause]:
    clauses, spaced = [_Clause([])], _spaced(text)
    for match in _TOKEN.finditer(spaced):
        group, word, last = match.lastgroup or "", match[0], clauses[-1]
        if group == "stop" or (word == "and" and last.has(*_SCALES)):
            # A letter in brackets that opens a text numbers it.
            opens = word in "([" and not re.match(r"\([a-z]\) \w", spaced[match.start() :])
            excepted = last.excepted or (word[0].isalpha() and word != "and")
            clauses.append(_Clause([], opens or (last.bracketed and word not in ")]"), excepted))
        elif group in ("word", "year"):
            last.tokens.append(_Token(_KINDS_OF_WORD.get(word, _Is.WORD if group == "word" else _Is.FILLER), word))
        else:
            last.tokens.append(_Token(_Is[group.upper()], word))
    for clause in clauses:
        _find_codes(clause, text)
    return [clause for clause in clauses if clause.tokens]


def _find_codes(clause: _Clause, written: str) -> None:
    """Any ISO code counts where a currency is expected, if it is written in capitals."""
    for at in list(clause.unknown_words()):
        code = clause.tokens[at].text.upper()
        is_expected = clause.is_led(at) or clause.kind(at + 1) in _SCALES
        if len(code) == 3 and is_expected and code in written and is_currency(code):
            clause.tokens[at] = _Token(_Is.CURRENCY, code.lower())


@lru_cache(TEXTS_REMEMBERED)
def units_in(text: str) -> Units:
    """From a caption such as "In millions of euros, except shares in thousands and per share amounts"."""
    if _AMBIGUOUS_SCALE.search(plain := _NOT_A_SCALE.sub(" ", text)):
        return units_in(_AMBIGUOUS_SCALE.sub(" ", plain)).over(Units(unclear_scale=text))
    units, about, clauses = Units(), None, _clauses(text)
    for clause in clauses:
        is_money = clause.has(_Is.CURRENCY, _Is.SUBJECT) and not clause.excepted
        own = next((kind for kind in (_Is.SHARES, _Is.PER_SHARE) if clause.has(kind)), None)
        # In "except shares, which are in thousands" the subject comes a clause before its scale.
        about = own or (None if is_money else about)
        scales = [Decimal(10) ** power for power in clause.powers()]
        if about is _Is.SHARES and (scales or (clause.excepted and not units.share_scale)):
            units = replace(units, share_scale=scales[0] if scales else Decimal(1))
        if clause.excepted:
            continue
        units = units.over(Units(currency=next(filter(None, clause.currencies()), None)))
        if clause.has_unknown_currency():
            units = replace(units, currency=None, unclear_currency=text)
        is_shared = about is _Is.SHARES and is_money and any(token.text == "and" for token in clause.tokens)
        for scale in scales:
            if about is None or is_shared or (about is _Is.PER_SHARE and scale < 1):
                units = _with_scale(units, scale, clause, text)
        if scales:
            about = None
        elif not units.scale and clause.has_unknown_scale(is_whole_text=len(clauses) == 1):
            units = replace(units, unclear_scale=text)
    return units


def _with_scale(units: Units, scale: Decimal, clause: _Clause, text: str) -> Units:
    if any(token.text in ("nearest", "rounded") for token in clause.tokens):
        return replace(units, rounded_to=scale)
    if units.scale not in (None, scale):
        return replace(units, scale=None, unclear_scale=text)
    return replace(units, scale=scale, unclear_scale="")


def without_units(text: str) -> str:
    units = ("per_share", "shares", "zeros", "currency", "scale")

    def kept(match: re.Match[str]) -> str:
        is_letter = match[0] in ("b", "r", "n") or (match[0] in ("k", "m") and not units_in(text).scale)
        return " " if match.lastgroup in units and not is_letter else match[0]

    return _TOKEN.sub(kept, re.sub(r"(?<=[$€£])b\b", "bn", _spaced(text)))


def is_only_units(text: str) -> bool:
    main = [clause for clause in _clauses(text) if not clause.excepted]
    said = any(True for clause in main for _ in (*clause.powers(), *clause.currencies()))
    return said and all(clause.is_pure for clause in main) and not re.search(rf"%|{YEAR}", text)


def statement_in(text: str) -> str | None:
    """The one statement that a title or heading names."""
    text = text.lower().replace("_", " ").replace("-", " ").replace("non ", "non")
    named = [statement for statement, pattern in _STATEMENTS.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def without_name(title: str) -> str:
    """The "Half" of "Half Moon Ltd" is no span. A name that follows a dash or "for" leaves what stands before it."""
    pieces = re.split(r"( - | for | of |, )", title)
    return "".join(_NAME.sub("", piece) for piece in pieces)


def scopes_in(text: str) -> set[str]:
    """Which of the `scopes` of the word list a title speaks of."""
    return {scope for scope, pattern in _SCOPES.items() if pattern.search(without_name(text).replace("_", " "))}

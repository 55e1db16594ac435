"""Which metric a label names. Spelling is normalised and then matched exactly; a near miss is only a suggestion."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from ....engine.text.amounts import TEXTS_REMEMBERED
from ....metrics.rules.loader import read_rulebook
from ....metrics.rules.rulebook import Rulebook
from .captions import Units, is_only_units, units_in

# Alternatives in brackets change nothing: "Net income (loss)", "Cash provided by/(used in) operations".
_ASIDES = re.compile(
    r"/? ?\((?:loss(?:es)?|deficit|used (?:in|for)|benefit(?: from)?|expenses?|decrease|accumulated deficit|net"
    r"|unaudited|notes? ?[\d, ]+|\d\d?|[a-z])\)/?|\[\d\d?\]|^(?:less|add|plus)\b:?|^\d+[.)]? (?=[a-z]{3})"
)
_SAME = {
    **{"stockholders": "shareholders", "shareowners": "shareholders", "amortisation": "amortization"},
    **{"expenses": "expense", "revenues": "revenue", "costs": "cost", "taxes": "tax", "flows": "flow"},
    **{"generated": "provided", "purchases": "purchase", "the": "", "and": ""},
}
# Clear in a question, but on a row they may be a part or something else: NI is also National Insurance, GP a
# general partner, "Premiums" and "Medical costs" are any firm's expenses, and "Rent" is a landlord's income.
_NOT_LABELS = (
    *("salaries", "claims", "premiums", "earnings", "profit", "rent", "NI", "NP", "GP", "OI", "CA", "CL", "SE"),
    *("fee revenue", "fee income", "medical costs", "benefit expense", "insurance losses", "book value"),
)
_WORD = re.compile(r"[^\W\d_]+")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CLOSE_SPELLING = 0.85  # from 0 to 1
_SHORTEST_MENDED = 6  # shorter words are too often one letter from another
_UNIT_AT_END = re.compile(r"[(\[]([^()\[\]]*)[)\]]$|(?:,| -| in) ([^,]*)$|[ _](\S+(?: \S+)?)$|[ _](\S+)$")


@lru_cache(TEXTS_REMEMBERED)
def spelling(label: str) -> str:
    """The label without case, accents, spaces, punctuation or asides, and with one form of words that have two."""
    text = unicodedata.normalize("NFKD", _ASIDES.sub(" ", label.casefold()))
    words = re.findall(r"[^\W_]+|%", "".join(c for c in text if not unicodedata.combining(c) and c != "'"))
    return "".join(map(_SAME.get, words, words))


@lru_cache(TEXTS_REMEMBERED)
def split_units(label: str) -> tuple[str, Units]:
    """A label and the units at its end: "Revenue (€m)" is "Revenue", in millions of euros."""
    for start in range(len(label)):
        if match := _UNIT_AT_END.match(label, start):
            tail = match[match.lastindex or 0]
            if is_only_units(f"({tail})") and (match[1] or match[2] or "share" not in tail.lower()):
                return label[:start].strip(), units_in(f"({tail})")
    return label, Units()


class LabelVocabulary:
    def __init__(self, rulebook: Rulebook) -> None:
        self.metrics = {name: rule.metric for name, rule in rulebook.rules.items() if rule.metric.statement != "market"}
        self._named: dict[str, str] = {}
        self._texts: list[str] = []
        for written in (
            ((name, name) for name in self.metrics),
            ((text, name) for name, metric in self.metrics.items() for text in (metric.title, *metric.aliases)),
            ((text, name) for name in self.metrics for text in rulebook.rules[name].labels),
        ):
            for text, name in written:
                self._named.setdefault(spelling(text), name)
                self._texts.append(text)
        self._aliases = {key: self._named.pop(key) for key in map(spelling, _NOT_LABELS) if key in self._named}

    def find(self, label: str) -> str | None:
        key = spelling(label)
        forms = (key, key.removeprefix("total"), key.removesuffix("total"), f"net{key}" if "activities" in key else key)
        found = next((self._named[form] for form in forms if form in self._named), None)
        # Data sites run the words together, as in "CashAndCashEquivalents".
        return found or (self.find(_WORD_START.sub(" ", label)) if _WORD_START.search(label) else None)

    def meant(self, text: str) -> str | None:
        """The metric that someone asks for, who may also use the words that are too loose for a row."""
        return self.find(text) or self._aliases.get(spelling(text).removeprefix("total"))

    def knows(self, text: str) -> bool:
        return any(map(str.isalpha, text)) and bool(self.find(split_units(text)[0]))

    def corrected(self, label: str) -> str | None:
        """The metric that the label names once slips of the keyboard are put right. No word is changed for another."""

        def mended(match: re.Match[str]) -> str:
            word = match[0]
            if len(word) < _SHORTEST_MENDED or word in self._words:
                return word
            return next((known for known in self._words if _one_slip_apart(word, known)), word)

        return self.find(_WORD.sub(mended, label.casefold()))

    @cached_property
    def _words(self) -> dict[str, None]:
        """The words of all labels, except abbreviations: EBITDAR is another measure, and no slip for EBITDA."""
        words = [word for text in (*self._texts, *_SAME) for word in _WORD.findall(text)]
        abbreviations = {word.casefold() for word in words if word.isupper()}
        return dict.fromkeys(word for word in map(str.casefold, words) if word not in abbreviations)

    def nearest(self, label: str) -> str | None:
        """The metric spelt most like it, which may be quite another quantity. Never to be suggested."""
        key = spelling(label)
        # A slip seldom spoils both ends of a label, and comparing with every spelling is slow.
        alike = [known for known in self._named if known[:2] == key[:2] or known[-3:] == key[-3:]]
        close = get_close_matches(key, alike, n=1, cutoff=_CLOSE_SPELLING)
        return self._named[close[0]] if close else None


def _one_slip_apart(typed: str, known: str) -> bool:
    """One letter added, dropped or mistyped, or two swapped."""
    same = next((at for at, letter in enumerate(typed) if known[at : at + 1] != letter), len(typed))
    one, other = typed[same:], known[same:]
    swapped = one[1::-1] + one[2:]
    return same > 0 and (one[1:] in (other, other[1:]) or other[1:] == one or swapped == other)


@cache
def built_in_vocabulary() -> LabelVocabulary:
    return LabelVocabulary(built_in_rulebook())


@cache
def built_in_rulebook() -> Rulebook:
    """An import is not told of users' own metrics. They apply when the figures are read for an answer."""
    return read_rulebook()[0]

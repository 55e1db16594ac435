"""Which metric a label names. Spelling is normalised and then matched exactly; a near miss is only a suggestion."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from ....engine.text.amounts import TEXTS_REMEMBERED
from ....metrics.rules.loader import read_rulebook
from ....metrics.rules.rulebook import Rulebook
from .captions import Units, is_only_units, units_in
from .lexicon import either, phrases, word_lists

LABEL_WORDS = word_lists("labels")
# Alternatives in brackets change nothing: "Net income (loss)", "Cash provided by/(used in) operations".
_ASIDES = re.compile(
    r"/? ?\((?:loss(?:es)?|deficit|used (?:in|for)|benefit(?: from)?|expenses?|decrease|accumulated deficit|net"
    r"|charge|credit|liabilities|outflow|absorbed by|verlust|fehlbetrag|ebit|ebt|pbt|pat|cogs|sg&a|r&d|d&a|capex|opex"
    r"|profit|(?:as )?reported|unaudited|notes? ?[\d, ]+|\d\d?|[a-z])\)/?"
    r"|\[\d\d?\]|^(?:less|add|plus)\b:?|^\d+[.)]? (?=[a-z]{3})"
)
_SAME: dict[str, str] = LABEL_WORDS["same_words"]
_TOTAL = re.compile(rf"{either(LABEL_WORDS['total_words'])}\b", re.I)
_KINDS = {kind: phrases(patterns) for kind, patterns in LABEL_WORDS["kinds"].items()}
_PATTERNS = {metric: re.compile(either(patterns)) for metric, patterns in LABEL_WORDS["patterns"].items()}
_ITEM = r"(?:[IVX]{1,5}|[ivx]{1,4}|[A-Za-z]|\d\d?)"
_ACCOUNT = r"\d{3,}[\d.-]*"
# What tells a line's place and not its meaning, each with what is left in its stead.
_TRAPPINGS = [
    (re.compile(pattern), left)
    for pattern, left in (
        (r"(?i)^total(?: for| -|:) ", "Total "),
        (rf"^(?:(?:\({_ITEM}\) ?|{_ITEM}\) ?|{_ITEM}\. |\d\d?\.|[IVX]{{1,5}} (?=[A-Z]))(?=\D))+", ""),
        (rf"^((?i:total) )?{_ACCOUNT}(?: ?[-·:] ?| )(?=[^\W\d])", r"\1"),
        (rf" ?[(\[]{_ITEM}(?: ?(?:[-+]|\+/-|to) ?{_ITEM})+[)\]]$| \((?:[IVX]{{1,5}}|\d{{3,}})\)$", ""),
        (r"(?i) ?\((?:see )?notes? [^()]*\)", ""),
        (r"(?i) ?\[(?:abstract|line items)\]$| ?\+$", ""),
        (r"(?i)^(basic|diluted|basic and diluted) \((?:in )?\w+ per share\)$", r"\1 EPS"),
        (r"(?i)^(basic|diluted) \(in shares\)$", r"\1 shares"),
        (r"(?i) \(in (?:\w+ per share|shares)\)$", ""),
        (r"(?i),? (?:net of|less) allowances? (?:for [\w ]+ )?of [$(\d].*", ", net"),
        (r"(?i)(?<=equipment),? net of accumulated depreciation.*", ", net"),
    )
]
_WORD = re.compile(r"[^\W\d_]+")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CLOSE_SPELLING = 0.85  # from 0 to 1
_SHORTEST_MENDED = 6  # shorter words are too often one letter from another
_UNIT_AT_END = re.compile(r"[(\[]([^()\[\]]*)[)\]]$|(?:,| -| in) ([^,]*)$|[ _](\S+(?: \S+)?)$|[ _](\S+)$")


def listed(labels: str) -> list[str]:
    return labels.split(" | ")


@lru_cache(TEXTS_REMEMBERED)
def plain_label(label: str) -> str:
    """Without numbering, account codes and the like: "Total - 4000 - Sales" is "Total Sales"."""
    for pattern, left in _TRAPPINGS:
        label = pattern.sub(left, label).strip() or label
    return label


def unjoined(label: str) -> str:
    """Data sites run the words together, as in "CashAndCashEquivalents"."""
    return _WORD_START.sub(" ", label)


def is_total(label: str) -> bool:
    return bool(_TOTAL.match(unjoined(label)))


def is_bare_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label.rstrip(":").replace("-", " ")))


def is_subheading(label: str) -> bool:
    return spelling(label) in map(spelling, listed(LABEL_WORDS["subheadings"]))


def is_whole_revenue(label: str) -> bool:
    return spelling(label) in map(spelling, listed(LABEL_WORDS["whole_revenue"]))


def is_a(kind: str, label: str) -> bool:
    """Whether the label is of one of the `kinds` in the word list."""
    return bool(_KINDS[kind].search(" ".join(re.findall(r"[^\W_]+", label))))


@lru_cache(TEXTS_REMEMBERED)
def spelling(label: str) -> str:
    """The label without case, accents, spaces, punctuation or asides, and with one form of words that have two."""
    text = unicodedata.normalize("NFKD", _ASIDES.sub(" ", label.casefold()))
    words = re.findall(r"[^\W_]+|%", "".join(c for c in text if not unicodedata.combining(c) and c != "'"))
    return "".join(map(_SAME.get, words, words))


@lru_cache(TEXTS_REMEMBERED)
def split_units(label: str) -> tuple[str, Units]:
    """A plain label and the units at its end: "Revenue (€m)" is "Revenue", in millions of euros."""
    label = plain_label(label)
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
            ((text, name) for name, texts in LABEL_WORDS["labels"].items() for text in listed(texts)),
        ):
            for text, name in written:
                self._named.setdefault(spelling(text), name)
                self._texts.append(text)
        loose = map(spelling, listed(LABEL_WORDS["not_labels"]))
        self._aliases = {key: self._named.pop(key) for key in loose if key in self._named}

    def find(self, label: str) -> str | None:
        key = spelling(label)
        forms = (key, key.removeprefix("total"), key.removesuffix("total"), f"net{key}" if "activities" in key else key)
        found = next((self._named[form] for form in forms if form in self._named), None)
        return found or (self.find(unjoined(label)) if unjoined(label) != label else None)

    def match(self, label: str) -> str | None:
        """For a line with figures, whose label may also fit one of the `patterns`."""
        words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)|'", "", label.lower().replace("&", " and "))))
        return self.find(label) or next((name for name, each in _PATTERNS.items() if each.fullmatch(words)), None)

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

"""Reducing tickers and company names to forms in which different spellings of them are equal."""

import re
import unicodedata

_LEGAL_FORMS = (
    "ab ag asa co com companies company corp corporation inc incorporated limited llc llp lp ltd nv plc sa se spa"
)
_SUFFIXES = frozenset(_LEGAL_FORMS.split())
_SHORT = {
    "company": "co",
    "corporation": "corp",
    "incorporated": "inc",
    "limited": "ltd",
    "international": "intl",
    "holdings": "holding",
    "hldgs": "holding",
}
# Words that a business gains or loses when it is reorganised.
_UNDISTINCTIVE = frozenset(("holding", "holdco", "group", "new", "old", "parent"))
_HYPHENS = str.maketrans("./ ", "---")


def ticker_key(text: str) -> str:
    """The SEC's spelling: BRK.B, BRK/B and $brk-b are all BRK-B."""
    return text.strip().removeprefix("$").upper().translate(_HYPHENS)


def all_words(name: str) -> list[str]:
    """Without case, accents, punctuation, "the", "and", or the SEC's tags such as /DE/."""
    text = name.casefold()
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    if "/" in text or "\\" in text:
        text = re.sub(r"(?<=.{3})[/\\] ?([a-z]{2,3}|cayman( islands)?)? ?[/\\]? *$", "", text)
    # Apostrophes and the dots of initials do not split a word: "Macy's", "U.S. Bancorp".
    text = re.sub(r"['’]|(?<=\b[a-z])[./](?=[a-z]\b)", "", text)
    return [_SHORT.get(word) or word for word in re.findall(r"[^\W_]+", text) if word not in ("the", "and")]


def words(name: str) -> list[str]:
    """As `all_words`, and without the legal form."""
    kept = all_words(name)
    while len(kept) > 1 and kept[-1] in _SUFFIXES:
        kept.pop()
    return kept


def spelling_key(name: str) -> str:
    """The same for spellings that differ only in case, accents, spaces or punctuation."""
    return "".join(all_words(name)) or name


def spelling_keys(name: str) -> list[str]:
    """Its own key, and the keys of the name with each legal form after it."""
    return [spelling_key(name), *(spelling_key(f"{name} {form}") for form in sorted(_SUFFIXES))]


def same_name(one: str, other: str) -> bool:
    """Whether two names are equal apart from their legal forms."""
    return words(one) == words(other)


def has_legal_form(name: str) -> bool:
    return all_words(name) != words(name)


def family(name: str) -> str:
    """What stays of a name when a business moves under a new holding company."""
    return "".join(word for word in words(name) if word not in _UNDISTINCTIVE)

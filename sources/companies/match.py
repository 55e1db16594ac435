"""Which company a piece of text means."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import accumulate

from .index import CompanyIndex, Profile
from .names import all_words, family, ticker_key, words

LONGEST_TEXT = 200
_LONGEST_TICKER = 5


def cik_in(text: str) -> int | None:
    match = re.fullmatch(r"(?:cik[ :]*)?([0-9]{1,10})", text, re.IGNORECASE)
    return int(match[1]) if match else None


def matches(index: CompanyIndex, text: str) -> list[Profile]:
    """The companies that `text` may equally well mean."""
    if (cik := cik_in(text)) is not None:
        return [profile] if (profile := index.profile(cik)) else []
    holders = _holders(index, text)
    if holders and (text.isupper() or text.startswith("$")):
        return holders
    named = _named(index, text)
    if not holders:
        return named
    # "Ford" is a ticker of one company and the name of another; "Meta" is both for the same one.
    return holders if any(holder in named for holder in holders) else holders + named


def search(index: CompanyIndex, text: str, limit: int) -> list[Profile]:
    """Matches first, then names that hold every word, then near misses."""
    found = [profile.cik for profile in matches(index, text)]
    if not (wanted := [f" {word}" for word in words(text)]):
        return []
    found += [name.cik for name in index.names if f" {name.words}".startswith("".join(wanted))]
    found += [name.cik for name in index.names if all(word in f" {name.words}" for word in wanted)]
    return _profiles(index, list(dict.fromkeys(found or _near_misses(index, text)))[: max(limit, 0)])


def predecessors(index: CompanyIndex, profile: Profile) -> list[Profile]:
    """Other companies with stored facts that had this one's ticker, or much the same name."""
    families, tickers = set(map(family, profile.names)) - {""}, set(profile.tickers)
    return [
        other
        for other in index.profiles
        if other.has_facts
        and other.cik != profile.cik
        and (tickers.intersection(other.tickers + other.former_tickers) or families & set(map(family, other.names)))
    ]


def _holders(index: CompanyIndex, text: str) -> list[Profile]:
    holders = index.holders(text)
    # Lists of different dates give one business two CIKs around a reorganisation. If only one has facts, it is meant.
    stored = [holder for holder in holders if holder.has_facts]
    return stored if len(stored) == 1 and len({family(holder.name) for holder in holders}) == 1 else holders


def _named(index: CompanyIndex, text: str) -> list[Profile]:
    if not (wanted := words(text)):
        return []
    joined, unordered = "".join(wanted), sorted(wanted)
    similar = [name for name in index.names if len(name.words) >= len(joined) and wanted[0][0] in name.words]
    equal = [name for name in similar if name.words.replace(" ", "") == joined]
    if exact := _profiles(index, (name.cik for name in equal if not name.former)):
        # A legal form that was typed tells "Acme Corp" from "Acme Ltd".
        typed = all_words(text)
        return [p for p in exact if typed != wanted and all_words(p.name) == typed] or exact
    if len(joined) <= 3 or (text.isupper() and len(text) <= _LONGEST_TICKER):
        return []  # more likely a ticker that is no longer listed than the start of another company's name
    # The SEC files some names surname first: LILLY ELI & CO.
    reordered = [n for n in similar if len(n.words) == len(" ".join(wanted)) and sorted(n.words.split()) == unordered]
    # With a legal form the name is complete: "Acme Inc" is not short for "Acme Widgets Inc".
    longer = [name for name in similar if not name.former and joined in accumulate(name.words.split())]
    if all_words(text) != wanted:
        longer = [name for name in longer if family(name.words) == joined]
    return _profiles(index, (name.cik for name in longer + reordered + equal))


def _near_misses(index: CompanyIndex, text: str) -> list[int]:
    wanted, spellings = words(text), dict[str, int]()
    for name in index.names:
        spellings.setdefault(name.words, name.cik)
        spellings.setdefault(" ".join(name.words.split()[: len(wanted)]), name.cik)
    by_name = [spellings[close] for close in get_close_matches(" ".join(wanted), spellings, n=3, cutoff=0.8)]
    typed = ticker_key(text)
    # Of equally close tickers, the one with facts, and then the larger company, is likelier.
    ranked = sorted(index.profiles, key=lambda profile: not profile.has_facts)
    by_ticker = [p.cik for p in ranked if any(_one_slip_apart(typed, ticker) for ticker in p.tickers)]
    return by_ticker + by_name if text.isupper() else by_name + by_ticker


def _one_slip_apart(typed: str, ticker: str) -> bool:
    """True if the two are equal once at most one character is dropped from each."""
    if abs(len(typed) - len(ticker)) > 1 or len(typed) < 3:
        return False
    first, second = ({word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} for word in (typed, ticker))
    return not first.isdisjoint(second)


def _profiles(index: CompanyIndex, ciks: Iterable[int]) -> list[Profile]:
    return [index[cik] for cik in dict.fromkeys(ciks)]

"""Which company a piece of text means: first among any named things, then among the SEC's filers."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from ...engine.core.company import Company
from ...engine.text.printable import one_line
from ..store.store import Store
from . import sample_companies
from .index import CompanyIndex, Profile, revisions
from .names import all_words, family, has_legal_form, same_name, spelling_key, ticker_key, words

LONGEST_TEXT = 200
_LONGEST_TICKER = 5
_LONGEST_INITIALS = 3  # text this short is taken for a ticker, in any case
_SHORTEST_CORRECTED_TICKER = 3
# How alike two spellings must be, from 0 to 1, for one to be suggested. Among thousands of filers the bar is higher.
_CLOSE_NAME, _CLOSE_FILER = 0.7, 0.8
_CLOSE_DESPITE_SLIPS = 0.88  # below this, a filer's name that is more than one slip away is another name
_SHORTEST_CORRECTED_NAME = 5  # one slip turns a shorter name into many others

T = TypeVar("T")


def as_query(text: str) -> str:
    """What was typed, made short enough to match and safe to quote."""
    return one_line(text[:LONGEST_TEXT])


def by_whole_name(text: str, candidates: Sequence[T], name_of: Callable[[T], str]) -> list[T]:
    """Those called exactly this or, failing that, this and a legal form. "Acme Ltd" never finds "Acme Inc"."""
    key, typed = spelling_key(text), all_words(text)
    exact = [each for each in candidates if spelling_key(name_of(each)) == key]
    return exact or [each for each in candidates if typed and words(name_of(each)) == typed]


def by_legal_form(text: str, candidates: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Tells "Acme Corp" from "Acme Ltd": those with this name and legal form. None, if no legal form was typed."""
    if not has_legal_form(text):
        return []
    return [each for each in candidates if all_words(name_of(each)) == all_words(text)]


def nearest_name(text: str, names: Sequence[str]) -> str | None:
    """The name to suggest for text that matched none: one that it begins, or else one that is spelled much alike."""
    from difflib import get_close_matches

    typed = words(text)
    longer = [name for name in names if typed and words(name)[: len(typed)] == typed]
    spellings = {" ".join(words(name)): name for name in names}
    close = get_close_matches(" ".join(typed), spellings, n=1, cutoff=_CLOSE_NAME)
    return next(iter(longer + [spellings[each] for each in close]), None)


def same_company(one: Company, other: Company) -> bool:
    """By CIK if both have one, and otherwise by name or ticker."""
    if one.cik and other.cik:
        return one.cik == other.cik
    return any(same_name(a, b) for a in (one.name, one.ticker) for b in (other.name, other.ticker) if a and b)


def cik_in(text: str) -> int | None:
    match = re.fullmatch(r"(?:cik[ :]*)?([0-9]{1,10})", text, re.IGNORECASE) if text[-1:].isdigit() else None
    return int(match[1]) if match else None


def matches(index: CompanyIndex, text: str) -> list[Profile]:
    """The filers that `text` may equally well mean."""
    if (cik := cik_in(text)) is not None:
        profile = index.profile(cik)
        return [profile] if profile else []
    holders = _holders(index, text)
    if holders and (text.isupper() or text.startswith("$")):
        return holders
    named = _named(index, text)
    # "Ford" is a ticker of one company and the name of another; "Meta" is both for the same one.
    return holders if any(holder in named for holder in holders) else holders + named


def names_exactly(text: str, profile: Profile) -> bool:
    """By its CIK, a ticker or its whole name, and not merely by how its name begins."""
    return bool(cik_in(text)) or ticker_key(text) in profile.tickers or same_name(text, profile.name)


def namesake(store: Store, text: str) -> Company | None:
    """The filer with facts that has exactly this ticker, CIK or name. It looks only in the store."""
    for profile in matches(CompanyIndex(store, sample_companies.COMPANIES, revisions(store)), text.strip()):
        if names_exactly(text, profile) and (profile.has_facts or profile.cik in sample_companies.CIKS):
            return profile.company
    return None


def search(index: CompanyIndex, text: str, limit: int) -> list[Profile]:
    """Matches first, then names that hold every word, then near misses."""
    wanted = [f" {word}" for word in words(text)]  # the space makes each match only at the start of a word
    if not wanted:
        return []
    found = [profile.cik for profile in matches(index, text)]
    found += [name.cik for name in index.names if f" {name.words}".startswith("".join(wanted))]
    found += [name.cik for name in index.names if all(word in f" {name.words}" for word in wanted)]
    return _profiles(index, list(dict.fromkeys(found or _near_misses(index, text)))[: max(limit, 0)])


def merely_begins(text: str, name: str) -> bool:
    """Whether a word typed is only the start of another, as "Audi" is of AudioCodes. That helps only while typing."""
    if text.isupper() and len(text) <= _LONGEST_TICKER:
        return False  # a ticker, which often is the start of the name
    own = words(name)
    return any(
        any(word.startswith(typed) for word in own) and not any(_is_misspelling(typed, word) for word in own)
        for typed in set(words(text)) - set(own)
    )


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
    if len(holders := index.holders(text)) < 2:
        return holders
    # Lists of different dates give one business two CIKs around a reorganisation. If only one has facts, it is meant.
    stored = [holder for holder in holders if holder.has_facts]
    return stored if len(stored) == 1 and len({family(holder.name) for holder in holders}) == 1 else holders


def _named(index: CompanyIndex, text: str) -> list[Profile]:
    if not (wanted := words(text)):
        return []
    joined, unordered = "".join(wanted), sorted(wanted)
    # A cheap first pass, since there are tens of thousands of names.
    similar = [name for name in index.names if len(name.words) >= len(joined) and wanted[0][0] in name.words]
    equal = [name for name in similar if name.words.replace(" ", "") == joined]
    if exact := _profiles(index, (name.cik for name in equal if not name.former)):
        return by_legal_form(text, exact, lambda profile: profile.name) or exact
    if len(joined) <= _LONGEST_INITIALS or (text.isupper() and len(text) <= _LONGEST_TICKER):
        return []  # more likely a ticker that is no longer listed than the start of another company's name
    # The SEC files some names surname first: LILLY ELI & CO.
    reordered = [n for n in similar if len(n.words) == len(" ".join(wanted)) and sorted(n.words.split()) == unordered]
    longer = [name for name in similar if not name.former and joined in accumulate(name.words.split())]
    if has_legal_form(text):  # then the name is complete: "Acme Inc" is not short for "Acme Widgets Inc"
        longer = [name for name in longer if family(name.words) == joined]
    return _profiles(index, (name.cik for name in longer + reordered + equal))


def _near_misses(index: CompanyIndex, text: str) -> list[int]:
    from difflib import get_close_matches

    wanted, spellings = words(text), dict[str, int]()
    for name in index.names:
        spellings.setdefault(name.words, name.cik)
        spellings.setdefault(" ".join(name.words.split()[: len(wanted)]), name.cik)
    spelled = " ".join(wanted)
    close = get_close_matches(spelled, spellings, n=3, cutoff=_CLOSE_FILER)
    by_name = [spellings[name] for name in close if _is_misspelling(spelled, name)]
    typed = ticker_key(text)
    if text.istitle() and len(typed) <= _LONGEST_TICKER:
        return by_name  # "Lego" is a name, and no slip for the ticker LEG
    # Of equally close tickers, the one with facts, and then the larger company, is likelier.
    ranked = sorted(index.profiles, key=lambda profile: not profile.has_facts)
    by_ticker = [p.cik for p in ranked if any(_one_slip_apart(typed, ticker) for ticker in p.tickers)]
    return by_ticker + by_name if text.isupper() else by_name + by_ticker


def _is_misspelling(typed: str, name: str) -> bool:
    from difflib import SequenceMatcher

    lacks_an_inner_letter = len(name) == len(typed) + 1 and not name.startswith(typed)
    if len(typed) + lacks_an_inner_letter < _SHORTEST_CORRECTED_NAME or typed[0] != name[0]:
        return False
    return _one_slip_apart(typed, name) or SequenceMatcher(None, typed, name).ratio() >= _CLOSE_DESPITE_SLIPS


def _one_slip_apart(typed: str, ticker: str) -> bool:
    """True if the two are equal once at most one character is dropped from each."""
    if abs(len(typed) - len(ticker)) > 1 or len(typed) < _SHORTEST_CORRECTED_TICKER:
        return False
    first, second = ({word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} for word in (typed, ticker))
    return not first.isdisjoint(second)


def _profiles(index: CompanyIndex, ciks: Iterable[int]) -> list[Profile]:
    return [index[cik] for cik in dict.fromkeys(ciks)]

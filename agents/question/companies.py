"""Finds the companies in a question, by name or ticker.

Thousands of ordinary words are some company's name or ticker. A mention that could be such a word counts only if it is
the best there is, or stands in a list of companies. One that does not count stays a word, and is read or left out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, compress

from msgspec import Struct
from msgspec.structs import replace

from ...book.companies import own as own_companies
from ...book.workspace import Workspace
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError
from ...sources.companies import sample_companies
from ...sources.companies.index import Profile
from ...sources.companies.match import by_whole_name, cik_in
from ...sources.companies.names import all_words, family, ticker_key, words
from ...sources.edgar.edgar import CANDIDATES_SHOWN
from .patterns import Term, Terms
from .periods import COUNTS
from .tokens import Token

_LONGEST_NAME = 9  # tokens
_SHORT_WORD = 4  # letters; so short a word is too common to stand for a longer name
_MOST_NAMESAKES = 10  # a word in more names, such as "United", does not mean the one that happens to be stored
_POINTED_AT = re.compile(r"(?:\$|\b(?:ticker|symbol|nyse|nasdaq)\W{1,3})$", re.I)

Fit = IntEnum("Fit", "INNER_WORD START FORMER WHOLE TICKER")  # how a company was written, from the weakest way

# A mention scores for each sign that it means a company. One that is not sure needs a place that vouches for it.
_SCORES = {"marked, as by 's or Inc": 4, "stored": 2, "capitalised": 2, "of several words": 2, "whole": 1}
_JARGON, _FAIR, _GOOD, _SURE = 0, 2, 3, 4
_PLACES = {
    "COMPANY COMMA? AND|OR|VERSUS|DIVIDED|OPEN [MAYBE]": _JARGON,
    "[MAYBE] COMMA? AND|OR|VERSUS|DIVIDED|OPEN COMPANY": _JARGON,
    "COMPANY COMMA [MAYBE]": _FAIR,
    "[MAYBE] COMMA COMPANY": _FAIR,
    "than [MAYBE]": _FAIR,
    "VERSUS|AND|OR|TO|did|does|with|exceed|beat|above|below [MAYBE]": _GOOD,
}


class Mention(Struct, frozen=True):
    candidates: list[Profile]
    fit: Fit
    score: int
    otherwise: Term  # what it is if it is no company


class Directory:
    """Every company under each way of writing it: tickers in capitals, names in lower case and without spaces."""

    def __init__(self, profiles: tuple[Profile, ...]) -> None:
        self.profiles, self.keys = profiles, defaultdict[str, list[tuple[Fit, Profile]]](list)
        for profile in profiles:
            for key, fit in _keys(profile):
                self.keys[key].append((fit, profile))


_directory = lru_cache(maxsize=2)(Directory)


def directory_of(workspace: Workspace) -> Directory:
    """The user's own companies have no CIK, so negative numbers tell them apart here."""
    own = (Profile(-number, each.name, has_facts=True) for number, each in enumerate(own_companies(workspace), 1))
    return _directory((*workspace.edgar.names(), *own))


def is_stored(profile: Profile) -> bool:
    return profile.has_facts or profile.cik in sample_companies.CIKS


def mention_at(text: str, tokens: Sequence[Token], word: Term, directory: Directory) -> Term | None:
    """A term for the company that the tokens may start with. `word` is what the lexicon makes of their start."""
    first, pointed = tokens[0], bool(_POINTED_AT.search(text[: tokens[0].start]))
    count, fits = _longest(tokens, pointed, directory)
    last, is_count = tokens[count - 1], count == 1 and first.text in COUNTS  # only "FIVE" is a ticker
    if not fits or is_count or word.start < first.start or word.end > last.end:
        return None
    fit, end = max(fit for fit, _ in fits), count
    while not tokens[end - 1].possessive and _is_legal_form(tokens[end:]):
        end += 1
    # A holding company's old and new CIK have much the same name, and either may have the facts.
    candidates = {p for kind, p in fits if kind == fit or (kind >= Fit.FORMER and p.has_facts)}
    stored, marked = any(map(is_stored, candidates)), pointed or end > count or last.possessive
    capitalised = first.text.isupper() if fit is Fit.TICKER else not first.text.islower()
    signs = (marked, stored, capitalised, count > 1 and fit is Fit.WHOLE, fit >= Fit.WHOLE)
    score, written = sum(compress(_SCORES.values(), signs)), text[first.start : tokens[end - 1].end]
    # Nobody writes an ordinary word such as "cost" in capitals amid lower case, but they do write "EBIT".
    stressed = first.text.isupper() and len(first.text) >= _SHORT_WORD and not text.isupper() and word.is_("!MEASURE")
    known = word.is_(
        "!UNKNOWN|NUMBER" if fit is Fit.WHOLE else "!UNKNOWN"
    )  # the grammar knows GM too, but 3M is a name
    if known and word.end == last.end and not stressed:
        shouted = word.is_("!MEASURE|NUMBER") and (text.isupper() or first.text in ("A", "I"))
        plain = stored or fit is Fit.TICKER or end > count  # without this, "Here's" would name a company
        possible = capitalised and not shouted and fit >= Fit.WHOLE and (plain or first.start)
        score = score if marked and plain else _FAIR if stored and word.is_("!MEASURE") else _JARGON
    else:
        is_brand = fit is Fit.TICKER and first.text.istitle() and not capitalised  # "Coke" is not the ticker COKE
        possible = stored or (not is_brand and (score >= _GOOD or (score > 0 and len(candidates) == 1)))
        score = min(score, _GOOD) if fit is Fit.INNER_WORD or (len(written) == 1 and not pointed) else score
    term = Term("MAYBE", first.start, tokens[end - 1].end, written)
    otherwise = word if word.end == term.end else replace(term, sense="WORD" if written.islower() else "NAME")
    term.value = Mention(sorted(candidates, key=lambda p: p.cik), fit, score, otherwise)
    return term if possible else None


def settle_companies(terms: Terms) -> None:
    """Makes each mention a company, or a word again."""
    # It may be a piece of some other name, or a segment as in "Walmart's Mexico revenue".
    pieces = [*terms.of("!EDGE NAME [MAYBE]"), *(t for t in terms.of("[MAYBE] NAME") if not t.text.endswith("'s"))]
    owned = [term for owner, term in terms.runs("MAYBE|NAME MAYBE") if owner.text.endswith("'s")]
    mentions = [t for t in terms.of("MAYBE") if t not in owned and not (t in pieces and t.value.fit <= Fit.START)]
    subjects = [term for term in mentions if term not in terms.of("than [MAYBE]")]  # the first side of a comparison
    best = max(subjects or mentions, key=lambda t: (t.value.score, t in terms.of("LINK|DOES [MAYBE]")), default=None)
    meant = [term for term in mentions if term is best or term.value.score >= _SURE]
    while meant:
        for term in meant:
            term.sense = "COMPANY"
        meant = [t for at, least in _PLACES.items() for t in terms.of(at) if t in mentions and t.value.score >= least]
    terms[:] = [term.value.otherwise if term.sense == "MAYBE" else term for term in terms]
    found = {term: term.value for term in terms.of("COMPANY")}
    for term, mention in found.items():
        others = {p.cik for each in found.values() if each is not mention for p in each.candidates}
        term.value = _choose(term.text, mention, others)
    for name, ticker in terms.runs("[COMPANY] OPEN [COMPANY]"):  # "Vertex (VRTX)" is not Vertex Inc
        if set(words(name.text.removesuffix("'s"))) <= set(words(ticker.value.name)):
            name.value = ticker.value


def _keys(profile: Profile) -> Iterator[tuple[str, Fit]]:
    own = words(profile.name)
    if profile.cik < 0:  # only the whole name, as in `compute`, so that a piece of it cannot displace an SEC filer
        yield "".join(own), Fit.WHOLE
        return
    yield from ((ticker.replace("-", ""), Fit.TICKER) for ticker in profile.tickers)
    yield from ((key, Fit.START) for key in accumulate(own[:-1]))
    yield from ((word, Fit.INNER_WORD) for word in own[1:] if len(word) > _SHORT_WORD)
    # The SEC files some names surname first: LILLY ELI & CO.
    yield from ((key, Fit.WHOLE) for key in {"".join(own), family(profile.name), "".join(own[1:] + own[:1])})
    if own and len(stem := own[0].removesuffix("co")) > _SHORT_WORD:
        yield stem, Fit.START  # a name with "Co" run into it
    if len(own) == 2 and "&" in profile.name:
        yield own[0][0] + own[1][0], Fit.FORMER  # P&G
    yield from (("".join(words(name)), Fit.FORMER) for name in profile.former_names)


def _longest(tokens: Sequence[Token], pointed: bool, directory: Directory) -> tuple[int, list[tuple[Fit, Profile]]]:
    """How many of the tokens name a company, and which companies they fit."""
    key, count, names, first = "", 1, [], tokens[0].text
    if first.startswith("CIK") and (cik := cik_in(first)) is not None:
        return 1, [(Fit.TICKER, next((p for p in directory.profiles if p.cik == cik), Profile(cik, first)))]
    for at, token in enumerate(tokens[:_LONGEST_NAME], 1):
        piece = "".join(all_words(token.text))
        if not (piece or (key and token.text.lower() in ("&", "and", ",")) or (token.text == "/" and len(key) == 1)):
            break
        key += piece
        # The possessive may be part of the name (Macy's), or be written without its apostrophe (Apples).
        spellings = [f"{key}s"] * token.possessive + [key, key.removesuffix("s")]
        if piece and (found := next(filter(None, map(directory.keys.get, spellings)), None)):
            count, names = at, found
        if token.possessive:
            break
    in_capitals = first.isupper() and count == 1 and not _is_legal_form(tokens[1:])
    if pointed or not names or (in_capitals and all(p.cik > 0 for _, p in names)):
        # A few capitals are initials, and no piece of a name.
        names = [each for each in names if each[0] > Fit.START or len(first) >= _SHORT_WORD]
        return 1, directory.keys.get(first.upper().replace("-", "")) or ([] if pointed else names)
    return count, names


def _choose(written: str, mention: Mention, confirmed: set[int]) -> Company:
    """The one company that is meant. `confirmed` holds the CIKs that other mentions point to, which win a tie."""
    written = re.sub(r"'s?$", "", written)
    # The user's own company wins if its whole name is written. If a filer has that name too, the source refuses it.
    own, filers = [p for p in mention.candidates if p.cik < 0], [p for p in mention.candidates if p.cik >= 0]
    candidates = by_whole_name(written, own, lambda profile: profile.name) or filers or own
    common = mention.fit <= Fit.START and len(candidates) > _MOST_NAMESAKES
    for preferred in (lambda p: p.cik in confirmed, lambda p: p.has_facts and not common, lambda p: bool(p.tickers)):
        candidates = list(filter(preferred, candidates)) or candidates
    companies = [Company(p.name) if p in own else p.company for p in candidates]
    if len(companies) > 1:
        shown = "; ".join(f"{each}, {each.key}" if each.cik else each.name for each in companies[:CANDIDATES_SHOWN])
        raise AmbiguousCompanyError(f'"{written}" could be {shown}. Which do you mean?', companies)
    profile, ticker = candidates[0], ticker_key(written)
    return Company(profile.name, ticker, profile.cik) if ticker in profile.tickers else companies[0]


def _is_legal_form(tokens: Sequence[Token]) -> bool:
    """The word "companies" is left alone: "five companies" is a count, though some names start with Five."""
    word = next((token.text for token in tokens[:2] if token.text not in (",", "&")), "")
    return bool(all_words(word)) and family(f"x {word}") == "x" and word not in ("new", "old", "New", "companies")

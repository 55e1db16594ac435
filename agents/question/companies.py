"""Finds the companies in a question, by name or ticker.

Thousands of ordinary words are some company's name or ticker. A mention that could be such a word counts only if it is
the best there is, or stands in a list of companies. One that does not count stays a word, and is read or left out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from ...book.companies import own as own_companies
from ...book.workspace import Workspace
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError
from ...sources.companies import sample_companies
from ...sources.companies.index import Profile
from ...sources.companies.match import by_whole_name
from ...sources.companies.names import all_words, family, ticker_key, words
from ...sources.edgar.edgar import CANDIDATES_SHOWN, Edgar
from .tokens import COUNTS, Lexeme, Sense, Token

_LONGEST_NAME = 9  # tokens
_SHORT_WORD = 4  # letters; so short a word is too common to stand for a longer name
_TICKER = re.compile(r"CIK ?([0-9]{1,10})\b|[A-Za-z]{1,5}(?:[.-][A-C]\b)?(?![\w&])")
_POINTED_AT = re.compile(r"(?:\$|\b(?:ticker|symbol|nyse|nasdaq)\W{1,3})$", re.I)
_INTRODUCED = re.compile(r"\b(?:for|of|at|did|does) $", re.I)
_SET_AGAINST = re.compile(r"\b(?:than|vs\.?|versus|against|with|to|and|or|exceed|beat|above|below) $", re.I)
_LISTED = re.compile(r",? (?:and|or|vs?\.?|versus|&) |, ?| ?/ ?", re.I)


class Fit(IntEnum):
    """How much of a company's name was written."""

    INNER_WORD = 0
    START = 1
    FORMER = 2
    WHOLE = 3


class Mention(Struct, frozen=True):
    start: int
    end: int
    candidates: tuple[Profile, ...]
    sure: bool  # it cannot be an ordinary word
    jargon: bool  # it is also a word of the grammar or a measure, as GM is
    fit: Fit | None = None  # none for a ticker

    @property
    def stored(self) -> bool:
        return any(map(is_stored, self.candidates))


class Directory:
    def __init__(self, profiles: list[Profile]) -> None:
        self.profiles = profiles
        self.tickers: dict[str, list[Profile]] = defaultdict(list)
        self.names: dict[str, list[tuple[Fit, Profile]]] = defaultdict(list)
        for profile in profiles:
            for ticker in profile.tickers:
                self.tickers[ticker].append(profile)
            for key, fit in _keys(profile):
                self.names[key].append((fit, profile))


_directories: WeakKeyDictionary[Edgar, Directory] = WeakKeyDictionary()


def directory_of(workspace: Workspace) -> Directory:
    """The user's own companies have no CIK, so negative numbers tell them apart here."""
    edgar, own = workspace.edgar, enumerate(own_companies(workspace), 1)
    profiles = [*edgar.names(), *(Profile(-number, company.name, has_facts=True) for number, company in own)]
    if edgar not in _directories or _directories[edgar].profiles != profiles:
        _directories[edgar] = Directory(profiles)
    return _directories[edgar]


def is_stored(profile: Profile) -> bool:
    return profile.has_facts or profile.cik in sample_companies.CIKS


def find_companies(
    text: str, tokens: Sequence[Token], terms: Sequence[Lexeme], directory: Directory
) -> tuple[list[Lexeme], list[str]]:
    """`terms` is how the tokens read if none is a company. The remarks are on tickers that a name overruled."""
    covering = {token: term for term in terms for token in tokens if term.start <= token.start < term.end}
    known = {token: term for token, term in covering.items() if term.sense is not Sense.UNKNOWN}
    mentions: list[Mention] = []
    for at, token in enumerate(tokens):
        if not mentions or token.start >= mentions[-1].end:
            name, ticker = _name_at(text, tokens, at, known, directory), _ticker_at(text, token, known, directory)
            own = name and any(map(_is_own, name.candidates)) and not _POINTED_AT.search(text[: token.start])
            by_name = name and (own or not ticker or name.end > ticker.end or not token.text.isupper())
            mentions += filter(None, [name if by_name else ticker])
    mentions = _meant(text, mentions)
    found, remarks = [], []
    for before, mention in zip([None, *mentions], mentions, strict=False):
        written = text[mention.start : mention.end]
        company = _choose(written, mention, {p.cik for m in mentions if m is not mention for p in m.candidates})
        if before and mention.fit is None and text[before.end : mention.start].strip() == "(":  # "Apple (AAPL)"
            if before.fit is None:
                found[-1] = replace(found[-1], value=company)
            elif company.key != found[-1].value.key:
                remarks.append(f"{written} is another company's ticker, so the name was followed")
            company = found[-1].value
        found.append(Lexeme(Sense.COMPANY, mention.start, mention.end, written, company))
    return found, remarks


def _meant(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    def strength(m: Mention) -> tuple[bool, ...]:
        marked = text[m.start].isupper(), bool(_INTRODUCED.search(text[: m.start]))
        return m.sure, m.stored, not m.jargon, m.fit is Fit.WHOLE, *marked

    def belongs(m: Mention) -> bool:
        others = (each for each in mentions if not (m.jargon and each.jargon) or each is best)
        gaps = (text[min(m.end, each.end) : max(m.start, each.start)] for each in others if each is not m)
        beside = [gap for gap in gaps if gap == " (" or _LISTED.fullmatch(gap)]
        if m.jargon or not (m.stored or m.fit is Fit.WHOLE or text[m.start].isupper()):
            return any(gap.strip() != "," for gap in beside)
        # Someone who writes one name in lower case writes the others so too.
        alike = m.stored and m.fit is Fit.WHOLE and (text[best.start].islower() or best.fit is None)
        against = _SET_AGAINST.search(text[: m.start])
        a_word = m.fit in (Fit.START, Fit.INNER_WORD) and text[m.start].islower()
        return bool(beside or alike or (against and (not a_word or against[0] == "than ")))

    if not mentions:
        return []
    best = max(mentions, key=strength)
    return [m for m in mentions if m.sure or m is best or belongs(m)]


def _keys(profile: Profile) -> Iterator[tuple[str, Fit]]:
    own = words(profile.name)
    if _is_own(profile):  # only the whole name, as in `compute`, so that a piece of it cannot displace an SEC filer
        yield "".join(own), Fit.WHOLE
        return
    yield from ((key, Fit.START) for key in accumulate(own[:-1]))
    yield from ((word, Fit.INNER_WORD) for word in own[1:] if len(word) > _SHORT_WORD)
    # The SEC files some names surname first: LILLY ELI & CO.
    yield from ((key, Fit.WHOLE) for key in {"".join(own), family(profile.name), "".join(own[1:] + own[:1])})
    if own and len(stem := own[0].removesuffix("co")) > _SHORT_WORD:
        yield stem, Fit.START  # a name with "Co" run into it
    if len(own) == 2 and "&" in profile.name:
        yield own[0][0] + own[1][0], Fit.FORMER  # P&G
    yield from (("".join(words(name)), Fit.FORMER) for name in profile.former_names)


def _name_at(
    text: str, tokens: Sequence[Token], at: int, known: dict[Token, Lexeme], directory: Directory
) -> Mention | None:
    key, end, fits = "", at, []
    for stop, token in enumerate(tokens[at : at + _LONGEST_NAME], at + 1):
        piece = "".join(all_words(token.text))
        joins_initials = token.text == "/" and len(key) == 1 and tokens[at] not in known  # unlike that of P/E
        if not piece and not joins_initials and (not key or token.text.lower() not in ("&", "and", ",")):
            break
        key += piece
        # The possessive may be part of the name (Macy's), or be written without its apostrophe (Apples).
        spellings = [f"{key}s"] * token.possessive + [key] + [key.removesuffix("s")] * (token not in known)
        if piece and (found := next(filter(None, map(directory.names.get, spellings)), None)):
            end, fits = stop, found
        if token.possessive:
            break
    if not fits or text[: tokens[at].start].endswith("$"):
        return None
    fit, own = max(fit for fit, _ in fits), tokens[at:end]
    while end < len(tokens) and not tokens[end - 1].possessive and _is_legal_form(tokens[end : end + 2]):
        end += 1
    # A holding company's old and new CIK have much the same name, and either may have the facts. A company whose name
    # only starts with these words is a candidate too, if its ticker is also in the question.
    elsewhere = {token.text for token in tokens if token not in own}
    candidates = {
        p.cik: p for kind, p in fits if kind == fit or (kind >= Fit.FORMER and p.has_facts) or elsewhere & {*p.tickers}
    }
    vouched = any(is_stored(p) or elsewhere & {*p.tickers} for p in candidates.values())
    capitalised, formal = not own[0].text.islower(), end > at + len(own)
    jargon = all(token in known for token in own)
    if jargon:
        whole = fit is Fit.WHOLE and (known[own[0]] is not known[own[-1]] or (own[-1].possessive and vouched))
        sure, possible = capitalised and (formal or whole), capitalised and fit is Fit.WHOLE and at > 0
    else:
        marked = formal or own[-1].possessive or (len(own) > 1 and (capitalised or fit is Fit.WHOLE))
        sure = fit > Fit.INNER_WORD and (marked or (capitalised and (vouched or (fit is Fit.WHOLE and at > 0))))
        possible = vouched or (len(candidates) == 1 and (capitalised or fit is Fit.WHOLE))
    beside = [*tokens[max(at - 1, 1) : at], *tokens[end : end + (not tokens[end - 1].possessive)]]
    initials, owned = (
        len(key) < _SHORT_WORD and own[0].text.isupper(),
        at and tokens[at - 1].possessive and not known.get(tokens[at - 1]),
    )
    if owned or (fit <= Fit.START and (initials or any(t.text.istitle() and t not in known for t in beside))):
        return None  # a piece of some other name, or a segment as in "Walmart's Mexico revenue"
    mention = Mention(own[0].start, tokens[end - 1].end, tuple(candidates.values()), sure, jargon, fit)
    return mention if sure or possible else None


def _ticker_at(text: str, token: Token, known: dict[Token, Lexeme], directory: Directory) -> Mention | None:
    match, term = _TICKER.match(text, token.start), known.get(token)
    if match is None or match[0] in COUNTS:  # "five" is a count, and only "FIVE" a ticker
        return None
    end, capitals = max(match.end(), token.end), match[0].isupper()
    if match[1]:
        profiles = [profile for profile in directory.profiles if profile.cik == int(match[1])]
        return Mention(token.start, end, tuple(profiles or [Profile(int(match[1]), match[0])]), True, False)
    holders = tuple(directory.tickers.get(ticker_key(match[0]), ()))
    pointed = bool(_POINTED_AT.search(text[: token.start])) or (capitals and token.possessive)
    if not holders or (term and (term.end > end or term.start < token.start or not capitals)):
        return None
    if term and term.sense is not Sense.MEASURE and not pointed and (text.isupper() or match[0] in ("A", "I")):
        return None
    # Nobody writes an ordinary word such as "cost" in capitals amid lower case, but they do write "EBIT".
    jargon = bool(term and (term.sense is Sense.MEASURE or len(match[0]) < _SHORT_WORD))
    sure = pointed or (capitals and not jargon and len(match[0]) > 1 and any(map(is_stored, holders)))
    return Mention(token.start, end, holders, sure, jargon)


def _choose(written: str, mention: Mention, confirmed: set[int]) -> Company:
    """The one company that is meant. `confirmed` holds the CIKs that other mentions point to, which win a tie."""
    candidates, written = list(mention.candidates), re.sub(r"'s?$", "", written)
    # The user's own company wins if its whole name is written. If a filer has that name too, the source refuses it.
    own, filers = [p for p in candidates if _is_own(p)], [p for p in candidates if not _is_own(p)]
    candidates = by_whole_name(written, own, lambda profile: profile.name) or filers or own
    for preferred in (lambda p: p.cik in confirmed, lambda p: p.has_facts, lambda p: bool(p.tickers)):
        candidates = list(filter(preferred, candidates)) or candidates
    companies = [Company(p.name) if _is_own(p) else p.company for p in candidates]
    if len(companies) > 1:
        shown = "; ".join(f"{each}, {each.key}" if each.cik else each.name for each in companies[:CANDIDATES_SHOWN])
        raise AmbiguousCompanyError(f'"{written}" could be {shown}. Which do you mean?', companies)
    profile, ticker = candidates[0], ticker_key(written)
    return Company(profile.name, ticker, profile.cik) if ticker in profile.tickers else companies[0]


def _is_own(profile: Profile) -> bool:
    return profile.cik < 0


def _is_legal_form(tokens: Sequence[Token]) -> bool:
    first = tokens[-1] if tokens[0].text in (",", "&") else tokens[0]
    if first.text == "companies":  # "five companies" is a count, though some names start with Five
        return False
    return bool(all_words(first.text)) and family(f"x {first.text}") == "x" and first.text.lower() not in ("new", "old")

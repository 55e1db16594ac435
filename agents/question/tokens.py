"""A question as tokens, and then as parts that each have a role. Measures are named by the catalogue, not here."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from msgspec import Struct

from ...engine.text.stems import singular


class Role(StrEnum):
    """One character each, so that a question is a short string in which patterns can be found."""

    MEASURE = "M"
    COMPANY = "C"
    PERIOD = "P"
    NUMBER = "N"
    PERCENT = "%"
    OF = "o"
    TO = "t"
    RATIO = "r"
    MARGIN = "m"
    PER_SHARE = "h"
    GROWTH = "g"
    CHANGE = "c"
    CAGR = "k"
    AVERAGE = "a"
    SUM = "s"
    DIFFERENCE = "d"
    OPENING = "b"
    HIGHEST = "H"
    LOWEST = "L"
    TREND = "w"
    AND = "&"
    VERSUS = "v"
    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    OVER = "/"
    OPEN = "("
    CLOSE = ")"
    STOP = "."
    LINK = "l"  # a preposition, which may tie a measure to something that narrows it
    EXCEPT = "x"
    ASIDE = "_"  # a word that changes no figure
    SILENT = " "  # like ASIDE, but it makes no part, so its neighbours count as adjacent
    UNKNOWN = "?"


_ROLES = {
    Role.PERCENT: "% percent percentage pct proportion portion fraction",
    Role.OF: "of",
    Role.TO: "to, relative to",
    Role.RATIO: "ratio",
    Role.MARGIN: "margin intensity",
    Role.PER_SHARE: "per share, per diluted share",
    Role.GROWTH: "growth, grow, grew, grown, growing, yoy, year over year, year on year, growth rate, rate of growth",
    Role.CHANGE: "change changed changing increase increased increasing decrease decreased decreasing decline declined "
    "declining rise rose rising risen fall fell falling fallen drop dropped shift improvement improve improved "
    "movement reduction jump surge expansion contraction up down delta chng uptick upswing downturn erosion "
    "deterioration compression slowdown",
    Role.CAGR: "cagr, compound annual growth, compound annual growth rate, compounded annual growth rate, "
    "compound growth, compound growth rate, annualized growth, annualized growth rate",
    Role.AVERAGE: "average mean",
    Role.SUM: "sum, cumulative, cumulatively, combined, in total, in aggregate, altogether",
    Role.DIFFERENCE: "difference gap spread differential",
    Role.OPENING: "opening beginning",
    Role.HIGHEST: "higher highest bigger biggest larger largest greater greatest most more",
    Role.LOWEST: "lower lowest smaller smallest least",
    Role.TREND: "trend, trending, trended, history, historical, historically, evolution, evolve, evolved, trajectory, "
    "over time, progression, consistency, stability, variation, fluctuation, past, prior, previous, pattern, "
    "each year, by year, over the year, recent year",
    Role.AND: "and or & ,",
    Role.VERSUS: "vs, versus, v, against, than, compared to, compared with, compare to, compare with",
    Role.PLUS: "+ plus",
    Role.MINUS: "- minus less",
    Role.TIMES: "*, times, x, multiplied by",
    Role.OVER: "/, divided by, divided",
    Role.OPEN: "( [",
    Role.CLOSE: ") ]",
    Role.STOP: ". ; : ? !",
    Role.LINK: "in for from at on by with during between over across within through into under about per",
    Role.EXCEPT: "no, excluding, excl, ex, without, except, net of, adjusted for, including, before, after",
    Role.SILENT: "a, an, the, as, its, their, total, unadjusted, consolidated, gaap, reported, annual, yearly, "
    "overall, net, amount, value, balance, level, figure, fiscal, fy, year end, end of, ending, "
    "closing, company, firm, aggregate, full year, expense, spending, spend, number, rate, metric, "
    "simple, recorded, actual, own, ttl",
}
_ASIDES = """
what which whose who how much many why when where whether is are was were be been being do does did has have had having
it this that these those there they them i we me us my our you your one each both all any also then so if but not can
could would should please give show tell get find list state provide calculate calculating calculation calc compute
computed calculated determine derive estimate extract report check see know want need like let just exactly roughly
approximately generate generated earn earned make made pay paid out spent hold held carry carried own owe post posted
record incur incurred bring brought come came go went stand stood fast year period quarter time date end ended current
currently latest recent now last ticker symbol usd dollar unit term data information detail result analysis analyze
analyse analyzing analysing analyzed assess assessing assessment evaluate evaluating evaluation examine examining review
reviewing consider considering compare comparing comparison comparability discuss explain describe focus focusing cover
covering look looking use using used based given regarding via amid despite while due impact impacting impacted effect
affect affecting affected influence influencing influenced implication imply insight indicate indicating indicator
indication reflect reflecting reflected suggest suggesting signal reveal highlight demonstrate showing shown drive
driving driven driver factor cause reason contribute contributing contribution role relationship relation correlation
link alignment significance significant significantly key main major notable performance efficiency efficient
effectiveness profitability profitable profit earning liquidity solvency leverage health strength sustainability
sustainable prospect strategy managing control operation valuation position profile structure mix breakdown composition
dynamic overview summary context perspective validation positive negative strong weak good bad better worse high low
steady stable consistent ability approach area aspect challenge concern condition critical crucial decision enhance
essential flexibility help highlighting identify important importance interpret lead led measure monitor note noted
observe pressure raise reduce remain represent seen shape substantial track understand view contrib enhancing boost
boosting signaling revealing achieve achieved maintain maintained experience experienced turnaround momentum reporting
respectively may might experiencing negatively positively slightly visibility efficiently showcase underscore here
question answer response incremental noteworthy closely monitored various alongside readiness burden consumed absorbed
converted attrib disparity divergence diverging convergence interplay linkage robust solid healthy modest moderate
favorable unfavorable favourable notably clear clearly apparent evident particularly especially specifically mainly
primarily largely relatively consistently steadily gradually sharply broader several relevant concerning respect regard
surrounding involving spanning among amidst quantify quantifying quantified quantification gauge gauging measuring
measured measurement deriving computing computation determining identifying exploring explore investigate investigating
interpreting interpretation study examination evaluated reviewed observation takeaway conclusion commentary consequence
ramification indicative informs inform illustrate illustrating depict highlighted underscoring emphasize emphasizing
pointing implying reflective representing influential contributor supporting shaping benefiting hurt hurting pressuring
enhancement discipline resilience competitiveness competitive attractiveness viability durability stewardship
positioning sentiment confidence headwind tailwind scalability behavior behaviour nature magnitude direction pace
inquiry query timeframe horizon
"""
# Harmless alone, but next to a line item they may name a different one: "operational profit", "tax benefit".
_MODIFIERS = """
operational financial future potential long short investment market stock shareholder business strategic pricing cost
risk outlook exposure gain benefit allocation investor management capacity coverage recovery support quality volatility
related ongoing opportunity productivity assessed contributed innovation execution optimization supported
"""
MODIFIERS = frozenset(_MODIFIERS.split())
_SHORT_FORMS = """
op:operating oper:operating ops:operations inc:income rev:revenue revs:revenue exp:expense exps:expense int:interest
earn:earnings avg:average mgmt:management mgn:margin marg:margin yr:year yrs:year hist:historical eff:effective
chg:change dil:diluted div:dividend divs:dividend liab:liabilities liabs:liabilities amort:amortization
dep:depreciation depr:depreciation inv:inventory svc:service svcs:service cap:capital admin:administrative
mktg:marketing acct:account accts:account fin:financial corp:corporation cont:continuing prof:profit curr:current
amortisation:amortization stmt:statement comp:compensation prod:product ind:industries gen:general pref:preferred
disc:discontinued recv:receivables impair:impairment alloc:allocation struct:structure eq:equity
restruct:restructuring adj:adjusted liq:liquidity lev:leverage sust:sustainable intang:intangible wtd:weighted
shs:shares consol:consolidated perf:performance effic:efficiency impl:implications
"""
_SPELLED_OUT: dict[str, str] = dict(re.findall(r"(\w+):(\w+)", _SHORT_FORMS))
_SPELLED_OUT |= {"lt": "long term", "st": "short term", "cashflow": "cash flow", "cf": "cash flow", "&": "and"}
_SPELLED_OUT |= {"percent": "%", "percentage": "%", "pct": "%", "pretax": "pre tax"}
_DOTTED = {*_SPELLED_OUT, "vs", "v", "co", "ltd", "excl", "incl", "approx", "no", "intl", "bros"} - {"percent"}

_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|(?:[A-Za-z]\.){2,}|[^\W_]+(?:&[^\W_]+)*|['’]s\b|(?<!\w)-|-(?!\w)|[^\w\s'\"$-]")
_INVESTMENT = re.compile(r"\binv\.? (?=inc\b|income|return|gain|loss|yield|portfolio|financ)", re.I)  # else inventory
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | {"’": "'", "‘": "'", "“": '"', "”": '"', "×": "*", "÷": "/", "_": " "}
)
LONGEST_PHRASE = 14  # tokens

Meaning = TypeVar("Meaning")


class Token(Struct, frozen=True):
    text: str
    words: tuple[str, ...]  # in lower case, singular and spelled out
    start: int
    end: int
    possessive: bool = False


class PhrasePart(Struct, frozen=True):
    role: Role
    start: int
    end: int
    value: Any = None  # a `Measure`, a `Company` or a `Dates`, by role


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    text = _INVESTMENT.sub("investment ", text)
    return re.sub(r"\by[-/]o[-/]y\b|\by/y\b", "YoY", text, flags=re.IGNORECASE)


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        last = tokens[-1] if tokens and tokens[-1].end == match.start() else None
        if match[0] == "'s":
            tokens[-1:] = [Token(t.text, t.words, t.start, match.end(), possessive=True) for t in tokens[-1:]]
        elif match[0] == "." and last and is_abbreviation(last.text):
            tokens[-1] = Token(last.text, last.words, last.start, match.end())
        else:
            written = match[0].replace(".", "") if match[0][0].isalpha() else match[0]
            tokens.append(Token(written, _normal(written), *match.span()))
    return tokens


def phrase(text: str) -> tuple[str, ...]:
    return tuple(word for token in tokenise(tidy(text)) for word in token.words)


def is_short_form(word: str) -> bool:
    return word.lower() in _SPELLED_OUT


def is_abbreviation(word: str) -> bool:
    return word.lower() in _DOTTED or (len(word) == 1 and word.isupper())


def roles(parts: Sequence[PhrasePart]) -> str:
    return "".join(part.role for part in parts)


def values_of(parts: Sequence[PhrasePart], role: Role) -> list[Any]:
    return [part.value for part in parts if part.role is role]


def and_joined(measures: Sequence[Any], start: int, end: int) -> list[PhrasePart]:
    """Parts for several measures that one stretch of text stands for, as if it listed them with "and"."""
    parts = []
    for measure in measures:
        parts += [PhrasePart(Role.AND, start, start), PhrasePart(Role.MEASURE, start, end, measure)]
    return parts[1:]


def words_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(word for token in tokens for word in token.words)


def phrases_at(tokens: Sequence[Token], at: int, known: Mapping[tuple[str, ...], Meaning]) -> list[tuple[int, Meaning]]:
    """Where each known phrase that starts at this token ends, and its meaning. The longest is first."""
    found, words = [], ()
    for end, token in enumerate(tokens[at : at + LONGEST_PHRASE], at + 1):
        words += token.words
        if words in known:
            found.append((end, known[words]))
    return found[::-1]


def with_other_words(tokens: Sequence[Token], found: Sequence[PhrasePart]) -> list[PhrasePart]:
    """`found`, and a part for each word that it leaves, in the order written."""
    left = [token for token in tokens if not any(part.start <= token.start < part.end for part in found)]
    parts, at = list(found), 0
    while at < len(left):
        start = left[at].start
        unbroken = (
            (end, role)
            for end, role in phrases_at(left, at, ROLES)
            if not any(start < part.start < left[end - 1].end for part in found)
        )
        end, role = next(unbroken, (at + 1, _role_of_unlisted(left[at].text)))
        if role is not Role.SILENT:
            parts.append(PhrasePart(role, start, left[end - 1].end))
        at = end
    return sorted(parts, key=lambda part: part.start)


def _normal(written: str) -> tuple[str, ...]:
    word = written.casefold()
    if word.startswith("non") and len(word) > 7:  # "noncurrent" is "non current"; shorter words are left whole
        return ("non", singular(word[3:]))
    return tuple(map(singular, _SPELLED_OUT.get(word, word).split()))


def _role_of_unlisted(text: str) -> Role:
    if text.isascii() and text.replace(",", "").replace(".", "", 1).isdigit():
        return Role.NUMBER
    return Role.UNKNOWN if text[0].isalnum() or text in "<>=^" else Role.SILENT


ROLES = dict.fromkeys(map(phrase, (_ASIDES + _MODIFIERS).split()), Role.ASIDE) | {
    phrase(words): role for role, listed in _ROLES.items() for words in listed.split(", " if ", " in listed else " ")
}
ROLES |= dict.fromkeys(map(phrase, ("make up", "makes up", "made up", "break down", "look up", "end up")), Role.ASIDE)

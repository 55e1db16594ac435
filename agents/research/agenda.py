"""Decides by rules which specialists a question needs. Companies, periods and measures are read as `ask` reads them."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.errors import RequestError
from ..question.companies import directory_of
from ..question.measures import vocabulary_of
from ..question.periods import named_periods
from ..question.reader import QuestionReading, read
from ..question.tokens import Role
from ..runtime.grounding import own_numbers
from ..runtime.model import Message, Model, UnusableReplyError
from .brief import USUAL_YEARS, Agenda, BriefTopic, Claim, Exhibit, Specialist

MAX_COMPANIES = 6
MAX_MEASURES = 12
MAX_YEARS = 10
USUAL_TOPICS = (BriefTopic.PROFITABILITY, BriefTopic.BALANCE_SHEET)
NO_ADVICE = "a brief gives no investment advice or forecast; ask about the company's figures, prices or news instead"
NO_COMPANY = "no company that is known here was named; give its name or ticker"


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


ADVICE = _cue(
    r"(?:should|shall|would|do) (?:i|we|you|one|investors?) (?:\w+ )?(?:buy|sell|hold|short|invest)|"
    r"(?:a|good|strong|better|best) (?:buy|sell|investment)(?![ -]?(?:back|grade))|worth (?:buying|investing)|"
    r"buy or sell|(?:to|stock to) buy(?! back)|price target|target price|recommend\w*|(?:under|over)valued|"
    r"(?:buy|sell|short) (?:\d+|some|the|its|my) (?:\w+ )?(?:shares|stock)"
)
_FORECAST = re.compile(r"^(?:please )?(?:predict|forecast)\b|^(?:(?:what|where|how \w+) )?will\b", re.IGNORECASE)
_PAPERS = _cue(r"(?<!commercial )papers?|arxiv|academic|literature|preprints?|studies|research says?")
_SUBJECT_ONLY = _cue(r"research (?:on|into|about)")  # means papers only where no company follows
_DOCUMENTS = _cue(
    r"documents?|transcripts?|(?:earnings|conference) calls?|annual reports?|10-[kq]s?|risk factors?|md&a|"
    r"(?:management|ceo|cfo)(?:'s)? (?:sa(?:ys?|id)|comment\w*|discuss\w*|explain\w*|view)|disclos\w+|guidance"
)
_NEWS = _cue(r"(?-i:news|News(?! Corp))|headlines?|sentiment|press|media coverage|in the media")
_RISK = _cue(
    r"(?:(?:stock|share) )?(?:price )?(?:volatil\w+|swings?)|draw-?downs?|mdd|peak.to.trough|"
    r"(?:market|price|downside) risk"
)
_BARE_RISK = _cue(r"risk\w*")
_MARKET = _cue(
    r"(?:stock|share) (?:prices?|performance|returns?)|price (?:performance|returns?|action|trend|moves?)|momentum|"
    r"(?:stock|shares?) (?:has |have |been )*"
    r"(?:done|doing|perform\w*|mov\w+|f[ae]ll\w*|ris(?:en?|ing)|rose|drop\w*|trad\w+)|"
    r"the price|market performance"
)
_WHOLE = _cue(r"(?:full|complete|comprehensive) (?:\w+ )?(?:brief|review|picture|analysis)|deep dive|due diligence")
_STATEMENTS = _cue(r"fundamentals?|financials|financial (?:performance|results)|peers?|competitors")
_TOPICS = {
    BriefTopic.PROFITABILITY: _cue(r"profit\w*|margins?|earnings|returns? on|roe|roic|roa"),
    BriefTopic.BALANCE_SHEET: _cue(
        r"balance[ -]sheets?|debts?|leverage\w*|liquid\w*|solven\w+|credit\w*|gearing|borrowings?|indebted\w*|"
        r"financial (?:health|risk|strength|position)|default|capital structure|interest cover\w*"
    ),
    BriefTopic.CASH_FLOW: _cue(
        r"cash[ -]?flows?|cash (?:generat|burn)\w*|burn\w* cash|"
        r"fcf|capex|earnings quality|dividends?|buybacks?"
    ),
    BriefTopic.GROWTH: _cue(r"grow\w*|grew|revenues?|sales|top line"),
    BriefTopic.EFFICIENCY: _cue(r"efficien\w+|working capital|inventor(?:y|ies)|receivables|turnover"),
    BriefTopic.VALUATION: _cue(r"valuation|multiples?|p/e|expensive|cheap"),
}

_CASH_FLOWING = re.compile(r"cash[ -](?:flow|generat|burn)", re.IGNORECASE)  # is not the balance of cash
_SHARES = _cue(r"stock|shares")
_PRICE_MEASURES = ("price", "price_return", "log_return", "annualized_volatility", "maximum_drawdown")
_FILLER = _cue(
    r"what|which|how|why|is|are|was|were|do|does|did|has|have|there|the|a|an|any|of|on|in|into|to|for|about|and|or|"
    r"with|from|its?|their|my|our|me|find|show|list|search|summari[sz]e|assess|review|recent|latest|sa(?:ys?|id)|"
    r"according|imported|research|relevant|related|please|s"
)


def plan_by_rules(question: str, book: Book, today: date) -> Agenda:
    if ADVICE.search(question) or _FORECAST.search(question):
        return Agenda(decline=NO_ADVICE)
    directory, scholarly = directory_of(book.workspace), _PAPERS.search(question)
    papers_only = Agenda((Specialist.PAPERS,), subject=_subject(question))
    try:
        reading = read(question, vocabulary_of(book.catalogue), directory, today)
        dates = [part.value for part in reading.parts if part.role is Role.PERIOD]
        periods = tuple(map(str, named_periods(dates)))[-MAX_YEARS:]
    except RequestError as error:
        return papers_only if scholarly else Agenda(decline=str(error))
    named = [part for part in reading.parts if part.role is Role.COMPANY]
    companies = tuple({part.value.key: part.value for part in named}.values())
    if not companies:
        return (
            papers_only if scholarly or _SUBJECT_ONLY.search(question) else Agenda(periods=periods, decline=NO_COMPANY)
        )
    if len(companies) > MAX_COMPANIES:
        return Agenda(decline=f"a brief covers at most {MAX_COMPANIES} companies; use `recipe table` or a screen")
    rest = question
    for part in named:
        rest = rest.replace(reading.written(part), "", 1)
    rest = " ".join(re.sub(r"['\u2019]s\b", "", rest).split())
    own = _without_searches(rest)
    topics = tuple(topic for topic, cue in _TOPICS.items() if cue.search(_DOCUMENTS.sub("", own)))
    measures = _measures(reading, own, book)
    counts = [each.count for each in dates if each.count]
    return Agenda(
        specialists=_specialists(rest, own, bool(topics or measures), several=len(companies) > 1),
        companies=companies,
        topics=topics or (() if measures else USUAL_TOPICS),
        measures=measures,
        periods=periods,
        years=min(max(2, *counts), MAX_YEARS) if counts else USUAL_YEARS,
        subject=_subject(rest.replace(own, "", 1) if own != rest else rest),
        readings=(*reading.remarks, *_strangers(reading)),
    )


def _without_searches(text: str) -> str:
    """In "papers on volatility" and "what management said about margins", the subject asks for no figures."""
    cue = min(filter(None, (_PAPERS.search(text), _DOCUMENTS.search(text))), key=re.Match.start, default=None)
    if cue is None:
        return text
    end = re.compile(r"[;?]|\. |, and |\band (?:how|what|assess|compare|show|review)\b|$").search(text, cue.end())
    return text[: cue.start()] + text[end.start() if end else len(text) :]


def _specialists(text: str, own: str, figures: bool, *, several: bool) -> tuple[Specialist, ...]:
    whole = bool(_WHOLE.search(own))
    wanted = {
        Specialist.MARKET: whole or _MARKET.search(_RISK.sub("", own)),
        Specialist.RISK: whole or _RISK.search(own),
        Specialist.NEWS: whole or _NEWS.search(own),
        Specialist.PAPERS: _PAPERS.search(text),
        Specialist.DOCUMENTS: whole or _DOCUMENTS.search(text),
    }
    # Risk of no stated kind is both that of the balance sheet and that of the shares.
    if _BARE_RISK.search(own) and not figures and not wanted[Specialist.RISK]:
        wanted[Specialist.RISK], figures = True, not _SHARES.search(own)
    if _SHARES.search(own) and not figures and not any(wanted.values()):
        wanted[Specialist.MARKET] = True
    statements = whole or figures or _STATEMENTS.search(own) or not any(wanted.values())
    first = [Specialist.COMPARISON if several else Specialist.FUNDAMENTALS] if statements else []
    return (*first, *(specialist for specialist, cued in wanted.items() if cued))


def _measures(reading: QuestionReading, own: str, book: Book) -> tuple[str, ...]:
    names = []
    for part in reading.parts:
        if part.role is Role.MEASURE and reading.written(part) in own and not _MARKET.search(reading.written(part)):
            name = f"{part.value.name}_{'growth' if part.value.over_time is Role.GROWTH else 'cagr'}"
            names.append(name if part.value.over_time and name in book.catalogue.recipes else part.value.name)
    unasked = _PRICE_MEASURES if "cash" in _CASH_FLOWING.sub("", own).lower() else (*_PRICE_MEASURES, "cash")
    return tuple(name for name in dict.fromkeys(names) if name not in unasked)[:MAX_MEASURES]


def _strangers(reading: QuestionReading) -> list[str]:
    unknown = (reading.written(part) for part in reading.parts if part.role is Role.UNKNOWN and part.start)
    cues = (_FILLER, _PAPERS, _DOCUMENTS, _NEWS, _RISK, _BARE_RISK, _STATEMENTS, *_TOPICS.values())
    names = [word for word in unknown if word[0].isupper() and len(word) > 1 and not any(c.search(word) for c in cues)]
    return [f'"{name}" is no company or measure known here, so no figures cover it' for name in dict.fromkeys(names)]


def _subject(text: str) -> str:
    bare = _FILLER.sub(" ", _PAPERS.sub(" ", _DOCUMENTS.sub(lambda m: m[0] if "risk" in m[0].lower() else " ", text)))
    return " ".join(re.findall(r"[^\W_][\w&-]*", bare))


# MERGED What a model may do for a brief: choose the specialists, and choose and introduce the summary's findings.
# MERGED It writes no number, and it is never shown a headline, an abstract or a passage.

_QUOTED = ("headline", "paper", "passage")
_PLANNING = """Plan a research brief. Choose only the specialists that the question needs:
fundamentals (one company's statements), comparison (several companies' statements), market (share price returns), \
risk (volatility and drawdown of the shares), news, papers (arXiv), documents (the user's reports and transcripts).
Give the companies as tickers, the topics of the statements to cover, and a few words to search papers or documents \
for. Choose no specialist if the question is not research on companies or finance."""
_WRITING = """Write the summary of a research brief as up to five points that answer the question. For each, give \
the indexes of one or two findings, which will be printed after it, and a lead: one short sentence that says what \
they show. A lead has no number, year or quantity, says nothing that its findings do not, and gives no advice."""


class _Route(Struct, forbid_unknown_fields=True):
    specialists: list[Specialist]
    companies: Annotated[list[str], Meta(max_length=MAX_COMPANIES)]
    topics: list[BriefTopic]
    subject: Annotated[str, Meta(max_length=200)]


class _Point(Struct, forbid_unknown_fields=True):
    lead: Annotated[str, Meta(max_length=200)]
    findings: Annotated[list[int], Meta(min_length=1, max_length=2)]


class _Summary(Struct, forbid_unknown_fields=True):
    points: Annotated[list[_Point], Meta(min_length=1, max_length=5)]


def plan_by_model(question: str, by_rules: Agenda, book: Book, model: Model) -> Agenda:
    """Companies that the rules found stand; the model's count only where the question describes one."""
    route = model.structured(_messages(_PLANNING, question), _Route)
    companies = by_rules.companies or tuple(dict.fromkeys(map(book.find_company, route.companies)))
    statements = Specialist.COMPARISON if len(companies) > 1 else Specialist.FUNDAMENTALS
    chosen = {statements if s in (Specialist.COMPARISON, Specialist.FUNDAMENTALS) else s for s in route.specialists}
    if not chosen and by_rules.decline:
        return by_rules
    if not chosen or (not companies and chosen != {Specialist.PAPERS}):
        raise UnusableReplyError("its plan named no specialist or no company")
    guessed = [f"the model took the question to be about {each}" for each in companies if not by_rules.companies]
    return replace(
        by_rules,
        specialists=tuple(each for each in Specialist if each in chosen),
        companies=companies,
        topics=tuple(dict.fromkeys(route.topics)) or by_rules.topics or USUAL_TOPICS,
        subject=_one_line(route.subject) or by_rules.subject,
        readings=(*by_rules.readings, *guessed),
        decline=None,
    )


def is_quotation(claim: Claim, exhibits: Mapping[str, Exhibit]) -> bool:
    return any(exhibits[each].kind in _QUOTED for each in claim.evidence)


def summary_by_model(question: str, findings: Sequence[Claim], model: Model) -> list[Claim]:
    numbered = "\n".join(f"{index}: {finding.text}" for index, finding in enumerate(findings))
    summary = []
    for point in model.structured(_messages(_WRITING, f"{question}\n\nFindings:\n{numbered}"), _Summary).points:
        if not all(0 <= index < len(findings) for index in point.findings):
            raise UnusableReplyError("it cited a finding that does not exist")
        if own_numbers(point.lead) or ADVICE.search(point.lead) or _urges(point.lead):
            raise UnusableReplyError("it wrote a number of its own, or advice")
        chosen = [findings[index] for index in dict.fromkeys(point.findings)]
        text = " ".join([_one_line(point.lead), *(each.text for each in chosen)])
        summary.append(Claim(text.strip(), tuple(dict.fromkeys(cited for each in chosen for cited in each.evidence))))
    return summary


def _urges(lead: str) -> bool:
    words = {word.strip(".,;:!") for word in lead.lower().split()}
    return not words.isdisjoint({"buy", "sell", "should", "will", "avoid", "overweight", "underweight", "bargain"})


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _messages(instructions: str, request: str) -> list[Message]:
    return [{"role": "system", "content": instructions}, {"role": "user", "content": request}]

"""What a model may do for a brief: choose the specialists, and choose and introduce the summary's findings.

It writes no number, and it is never shown a headline, an abstract or a passage.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...book.book import Book
from ...engine.text.printable import one_line
from ..runtime.grounding import own_numbers
from ..runtime.model import Message, Model, UnusableReplyError
from .agenda import ADVICE, MAX_COMPANIES
from .contents import Agenda, BriefTopic, Claim, Specialist
from .dossier import Dossier
from .topics import USUAL_TOPICS

_QUOTED = ("headline", "paper", "passage")
_ADVISING = {"buy", "sell", "should", "will", "avoid", "overweight", "underweight", "bargain"}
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
    """The model chooses the companies only if the rules found none, as when the question describes one."""
    route = model.structured(_messages(_PLANNING, question), _Route)
    companies = by_rules.companies or tuple(dict.fromkeys(map(book.find_company, route.companies)))
    statements = Specialist.COMPARISON if len(companies) > 1 else Specialist.FUNDAMENTALS
    chosen = {statements if s in (Specialist.COMPARISON, Specialist.FUNDAMENTALS) else s for s in route.specialists}
    if not chosen and by_rules.decline:
        return by_rules
    if not chosen or (not companies and chosen != {Specialist.PAPERS}):
        raise UnusableReplyError("its plan named no specialist or no company")
    guessed = [] if by_rules.companies else [f"the model took the question to be about {each}" for each in companies]
    return replace(
        by_rules,
        specialists=tuple(each for each in Specialist if each in chosen),
        companies=companies,
        topics=tuple(dict.fromkeys(route.topics)) or by_rules.topics or USUAL_TOPICS,
        subject=one_line(route.subject) or by_rules.subject,
        readings=(*by_rules.readings, *guessed),
        decline=None,
    )


def summary_by_model(question: str, dossier: Dossier, model: Model) -> list[Claim]:
    """The model's points, then the summary's quotations as they were. Empty if there are only quotations."""
    claims = [*dossier.summary, *(claim for section in dossier.sections for claim in section.claims)]
    quoted = {exhibit.id for exhibit in dossier.exhibits.values() if exhibit.kind in _QUOTED}
    findings = [claim for claim in claims if quoted.isdisjoint(claim.evidence)]
    if not findings:
        return []
    numbered = "\n".join(f"{index}: {finding.text}" for index, finding in enumerate(findings))
    summary = []
    for point in model.structured(_messages(_WRITING, f"{question}\n\nFindings:\n{numbered}"), _Summary).points:
        if not all(0 <= index < len(findings) for index in point.findings):
            raise UnusableReplyError("it cited a finding that does not exist")
        if own_numbers(point.lead) or _gives_advice(point.lead):
            raise UnusableReplyError("it wrote a number of its own, or advice")
        chosen = [findings[index] for index in dict.fromkeys(point.findings)]
        text = " ".join([one_line(point.lead), *(each.text for each in chosen)])
        summary.append(Claim(text.strip(), tuple(dict.fromkeys(cited for each in chosen for cited in each.evidence))))
    return [*summary, *(claim for claim in dossier.summary if claim not in findings)]


def _gives_advice(lead: str) -> bool:
    return bool(ADVICE.search(lead)) or any(word.strip(".,;:!") in _ADVISING for word in lead.lower().split())


def _messages(instructions: str, request: str) -> list[Message]:
    return [{"role": "system", "content": instructions}, {"role": "user", "content": request}]

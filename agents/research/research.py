"""`research`: plan, send the question to the specialists, check their coverage, and let the critic read it all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from msgspec.structs import replace

from ...book.book import Book, When, default_book
from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RatiobookError, SourceError
from ...engine.core.periods import parse_as_of
from ...sources.documents.library import Documents
from ...sources.prices import shelf
from ...tools.toolbox import built_in_sets
from ..ask.ask import checked_question
from ..runtime.answer import Usage
from ..runtime.gateway import Gateway, LocalGateway
from ..runtime.model import Model
from .agenda import NO_COMPANY, plan_by_rules
from .brief import Brief
from .by_model import plan_by_model, summary_by_model
from .contents import Agenda, BriefCheck, Claim, Specialist
from .critic import criticise, fault_in, with_unusual_items
from .dossier import Dossier, listed, short_name
from .specialists import prices, statements, texts
from .tools import SPECIALISTS
from .topics import ON_DEBT

_CALCULATORS: dict[Specialist, Callable[[Dossier], None]] = {
    Specialist.FUNDAMENTALS: statements.fundamentals,
    Specialist.COMPARISON: statements.comparison,
    Specialist.MARKET: prices.market,
    Specialist.RISK: prices.risk,
}
_SEARCHERS: dict[Specialist, Callable[[Dossier, Any, bool], bool]] = {
    Specialist.NEWS: texts.news,
    Specialist.PAPERS: texts.papers,
    Specialist.DOCUMENTS: texts.documents,
}


def research(
    question: str,
    book: Book | None = None,
    as_of: When = None,
    *,
    fallback: bool = True,
    gateway: Gateway | None = None,
) -> Brief:
    """A brief in which every claim cites its evidence, and which says what evidence it lacked.

    >>> research("Assess NVDA profitability and balance sheet risk").outcome
    'written'

    If the setting `model` names one, a model helps to plan and to summarise. Without `fallback`, a provider or a
    model that fails raises a `SourceError` rather than being passed over.
    """
    book, question, vantage = book or default_book(), checked_question(question), parse_as_of(as_of)
    today = min(vantage, date.today()) if isinstance(vantage, date) else date.today()
    gateway = gateway or LocalGateway(book, [*built_in_sets(), SPECIALISTS])
    dossier = Dossier(gateway, book.catalogue, today, str(vantage) if vantage else None, fallback)
    model, planner, writer = Model.configured(book.workspace.settings), "rules", "rules"
    with dossier.stage("plan"):
        dossier.agenda = plan_by_rules(question, book, today)
        if model and dossier.agenda.decline in (None, NO_COMPANY):
            with _or_rules(dossier, "plan"):
                dossier.agenda, planner = plan_by_model(question, dossier.agenda, book, model), model.name
    agenda = dossier.agenda
    _consult(dossier)
    with dossier.stage("critic"):
        _review_claims(dossier)
        dossier.checks[:0] = criticise([*dossier.exhibits.values()], today, historical=bool(agenda.periods))
        if Specialist.FUNDAMENTALS in agenda.specialists:
            _note_what_is_not_at_hand(dossier, book, agenda.companies[0])
    if model and dossier.summary:
        with dossier.stage("prose"), _or_rules(dossier, "summary"):
            if summary := summary_by_model(question, dossier, model):
                dossier.summary, writer = summary, model.name
    outcome = "written" if dossier.exhibits else "no_evidence"
    return Brief(
        question=question,
        outcome="declined" if agenda.decline else outcome,
        title=_title(agenda),
        as_of=today,
        plan=agenda,
        summary=tuple(dossier.summary),
        sections=tuple(section for section in dossier.sections if section.claims or section.table),
        evidence=tuple(dossier.exhibits.values()),
        checks=tuple(dict.fromkeys(dossier.checks)),
        limits=() if agenda.decline else tuple(dict.fromkeys(_limits(dossier, by_model=writer != "rules"))),
        planner=planner,
        writer=writer,
        usage=model.usage if model else Usage(),
        trace=tuple(dossier.trace),
    )


def _consult(dossier: Dossier) -> None:
    """Searches that came back empty get one more pass, with wider terms."""
    companies, uncovered = dossier.agenda.companies, []
    for specialist in dossier.agenda.specialists:
        with dossier.stage(specialist.value):
            if specialist in _CALCULATORS:
                _CALCULATORS[specialist](dossier)
                continue
            # Papers are searched once, even if no company is named.
            subjects = (companies[:1] or [None]) if specialist is Specialist.PAPERS else companies
            uncovered += [(specialist, each) for each in subjects if _search(dossier, specialist, each, wider=False)]
    if uncovered:
        with dossier.stage("second pass"):
            for specialist, company in uncovered:
                _search(dossier, specialist, company, wider=True)


def _search(dossier: Dossier, specialist: Specialist, company: Company | None, *, wider: bool) -> bool:
    """Returns whether a wider search is worth trying."""
    whose = f" of {short_name(company)}" if company and specialist is not Specialist.PAPERS else ""
    with dossier.seeking(specialist.capitalize() + whose):
        return _SEARCHERS[specialist](dossier, company, wider)
    return False


@contextmanager
def _or_rules(dossier: Dossier, work: str) -> Iterator[None]:
    try:
        yield
    except RatiobookError as error:
        if not dossier.fallback:
            raise SourceError(f"the model's {work} failed: {error}") from None
        dossier.checks.append(BriefCheck("fallback", f"Rules made the {work}, because the model's failed: {error}."))


def _review_claims(dossier: Dossier) -> None:
    def stands(claim: Claim) -> bool:
        if fault := fault_in(claim, dossier.exhibits):
            dossier.checks.append(BriefCheck("unsupported", f"A claim was withheld, because {fault}."))
        return fault is None

    def reviewed(claims: Iterable[Claim]) -> list[Claim]:
        return [with_unusual_items(claim, dossier.exhibits) for claim in claims if stands(claim)]

    dossier.summary = reviewed(dossier.summary)
    dossier.sections = [replace(each, claims=tuple(reviewed(each.claims))) for each in dossier.sections]


def _note_what_is_not_at_hand(dossier: Dossier, book: Book, company: Company) -> None:
    """A brief that rests on statements alone says which other kinds of evidence were not available."""
    workspace, asked, name = book.workspace, set(dossier.agenda.specialists), short_name(company)
    priced = workspace.settings.get("prices") or workspace.market.files(shelf.keys_of(company))
    if not priced and asked.isdisjoint({Specialist.MARKET, Specialist.RISK}):
        why = f"none are imported and no provider is chosen ({Action.SEE_PRICE_SETTING()})"
        dossier.lacks(f"Share prices of {name}", why)
    if Specialist.NEWS not in asked and not workspace.settings.get("news"):
        dossier.lacks(f"News of {name}", f"news is turned off ({Action.TURN_ON_NEWS()})")
    if Specialist.DOCUMENTS not in asked and not Documents(workspace.store, workspace.edgar).list(company):
        dossier.lacks(f"Documents of {name}", "no report or transcript is imported, so management's account is absent")


def _title(agenda: Agenda) -> str:
    if not agenda.companies:
        return "No brief" if agenda.decline else f"Papers on {agenda.subject}"
    subjects = {
        Specialist.FUNDAMENTALS: agenda.topics or ["figures"],
        Specialist.COMPARISON: agenda.topics or ["figures"],
        Specialist.MARKET: ["share price"],
        Specialist.RISK: ["risk of the shares"],
    }
    about = (str(subject) for each in agenda.specialists for subject in subjects.get(each, [each]))
    return f"{listed(map(str, agenda.companies))}: {listed(about)}"


def _limits(dossier: Dossier, *, by_model: bool) -> Iterator[str]:
    yield from (f"{reading}." for reading in dossier.agenda.readings)
    reported = [each for each in dossier.exhibits.values() if each.kind == "figures"]
    if any(each.source == "sample" for each in reported):
        yield "Figures are from the built-in sample of SEC filings; import SEC files or set a contact for current data."
    if reported and ON_DEBT.intersection(dossier.agenda.topics):
        yield (
            "Debt is borrowings and finance leases. Operating leases, maturities, covenants, guarantees, purchase "
            "commitments and customer concentration are not examined."
        )
    yield from dossier.limits
    if by_model:
        yield "A model wrote the opening sentence of each summary point. Its wording is not checked against evidence."
    yield "This brief describes what was reported. It is not investment advice."

"""The planner that uses a model: draft, search, repair, and with several samples, compare."""

from collections.abc import Sequence
from datetime import date

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.errors import RequestError
from ..question.meaning import Meaning
from ..question.reader import read
from ..runtime.answer import Citation, Evidence
from ..runtime.figures import AGREEING, Figure, has_value, number
from ..runtime.gateway import Gateway
from ..runtime.model import SEED, Message, Model, RefusalError, UnusableReplyError
from ..runtime.plan import Level, QuestionPlan
from ..runtime.reply_schemas import Schema
from . import prompts
from .omissions import omissions
from .plan_checks import faults_in
from .run import Run, calculate, look_up, search

# At the default settings every draw would be the same, so those after the first are freer.
_VARIED = {"temperature": 0.7, "top_p": 0.95}
_NO_PLAN = "the model gave no plan that runs and covers the question; reword it, or unset the model"


class Task(Struct, frozen=True):
    question: str
    book: Book
    gateway: Gateway
    as_of: str | None
    today: date
    default_periods: tuple[str, ...]


class _Verdict(Struct, forbid_unknown_fields=True):
    choice: int | None


def deliberate(task: Task, model: Model, samples: int) -> Run:
    try:
        meaning = read(task.question, task.book, task.today)
    except RequestError:  # the model may make sense of what the rules cannot
        meaning = None
    drafts = [_Draft(task, meaning, model, {"seed": SEED + n, **_VARIED} if n else {}) for n in range(samples)]
    runs = [replace(draft.finish(), evidence=tuple(draft.evidence)) for draft in drafts]
    distinct = {}
    for run in runs:
        if run.has_value:
            distinct.setdefault(_outcome(run), run)
    candidates = list(distinct.values()) or runs[:1]
    run = candidates[0] if len(candidates) == 1 else _verified(task.question, candidates, model)
    if run.figures or meaning is None:  # a reading is otherwise worded from the figures
        return run
    return replace(run, plan=replace(run.plan, readings=(f"read as: {meaning.gist}", *run.plan.readings)))


class _Draft:
    """One conversation. The level of its first readable plan fixes how long it may go on."""

    def __init__(self, task: Task, meaning: Meaning | None, model: Model, sampling: dict[str, float]) -> None:
        self._task, self._meaning, self._model, self._sampling = task, meaning, model, sampling
        self._level: Level | None = None
        self._rounds = self._repairs = 0
        self._done: set[object] = set()
        self._passages: dict[str, Citation] = {}
        self.evidence: list[Evidence] = []
        self._measures = prompts.shortlist(task.question, task.book.catalogue)
        # A small model calls whatever it is offered, so lookups are kept for questions that leave something to find.
        is_plain = meaning is not None and meaning.companies and not (meaning.gaps or meaning.doubt)
        self._lookups = [] if is_plain else [offer for offer in task.gateway.offers.values() if offer.evidence]
        # What every question shares comes first, so that a server can reuse its reading of it.
        opening = prompts.as_data(
            tools=prompts.lookup_tools(self._lookups),
            today=task.today,
            periods_if_none_is_named=task.default_periods or ["latest"],
            measures=prompts.by_name(self._measures, task.book.catalogue),
            question=task.question,
        )
        examples = prompts.examples(self._schema()["properties"])
        self._messages: list[Message] = [{"role": "system", "content": prompts.PLANNER}, *examples, opening]

    def finish(self) -> Run:
        while True:
            try:
                plan = self._model.structured(self._messages, QuestionPlan, self._schema(), **self._sampling)
            except RefusalError as refusal:
                return _declined(str(refusal))
            except UnusableReplyError as error:
                reply, faults = error.reply, [str(error)]
            else:
                self._level = self._level or plan.level
                reply = msgspec.json.encode(plan).decode()
                faults = faults_in(plan, self._task.question, self._task.book.catalogue)
                if not faults:
                    if self._explore(plan, reply, self._level):
                        continue
                    run = self._run(plan)
                    faults = list(run.problems) or self._omissions(run)
                    if not faults:
                        return self._admitting_strangers(run)
            if self._repairs >= (self._level or Level.ONE_CALCULATION).repairs:
                return _declined(_NO_PLAN)
            self._repairs += 1
            self._say(reply, prompts.as_data(faults=faults, next="Give the whole plan again, mended."))

    def _schema(self) -> Schema:
        tools = [offer.name for offer in self._lookups]
        return prompts.plan_schema(tools, list(self._passages), prompts.variants_of(self._measures))

    def _explore(self, plan: QuestionPlan, reply: str, level: Level) -> bool:
        """Runs the searches and lookups that are new, if a round is left, and shows the model what came."""
        searches = [each for each in plan.searches if each not in self._done]
        lookups = [each for each in plan.lookups if each not in self._done]
        if not (searches or lookups) or self._rounds >= level.search_rounds:
            return False
        self._rounds += 1
        self._done |= {*searches, *lookups}
        evidence = [look_up(each, self._task.gateway) for each in lookups]
        passages: dict[str, Citation] = {}
        for wanted in searches:
            try:
                passages |= {each.id: each for each in search(wanted, self._task.gateway, self._task.question)}
            except RequestError as error:
                evidence.append(Evidence("search_documents", f"failed: {error}"))
        self._passages |= passages
        self.evidence += evidence
        self._say(reply, prompts.findings(passages.values(), evidence, more=self._rounds < level.search_rounds))
        return True

    def _run(self, plan: QuestionPlan) -> Run:
        passages = tuple(self._passages.values())
        run = calculate(plan, self._task.gateway, self._task.as_of, passages)
        if run.figures or run.citations or run.problems or plan.decline:
            return run
        return replace(run, citations=passages) if passages else _declined("the searches found nothing on this")

    def _omissions(self, run: Run) -> list[str]:
        return omissions(run, self._meaning, self._task.book.find_company) if self._meaning else []

    def _admitting_strangers(self, run: Run) -> Run:
        """No repair can bring in a company that is not stored, so the answer says so and has no headline."""
        meaning = self._meaning
        if not (meaning and meaning.strangers and run.figures):
            return run
        # The model may know that a name, which the rules do not, belongs to a stored company.
        if len({figure["company"]["name"] for figure in run.figures}) >= len((*meaning.companies, *meaning.strangers)):
            return run
        return run.without_headline(*replace(meaning, left_out=()).gaps)

    def _say(self, reply: str, answer: Message) -> None:
        self._messages += [{"role": "assistant", "content": reply or "{}"}, answer]


def _declined(reason: str) -> Run:
    return Run(QuestionPlan(decline=reason))


def _outcome(run: Run) -> frozenset[object]:
    """Plans agree if they give the same numbers for the same companies and dates, whatever their formulas."""
    figures: Sequence[Figure] = [run.headline] if run.headline else run.figures
    return frozenset(
        (each["company"]["name"], each["period"]["end"], AGREEING.plus(number(each)) if has_value(each) else None)
        for each in figures
    )


def _verified(question: str, runs: Sequence[Run], model: Model) -> Run:
    """The one of several disagreeing runs that the model confirms."""
    fields = ("title", "formula", "company", "period", "display")
    candidates = [
        {
            "headline": run.headline and run.headline["title"],
            "results": [[each[f] for f in fields] for each in run.figures],
        }
        for run in runs
    ]
    system: Message = {"role": "system", "content": prompts.VERIFIER}
    try:
        choice = model.structured([system, prompts.as_data(question=question, candidates=candidates)], _Verdict).choice
    except UnusableReplyError:
        choice = None
    if choice is None or choice not in range(len(runs)):
        return _declined("the model's plans disagree and none could be confirmed; say more exactly what is wanted")
    run = runs[choice]
    readings = (*run.plan.readings, "the plans that were drawn disagreed, and a verifier chose this one")
    return replace(run, plan=replace(run.plan, readings=readings))

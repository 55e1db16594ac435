"""Runs cases through the arms, keeping each answer as it comes so that a stopped run can go on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from ...agents.runtime.model import Model
from ...book.book import Book
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.periods import parse_as_of
from ...sources.store.atomic import writing
from .arms import Answerer, Arm
from .judge import judge
from .records import ArmResponse, Judgement, QuestionCase, Trial
from .score import score
from .suites import Suite


class Evaluation(Struct, frozen=True):
    suite: str
    credit: str
    as_of: str | None
    model: str | None  # None: rules planned
    judge: str | None
    trials: dict[Arm, list[Trial]]
    resumed: int  # answers taken from a run that had stopped


class _Entry(Struct, frozen=True):
    key: str
    response: ArmResponse
    judgement: Judgement | None = None


class _Journal:
    """One line for each answer. It is removed when a run ends, so that a later run reuses no old answers."""

    def __init__(self, path: Path, *, fresh: bool) -> None:
        self._path = path
        self.entries: dict[str, _Entry] = {}
        if fresh:
            self.remove()
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            lines = path.read_bytes().splitlines() if path.exists() else []
        for line in lines:
            with suppress(msgspec.DecodeError, UnicodeError):  # cut short when the run was stopped
                entry = msgspec.json.decode(line, type=_Entry)
                self.entries[entry.key] = entry

    def keep(self, entry: _Entry) -> _Entry:
        with writing(self._path), self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(entry))
        return entry

    def remove(self) -> None:
        with writing(self._path):
            self._path.unlink(missing_ok=True)


def evaluate(
    book: Book,
    suite: Suite,
    cases: Sequence[QuestionCase],
    arms: Sequence[Arm] = (Arm.RECIPES,),
    *,
    as_of: str | None = None,
    judge_model: str | None = None,
    fresh: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Evaluation:
    """The same call after an interruption asks only what is left, unless `fresh`."""
    settings, vantage = book.workspace.settings, parse_as_of(as_of or suite.as_of)
    as_of, model = str(vantage) if vantage else None, settings.get("model")
    trials: dict[Arm, list[Trial]] = {arm: [] for arm in arms}
    if not model and trials.keys() != {Arm.RECIPES}:
        raise RequestError("the arms retrieval and no-tools need a model; set RATIOBOOK_MODEL")
    run = _digest(suite.title, as_of, model, settings.get("model_url"), judge_model, [*trials], [c.id for c in cases])
    journal = _Journal(settings.home / "evaluations" / f"{run}.jsonl", fresh=fresh)
    done = resumed = 0
    for arm, results in trials.items():
        answerer = Answerer(book, arm, as_of)
        for case in cases:
            key = _digest(arm, case.id, case.question, case.reference, case.page)
            resumed += key in journal.entries
            try:
                entry = journal.entries.get(key) or journal.keep(_Entry(key, answerer.answer(case)))
                if judge_model and entry.judgement is None:
                    judgement = judge(Model(settings, judge_model), case, entry.response)
                    entry = journal.keep(_Entry(key, entry.response, judgement))
            except SourceError as error:
                raise SourceError(f"{error} (stopped after {done} answers; the same command goes on)") from None
            results.append(Trial(case, entry.response, score(case, entry.response), entry.judgement))
            done += 1
            if progress:
                progress(done, len(cases) * len(trials))
    journal.remove()
    return Evaluation(suite.title, suite.credit, as_of, model, judge_model, trials, resumed)


def _digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts)).hexdigest()[:16]

"""Counts what happened in an evaluation, overall and by kind of question."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median
from typing import Any

import msgspec
from msgspec import Struct

from ...agents.runtime.answer import Usage
from .arms import Arm
from .evaluation import Evaluation
from .quantities import quantities_in
from .records import QuestionCase, QuestionVerdict, Trial

GOOD_CONTEXT = 0.75
_NUMBER_BANDS = ((0, "0"), (1, "1"), (10, "2 to 10"), (25, "11 to 25"), (50, "26 to 50"))
_FORWARD_LOOKING = re.compile(
    r"\b(?:will|could|might|future|outlook|guidance|likely|potential(?:ly)?|going forward|"
    r"(?:expect|anticipat|forecast|project|predict|intend)(?:s|e|es|ed|ing|ions?|ations?)?)\b",
    re.IGNORECASE,
)


class Tally(Struct, frozen=True):
    questions: int
    scored: int
    right: int
    judged: int
    judged_right: int

    @property
    def percent(self) -> float:
        return 100 * self.right / (self.scored or 1)

    def __str__(self) -> str:
        return f"{self.right} of {self.scored} ({self.percent:.1f}%)" if self.scored else "none scored"


class Summary(Struct, frozen=True):
    """Of one arm. Disputed questions are in `disputed` and in the costs, and nowhere else."""

    overall: Tally
    misses: dict[QuestionVerdict, int]
    unscored: dict[QuestionVerdict, int]
    disputed: dict[QuestionVerdict, int]
    breakdowns: dict[str, dict[str, Tally]]
    context_relevance: float | None
    groundedness: float | None
    median_seconds: float
    slowest_seconds: float
    usage: Usage
    judge_usage: Usage


class AnswerStyle(Struct, frozen=True):
    """Of a category's reference answers, in each hundred words."""

    numbers: float
    forward_looking: float


def summarise(every: Sequence[Trial]) -> Summary:
    trials = [each for each in every if not each.case.disputed]
    judgements = [each.judgement for each in trials if each.judgement]
    seconds = [each.response.seconds for each in every]
    return Summary(
        _tally(trials),
        _verdicts(each for each in trials if each.verdict.scored and each.verdict is not QuestionVerdict.RIGHT),
        _verdicts(each for each in trials if not each.verdict.scored),
        _verdicts(each for each in every if each.case.disputed),
        {name: groups for name, group_of in _BREAKDOWNS.items() if (groups := _breakdown(trials, group_of))},
        _mean(each.context_relevance for each in judgements),
        _mean(each.groundedness for each in judgements),
        median(seconds),
        max(seconds),
        sum((each.response.usage for each in every), Usage()),
        sum((each.judgement.usage for each in every if each.judgement), Usage()),
    )


def wording_by_category(evaluation: Evaluation) -> dict[str, AnswerStyle]:
    cases: dict[str, list[QuestionCase]] = defaultdict(list)
    for trial in next(iter(evaluation.trials.values())):
        cases[trial.case.category].append(trial.case)
    return {name: _wording("\n".join(case.reference for case in cases[name])) for name in sorted(cases)}


def to_dict(evaluation: Evaluation) -> dict[str, Any]:
    def arm(name: Arm, trials: list[Trial]) -> dict[str, object]:
        return {"arm": name, **msgspec.structs.asdict(summarise(trials)), "questions": list(map(_question, trials))}

    about = {name: value for name, value in msgspec.structs.asdict(evaluation).items() if name != "trials"}
    arms = [arm(*each) for each in evaluation.trials.items()]
    return msgspec.json.decode(
        msgspec.json.encode(about | {"categories": wording_by_category(evaluation), "arms": arms})
    )


def _question(trial: Trial) -> dict[str, object]:
    of_case = ("id", "question", "reference", "category", "reasoning", "operation", "disputed")
    of_response = ("outcome", "text", "headline", "level", "seconds", "usage")
    return (
        {name: getattr(trial.case, name) for name in of_case}
        | {"verdict": trial.verdict, "judgement": trial.judgement}
        | {name: getattr(trial.response, name) for name in of_response}
    )


def _tally(trials: Sequence[Trial]) -> Tally:
    verdicts = [each.verdict for each in trials if each.verdict.scored]
    ratings = [each.judgement.accuracy for each in trials if each.judgement and each.judgement.accuracy is not None]
    return Tally(len(trials), len(verdicts), verdicts.count(QuestionVerdict.RIGHT), len(ratings), ratings.count(1))


def _verdicts(trials: Iterable[Trial]) -> dict[QuestionVerdict, int]:
    return dict(Counter(each.verdict for each in trials).most_common())


def _mean(ratings: Iterable[float | None]) -> float | None:
    usable = [each for each in ratings if each is not None]
    return fmean(usable) if usable else None


def _wording(text: str) -> AnswerStyle:
    hundreds = len(text.split()) / 100 or 1
    return AnswerStyle(len(quantities_in(text)) / hundreds, len(_FORWARD_LOOKING.findall(text)) / hundreds)


_Group = tuple[int, str] | None  # its place in the order, and its name


def _breakdown(trials: Sequence[Trial], group_of: Callable[[Trial], _Group]) -> dict[str, Tally]:
    groups: dict[tuple[int, str], list[Trial]] = defaultdict(list)
    for trial in trials:
        if group := group_of(trial):
            groups[group].append(trial)
    return {group[1]: _tally(groups[group]) for group in sorted(groups)}


def _level(trial: Trial) -> _Group:
    level = trial.response.level
    return (0, f"{level.value} {level.name.lower().replace('_', ' ')}") if level else (1, "not planned")


def _context_quality(trial: Trial) -> _Group:
    relevance = trial.judgement.context_relevance if trial.judgement else None
    if relevance is None:
        return None
    return (0, f"{GOOD_CONTEXT} and up") if relevance >= GOOD_CONTEXT else (1, f"under {GOOD_CONTEXT}")


def _numbers(trial: Trial) -> _Group:
    count, most = len(quantities_in(trial.case.reference)), _NUMBER_BANDS[-1][0]
    return next((band for band in _NUMBER_BANDS if count <= band[0]), (most + 1, f"over {most}"))


_BREAKDOWNS: dict[str, Callable[[Trial], _Group]] = {
    "category": lambda trial: (0, trial.case.category),
    "level": _level,
    "reasoning type": lambda trial: (0, trial.case.reasoning.value),
    "operation": lambda trial: (0, trial.case.operation) if trial.case.operation else None,
    "context quality": _context_quality,
    "numbers in the reference": _numbers,
}

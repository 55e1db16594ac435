"""Which of a suite's cases are run, and which are reported apart."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from .records import QuestionCase

_RANGE = re.compile(r"([0-9]{1,9})(?:[-–]|\.\.)([0-9]{1,9})")


def mark_disputed(cases: Sequence[QuestionCase], listed: str) -> list[QuestionCase]:
    """`listed` holds ids with commas between them, and ranges such as 21-24 where ids are numbers."""
    known, marked = {case.id for case in cases}, set[str]()
    for item in listed.replace(",", " ").split():
        span = None if item in known else _RANGE.fullmatch(item)
        numbers = range(int(span[1]), int(span[2]) + 1) if span else ()
        for each in map(str, numbers or [item]):
            if each not in known:
                raise RequestError(f'no question has the id "{each[:60]}"', Action.MARK_DISPUTED())
            marked.add(each)
    return [replace(case, disputed=case.id in marked) for case in cases]


def choose(cases: Sequence[QuestionCase], first: int | None = None, last: int | None = None) -> list[QuestionCase]:
    if not cases:
        raise RequestError(Action.CHECK_QUESTION_FILTER())
    return list(cases[-last:] if last else cases[:first])

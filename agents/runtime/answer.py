"""What `ask` returns."""

from enum import StrEnum
from operator import add
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from .figures import Figure
from .plan import QuestionPlan


class Outcome(StrEnum):
    ANSWERED = "answered"
    PASSAGES = "passages"  # no figure, but text that may hold the answer
    NO_VALUE = "no_value"
    DECLINED = "declined"


class Citation(Struct, frozen=True):
    id: str
    title: str
    page: int
    text: str  # the whole passage
    excerpt: str  # the part of it that bears on the question


class Evidence(Struct, frozen=True):
    tool: str
    text: str


class Usage(Struct, frozen=True):
    """What a model cost."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(add, astuple(self), astuple(other)))


class Answer(Struct, frozen=True, kw_only=True):
    question: str
    outcome: Outcome
    text: str
    headline: Figure | None = None
    holds: bool | None = None  # the answer to a yes-or-no question
    figures: tuple[Figure, ...] = ()
    plan: QuestionPlan
    citations: tuple[Citation, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    problems: tuple[str, ...] = ()  # requests that the tools refused, in their words
    planner: str = "rules"  # or the model's name
    usage: Usage = Usage()

    def to_dict(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        opening = self.text.partition("\n\n")[0]
        return f"<Answer {self.outcome}: {opening.splitlines()[-1]}>"

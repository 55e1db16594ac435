"""A cache for answers that every filing asks for again."""

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import ParamSpec, TypeVar

_MOST_ANSWERS = 1 << 16

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def remembered(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """It starts afresh when it is full. Keeping so many answers in order of use costs as much as finding them."""
    worked_out = count(1)

    @cache
    def answer(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        if next(worked_out) % _MOST_ANSWERS == 0:
            answer.cache_clear()
        return function(*arguments, **keywords)

    return answer  # pyright: ignore[reportReturnType]

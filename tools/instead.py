"""What to ask for when a request gives no value. Each offer has been computed, so it is known to give one."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from ..book.book import Book
from ..engine.core.errors import RatiobookError, UnknownNameError
from ..engine.core.remarks import phrase
from ..engine.core.values import Status
from ..engine.evaluation.result import Result

MOST_OFFERS = 3


def working_calls(book: Book, request: Mapping[str, Any], result: Result) -> list[dict[str, str]]:
    """Arguments to change in `request`: the recipe's other variants, then the lines nearest to those that it lacks."""
    if result.status is not Status.MISSING or result.period.end is None:
        return []

    def works(change: dict[str, str]) -> bool:
        recipes_own = {"variant": None, "params": None} if "name" in change else {}
        with suppress(RatiobookError):
            return book.compute(**{**request, **recipes_own, **change}).value is not None
        return False

    return list(islice(filter(works, _candidates(book, result)), MOST_OFFERS))


def _candidates(book: Book, result: Result) -> Iterator[dict[str, str]]:
    catalogue = book.catalogue
    if recipe := catalogue.recipes.get(result.name):
        used = result.variant or "default"
        yield from ({"variant": name} for name in ("default", *recipe.variants) if name != used)
    lacking = (catalogue.metrics.get(reason.get("subject")) for reason in result.remarks.reasons)
    nearest = dict.fromkeys(name for metric in lacking if metric for name in metric.nearest)
    yield from ({"name": name} for name in nearest)


def with_printed_lines(error: UnknownNameError, book: Book, request: Mapping[str, Any]) -> UnknownNameError:
    """Words that name no metric may be the label of one of the company's own lines or facts."""
    if book.catalogue.find(request["name"]) is None:
        with suppress(RatiobookError):
            place = {name: request[name] for name in ("company", "period", "as_of", "source")}
            found = book.find(request["name"], **place, limit=MOST_OFFERS)
            if offers := "; ".join(f"{fact.formula} ({fact.heading}, {fact.result.display})" for fact in found):
                said = "{remedy}\nAs name, these formulas read the company's figures with such a label: {offers}"
                error.reword(error.cause, phrase(said, remedy=error.remedy, offers=offers))
    return error

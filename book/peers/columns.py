"""One ratio of a table of comparables: each company's result, and the statistics over them."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from ...engine.compiler.aggregate import why_none
from ...engine.core.peers import Peer, PeerSample
from ...engine.core.remarks import sentences
from ...engine.core.values import Value, plain
from ...engine.evaluation.result import Result
from ...engine.language.aggregates import quartile
from ..render.comparability import price_dates, short_name

# By the name in JSON, and in the order shown: the title, and which quartile it is.
QUARTILES = {"median": ("Median", 2), "lower_quartile": ("Lower quartile", 1), "upper_quartile": ("Upper quartile", 3)}
COUNTED = "Companies counted"


class ComparablesColumn(NamedTuple):
    """One ratio. `comps["roic"].median` is a Decimal, or None if there is a `reason`."""

    results: list[Result]
    sample: PeerSample

    @classmethod
    def of(cls, results: Iterable[Result]) -> "ComparablesColumn":
        listed = list(results)
        return cls(listed, PeerSample(Peer(each.company, each.period, each.trace.values[-1]) for each in listed))

    @property
    def name(self) -> str:
        return self.results[0].name

    @property
    def counted(self) -> int:
        return len(self.sample.numbers)

    @property
    def reason(self) -> str | None:
        return "; ".join(sentences(self.quartile(2).reasons)) or None

    @property
    def median(self) -> Decimal | None:
        return self.quartile(2).number

    @property
    def lower_quartile(self) -> Decimal | None:
        return self.quartile(1).number

    @property
    def upper_quartile(self) -> Decimal | None:
        return self.quartile(3).number

    def quartile(self, number: int) -> Value:
        absent = why_none(self.sample, self.name)
        return absent or Value(quartile(self.sample.numbers, number), next(iter(self.sample.currencies), None))

    @property
    def statistics(self) -> list[Value]:
        return [self.quartile(number) for _, number in QUARTILES.values()]

    def to_dict(self) -> dict[str, Any]:
        numbers = (None if each.number is None else plain(each.number) for each in self.statistics)
        return {
            "name": self.name,
            "unit": self.results[0].unit.value,
            "currency": self.quartile(2).currency,
            **dict(zip(QUARTILES, numbers, strict=True)),
            "counted": self.counted,
            "left_out": [short_name(each.company) for each in self.results if each.value is None],
            "reason": self.reason,
        }


def price_date(row: Iterable[Result]) -> date | None:
    """The latest, among one company's results."""
    return max(price_dates(row), default=None)

"""What a question asks, whatever its words."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from ...engine.core.company import Company
from ..runtime.plan import Style
from .measures import Measure, lowered
from .patterns import Terms
from .periods import Timeframe

Quantifier = Literal["all", "any", "which", "unsaid"]


class StatedNumber(Struct, frozen=True):
    value: Decimal
    unit: Literal["percent", "points", "money", "plain"]
    written: str


class Side(Struct):
    """One figure that is asked for, or one row of figures."""

    company: Company
    measure: Measure
    when: Timeframe


class Ranking(Struct, frozen=True):
    """Which side is highest (`sign` 1) or lowest (-1)? With a `place` of "second", which comes next?"""

    sign: int
    place: str = ""


class OpenField(Struct, frozen=True):
    """The rivals of a ranking that names none: the stored companies, or those of one industry."""

    shown: int
    industry: str | None = None


class Matchup(Struct, frozen=True):
    """Is the first side above (`sign` 1) or below (-1) all the others?"""

    sign: int


class Threshold(Struct, frozen=True):
    """Are all the sides, or is any, above (`sign` 1) or below (-1) a limit? Or else, which are?

    "Did it lose money since 2020" leaves it `unsaid`, and has a yes or no only if every year gives the same.
    """

    sign: int
    limit: StatedNumber
    inclusive: bool = False
    of: Quantifier = "all"


class Combination(Struct, frozen=True):
    """One figure made from the sides, in their order. `excess` is by what percentage the first exceeds the second."""

    function: Literal["subtract", "add", "average", "divide", "percentage", "excess", "shortfall"]


ANYONE = Company("the stored companies")  # stands in a side for the companies of an `OpenField`
Comparing = Ranking | Matchup | Threshold | Combination


class Meaning(Struct, kw_only=True):
    written: Terms  # the question's words, with their senses
    companies: tuple[Company, ...] = ()
    when: Timeframe = Timeframe()
    sides: list[Side] = []
    comparison: Comparing | None = None
    direction: int = 0  # 1 if it speaks of a rise, -1 of a fall
    yearly: bool = False  # a movement is wanted year by year, and not from the first period to the last
    discussion: bool = False  # it raises a subject, where others ask for a particular figure
    field: OpenField | None = None
    open_ended: bool = False  # it asks which year and names none, so years without a figure are passed over
    of_losses: bool = False  # it speaks of a loss that moved, which holds only if every period shows a loss
    style: Style = Style()
    remarks: list[str] = []  # how doubtful words were taken
    strangers: tuple[str, ...] = ()  # names of companies that are not stored
    left_out: tuple[str, ...] = ()  # words that may change the meaning, and that no rule read
    doubt: str | None = None  # why no figure should be given for it

    @property
    def gist(self) -> str:
        measures = ", ".join(dict.fromkeys(lowered(each.title) for each in self.written.values("MEASURE")))
        whose = " and ".join(term.text.removesuffix("'s") for term in self.written.of("COMPANY"))
        periods = "".join(f", {term.text}" for term in self.written.of("PERIOD"))
        return f"{measures or 'no named measure'} of {whose or 'no known company'}{periods}"

    @property
    def gaps(self) -> list[str]:
        """What an answer does not cover, in words."""
        remedy = "give its ticker or registered name"
        unknown = [f'no company called "{name}" is stored; {remedy}' for name in self.strangers]
        quoted = ", ".join(f'"{words}"' for words in self.left_out)
        return [*unknown, f"left out, as not understood: {quoted}"] if quoted else unknown

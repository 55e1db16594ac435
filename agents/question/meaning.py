"""What a question asks, whatever its words."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from ...engine.core.company import Company
from ..runtime.plan import Style
from .measures import Measure, lowered
from .patterns import Terms
from .periods import Timeframe

Asking = Literal[
    "rank", "matchup", "all", "any", "which", "subtract", "add", "average", "divide", "percentage", "excess"
]
ANYONE = Company("the stored companies")  # the one company of a ranking that names none


class StatedNumber(Struct, frozen=True):
    value: Decimal
    unit: Literal["percent", "points", "money", "plain"]
    written: str


class Side(Struct):
    """One figure that is asked for, or one row of figures."""

    company: Company
    measure: Measure
    when: Timeframe


class Comparison(Struct, frozen=True):
    """What is asked of the figures, where `sign` is 1 for higher and -1 for lower.

    "rank" asks which is highest, and "matchup" whether the first is above the rest. "all", "any" and "which" ask that
    about being above the `limit`. The others make one figure: "excess" is by what percentage the first is higher.
    """

    kind: Asking
    sign: int = 1
    limit: StatedNumber | None = None
    inclusive: bool = False
    place: str = ""  # such as "second", in a ranking that does not ask for the winner


class Meaning(Struct, kw_only=True):
    written: Terms  # the question's words, with their senses
    companies: tuple[Company, ...] = ()
    when: Timeframe = Timeframe()
    sides: list[Side] = []
    comparison: Comparison | None = None
    direction: int = 0  # 1 if it speaks of a rise, -1 of a fall or a loss
    yearly: bool = False  # a movement is wanted year by year, and not from the first period to the last
    discussion: bool = False  # it raises a subject, where others ask for a particular figure
    open_ended: bool = False  # it asks which year and names none, so years without a figure are passed over
    of_losses: bool = False  # it speaks of a loss that moved, which holds only if every period shows a loss
    leaders: int = 0  # how many of `ANYONE` to show
    industry: str | None = None  # that of `ANYONE`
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
        gaps = [f'no company called "{name}" is stored; give its ticker or registered name' for name in self.strangers]
        quoted = ", ".join(f'"{words}"' for words in self.left_out)
        return [*gaps, f"left out, as not understood: {quoted}"] if quoted else gaps

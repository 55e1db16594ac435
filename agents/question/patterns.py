"""A question's terms, and the patterns in which the grammar's rules are written.

A pattern is a row of slots, and a slot matches one term:

    MEASURE       a term of this sense, or of a sense in this class
    than          a term with this word in it
    MORE|LESS     either
    !MEASURE      anything else, or the EDGE of the question
    PERIOD?       one that may be absent
    [NUMBER]      if some slots are in brackets, the others are only their context
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from .words import WORDS

# vocabulary.yaml lists the words of the other senses. A NAME or a WORD is not known, and differ in their capitals.
_FOUND = "MEASURE COMPANY PERIOD NUMBER QUALIFIER SUBJECT MAYBE STRANGER NAME WORD RIVALS EDGE"
_CLASSES = {sense: sense for sense in (*_FOUND.split(), *map(str.upper, WORDS.senses))} | {
    "UNKNOWN": "NAME WORD",
    "OPERATOR": "DIFFERENCE MINUS SUM PLUS RATIO DIVIDED AVERAGE PERCENT_OF",
    "MENTION": "COMPANY MEASURE PERIOD",
    "PREPOSITION": "LINK FROM TO OVER",
    "YEARLY": "YEARLY ANNUAL",
    "VERSUS": "THAN AGAINST",
    "JOINER": "AND OR COMMA THAN AGAINST",
    "ASKING": "WHAT WHICH HOW_MUCH HOW_MANY_TIMES",
    "MOVEMENT": "GROW RISE FALL IMPROVE WORSEN CHANGE",
    "DEGREE": "MORE LESS MOST LEAST AT_LEAST AT_MOST FASTER SLOWER BETTER WORSE",
    "DOWNWARD": "LESS LEAST AT_MOST SLOWER WORSE",
}


class Term(Struct, eq=False):
    """A run of words with one sense."""

    sense: str
    start: int
    end: int
    text: str
    value: Any = None  # by sense: a `Measure`, `Company`, `Timeframe`, `StatedNumber` or `Qualifier`
    taken: bool = False  # a rule has read it

    def __bool__(self) -> bool:
        return self.sense != "EDGE"

    def is_(self, slot: str) -> bool:
        allowed = _allowed(slot)
        return (self.sense in allowed or not allowed.isdisjoint(self.text.lower().split())) != slot.startswith("!")


NOTHING = Term("EDGE", -1, -1, "")  # stands at each end, and for an absent term


class Terms(list[Term]):
    def runs(self, pattern: str, passing: str = "") -> Iterator[list[Term]]:
        """The terms of each match, from the left. Those that match `passing` may stand between the slots."""
        terms = [NOTHING, *(term for term in self if not term.is_(passing)), NOTHING]
        for at in range(len(terms)):
            run = []
            for slot in pattern.split():
                fits = at < len(terms) and terms[at].is_(slot.strip("[]?"))
                if not fits and "?" not in slot:
                    break
                if "[" in slot or "[" not in pattern:
                    run.append(terms[at] if fits else NOTHING)
                at += fits
            else:
                yield run

    def of(self, pattern: str, passing: str = "") -> "Terms":
        return Terms(term for run in self.runs(pattern, passing) for term in run if term)

    def consist_of(self, pattern: str) -> bool:
        """Whether the pattern matches all the terms, in any order and with any number of them to a slot."""
        filled = all(self.of(slot) for slot in pattern.split() if "?" not in slot)
        return filled and len(self.of("|".join(pattern.replace("?", "").split()))) == len(self)

    def values(self, pattern: str) -> list[Any]:
        return [term.value for term in self.of(pattern)]

    def unread(self, pattern: str) -> "Terms":
        return Terms(term for term in self.of(pattern) if not term.taken)

    def take(self, pattern: str) -> "Terms":
        for term in (terms := self.unread(pattern)):
            term.taken = True
        return terms

    def retag(self, pattern: str, sense: str) -> None:
        for term in self.of(pattern):
            term.sense = sense

    def drop(self, *terms: Term) -> None:
        self[:] = [term for term in self if term not in terms]

    def reduce(self, pattern: str, rule: Callable[..., Any], passing: str = "") -> bool:
        """Makes one MEASURE of the first match for which the rule gives one."""
        for run in self.runs(pattern, passing):
            if measure := rule(*run):
                first, *rest = present = list(filter(None, run))
                first.sense, first.value, first.end = "MEASURE", measure, present[-1].end
                self.drop(*rest)
                return True
        return False


@cache
def _allowed(slot: str) -> frozenset[str]:
    names = slot.lstrip("!").split("|")
    return frozenset(each for name in names for each in (_CLASSES[name] if name.isupper() else name).split())

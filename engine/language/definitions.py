"""Recipes and metrics as the engine holds them: parsed, immutable, and cheap to cache."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..core.company import Industry
from ..core.errors import Place
from ..core.units import Unit
from ..core.values import Status
from .syntax import NOWHERE, Expression, Number, Text

RESULT = "result"


class Kind(StrEnum):
    """What a metric measures over time, which decides how its quarters make a year."""

    FLOW = "flow"
    BALANCE = "balance"
    AVERAGE = "average"
    PER_SHARE = "per_share"


class Metric(Struct, frozen=True, kw_only=True):
    """A line item, as far as recipes need to know it. How it is found is the business of `metrics`."""

    name: str
    title: str
    description: str = ""
    statement: str = "notes"
    kind: Kind = Kind.FLOW
    unit: Unit = Unit.MONEY
    sign: Literal["gain", "cost", "cash"] = "gain"
    whole: bool = False  # a total such as revenue, of which a part is read as a percentage
    aliases: tuple[str, ...] = ()
    not_for: tuple[Industry, ...] = ()
    nearest: tuple[str, ...] = ()  # lines to suggest where it is not reported; they are never used in its place
    concepts: tuple[str, ...] = ()  # the XBRL concepts that each hold the whole of it
    digest: str = ""  # a hash of the rules that find it


class Node(Struct, frozen=True, array_like=True):
    expression: Expression
    place: Place = NOWHERE


class Parameter(Struct, frozen=True):
    unit: Unit | None  # None: text, such as a segment's name
    description: str = ""
    default: Number | Text | None = None
    place: Place = NOWHERE


class Guard(Struct, frozen=True):
    test: Expression
    otherwise: str


class Example(Struct, frozen=True):
    given: dict[str, dict[int, Number]]  # by name, then by fiscal years before the one asked
    expect: Number | Status
    variant: str | None = None
    parameters: dict[str, str] = {}
    industry: Industry | None = None
    place: Place = NOWHERE


class Recipe(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    family: str = ""
    description: str = ""
    reference: str = ""
    unit: Unit
    favourable: Literal["high", "low"] | None = None
    aliases: tuple[str, ...] = ()
    industries: tuple[Industry, ...] = tuple(Industry)
    also_when: Expression | None = None  # admits a company of another industry
    parameters: dict[str, Parameter] = {}
    nodes: dict[str, Node]
    guards: tuple[Guard, ...] = ()
    variants: dict[str, dict[str, Node]] = {}
    identities: tuple[Expression, ...] = ()  # each is `left == right`
    examples: tuple[Example, ...] = ()
    overrides: bool = False
    place: Place = NOWHERE
    unit_place: Place = NOWHERE

    @property
    def tests(self) -> list[Expression]:
        """Those of its guards, and then the one that admits other industries."""
        return [*(guard.test for guard in self.guards), *([self.also_when] if self.also_when else [])]

    def nodes_of(self, variant: str | None) -> Mapping[str, Node]:
        return self.nodes | self.variants[variant] if variant else self.nodes

"""What a recipe file may hold. The published JSON Schema is generated from these models."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, WithJsonSchema

from ..core.company import Industry
from ..core.units import Unit
from ..language.functions import TOOLS

# Short enough to be the name of an MCP tool on every host.
Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
_SCALAR = {"type": ["string", "number"]}
Scalar = Annotated[str, WithJsonSchema(_SCALAR)]
_TOOL_NODE = {"type": "object", "required": ["tool"], "properties": {"tool": {"enum": sorted(TOOLS)}}}
NodeFile = Annotated[Any, WithJsonSchema({"anyOf": [_SCALAR, _TOOL_NODE]})]
_AS_A_NODE = 'write a line "nodes:" and, indented under it, "result:" with the formula'
ONE_OR_MANY = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)
GivenFile = Annotated[
    dict[str, str],
    BeforeValidator(lambda value: {"FY": value} if isinstance(value, str) else value),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "object", "additionalProperties": _SCALAR}]}),
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class ParameterFile(Strict):
    unit: Annotated[
        Literal["ratio", "percent", "money", "money_per_share", "shares", "days", "years", "count", "score", "text"],
        Field(description="The unit of the value, or text for a name."),
    ]
    default: Scalar | None = None
    """Used when the caller gives none. Without it, the caller must."""
    description: str = ""


class GuardFile(Strict):
    test: str
    """A comparison, such as capital > 0."""
    otherwise: str
    """The reason given when the test fails."""


class ExampleFile(Strict):
    given: dict[str, GivenFile] = {}
    """Figures by name: one for the year asked, or several as {FY: 1100, FY-1: 900}."""
    expect: Scalar
    """The result, worked out independently and compared to the digits written, or a status."""
    variant: str | None = None
    params: dict[str, Scalar] = {}
    industry: Industry | None = None


class RecipeFile(Strict):
    """A Ratiobook recipe: one ratio, as a graph over line items."""

    model_config = ConfigDict(title="Ratiobook recipe")
    # Keys that people write for a field, at any depth, with the remedy where renaming is not enough.
    habits: ClassVar[dict[str, tuple[str, str]]] = {
        **dict.fromkeys(("formula", "expression", "definition", "calculation"), ("nodes", _AS_A_NODE)),
        "result": ("nodes", 'indent it under a line "nodes:"'),
        **dict.fromkeys(("parameters", "arguments"), ("params", "")),
        **dict.fromkeys(("guards", "conditions"), ("meaningful_when", "")),
        **dict.fromkeys(("when", "if", "condition"), ("test", "")),
        **dict.fromkeys(("else", "reason", "message"), ("otherwise", "")),
        "tests": ("examples", ""),
        "inputs": ("given", ""),
    }

    name: Identifier
    title: str = ""
    aliases: Annotated[list[Scalar], ONE_OR_MANY] = []
    """Other names and abbreviations, as analysts type them."""
    description: str = ""
    """What it measures and how to read it."""
    reference: str = ""
    """Where the definition was published."""
    unit: Unit
    favourable: Literal["high", "low"] | None = None
    """Which direction a lender or owner would welcome, if either."""
    industries: Annotated[list[Industry], ONE_OR_MANY] = []
    """The only industries that it suits; by default, all."""
    not_for: Annotated[list[Industry], ONE_OR_MANY] = []
    """Industries that it does not suit."""
    also_when: str = ""
    """A test on a company's own lines. One that passes it is admitted whatever its industry."""
    params: dict[Identifier, ParameterFile] = {}
    nodes: dict[Identifier, NodeFile]
    """Formulas or tool calls by name, in any order. The one called result is the answer."""
    meaningful_when: Annotated[list[GuardFile], ONE_OR_MANY] = []
    variants: dict[Identifier, dict[Identifier, NodeFile]] = {}
    """Other definitions by name. Each replaces only the nodes that differ."""
    identities: Annotated[list[str], ONE_OR_MANY] = []
    """Equations such as result == net_margin * asset_turnover, which validation proves."""
    examples: Annotated[list[ExampleFile], ONE_OR_MANY] = []
    overrides: bool = False
    """Replace the built-in recipe of this name, everywhere that it is used."""

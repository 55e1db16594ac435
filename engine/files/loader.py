"""From a recipe file to a `Recipe`, with every formula parsed and placed."""

import re
from typing import Any

from ..core.company import Industry
from ..core.errors import FormulaError, PeriodError, Problem, did_you_mean
from ..core.periods import Span, parse_period
from ..core.units import Unit
from ..core.values import Status
from ..language.definitions import RESULT, Example, Guard, Node, Parameter, Recipe
from ..language.parser import parse_formula
from ..language.syntax import Call, Expression, Name, Number, Text, names_in
from .schema import ExampleFile, ParameterFile, RecipeFile
from .yaml_document import Path, YamlDocument

# In a tool node these arguments are text as they stand; all others are formulas.
_TEXT_ROLES = {"company", "comp_name", "period", "member", "label", "name", "otherwise", "source", "variant", "peers"}
# Stands where a formula could not be parsed, so that the rest of the recipe is still checked.
UNPARSED = "<unparsed>"


def read_recipe(document: YamlDocument, family: str) -> Recipe | None:
    """Whatever is wrong is added to the document's problems."""
    file = document.parse(RecipeFile) if document.readable else None
    return _Reader(document).recipe(file, family) if file else None


class _Reader:
    def __init__(self, document: YamlDocument) -> None:
        self.document = document

    def report(self, path: Path, message: str, remedy: str) -> None:
        self.document.problems.append(Problem(self.document.value(*path), "schema", message, remedy))

    def recipe(self, file: RecipeFile, family: str) -> Recipe:
        nodes = self.nodes(file.nodes, ("nodes",))
        if RESULT not in nodes:
            self.report(("nodes",), 'no node is called "result"', "give that name to the node with the answer")
            nodes[RESULT] = Node(Name(UNPARSED))
        guards = enumerate(file.meaningful_when)
        examples = [self.example(example, ("examples", n)) for n, example in enumerate(file.examples)]
        return Recipe(
            name=file.name,
            title=file.title or file.name.replace("_", " ").capitalize(),
            family=family,
            description=file.description,
            reference=file.reference,
            unit=file.unit,
            favourable=file.favourable,
            aliases=tuple(file.aliases),
            industries=tuple(i for i in Industry if i in (file.industries or Industry) and i not in file.not_for),
            also_when=self.formula(file.also_when, ("also_when",)) if file.also_when else None,
            parameters={name: self.parameter(item, ("params", name)) for name, item in file.params.items()},
            nodes=nodes,
            guards=tuple(Guard(self.formula(g.test, ("meaningful_when", n, "test")), g.otherwise) for n, g in guards),
            variants={name: self.nodes(changed, ("variants", name)) for name, changed in file.variants.items()},
            identities=tuple(self.formula(text, ("identities", n)) for n, text in enumerate(file.identities)),
            examples=tuple(example for example in examples if example),
            overrides=file.overrides,
            place=self.document.value("name"),
            unit_place=self.document.value("unit"),
        )

    def nodes(self, written: dict[str, Any], path: Path) -> dict[str, Node]:
        return {
            name: Node(self.node(node, (*path, name)), self.document.key(*path, name)) for name, node in written.items()
        }

    def node(self, written: Any, path: Path) -> Expression:
        if isinstance(written, str):
            return self.formula(written, path)
        tool = written.get("tool") if isinstance(written, dict) else None
        if not isinstance(tool, str):
            self.report(path, "a node is a formula or a tool call", "write a formula, or {tool: NAME, ...}")
            return Name(UNPARSED)
        arguments: list[Expression] = []
        keywords: list[tuple[str, Expression]] = []
        for role, value in written.items():
            if role == "peers" and isinstance(value, list):
                keywords.append((role, Text(",".join(map(str, value)), self.document.value(*path, role))))
            elif isinstance(value, list):
                arguments += [self.node(item, (*path, role, n)) for n, item in enumerate(value)]
            elif isinstance(value, str) and self.is_text(tool, role, value):
                keywords.append((role, Text(value, self.document.value(*path, role))))
            elif role != "tool":
                keywords.append((role, self.node(value, (*path, role))))
        return Call(tool, tuple(arguments), tuple(keywords), self.document.value(*path, "tool"))

    def is_text(self, tool: str, role: str, value: str) -> bool:
        labelled = role == "item" and tool == "get_operating_metrics"
        return (role in _TEXT_ROLES or labelled) and value not in self.document.data.get("params", ())

    def formula(self, text: str, path: Path) -> Expression:
        try:
            return parse_formula(text, self.document.value(*path))
        except FormulaError as error:
            self.document.problems += error.problems
            # Its words become arguments, so that the nodes which it mentions are not reported as unused.
            return Call(UNPARSED, tuple(map(Name, re.findall(r"[a-z]\w*", text))))

    def number(self, text: str, path: Path) -> Number | None:
        parsed = self.formula(text, path)
        if not isinstance(parsed, Number) and UNPARSED not in names_in(parsed):
            remedy = did_you_mean(text, Status) or "write a number such as 2.5, 15% or 365 days"
            self.report(path, f'"{text}" is not a number', remedy)
        return parsed if isinstance(parsed, Number) else None

    def parameter(self, file: ParameterFile, path: Path) -> Parameter:
        unit, place = None if file.unit == "text" else Unit(file.unit), self.document.key(*path)
        if file.default is None:
            return Parameter(unit, file.description, None, place)
        default = self.number(file.default, (*path, "default")) if unit else Text(file.default)
        return Parameter(unit, file.description, default, place)

    def example(self, file: ExampleFile, path: Path) -> Example | None:
        problems = len(self.document.problems)
        given: dict[str, dict[int, Number]] = {name: {} for name in file.given}
        for name, years in file.given.items():
            for year, text in years.items():
                if number := self.number(text, (*path, "given", name, year)):
                    given[name][self.years_back(year, (*path, "given", name, year))] = number
        expect = Status(file.expect) if file.expect in list(Status) else self.number(file.expect, (*path, "expect"))
        if expect is None or len(self.document.problems) > problems:
            return None
        return Example(given, expect, file.variant, file.params, file.industry, self.document.value(*path, "expect"))

    def years_back(self, written: str, path: Path) -> int:
        try:
            spec = parse_period(written)
            if spec.span is Span.YEAR and spec.year is None and spec.end is None:
                return spec.back
        except PeriodError:
            pass
        self.report(path, f'"{written}" is not a year of an example', "write FY, FY-1, FY-2 and so on")
        return 0

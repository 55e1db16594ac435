"""Reads YAML as plain data that remembers where each part was written. Every scalar stays text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple, TypeAlias, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from ..core.errors import Place, Problem, RequestError, closest
from ..core.remarks import Said
from ..text.encoding import decode

MAX_BYTES = 2_000_000
MAX_NESTING = 40
MAX_ITEMS = 200_000  # with aliases unfolded

Path: TypeAlias = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_COLON = re.compile(r"\s*:")
_CURLY_QUOTED = re.compile("[“‘]([^“”‘’]*)[”’]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # to their ASCII twins
# In place of pydantic's words, by its type of error.
_PLAINER = {
    "string_type": "it should be text",
    "model_type": "it should be a mapping of fields",
    "dict_type": "it should be a mapping",
    "list_type": "it should be a list",
    "string_pattern_mismatch": "use lower-case letters, digits and underscores, starting with a letter",
}


class _Refused(Exception):
    """The file cannot be read any further. Its argument is the problem."""


class YamlDocument:
    """Scalars stay text so that 0.1 is never a float and `no` never a boolean; the schema converts them."""

    def __init__(self, file: str, content: bytes) -> None:
        self.file = file
        self.problems: list[Problem] = []
        self.data: Any = None
        self.readable = False
        self._keys: dict[Path, Place] = {}
        self._values: dict[Path, Place] = {}
        self.empty: list[Path] = []  # keys with no value, which the data leaves out
        try:
            self.data = self._read(content)
            self.readable = True
        except _Refused as refused:
            self.problems += refused.args

    def afresh(self) -> "YamlDocument":
        """The same reading, with a list of problems of its own."""
        twin = copy(self)
        twin.problems = list(self.problems)
        return twin

    def has(self, *path: str | int) -> bool:
        return path in self._keys

    def key(self, *path: str | int) -> Place:
        """Where the path's last key is written, or the nearest thing that is."""
        while path and path not in self._keys:
            path = path[:-1]
        return self._keys.get(path, Place(self.file))

    def value(self, *path: str | int) -> Place:
        return self._values.get(path) or self.key(*path)

    def parse(self, model: type[Model], path: Path = (), data: Any = None) -> Model | None:
        """Check the document, or the part `data` at `path`, against a schema."""
        try:
            return model.model_validate(data if path else self.data)
        except ValidationError as error:
            details = error.errors()
        faults = [((*path, *detail["loc"]), detail) for detail in details]
        strays = {at: self._stray(at, model, len(path)) for at, fault in faults if fault["type"] == "extra_forbidden"}
        # A field that was only misspelt or misplaced is not also missing.
        meant = {(*at[:-1], field) for at, (field, _) in strays.items()}
        for at, detail in faults:
            if at in strays:
                self.problems.append(Problem(self.key(*at), "schema", f'unknown field "{at[-1]}"', strays[at][1]))
            elif detail["type"] != "missing" or at not in meant:
                self.problems.append(self._schema_problem(at, detail, model, len(path)))
        return None

    def _stray(self, path: Path, model: type[BaseModel], depth: int) -> tuple[str | None, str]:
        """For an unknown field: the one that it stands for, and the remedy. `model` describes what is `depth` deep."""
        name, fields = str(path[-1]), _fields_at(model, path[depth:-1])
        field, remedy = getattr(model, "habits", {}).get(name.lower(), (None, ""))
        if field in fields:
            return field, remedy or f'did you mean "{field}"?'
        if field := closest(name, fields):
            return field, f'did you mean "{field}"?'
        above = [at[-1] for at in self._keys if at[:-1] == path[:-1] and self._keys[at] < self._keys[path]]
        known = next((str(key) for key in reversed(above) if key in fields), "")
        if (*path[:-1], known) in self.empty:
            return known, f'indent it, so that it is inside "{known}"'
        return None, f"remove it, or indent it under the field that it is part of; the fields are {', '.join(fields)}"

    def _schema_problem(self, path: Path, detail: Any, model: type[BaseModel], depth: int) -> Problem:
        name = path[-1] if path else "the file"
        if detail["type"] == "missing":
            field = _fields_at(model, path[depth:-1]).get(str(name), {})
            remedy = f"add it, as one of {', '.join(field['enum'])}" if "enum" in field else "add it"
            return Problem(self.key(*path), "schema", f'"{name}" is missing', remedy)
        wording = _PLAINER.get(detail["type"]) or detail["msg"].removeprefix("Value error, ")
        remedy = wording.replace("Input should be", "it should be").replace("String should", "it should")
        label = ".".join(str(part) for part in path if part != "[key]") or "the file"
        return Problem(self.value(*path), "schema", f"{label} is not valid", remedy)

    def _read(self, content: bytes) -> Any:
        if len(content) > MAX_BYTES:
            raise self._refusal("limit", f"the file is larger than {MAX_BYTES:,} bytes", "split it")
        text = self._text = _decoded(content)
        try:
            self._check_nesting(text)
            root = yaml.compose(text, Loader=_Loader)
        except yaml.YAMLError as error:
            mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "not text"
            if "nesting depth" in cause:  # libyaml reads ahead through brackets, so its own limit can come first
                raise self._too_deep(mark) from None
            remedy = "check the indentation, and quote text that holds : { [ or #"
            if any(re.match(r"\s*\t", line) for line in text.splitlines()):
                remedy = "indent with spaces, not tabs"
            raise self._refusal("yaml", f"not valid YAML: {cause}", remedy, mark) from None
        if root is None:
            raise self._refusal("yaml", "the file is empty", "write a definition in it, or delete it")
        return self._plain(root, ())

    def _check_nesting(self, text: str) -> None:
        """Composing recurses in C, where going too deep is a crash and not an exception."""
        depth = 0
        for event in yaml.parse(text, Loader=_Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise self._too_deep(event.start_mark)

    def _too_deep(self, mark: Any) -> _Refused:
        return self._refusal("limit", f"the file nests more than {MAX_NESTING} deep", "flatten it", mark)

    def _plain(self, node: yaml.Node, path: Path) -> Any:
        if len(self._values) > MAX_ITEMS or len(path) > MAX_NESTING:
            raise self._refusal("limit", "the file's aliases unfold too far", "write the parts out", node.start_mark)
        quoted = isinstance(node, yaml.ScalarNode) and node.style in ("'", '"')
        self._values[path] = self._place(node.start_mark).after(quoted)
        if isinstance(node, yaml.SequenceNode):
            self._keys |= {(*path, index): self._place(item.start_mark) for index, item in enumerate(node.value)}
            return [self._plain(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path)
        return None if node.tag.endswith(":null") else _as_meant(node.value)

    def _mapping(self, node: yaml.MappingNode, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in self._rejoined(node) if node.flow_style else node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refusal("yaml", "a key is not plain text", "quote it", key.start_mark)
            name, place = key.value, self._place(key.start_mark)
            if name in mapping:
                message = f'"{name}" is already defined on line {self._keys[*path, name].line}'
                self.problems.append(Problem(place, "duplicate-key", message, "remove or rename one of them"))
                continue
            self._keys[*path, name] = place
            mapping[name] = self._plain(value, (*path, name))
        self.empty += ((*path, name) for name, value in mapping.items() if value is None)
        return {name: value for name, value in mapping.items() if value is not None}

    def _rejoined(self, node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
        """Inside braces a comma ends a value, so that {revenue: 1,000} is revenue 1 and a key 000 with no colon."""
        pairs: list[tuple[yaml.Node, yaml.Node]] = []
        for key, value in node.value:
            has_colon = _COLON.match(self._text, key.end_mark.index)
            if has_colon or not pairs or not _is_bare(key) or not _is_bare(pairs[-1][1]):
                pairs.append((key, value))
                continue
            name, start = pairs.pop()
            whole = self._text[start.start_mark.index : key.end_mark.index]
            pairs.append((name, yaml.ScalarNode(start.tag, whole, start.start_mark, key.end_mark)))
        return pairs

    def _place(self, mark: Any) -> Place:
        return Place(self.file, mark.line + 1, mark.column + 1) if mark else Place(self.file)

    def _refusal(self, code: str, message: str, remedy: str, mark: Any = None) -> _Refused:
        return _Refused(Problem(self._place(mark), code, message, remedy))


class YamlSection(NamedTuple):
    """What stands under one top-level key of a document."""

    document: YamlDocument
    key: str
    data: Any

    def entries(self, model: type[Model], within: type[list[Any] | dict[str, Any]]) -> Iterator[tuple[Path, Model]]:
        """Those that fit the schema, each with its path."""
        data = [self.data] if within is list and isinstance(self.data, dict) else self.data
        if not isinstance(data, within):
            self.report((self.key,), "schema", f"{self.key} is not valid", _PLAINER[f"{within.__name__}_type"])
            return
        for path in (path for path in self.document.empty if path[0] == self.key and len(path) > 2):
            problem = Problem(self.document.key(*path), "schema", f'"{path[-1]}" has no value', "give it one")
            self.document.problems.append(problem)
        for name, entry in data.items() if isinstance(data, dict) else enumerate(data):
            if parsed := self.document.parse(model, (self.key, name), entry):
                yield (self.key, name), parsed

    def report(self, path: Path, code: str, message: str, remedy: Said) -> None:
        self.document.problems.append(Problem(self.document.value(*path), code, message, remedy))

    @contextmanager
    def checking(self, path: Path, code: str) -> Iterator[None]:
        """Text that would be a wrong request is, in a file, a problem with a place."""
        try:
            yield
        except RequestError as error:
            self.report(path, code, str(error.cause), error.remedy or "correct it")


def _is_bare(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and bool(node.value)


def _fields_at(model: type[BaseModel], path: Path) -> dict[str, dict[str, Any]]:
    """The schema of each field of the mapping at `path`."""
    whole = model.model_json_schema()

    def resolved(schema: dict[str, Any]) -> dict[str, Any]:
        schema = next(iter(schema.get("anyOf", ())), schema)
        return whole["$defs"][schema["$ref"].rpartition("/")[2]] | schema if "$ref" in schema else schema

    schema = resolved(whole)
    for step in path:
        entry = schema.get("items") or next(iter(schema.get("patternProperties", {}).values()), None)
        schema = resolved(schema.get("properties", {}).get(step) or entry or schema.get("additionalProperties") or {})
    return {name: resolved(field) for name, field in schema.get("properties", {}).items()}


def _decoded(content: bytes) -> str:
    """Without what text pasted from a web page brings: code fences, and no-break or zero-width spaces."""
    return _FENCE.sub("", decode(content)).replace("\u00a0", " ").replace("\u200b", "")


def _as_meant(scalar: str) -> str:
    """Without a word processor's quotation marks or an input method's full-width letters."""
    text = scalar.translate(_FULL_WIDTH).strip()
    return quoted[1] if (quoted := _CURLY_QUOTED.fullmatch(text)) else text

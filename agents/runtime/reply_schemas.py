"""The JSON Schema of a model's reply, in the forms that different endpoints take."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import msgspec

Schema: TypeAlias = dict[str, Any]

_BOUNDS = ("minLength", "maxLength", "pattern", "minItems", "maxItems", "minimum", "maximum")
_NULL = {"type": "null"}


@cache
def strict_schema(shape: type[msgspec.Struct]) -> Schema:
    """As strict structured output wants it: an object at the root, every field required, and no defaults."""
    definitions = msgspec.json.schema(shape)["$defs"]

    def strict(schema: Schema) -> Schema:
        if "$ref" in schema:
            return strict(definitions[schema["$ref"].rpartition("/")[2]])
        schema = _without(schema, "default", "title", "description")
        if "properties" in schema:
            schema |= {"required": list(schema["properties"]), "additionalProperties": False}
        if "enum" in schema and isinstance(schema["enum"][0], int):  # Gemini takes a list of choices only for text
            return {"type": "integer", "minimum": min(schema["enum"]), "maximum": max(schema["enum"])}
        if "enum" in schema:
            schema["type"] = "string"
        return _with_parts(schema, strict)

    return strict(definitions[shape.__name__])


def unbounded(schema: Schema) -> Schema:
    return _with_parts(_without(schema, *_BOUNDS), unbounded)


def lenient(schema: Schema) -> Schema:
    """For endpoints that know neither null nor closed objects: a field that may be null may be left out."""
    if "anyOf" in schema:
        return lenient(next(each for each in schema["anyOf"] if each != _NULL))
    schema = _without(schema, "additionalProperties")
    if "properties" in schema:
        schema["required"] = [name for name, field in schema["properties"].items() if "anyOf" not in field]
    return _with_parts(schema, lenient)


def _without(schema: Schema, *keywords: str) -> Schema:
    return {key: value for key, value in schema.items() if key not in keywords}


def _with_parts(schema: Schema, convert: Callable[[Schema], Schema]) -> Schema:
    """Converts, in place, each schema directly inside this one."""
    if "properties" in schema:
        schema["properties"] = {name: convert(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = convert(schema["items"])
    if "anyOf" in schema:
        schema["anyOf"] = list(map(convert, schema["anyOf"]))
    return schema

"""JSON Schemas that cost a model few tokens and that every host accepts."""

from typing import Any, TypeAlias

from pydantic import BaseModel

Schema: TypeAlias = dict[str, Any]


def record(**fields: str | Schema) -> Schema:
    """An object's schema. A field is a schema or a JSON type, in which "?" allows null: `record(value="string?")`."""
    return {"type": "object", "properties": {name: _typed(field) for name, field in fields.items()}}


def list_of(item: str | Schema) -> Schema:
    return {"type": "array", "items": _typed(item)}


def _typed(field: str | Schema) -> Schema:
    if not isinstance(field, str):
        return field
    return {"type": [field[:-1], "null"] if field.endswith("?") else field}


def schema_of(model: type[BaseModel]) -> Schema:
    """With no titles, references or null alternatives: an optional argument is one that is not required."""
    schema = model.model_json_schema()
    schema.pop("description", None)
    return _compact(schema, schema.pop("$defs", {}))


def portable(schema: Schema) -> Schema:
    """In the forms that every host takes. Gemini refuses a whole tool list over one map of free keys or mixed type.

    Such an argument is declared as text, which its validator must then read as well as its own form.
    """
    if "properties" in schema:
        return schema | {"properties": {name: portable(field) for name, field in schema["properties"].items()}}
    if "items" in schema:
        return schema | {"items": portable(schema["items"])}
    if schema.get("type") in ("string", "number", "integer", "boolean"):
        return schema
    return {"type": "string"} | {key: value for key, value in schema.items() if key == "description"}


def _compact(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    schema = dict(schema)
    choices = [choice for choice in schema.pop("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        schema = choices[0] | schema
    elif choices:
        schema["anyOf"] = [_compact(choice, definitions) for choice in choices]
    if "$ref" in schema:
        schema = definitions[schema.pop("$ref").rpartition("/")[2]] | schema
    schema.pop("title", None)
    if schema.get("default") is None or schema["default"] is False:
        schema.pop("default", None)
    for key in ("items", "additionalProperties"):
        if isinstance(inner := schema.pop(key, None), dict) and inner:
            schema[key] = _compact(inner, definitions)
    if "properties" in schema:
        schema["properties"] = {name: _compact(field, definitions) for name, field in schema["properties"].items()}
    return schema

"""JSON Schemas of recipe and metric files, which give editors completion and checks."""

import json
from typing import Literal, TypeAlias

from ...engine.files.schema import RecipeFile
from ...metrics.rules.loader import MetricsFile

FileKind: TypeAlias = Literal["recipe", "metrics"]


def schema_name(kind: FileKind) -> str:
    return f"{kind}.schema.json"


def schema_text(kind: FileKind) -> str:
    schema = (RecipeFile if kind == "recipe" else MetricsFile).model_json_schema()
    for model in (schema, *schema["$defs"].values()):
        for field in model.get("properties", {}).values():
            if field.get("type") == "array":  # wherever a list belongs, one item may stand alone
                item = field.pop("items")
                field["anyOf"] = [{"type": field.pop("type"), "items": item}, item]
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema, indent=2) + "\n"

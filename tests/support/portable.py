"""The part of JSON Schema that every host takes. Gemini's is the narrowest, and one fault loses a whole tool list."""

TYPES = ("string", "number", "integer", "boolean", "array", "object")
KEYWORDS = {"type", "description", "default", "enum", "properties", "required", "items", "minimum", "maximum"}
KEYWORDS |= {"minItems", "maxItems", "minLength", "maxLength", "pattern"}


def unportable(schema, place="$"):
    """Each fault, with its place."""
    kind, fields = schema.get("type"), schema.get("properties", {})
    faults = [f"has {keyword}" for keyword in sorted(set(schema) - KEYWORDS)]
    if kind not in TYPES:
        faults.append("is not of one type")
    if kind == "object" and not fields:
        faults.append("is an object with no properties")
    if kind == "array" and "items" not in schema:
        faults.append("is an array with no items")
    if "enum" in schema and not all(isinstance(choice, str) and choice for choice in schema["enum"]):
        faults.append("has choices that are not text")
    if not set(schema.get("required", ())) <= set(fields):
        faults.append("requires a property that it lacks")
    parts = fields | ({"[]": schema["items"]} if "items" in schema else {})
    inner = [fault for name, part in parts.items() for fault in unportable(part, f"{place}.{name}")]
    return [f"{place} {fault}" for fault in faults] + inner

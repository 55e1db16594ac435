"""The OpenAPI document, written from the tools' own schemas on each request, since users' recipes come and go."""

from collections.abc import Mapping
from typing import Any

from .. import __version__
from ..tools.schemas import Schema, list_of, record
from ..tools.tool import Tool

_ABOUT = """\
Financial ratios from what companies reported. Values are decimal strings, and percentages are fractions. \
A figure that is missing or not meaningful is an answer, with a `status` and a `reason`."""
_GATE_ERRORS = {
    401: "The server needs its token.",
    403: "A page of another site made the request.",
    421: "The Host is not this machine.",
}
_CALL_ERRORS = {
    400: "The body is not a JSON object.",
    404: "There is no such tool or company.",
    409: "Several companies match.",
    413: "The request is too large.",
    422: "The arguments are wrong, or past a limit.",
    502: "A source failed.",
}
_LISTED = record(name="string", description="string", input_schema="object", output_schema="object")


def describe_tool(tool: Tool) -> dict[str, Any]:
    return {field: getattr(tool, field) for field in _LISTED["properties"]}


def describe_api(tools: Mapping[str, Tool], needs_token: bool) -> dict[str, Any]:
    """`tools` are by path."""
    health = _operation("/health", "Whether the server is up.", record(status="string", version="string"))
    listing = _operation("/tools", "Every tool, with their schemas.", record(tools=list_of(_LISTED)))
    error = _json(record(error="string", code="string") | {"required": ["error"]})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ratiobook", "version": __version__, "description": _ABOUT},
        "security": [{"token": []}] if needs_token else [],
        "paths": {
            "/health": {"get": health | {"security": []}},
            "/tools": {"get": listing},
            **{path: {"post": _call(path, tool)} for path, tool in tools.items()},
        },
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                str(status): {"description": text} | error for status, text in (_GATE_ERRORS | _CALL_ERRORS).items()
            },
        },
    }


def _call(path: str, tool: Tool) -> dict[str, Any]:
    body = _json(tool.request_schema | {"additionalProperties": False})
    operation = _operation(path, tool.description, tool.output_schema, *_CALL_ERRORS)
    return operation | {"requestBody": body | {"required": bool(tool.input_schema.get("required"))}}


def _operation(path: str, description: str, answer: Schema, *errors: int) -> dict[str, Any]:
    failures = {
        str(status): {"$ref": f"#/components/responses/{status}"} for status in sorted([*_GATE_ERRORS, *errors])
    }
    return {
        "operationId": path.strip("/").replace("/", "_"),
        "description": description,
        "responses": {"200": {"description": "The answer."} | _json(answer), **failures},
    }


def _json(schema: Schema) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}

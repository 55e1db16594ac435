"""Which parts of a chat request an endpoint accepts. No endpoint publishes this, so it is learned from refusals."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal, TypedDict

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .reply_schemas import Schema, lenient, unbounded

REASONING_TOKENS = 25_000  # added to the limit on a reply, for a model whose thinking counts against it

# In the order in which they are given up. Some models take either of the first two, but not both.
_OPTIONAL = ("top_p", "temperature", "seed", "max_completion_tokens", "max_tokens")
_LIMITS = _OPTIONAL[-2:]  # two names for one thing
_ABOUT_THE_LIMIT = re.compile(r"max_?(completion_?|output_?|new_?)?tokens")
_ABOUT_THE_FORMAT = re.compile(r"schema|grammar|response[_ ]?(format|mime)|json[_ ](object|mode)|structured output")


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class ReplyFormat(IntEnum):
    """Ways to ask for JSON, the firmest first. The reply is checked against its type whichever is used."""

    BOUNDED_SCHEMA = 0
    STRICT_SCHEMA = 1
    LENIENT_SCHEMA = 2
    ANY_JSON = 3
    TEXT = 4


class Dialect(Struct, frozen=True):
    refused: frozenset[str] = frozenset()
    format: ReplyFormat = ReplyFormat.BOUNDED_SCHEMA
    reasons: bool = False  # the model thinks before it answers

    def request(
        self, messages: Sequence[Message], name: str, schema: Schema, sampling: Mapping[str, float]
    ) -> dict[str, Any]:
        """The body of a request for JSON that fits `schema`, less the model's name."""
        options = dict(sampling)
        limit = options.pop("max_completion_tokens") + (REASONING_TOKENS if self.reasons else 0)
        options[_LIMITS[_LIMITS[0] in self.refused]] = limit
        accepted = {key: value for key, value in options.items() if key not in self.refused}
        return accepted | self._asking_for_json(messages, name, schema)

    def after(self, refusal: str, sent: Mapping[str, Any]) -> "Dialect | None":
        """Without the one thing that the refusal of `sent` names. None if it names nothing that can be given up."""
        words = refusal.lower()
        if name := next((name for name in _OPTIONAL if name in sent and _is_named(name, words)), None):
            return replace(self, refused=self.refused | {name})
        if self.format < ReplyFormat.TEXT and _ABOUT_THE_FORMAT.search(words):
            return replace(self, format=ReplyFormat(self.format + 1))
        return None

    def _asking_for_json(self, messages: Sequence[Message], name: str, schema: Schema) -> dict[str, Any]:
        if self.format >= ReplyFormat.ANY_JSON:
            any_json = {"response_format": {"type": "json_object"}} if self.format is ReplyFormat.ANY_JSON else {}
            return {"messages": _showing(schema, messages)} | any_json
        if self.format >= ReplyFormat.STRICT_SCHEMA:
            schema = unbounded(schema)
        form = {"schema": lenient(schema)} if self.format is ReplyFormat.LENIENT_SCHEMA else {"strict": True}
        wanted = {"type": "json_schema", "json_schema": {"name": name, "schema": schema} | form}
        return {"messages": list(messages), "response_format": wanted}


def _is_named(parameter: str, words: str) -> bool:
    """Gateways answer in the spelling of the service behind them, such as topP or maxOutputTokens."""
    if parameter in _LIMITS:
        return bool(_ABOUT_THE_LIMIT.search(words))
    return bool(re.search(rf"\b{parameter.replace('_', '[_ -]?')}\b", words))


def _showing(schema: Schema, messages: Sequence[Message]) -> list[Message]:
    """The schema joins the first message, since some chat templates allow only one system message."""
    first, *others = messages
    wanted = f"Reply with one JSON object of this schema, and nothing else: {msgspec.json.encode(schema).decode()}"
    return [{"role": first["role"], "content": f"{first['content']}\n{wanted}"}, *others]

"""A language model behind any OpenAI-compatible endpoint, asked for JSON of a given type."""

import re
import time
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, TypeVar
from urllib.parse import urlsplit

import msgspec

from ...engine.core.errors import RatiobookError, RequestError, SourceError
from ...sources.net.client import tls_context
from ...sources.net.redaction import hide, redact
from ...sources.settings import Settings
from .answer import Usage

if TYPE_CHECKING:
    from openai import OpenAI

SEED = 17
TEMPERATURE = 0.01
TOP_P = 0.15
MAX_TOKENS = 2048
TIMEOUT_SECONDS = 600.0  # a local model on a CPU can need minutes

_BOUNDS = ("minLength", "maxLength", "pattern", "minItems", "maxItems", "minimum", "maximum")
_ABOUT_THE_SCHEMA = re.compile("schema|grammar|response_format", re.IGNORECASE)

Shape = TypeVar("Shape", bound=msgspec.Struct)
Schema: TypeAlias = dict[str, Any]


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class UnusableReplyError(RatiobookError):
    """The reply was cut off or is not of the type asked for. Telling the model so may mend it."""

    exit_code = 3

    def __init__(self, message: str, reply: str = "") -> None:
        super().__init__(message)
        self.reply = reply


class RefusalError(UnusableReplyError):
    """The model would not answer. Asking again will not help."""


class _SchemaRejectedError(SourceError):
    pass


class _Said(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Said
    finish_reason: str | None = None


class _Counts(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Counts | None = None


class Model:
    """`usage` adds up every call made through this object. `name` overrides the setting, as for a judge."""

    def __init__(self, settings: Settings, name: str | None = None) -> None:
        self.name, self.usage = name or settings.require("model"), Usage()
        self._settings, self._takes_bounds, self._asked_at = settings, True, 0.0

    @classmethod
    def configured(cls, settings: Settings) -> "Model | None":
        return cls(settings) if settings.get("model") else None

    def structured(
        self, messages: Sequence[Message], shape: type[Shape], schema: Schema | None = None, /, **sampling: float
    ) -> Shape:
        """`schema` narrows that of `shape`. `sampling` overrides seed, temperature, top_p or max_completion_tokens."""
        schema = schema or strict_schema(shape)
        sent = schema if self._takes_bounds else _unbounded(schema)
        form = {
            "type": "json_schema",
            "json_schema": {"name": shape.__name__.strip("_"), "schema": sent, "strict": True},
        }
        try:
            reply = self._complete(messages, response_format=form, **sampling)
        except _SchemaRejectedError:
            if sent == _unbounded(schema):
                raise
            # Endpoints differ in the bounds that they take, so one that rejects the schema is asked again without any.
            self._takes_bounds = False
            return self.structured(messages, shape, schema, **sampling)
        # Servers that do not enforce the schema let a model fence its JSON.
        bare = reply.strip().removeprefix("```json").strip("`")
        try:
            return msgspec.json.decode(bare, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnusableReplyError(f"the reply is not JSON of the form asked for: {error}", reply) from None

    def _complete(self, messages: Sequence[Message], **options: Any) -> str:
        import openai  # slow to load

        request = {"seed": SEED, "temperature": TEMPERATURE, "top_p": TOP_P, "max_completion_tokens": MAX_TOKENS}
        create: Any = self._client.chat.completions.with_raw_response.create
        started = self._asked_at = time.perf_counter()
        try:
            body = create(model=self.name, messages=list(messages), **(request | options)).content
            completion = msgspec.json.decode(body, type=_Completion)
            choice = completion.choices[0]
        except openai.APIStatusError as error:
            rejected = error.status_code in (400, 422) and _ABOUT_THE_SCHEMA.search(error.message)
            kind = _SchemaRejectedError if rejected else SourceError
            raise kind(self._failure(error.status_code, error.message)) from None
        except openai.APIError:
            if self._is_late():
                raise SourceError(f"the model {self.name} took over {TIMEOUT_SECONDS:g} s; use a faster one") from None
            raise SourceError(f"the model {self.name} did not answer; check the setting model_url") from None
        except (msgspec.DecodeError, IndexError, RecursionError):
            raise SourceError("the model's endpoint sent no chat completion; check the setting model_url") from None
        counts = completion.usage or _Counts()
        self.usage += Usage(1, counts.prompt_tokens, counts.completion_tokens, time.perf_counter() - started)
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise RefusalError("the model refused to answer")
        if choice.finish_reason == "length":
            raise UnusableReplyError("the reply was cut off; make it shorter")
        return choice.message.content or ""

    def _is_late(self) -> bool:
        return time.perf_counter() - self._asked_at >= TIMEOUT_SECONDS

    def _failure(self, status: int, message: str) -> str:
        remedies = {401: "check the setting model_key", 404: "check the settings model and model_url"}
        remedy = remedies.get(status) or ("try again later" if status >= 429 else " ".join(message.split())[:200])
        return redact(f"the model {self.name} failed with HTTP {status}; {remedy}")

    @cached_property
    def _client(self) -> "OpenAI":
        url, key = self._settings.require("model_url"), self._settings.get("model_key")
        require_reachable(url, self._settings, "the model")
        from openai import APITimeoutError, DefaultHttpxClient, OpenAI

        def stop_if_late(request: Any) -> None:
            # The SDK retries twice after a timeout. With a fixed seed, each retry would be just as slow.
            if self._is_late():
                raise APITimeoutError(request)

        transport = DefaultHttpxClient(event_hooks={"request": [stop_if_late]}, verify=tls_context())
        if key:
            hide(key)
        # Local servers want no key, but the SDK does; without one it would send OPENAI_API_KEY to whoever is at `url`.
        return OpenAI(base_url=url, api_key=key or "none", timeout=TIMEOUT_SECONDS, http_client=transport)


def require_reachable(url: str, settings: Settings, what: str) -> None:
    """Offline, an agent may still use a model or a server that runs on this computer."""
    try:
        host = urlsplit(url).hostname
    except ValueError:
        raise RequestError(f"the address of {what} is not a URL; write it as https://host/path") from None
    if settings.offline and host not in ("localhost", "127.0.0.1", "::1"):
        raise SourceError(
            f"{what} at {host} cannot be reached while Ratiobook is offline; "
            "use one on localhost, or unset RATIOBOOK_OFFLINE"
        )


@cache
def strict_schema(shape: type[msgspec.Struct]) -> Schema:
    """As strict structured output wants it: an object at the root, every field required, and no defaults."""
    definitions = msgspec.json.schema(shape)["$defs"]

    def strict(schema: Schema) -> Schema:
        if "$ref" in schema:
            return strict(definitions[schema["$ref"].rpartition("/")[2]])
        schema = {key: value for key, value in schema.items() if key not in ("default", "title", "description")}
        if "properties" in schema:
            schema |= {"required": list(schema["properties"]), "additionalProperties": False}
        if "enum" in schema:
            schema["type"] = "integer" if isinstance(schema["enum"][0], int) else "string"
        return _with_parts(schema, strict)

    return strict(definitions[shape.__name__])


def _unbounded(schema: Schema) -> Schema:
    return _with_parts({key: value for key, value in schema.items() if key not in _BOUNDS}, _unbounded)


def _with_parts(schema: Schema, convert: Callable[[Schema], Schema]) -> Schema:
    """Converts, in place, each schema directly inside this one."""
    if "properties" in schema:
        schema["properties"] = {name: convert(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = convert(schema["items"])
    if "anyOf" in schema:
        schema["anyOf"] = list(map(convert, schema["anyOf"]))
    return schema

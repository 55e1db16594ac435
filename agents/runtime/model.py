"""A language model behind any OpenAI-compatible endpoint, asked for JSON of a given type."""

import time
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated, Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from ...engine.core.errors import RatiobookError, RequestError, SourceError
from ...sources.net.client import tls_context
from ...sources.net.redaction import hide
from ...sources.settings import Settings
from ...sources.store.store import Store
from .answer import Usage
from .dialect import Dialect, Message
from .refusals import EndpointRefusalError, failure
from .reply_schemas import Schema, strict_schema

if TYPE_CHECKING:
    from openai import OpenAI

SEED = 17
TEMPERATURE = 0.01
TOP_P = 0.15
MAX_TOKENS = 2048
TIMEOUT_SECONDS = 600.0  # a local model on a CPU can need minutes

_SAMPLING = {"seed": SEED, "temperature": TEMPERATURE, "top_p": TOP_P, "max_completion_tokens": MAX_TOKENS}

Shape = TypeVar("Shape", bound=msgspec.Struct)


class UnusableReplyError(RatiobookError):
    """The reply was cut off or is not of the type asked for. Telling the model so may mend it."""

    exit_code = 3

    def __init__(self, message: str, reply: str = "") -> None:
        super().__init__(message)
        self.reply = reply


class RefusalError(UnusableReplyError):
    """The model would not answer. Asking again will not help."""


class _Said(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Choice(msgspec.Struct):
    message: _Said
    finish_reason: str | None = None


class _CountDetails(msgspec.Struct):
    reasoning_tokens: int | None = None


class _Counts(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0
    completion_tokens_details: _CountDetails | None = None


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Counts | None = None

    @property
    def shows_reasoning(self) -> bool:
        """Endpoints count it, or include it only in the total, or return it in a field or in the text."""
        said, counts = self.choices[0].message, self.usage or _Counts()
        counted = (counts.completion_tokens_details or _CountDetails()).reasoning_tokens
        uncounted = counts.total_tokens > counts.prompt_tokens + counts.completion_tokens
        returned = said.reasoning_content or said.reasoning or "<think>" in (said.content or "")
        return bool(counted or uncounted or returned)


class Model:
    """`usage` adds up every call made through this object. `name` overrides the setting, as for a judge."""

    def __init__(self, settings: Settings, name: str | None = None) -> None:
        self.name, self.usage = name or settings.require("model"), Usage()
        self._settings, self._asked_at = settings, 0.0
        self._store = Store(settings.home)
        endpoint = sha256(f"{settings.get('model_url')} {self.name}".encode()).hexdigest()
        # Endpoints are upgraded, so what was learned is kept only for the day.
        self._memory = (f"models/{endpoint}", str(date.today()))
        learned = self._store.recall(*self._memory)
        self._dialect = msgspec.json.decode(learned, type=Dialect) if learned else Dialect()

    @classmethod
    def configured(cls, settings: Settings) -> "Model | None":
        return cls(settings) if settings.get("model") else None

    def structured(
        self, messages: Sequence[Message], shape: type[Shape], schema: Schema | None = None, /, **sampling: float
    ) -> Shape:
        """`schema` narrows that of `shape`. `sampling` overrides seed, temperature, top_p or max_completion_tokens."""
        name = shape.__name__.strip("_")
        choice = self._negotiate(messages, name, schema or strict_schema(shape), _SAMPLING | sampling)
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise RefusalError("the model refused to answer")
        if choice.finish_reason == "length":
            raise UnusableReplyError("the reply was cut off; make it shorter")
        # Where the schema is not enforced, a model may think aloud first, and put a fence or prose around its JSON.
        reply = (choice.message.content or "").rpartition("</think>")[2]
        try:
            return msgspec.json.decode(reply[reply.find("{") : reply.rfind("}") + 1] or reply, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnusableReplyError(f"the reply is not JSON of the form asked for: {error}", reply) from None

    def _negotiate(
        self, messages: Sequence[Message], name: str, schema: Schema, sampling: Mapping[str, float]
    ) -> _Choice:
        """Asks until the endpoint accepts the request. Each try gives something up, so they come to an end."""
        dialect = self._dialect
        while True:
            request = dialect.request(messages, name, schema, sampling)
            try:
                completion = self._complete(request)
            except EndpointRefusalError as refusal:
                if not (dialect := dialect.after(refusal.words, request)):
                    raise
                continue
            choice, had_room = completion.choices[0], dialect.reasons
            cut_off = choice.finish_reason == "length"
            # A model that used up its tokens and wrote nothing was thinking, whether or not the endpoint says so.
            if completion.shows_reasoning or (cut_off and not choice.message.content):
                dialect = replace(dialect, reasons=True)
            self._learn(dialect)
            if not (cut_off and dialect.reasons):
                return choice
            if had_room:
                cause = f"the model {self.name} ran out of tokens, though it was given room to reason"
                raise SourceError(cause, "ask something simpler, or use another model")

    def _learn(self, dialect: Dialect) -> None:
        if dialect != self._dialect:
            self._dialect = dialect
            self._store.remember(*self._memory, msgspec.json.encode(dialect))

    def _complete(self, request: Mapping[str, Any]) -> _Completion:
        import openai  # slow to load, as is the HTTP client

        from ...sources.net import route

        create: Any = self._client.chat.completions.with_raw_response.create
        started = self._asked_at = time.perf_counter()
        try:
            completion = msgspec.json.decode(create(model=self.name, **request).content, type=_Completion)
        except openai.APIStatusError as error:
            has_key = bool(self._settings.get("model_key"))
            raise failure(self.name, error.status_code, error.body, has_key=has_key) from None
        except (openai.APIError, *route.FAILURES) as error:
            if fault := route.lasting_fault(error, self._settings.require("model_url"), "the model"):
                raise fault from None
            if self._is_late():
                raise SourceError(f"the model {self.name} took over {TIMEOUT_SECONDS:g} s; use a faster one") from None
            raise SourceError(f"the model {self.name} did not answer; check the setting model_url") from None
        except (msgspec.DecodeError, RecursionError):
            raise SourceError("the model's endpoint sent no chat completion; check the setting model_url") from None
        counts = completion.usage or _Counts()
        self.usage += Usage(1, counts.prompt_tokens, counts.completion_tokens, time.perf_counter() - started)
        return completion

    def _is_late(self) -> bool:
        return time.perf_counter() - self._asked_at >= TIMEOUT_SECONDS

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

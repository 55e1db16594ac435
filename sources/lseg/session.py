"""Signing in to the LSEG Data Platform, staying signed in, and telling its failures apart."""

import atexit
import re
import threading
import time
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import urljoin, urlsplit

import msgspec

from ...engine.core.errors import RequestError, SourceError
from ...engine.text.printable import one_line
from ..net.client import HttpClient, Response, ResponseVerdict, StatusError
from ..net.redaction import quotable
from ..net.service import decode_json, reading_reply
from ..settings import Settings, how_to_set
from ..store.store import Store

REQUESTS_A_SECOND = 4
RENEW_EARLY_SECONDS = 30
_PASSWORD_TOKEN, _CLIENT_TOKEN, _REVOKE = "/auth/oauth2/v1/token", "/auth/oauth2/v2/token", "/auth/oauth2/v1/revoke"
_ERROR = re.compile(rb'\s*\{\s*"error(_description)?"')

reading = partial(reading_reply, "LSEG sent a reply in a form that is not known", "check lseg_url")


class _SignInError(SourceError):
    """The credentials or the refresh token were refused."""


class _OAuthToken(msgspec.Struct, frozen=True):
    access_token: str
    expires_in: float = 300  # the password grant sends this number as text
    refresh_token: str | None = None


class _Remembered(msgspec.Struct, frozen=True):
    at: float
    content: bytes


class Session:
    """Signs in at the first request that the store cannot answer. Tokens are kept in memory only."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store, self.url = settings, store, settings.url("lseg_url")
        self._client = HttpClient(
            "LSEG", settings, classify=_classify, per_second=REQUESTS_A_SECOND, timeout=settings.timeout_seconds
        )
        self._lock = threading.Lock()
        self._token: _OAuthToken | None = None
        self._renew_at = 0.0

    def ask(self, path: str, body: object = None) -> Any:
        """The JSON reply to a POST of `body`, or to a GET. It is reused for `max_age_hours`, and while offline."""
        name = f"lseg/{sha256(msgspec.json.encode([self.url, path, body])).hexdigest()[:32]}"
        with reading():
            if stored := self._store.recall(name, "1"):
                known = msgspec.msgpack.decode(stored, type=_Remembered)
                if self._settings.offline or time.time() - known.at < self._settings.max_age_seconds:
                    return decode_json(known.content)
            content = self._send(self.url + path, body).content
            reply = decode_json(content)
        self._store.remember(name, "1", msgspec.msgpack.encode(_Remembered(time.time(), content)))
        return reply

    def download(self, link: str) -> bytes:
        url = urljoin(self.url + "/", link)
        if urlsplit(url)[:2] != urlsplit(self.url)[:2]:
            host = one_line(urlsplit(url).hostname or "")[:100]
            raise SourceError(f"LSEG links to a file at {host}, and its token is sent only to lseg_url")
        return self._send(url, None).content

    def close(self) -> None:
        """End a password session, of which an account may have only one. It runs by itself when Python exits."""
        with self._lock:
            token, self._token = self._token, None
        atexit.unregister(self.close)
        if token and token.refresh_token:
            client = HttpClient("LSEG", self._settings, retries=0, timeout=5)
            client.hide(token.refresh_token)
            with closing(client), suppress(SourceError):  # if that fails, the session lapses by itself
                auth = (self._secret("lseg_app_key"), "")
                for spent in (token.refresh_token, token.access_token):
                    client.request("POST", self.url + _REVOKE, data={"token": spent}, auth=auth)
        self._client.close()

    def _send(self, url: str, body: object) -> Response:
        def attempt(token: str) -> Response:
            headers = {"Authorization": f"Bearer {token}"}
            if app_key := self._settings.get("lseg_app_key"):
                self._client.hide(app_key)
                headers["x-tr-applicationid"] = app_key
            return self._client.request("GET" if body is None else "POST", url, json=body, headers=headers)

        token = self._access_token()
        try:
            return attempt(token)
        except StatusError as error:
            if error.status != 401:
                raise
        return attempt(self._access_token(refused=token))

    def _access_token(self, refused: str | None = None) -> str:
        with self._lock:
            if self._token is None or self._token.access_token == refused or time.monotonic() > self._renew_at:
                self._token = self._renewed() or self._sign_in()
                self._renew_at = time.monotonic() + self._token.expires_in - RENEW_EARLY_SECONDS
            return self._token.access_token

    def _renewed(self) -> _OAuthToken | None:
        if self._token and self._token.refresh_token:
            with suppress(_SignInError):
                form = {"refresh_token": self._token.refresh_token, "client_id": self._secret("lseg_app_key")}
                return self._grant(_PASSWORD_TOKEN, "refresh_token", form, "lseg_app_key")
        return None

    def _sign_in(self) -> _OAuthToken:
        if self._settings.get("lseg_client_id"):
            form = {name: self._secret(f"lseg_{name}") for name in ("client_id", "client_secret")} | {"scope": "trapi"}
            return self._grant(_CLIENT_TOKEN, "client_credentials", form, "lseg_client_id and lseg_client_secret")
        if not self._settings.get("lseg_username"):
            raise RequestError(
                "LSEG needs lseg_client_id and lseg_client_secret, or lseg_username, lseg_password and lseg_app_key",
                how_to_set("lseg_client_id"),
            )
        form = {name: self._secret(f"lseg_{name}") for name in ("username", "password")}
        form |= {"client_id": self._secret("lseg_app_key"), "scope": "trapi"}
        form["takeExclusiveSignOnControl"] = str(self._settings.is_on("lseg_take_over")).lower()
        token = self._grant(_PASSWORD_TOKEN, "password", form, "lseg_username, lseg_password and lseg_app_key")
        atexit.register(self.close)
        return token

    def _grant(self, path: str, kind: str, form: dict[str, str], settings: str) -> _OAuthToken:
        try:
            content = self._client.request("POST", self.url + path, data={"grant_type": kind, **form}).content
        except StatusError as error:
            if error.status == 429 or error.status >= 500:
                raise
            busy = "quota" in error.said.lower()
            remedy = "close your other session, or set lseg_take_over to 1" if busy else f"check {settings}"
            raise _SignInError(f"cannot sign in: {error}", remedy) from None
        with reading():
            token = msgspec.json.decode(content, type=_OAuthToken, strict=False)
        for secret in (token.access_token, token.refresh_token):
            self._client.hide(secret or "")
        return token

    def _secret(self, name: str) -> str:
        self._client.hide(secret := self._settings.require(name))
        return secret


def _classify(response: Response) -> ResponseVerdict | None:
    """LSEG sends errors with any HTTP status, 200 included. The code inside one becomes the status that is raised."""
    if not _ERROR.match(response.content):
        return None
    with reading():
        reply = decode_json(response.content)
        error = reply["error"]
        if isinstance(error, str):
            error = {"description": reply.get("error_description") or error}
        said, code = str(error.get("description") or error.get("message")), str(error.get("code"))
    status = int(code) if re.fullmatch(r"[0-9]{3,4}", code) else response.status
    if status == 429 or 500 <= status < 600 or response.status == 429:
        return ResponseVerdict.RETRY
    expired = response.status == 401 or "token expired" in said.lower()
    said = quotable(said)
    raise StatusError(f"LSEG refused the request ({said})", 401 if expired else status, said=said)

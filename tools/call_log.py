"""A record of each call, as one line of JSON."""

import json
import logging
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..engine.core.errors import RatiobookError, SourceError
from ..engine.core.remarks import speaking
from ..sources.net.redaction import redact
from ..sources.settings import MASK, SETTINGS, Settings
from .tool import ToolAnswer

MAX_LOGGED_TEXT = 2_000
_MAX_LOGGED_DEPTH = 5
_SECRET_NAMES = ("key", "token", "secret", "password")

_current: ContextVar[dict[str, Any]] = ContextVar("call")
_logger = logging.getLogger(__name__)


class CallLog:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings, self._lock = path, settings, threading.Lock()
        try:
            self._append("")
        except OSError as error:
            raise SourceError(f"cannot write the call log {path}: {error.strerror}; choose another file") from None
        # httpx2 logs one line for each response, which tells a call that fetched from one that the store answered.
        responses = logging.getLogger("httpx2")
        responses.setLevel(min(responses.getEffectiveLevel(), logging.INFO))
        responses.addFilter(_count_response)

    def record(self, tool: str, arguments: object, call: Callable[[], ToolAnswer]) -> ToolAnswer:
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        entry = {"time": now, "tool": tool, "arguments": arguments, "source": None, "fetched": 0, "error": "failed"}
        token, started = _current.set(entry), time.perf_counter()
        try:
            answer = call()
            entry |= {"source": answer.data.get("source"), "error": None}
            return answer
        except RatiobookError as error:
            with speaking({}):  # the log is read at a terminal
                entry["error"] = str(error)
            raise
        finally:
            _current.reset(token)
            elapsed = round((time.perf_counter() - started) * 1000, 1)
            self._write(entry | {"cached": not (entry["error"] or entry["fetched"]), "milliseconds": elapsed})

    def _write(self, entry: dict[str, Any]) -> None:
        try:
            secrets = [value for setting in SETTINGS if setting.secret and (value := self._settings.get(setting.name))]
            self._append(json.dumps(_fit_to_log(entry, secrets)) + "\n")
        except (OSError, RatiobookError) as error:  # the answer matters more than its record
            _logger.warning("cannot write the call log %s: %s", self._path, error)

    def _append(self, text: str) -> None:
        with self._lock, self._path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(text)


def _count_response(record: logging.LogRecord) -> bool:
    if record.levelno == logging.INFO and (entry := _current.get(None)):
        entry["fetched"] += 1
    return True


def _fit_to_log(value: Any, secrets: list[str], depth: int = 0) -> Any:
    """As JSON data of limited size, with secrets masked."""
    if depth > _MAX_LOGGED_DEPTH:
        return "…"
    if isinstance(value, dict):
        return {
            _fit_to_log(str(name), secrets): (
                MASK if str(name).lower().endswith(_SECRET_NAMES) else _fit_to_log(item, secrets, depth + 1)
            )
            for name, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_fit_to_log(item, secrets, depth + 1) for item in value]
    if value is None or isinstance(value, int | float):
        return value
    text = redact(str(value))
    for secret in secrets:
        text = text.replace(secret, MASK)
    return text[:MAX_LOGGED_TEXT]

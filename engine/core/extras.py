"""Libraries that are installed only on request."""

from importlib import import_module
from typing import Any

from .errors import RequestError


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise RequestError(f"this needs {module}; install it, or Ratiobook with the extra [{extra}]") from None

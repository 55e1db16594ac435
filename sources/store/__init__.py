"""The local store of source documents and caches."""

from .store import Store

__all__ = ["Store"]

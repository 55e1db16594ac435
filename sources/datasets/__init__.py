"""The SEC's quarterly Financial Statement Data Sets, which hold every printed line of every filer."""

from typing import TYPE_CHECKING, Any

from .shelf import keys_of, stamp

if TYPE_CHECKING:
    from .report import DatasetReport, reports

__all__ = ["DatasetReport", "keys_of", "reports", "stamp"]


def __getattr__(name: str) -> Any:
    """Every request asks for a company's stamp, and only one that must standardise it reads its reports."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import report

    return getattr(report, name)

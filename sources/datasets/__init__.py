"""The SEC's quarterly Financial Statement Data Sets, which hold every printed line of every filer."""

from .report import DatasetReport, reports
from .shelf import keys_of, stamp

__all__ = ["DatasetReport", "keys_of", "reports", "stamp"]

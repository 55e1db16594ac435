"""The SEC's quarterly Financial Statement Data Sets, which hold every printed line of every filer."""

from .report import DatasetReport, reports
from .shelf import stamp

__all__ = ["DatasetReport", "reports", "stamp"]

"""Results as an Excel workbook with live formulas."""

from .writer import workbook_bytes

__all__ = ["workbook_bytes"]

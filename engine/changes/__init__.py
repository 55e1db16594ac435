"""Figures other than those filed: saved adjustments, and the changes of a what-if."""

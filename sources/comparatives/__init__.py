"""Statements and segments over many periods: a column for each period, and one row for each line."""

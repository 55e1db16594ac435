"""Printed lines across filings, for formulas that name a line by its label."""

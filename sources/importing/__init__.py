"""Importing files: which reader takes each, and the report of what came of it."""

"""Statements over many periods as their reader sees them, and the bridge of a margin between two."""

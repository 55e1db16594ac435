"""Checking a saved result: replay its trace, compute it again, and compare."""

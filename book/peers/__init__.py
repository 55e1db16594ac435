"""Peer groups, their figures, and tables of comparables."""

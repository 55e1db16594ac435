"""Adjustments and what-ifs for whole requests: whose they are, and which are asked for."""

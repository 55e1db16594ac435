"""Sets each figure against what else its filing says.

A check is a function that yields the metric, the column and a fault or doubt. Its docstring cites a filing that shows
the need for it. To add one, list it in withhold.py, and put that filing in tests/metrics/facts/cited_filings.yaml.
"""

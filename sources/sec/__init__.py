"""The SEC as a source of statements: figures from company facts, and whatever else only the filings have."""

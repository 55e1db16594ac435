"""Fetching companies, facts and filings from the SEC's EDGAR service, and keeping them in the store."""

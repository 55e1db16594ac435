"""The analyst's own statements, from CSV and XLSX files."""

COMPANIES = "statement-companies"  # the store's kind for each company's list of files

"""Users' own tables, from CSV and SQLite files: attributes to query, never figures to compute with."""

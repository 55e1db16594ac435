"""Reading a question: its companies, periods, measures and definitions."""

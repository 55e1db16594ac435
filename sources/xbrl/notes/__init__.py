"""What the notes to the statements say about debt, shares, pensions, acquisitions and operations."""

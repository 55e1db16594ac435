"""From one filing's tagged facts to line items."""

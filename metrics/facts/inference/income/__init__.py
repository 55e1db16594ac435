"""The subtotals of an income statement that its tags lack or misstate."""

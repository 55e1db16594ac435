"""From names and formulas to a flat list of steps."""

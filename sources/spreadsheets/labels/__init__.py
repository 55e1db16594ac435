"""Which metric each line of a sheet is."""

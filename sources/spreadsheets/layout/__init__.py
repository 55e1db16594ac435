"""Where a sheet's figures are, and their periods and scale."""

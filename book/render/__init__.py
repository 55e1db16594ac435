"""Results as a grid, and the grid as text, data frames and charts."""
